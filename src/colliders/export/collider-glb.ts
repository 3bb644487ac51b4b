/** A model and its colliders as a GLB whose collision meshes are named for the shapes that they are now. */
import type { Collider, ColliderSet } from '../collider.js';
import { writeGlb } from './glb.js';
import type { GlbNode } from './glb.js';
import { shapeTriangles } from './shape-triangles.js';

const PREFIXES = { box: 'UBX', sphere: 'USP', capsule: 'UCP', hull: 'UCX' } as const;

function nameFitsShape({ source }: Collider, prefix: string): boolean {
  return source === 'fit' || source === prefix || (source === 'MCDCX' && prefix === 'UCX');
}

/** `taken` gains the name. It holds render meshes too: `UCX_Tree_01` would go to a `Tree_01` and not to `Tree`. */
function rename({ name, mesh }: Collider, prefix: string, taken: Set<string>): string {
  const owner = mesh ?? name.replaceAll(/(?:UBX|USP|UCP)_?/gi, '');
  for (let number = 0; ; number++) {
    const stem = `${owner}_${String(number).padStart(2, '0')}`;
    if (taken.has(stem) || taken.has(`${prefix}_${stem}`)) continue;
    taken.add(`${prefix}_${stem}`);
    return `${prefix}_${stem}`;
  }
}

/** The bytes of a `.glb` file. No prefix stands for a render mesh's own triangles, so such a collider has no node. */
export function collidersToGlb({ colliders, renderMeshes }: ColliderSet): Uint8Array<ArrayBuffer> {
  const taken = new Set([...renderMeshes, ...colliders].map(({ name }) => name));
  const collisionNodes = colliders.flatMap((collider): GlbNode[] => {
    const { shape, position, rotation } = collider;
    if (shape.type === 'mesh') return [];
    const prefix = PREFIXES[shape.type];
    const name = nameFitsShape(collider, prefix) ? collider.name : rename(collider, prefix, taken);
    // The pose stays on the node, in double precision, so that a small shape far from the origin keeps its form.
    return [{ name, ...shapeTriangles({ shape }), translation: position, rotation, seeThrough: true }];
  });
  return writeGlb([...renderMeshes, ...collisionNodes]);
}

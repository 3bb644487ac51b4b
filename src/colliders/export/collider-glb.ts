/** A model and its colliders as a GLB whose collision meshes are named for the shapes that they are now. */
import { writeGlb } from '../../models/gltf/write-glb.js';
import type { GlbMaterial, GlbNode } from '../../models/gltf/write-glb.js';
import type { Collider, ColliderSet } from '../collider.js';
import { PREFIX_FOR_KIND, readPrefix, withoutPrefixes } from '../naming/prefixes.js';
import { recogniseBox } from '../recognition/box.js';
import { surfaceOf } from '../recognition/surface.js';
import { shapeTriangles } from './shape-triangles.js';

/** So that a viewer shows what is inside. */
const GLASS: GlbMaterial = { name: 'Collision', color: [0.1, 0.9, 0.6, 0.3] };

function prefixOf(name: string): string | undefined {
  return readPrefix(name)?.prefix.replace('MCDCX', 'UCX');
}

/** `taken` gains the name. It holds render meshes too: `UCX_Tree_01` would go to a `Tree_01` and not to `Tree`. */
function rename({ name, mesh }: Collider, prefix: string, taken: Set<string>): string {
  const owner = mesh ?? withoutPrefixes(name);
  for (let number = 0; ; number++) {
    const stem = `${owner}_${String(number).padStart(2, '0')}`;
    if (taken.has(stem) || taken.has(`${prefix}_${stem}`)) continue;
    taken.add(`${prefix}_${stem}`);
    return `${prefix}_${stem}`;
  }
}

/** The bytes of a `.glb` file. No prefix stands for a mesh's own triangles, or for no collider, so a note says those. */
export function collidersToGlb({ colliders, renderMeshes, warnings }: ColliderSet): Promise<Uint8Array<ArrayBuffer>> {
  const taken = new Set([...renderMeshes, ...colliders].map(({ name }) => name));
  const knownBoxes = new Set(warnings.filter(({ code }) => code === 'could-be-box').map(({ node }) => node));
  const collisionNodes = colliders.flatMap((collider): GlbNode[] => {
    const { shape, position, rotation, source } = collider;
    if (shape.type === 'mesh') {
      // Triangles that came from a collision mesh have no render mesh to hold them.
      return collider.mesh === null ? [{ name: withoutPrefixes(collider.name), ...shapeTriangles({ shape }) }] : [];
    }
    const prefix = PREFIX_FOR_KIND[shape.type];
    const name = prefixOf(collider.name) === prefix ? collider.name : rename(collider, prefix, taken);
    const mesh = { name, ...shapeTriangles({ shape }) };
    // A flat or dented mesh may have a box for its hull, though the artist made none.
    const newBox = (): boolean => !knownBoxes.has(collider.name) && recogniseBox(surfaceOf(mesh))?.sheared === false;
    const generated =
      shape.type === 'hull' && (collider.generated || prefixOf(source) !== prefix || newBox()) ? true : undefined;
    // The pose stays on the node, in double precision, so that a small shape far from the origin keeps its form.
    return [{ ...mesh, translation: position, rotation, material: GLASS, generated }];
  });
  const triangles = colliders.some(({ kind }) => kind === 'mesh') ? 'triangles' : undefined;
  return writeGlb([...renderMeshes, ...collisionNodes], colliders.length === 0 ? 'none' : triangles);
}

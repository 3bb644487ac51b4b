/**
 * A model and its colliders as a GLB. Each collider is there twice, on one node: as a collision mesh that is named for
 * its shape, and as `KHR_physics_rigid_bodies` states it.
 */
import * as vec3 from '../../core/math/vec3.js';
import type { GlbMaterial, GlbNode } from '../../models/gltf/write-glb.js';
import type { ModelMesh } from '../../models/model.js';
import type { Collider, ColliderSet, ColliderShape } from '../collider.js';
import { PREFIX_FOR_KIND, readPrefix, withoutPrefixes } from '../naming/prefixes.js';
import { recogniseBox } from '../recognition/box.js';
import { surfaceOf } from '../recognition/surface.js';
import { shapeTriangles } from './shape-triangles.js';

/** So that a viewer shows what is inside. */
const GLASS: GlbMaterial = { name: 'Collision', color: [0.1, 0.9, 0.6, 0.3] };
/** In metres. */
const SAME_VERTEX = 1e-6;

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

/** The shape as `KHR_implicit_shapes` has it, or else how its node's own triangles are to be taken. */
function declare(shape: ColliderShape): GlbNode['collider'] {
  if (shape.type === 'hull' || shape.type === 'mesh') return shape.type === 'hull' ? 'hull' : 'triangles';
  if (shape.type === 'box') return { type: 'box', box: { size: [...vec3.scale(shape.halfExtents, 2)] } };
  if (shape.type === 'sphere') return { type: 'sphere', sphere: { radius: shape.radius } };
  const size = { height: 2 * shape.halfHeight, radiusBottom: shape.radius, radiusTop: shape.radius };
  return shape.type === 'capsule' ? { type: 'capsule', capsule: size } : { type: 'cylinder', cylinder: size };
}

/** Whether a collider is nothing but a render mesh's own triangles. */
function isSurfaceOf({ shape, mesh }: Collider, { name, positions, indices }: ModelMesh): boolean {
  if (shape.type !== 'mesh' || mesh !== name || shape.indices.length !== indices.length) return false;
  return positions.every((value, i) => Math.abs(value - shape.positions[i]) < SAME_VERTEX);
}

/** The bytes of a `.glb` file. Nothing else says that a model is to have no collider, so a note does. */
export async function collidersToGlb({
  colliders,
  renderMeshes,
  warnings,
}: ColliderSet): Promise<Uint8Array<ArrayBuffer>> {
  const taken = new Set([...renderMeshes, ...colliders].map(({ name }) => name));
  const knownBoxes = new Set(warnings.filter(({ code }) => code === 'could-be-box').map(({ node }) => node));
  const drawn: GlbNode[] = [...renderMeshes];
  const collisionNodes = colliders.flatMap((collider): GlbNode[] => {
    const { shape, position, rotation, source } = collider;
    if (shape.type === 'mesh') {
      const own = renderMeshes.findIndex((mesh, i) => !drawn[i].collider && isSurfaceOf(collider, mesh));
      if (own >= 0) drawn[own] = { ...drawn[own], collider: 'triangles' };
      const looks = collider.mesh === null ? {} : { material: GLASS };
      return own >= 0
        ? []
        : [{ name: withoutPrefixes(collider.name), ...shapeTriangles({ shape }), ...looks, collider: 'triangles' }];
    }
    const prefix = PREFIX_FOR_KIND[shape.type];
    const name = prefixOf(collider.name) === prefix ? collider.name : rename(collider, prefix, taken);
    const mesh = { name, ...shapeTriangles({ shape }) };
    // A flat or dented mesh may have a box for its hull, though the artist made none.
    const newBox = (): boolean => !knownBoxes.has(collider.name) && recogniseBox(surfaceOf(mesh))?.sheared === false;
    const generated =
      shape.type === 'hull' && (collider.generated || prefixOf(source) !== prefix || newBox()) ? true : undefined;
    // The pose stays on the node, in double precision, so that a small shape far from the origin keeps its form.
    return [{ ...mesh, translation: position, rotation, material: GLASS, generated, collider: declare(shape) }];
  });
  const { writeGlb } = await import('../../models/gltf/write-glb.js');
  return writeGlb([...drawn, ...collisionNodes], colliders.length === 0 ? 'none' : undefined);
}

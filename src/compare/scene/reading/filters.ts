/** glTF's collision systems as layer bits. A collider that names no system is in all of them. */
import { InputError } from '../../../core/input-error.js';
import type { PhysicsFilter } from '../../../models/gltf/physics-schema.js';
import { labelOf } from '../../../models/node-tree.js';
import type { ModelNode } from '../../../models/node-tree.js';
import type { CollisionFilter } from '../../../physics/shape.js';

export const ALL_SYSTEMS = 0xffffffff;
/** The first of the 32 bits is for every system that no filter singles out. */
export const [OTHER_SYSTEMS, MAX_SYSTEMS] = [1, 31];

export function filterReader(
  nodes: readonly ModelNode[],
): (filter: PhysicsFilter | undefined) => Partial<CollisionFilter> {
  const bits = new Map<string, number>();
  for (const node of nodes) {
    for (const { filter } of [node.physics?.collider ?? {}, node.physics?.trigger ?? {}] as {
      filter?: PhysicsFilter;
    }[]) {
      for (const system of [...(filter?.collideWithSystems ?? []), ...(filter?.notCollideWithSystems ?? [])]) {
        if (!bits.has(system)) bits.set(system, 2 << bits.size);
        if (bits.size > MAX_SYSTEMS) {
          throw new InputError(
            `node ${node.index}, "${labelOf(node)}": with its filter, the scene tells more than ${MAX_SYSTEMS} collision systems apart`,
          );
        }
      }
    }
  }
  const union = (systems: readonly string[]): number =>
    systems.reduce((sum, system) => sum | (bits.get(system) ?? OTHER_SYSTEMS), 0);
  return ({ collisionSystems = [], collideWithSystems, notCollideWithSystems = [] } = {}) =>
    bits.size === 0 && !collideWithSystems
      ? {}
      : {
          layer: (collisionSystems.length > 0 ? union(collisionSystems) : ALL_SYSTEMS) >>> 0,
          mask: ((collideWithSystems ? union(collideWithSystems) : ALL_SYSTEMS) & ~union(notCollideWithSystems)) >>> 0,
        };
}

import type { Collider, ColliderSet } from '../collider.js';

/** Fit to be a child of a compound shape as it is. */
export type PlainCollider = Pick<Collider, 'name' | 'mesh' | 'shape' | 'position' | 'rotation'>;

/** What the library, the command and the JSON file all say of a model. */
export interface ColliderReport {
  readonly colliders: readonly PlainCollider[];
  readonly warnings: readonly string[];
}

export function reportColliders({ colliders, warnings }: ColliderSet): ColliderReport {
  return {
    colliders: colliders.map(({ name, mesh, shape, position, rotation }) => ({
      name,
      mesh,
      shape,
      position,
      rotation,
    })),
    warnings: warnings.map(({ text }) => text),
  };
}

/** The text of a `.json` file. */
export function collidersToJson(set: ColliderSet): string {
  return `${JSON.stringify({ format: 'skyroll-colliders', version: 1, ...reportColliders(set) })}\n`;
}

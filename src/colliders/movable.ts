import type { CompoundChild } from '../physics/shape.js';

/** In all the triangle colliders of one moving body. Each may touch the ground, so more would slow every step. */
const MAX_MOVING_TRIANGLES = 10_000;

/** Why these colliders cannot be one moving body, as the end of a refusal, or null if they can. */
export function objectionToMoving(colliders: readonly CompoundChild[]): string | null {
  if (colliders.length === 0) return 'to move, it needs a collider. Choose a fit.';
  const triangles = colliders.reduce(
    (sum, { shape }) => sum + (shape.type === 'mesh' ? shape.indices.length / 3 : 0),
    0,
  );
  if (triangles <= MAX_MOVING_TRIANGLES) return null;
  return `a collider of over ${MAX_MOVING_TRIANGLES.toLocaleString('en')} triangles cannot move. Choose a fit.`;
}

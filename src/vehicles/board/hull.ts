import type { Vec3 } from '../../core/math/vec3.js';
import type { BodyOptions } from '../../physics/world.js';

/** The hull's width, height and length in metres. Its nose is along +Z. */
export const HULL_SIZE: Vec3 = [1.2, 0.3, 2.2];

export const HULL = {
  name: 'hover board',
  shape: { type: 'box', halfExtents: [HULL_SIZE[0] / 2, HULL_SIZE[1] / 2, HULL_SIZE[2] / 2] },
  mass: 100,
  // Slick and a little springy, so that it glances off a wall and carries on.
  friction: 0.05,
  restitution: 0.15,
  // The controller supplies gravity, and only in flight.
  gravityScale: 0,
  canSleep: false,
} as const satisfies BodyOptions;

import { checkRange, checkVector } from '../../core/checks.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BoxShape } from '../../physics/shape.js';
import type { BodyOptions } from '../../physics/world.js';

/** The default hull's width, height and length in metres. Its nose is along +Z. */
export const HULL_SIZE: Vec3 = [1.2, 0.3, 2.2];

/** In metres, of each side. */
const SIZE_LIMITS = [0.01, 100] as const;

export function checkHullSize(value: Vec3): Vec3 {
  const size = checkVector('hullSize', value);
  size.forEach((side, i) => checkRange(`hullSize[${i}]`, side, ...SIZE_LIMITS));
  return size;
}

export function hullShape(size: Vec3): BoxShape {
  return { type: 'box', halfExtents: vec3.scale(size, 0.5) };
}

export const HULL = {
  name: 'hover board',
  shape: hullShape(HULL_SIZE),
  mass: 100,
  // Slick and a little springy, so that it glances off a wall and carries on.
  friction: 0.05,
  restitution: 0.15,
  // The controller supplies gravity, and only in flight.
  gravityScale: 0,
  canSleep: false,
} as const satisfies BodyOptions;

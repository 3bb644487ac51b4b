/** The rays that are cast in a level, and the checks of them and of its ball. */
import { ROLL } from '../../src/compare/stress-scenes/level.js';
import type { Level } from '../../src/compare/stress-scenes/level.js';
import { STEP } from '../../src/compare/stress-scenes/scene.js';
import * as quat from '../../src/core/math/quat.js';
import { Random } from '../../src/core/math/random.js';
import * as vec3 from '../../src/core/math/vec3.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import type { BodyState } from '../../src/physics/world.js';
import type { Verdict } from '../group.js';

export const ROLL_STEPS = Math.round(ROLL.length / ROLL.speed / STEP);
/** In metres. */
export const RAY_LENGTH = 50;

/** As a share of the distance or the speed: loose, since accuracy has a table of its own. */
const ROLL_TOLERANCE = 0.05;
/** In metres. Jolt lets a resting body sink by 2 cm. */
const HEIGHT_TOLERANCE = 0.025;
/** In metres: well above single precision 100 m out, and well below the size of a box. */
const RAY_TOLERANCE = 0.01;
/** The share of rays that may differ. One that grazes an edge can go either way where an engine rounds its boxes. */
const GRAZING_SHARE = 0.01;

export interface Ray {
  readonly origin: Vec3;
  /** Of unit length. */
  readonly direction: Vec3;
}

/** Whether the ball of `level` is where `steps` of rolling put it, and still rolls. */
export function checkRoll({ position, velocity, angularVelocity }: BodyState, steps: number): Verdict {
  const distance = position[0] + ROLL.length / 2;
  const exact = steps * STEP * ROLL.speed;
  const slip = vec3.length(vec3.add(velocity, vec3.cross(angularVelocity, [0, -ROLL.radius, 0])));
  const note = `rolled ${distance.toFixed(1)} of ${exact.toFixed(1)} m`;
  if (!(Math.abs(position[1] - ROLL.radius) <= HEIGHT_TOLERANCE)) return { fault: 'the ball left the floor' };
  if (!(slip <= ROLL_TOLERANCE * ROLL.speed)) return { fault: `the ball slips at ${slip.toFixed(2)} m/s` };
  return Math.abs(distance / exact - 1) <= ROLL_TOLERANCE ? { note } : { fault: note };
}

/** Lines of sight: from just above the boxes, in any heading, from level to 11° down. */
export function sightLines({ halfWidth }: Level, count: number): Ray[] {
  const random = new Random(3);
  return Array.from({ length: count }, () => {
    const heading = vec3.normalize(vec3.reject(random.direction(), vec3.Y), vec3.X);
    return {
      origin: [random.range(-halfWidth, halfWidth), random.range(1.8, 2.5), random.range(-halfWidth, halfWidth)],
      direction: vec3.normalize(vec3.addScaled(heading, vec3.Y, random.range(-0.2, 0))),
    };
  });
}

/** Probes for the ground, as a vehicle or a character casts them: from 5 m up, within 10° of straight down. */
export function groundProbes({ halfWidth }: Level, count: number): Ray[] {
  const random = new Random(3);
  return Array.from({ length: count }, () => ({
    origin: [random.range(-halfWidth, halfWidth), 5, random.range(-halfWidth, halfWidth)],
    direction: vec3.normalize(vec3.add([0, -1, 0], random.inCube(0.1))),
  }));
}

/** The distance to the first box by the slab test on every one of them, or Infinity. */
export function castByBruteForce({ statics }: Level, ray: Ray): number {
  let nearest = Infinity;
  for (const { shape, position, rotation = quat.IDENTITY } of statics) {
    const origin = quat.unrotate(rotation, vec3.sub(ray.origin, position));
    const direction = quat.unrotate(rotation, ray.direction);
    let enter = 0;
    let leave = RAY_LENGTH;
    for (let axis = 0; axis < 3; axis++) {
      const middle = -origin[axis] / direction[axis];
      const half = shape.halfExtents[axis] / Math.abs(direction[axis]);
      enter = Math.max(enter, middle - half);
      leave = Math.min(leave, middle + half);
    }
    if (enter <= leave) nearest = Math.min(nearest, enter);
  }
  return nearest;
}

/** Compares the first of the distances that an engine found with the exact ones. */
export function checkRays(found: ArrayLike<number>, exact: readonly number[]): Verdict {
  const agreed = exact.filter((d, i) => d === found[i] || Math.abs(d - found[i]) <= RAY_TOLERANCE).length;
  const note = `${agreed} of ${exact.length} agree with brute force`;
  return agreed >= (1 - GRAZING_SHARE) * exact.length ? { note } : { fault: note };
}

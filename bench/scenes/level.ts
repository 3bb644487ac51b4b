/** A field of static boxes, with a ball that rolls through it and rays that are cast in it. */
import * as quat from '../../src/core/math/quat.js';
import { Random } from '../../src/core/math/random.js';
import * as vec3 from '../../src/core/math/vec3.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import type { BoxShape } from '../../src/physics/shape.js';
import type { BodyState } from '../../src/physics/world.js';
import type { Verdict } from '../group.js';
import { box, floor, PLAIN_SETTINGS, rollingBall, STEP } from './scene.js';
import type { Scene, SceneBody } from './scene.js';

/** In metres. With the sizes below it leaves the ball a lane along z = 0, with boxes as near as 5 cm. */
const PITCH = 2.6;
const JITTER = 0.2;
const MAX_HALF_EXTENT = 0.43;
const BALL_RADIUS = 0.3;
/** In m/s. */
const BALL_SPEED = 3;
export const ROLL_STEPS = 3000;
const ROLL_LENGTH = ROLL_STEPS * STEP * BALL_SPEED;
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

export interface Level extends Scene {
  readonly statics: readonly SceneBody<BoxShape>[];
  readonly halfWidth: number;
}

export interface Ray {
  readonly origin: Vec3;
  /** Of unit length. */
  readonly direction: Vec3;
}

/** `count` includes the floor. A larger level is wider and no more crowded. */
export function level(count: number): Level {
  const random = new Random(2);
  const side = 2 * Math.ceil(Math.sqrt(count) / 2);
  const halfWidth = (side * PITCH) / 2;
  const place = (cell: number): number => (cell + 0.5) * PITCH - halfWidth + random.range(-JITTER, JITTER);
  const half = (): number => random.range(MAX_HALF_EXTENT / 2, MAX_HALF_EXTENT);
  const boxes = Array.from({ length: count - 1 }, (_, i) =>
    box(
      [half(), half(), half()],
      [place(i % side), random.range(0.2, 1), place(Math.floor(i / side))],
      random.rotation(),
    ),
  );
  return {
    ...PLAIN_SETTINGS,
    statics: [floor(Math.max(halfWidth, ROLL_LENGTH)), ...boxes],
    dynamics: [rollingBall(BALL_RADIUS, -ROLL_LENGTH / 2, BALL_SPEED)],
    halfWidth,
  };
}

/** Whether the ball of `level` is where `steps` of rolling put it, and still rolls. */
export function checkRoll({ position, velocity, angularVelocity }: BodyState, steps: number): Verdict {
  const distance = position[0] + ROLL_LENGTH / 2;
  const exact = steps * STEP * BALL_SPEED;
  const slip = vec3.length(vec3.add(velocity, vec3.cross(angularVelocity, [0, -BALL_RADIUS, 0])));
  const note = `rolled ${distance.toFixed(1)} of ${exact.toFixed(1)} m`;
  if (!(Math.abs(position[1] - BALL_RADIUS) <= HEIGHT_TOLERANCE)) return { fault: 'the ball left the floor' };
  if (!(slip <= ROLL_TOLERANCE * BALL_SPEED)) return { fault: `the ball slips at ${slip.toFixed(2)} m/s` };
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

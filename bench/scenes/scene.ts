/** A scene as plain data, which every engine builds alike. Nothing sleeps, and nothing is damped. */
import type { Quat } from '../../src/core/math/quat.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import type { BoxShape, Shape, SphereShape } from '../../src/physics/shape.js';

/** In seconds. */
export const STEP = 1 / 60;
/** In m/s². */
export const GRAVITY = 9.8;
/** Of every dynamic body, in kg. */
export const MASS = 1;

/** The shapes that the peers' adapters take. */
export type PlainShape = SphereShape | BoxShape;

export interface SceneBody<S extends Shape = PlainShape> {
  readonly shape: S;
  readonly position: Vec3;
  readonly rotation?: Quat;
  readonly velocity?: Vec3;
  readonly angularVelocity?: Vec3;
}

export interface Scene<S extends Shape = PlainShape> {
  readonly statics: readonly SceneBody<S>[];
  readonly dynamics: readonly SceneBody<S>[];
  /** Downward, in m/s². */
  readonly gravity: number;
  /** One material for every body, so that an engine's rule for combining two does not matter. */
  readonly friction: number;
  readonly restitution: number;
  /**
   * Turns on what a peer sells for time: continuous collision, removal of inner edges and gyroscopic torque. Each peer
   * thus shows its best accuracy and its best speed. Ours and Havok have one setting for both.
   */
  readonly careful: boolean;
}

export const PLAIN_SETTINGS = { gravity: GRAVITY, friction: 0.5, restitution: 0, careful: false } as const;

export function box(halfExtents: Vec3, position: Vec3, rotation?: Quat): SceneBody<BoxShape> {
  return { shape: { type: 'box', halfExtents }, position, rotation };
}

/** A slab whose top is the plane y = 0. */
export function floor(halfWidth: number): SceneBody<BoxShape> {
  return box([halfWidth, 1, halfWidth], [0, -1, 0]);
}

/** A ball on the plane y = 0 that rolls along +X without slipping. */
export function rollingBall(radius: number, x: number, speed: number): SceneBody<SphereShape> {
  return {
    shape: { type: 'sphere', radius },
    position: [x, radius, 0],
    velocity: [speed, 0, 0],
    angularVelocity: [0, 0, -speed / radius],
  };
}

/** The principal moments of a uniform solid, over its mass. */
export function unitInertia(shape: PlainShape): Vec3 {
  if (shape.type === 'sphere') {
    const moment = 0.4 * shape.radius * shape.radius;
    return [moment, moment, moment];
  }
  const [x, y, z] = shape.halfExtents;
  return [(y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3];
}

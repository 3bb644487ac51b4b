/** A scene as plain data, which the lab, the tests and every engine of the benchmark build alike. Nothing is damped. */
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { JointOptions } from '../../physics/joint.js';
import type { BoxShape, Shape } from '../../physics/shape.js';
import type { Body, Pose, World } from '../../physics/world.js';

/** In seconds: the step of other people's games. */
export const STEP = 1 / 60;
/** In m/s². */
export const GRAVITY = 9.8;
/** In kg, of a dynamic body that names no other. */
export const MASS = 1;

export interface SceneBody<S extends Shape = Shape> {
  readonly shape: S;
  readonly position: Vec3;
  readonly rotation?: Quat;
  readonly velocity?: Vec3;
  readonly angularVelocity?: Vec3;
  readonly mass?: number;
}

/** `a` and `b` count among the dynamic bodies. With no `b`, it holds `a` to the world. */
export interface SceneJoint extends Omit<JointOptions, 'a' | 'b'> {
  readonly a: number;
  readonly b?: number;
  readonly anchor: Vec3;
}

export interface Scene {
  readonly statics: readonly SceneBody[];
  readonly dynamics: readonly SceneBody[];
  readonly joints: readonly SceneJoint[];
  /** Downward, in m/s². */
  readonly gravity: number;
  /** One material for every body, so that an engine's rule for combining two does not matter. */
  readonly friction: number;
  readonly restitution: number;
}

/** A scene whose motion is known. */
export interface Mechanism extends Scene {
  /** Of the dynamic bodies. */
  posesAt(time: number): Pose[];
}

export function sceneOf(dynamics: readonly SceneBody[], rest: Partial<Scene> = {}): Scene {
  return { statics: [], dynamics, joints: [], gravity: GRAVITY, friction: 0.5, restitution: 0, ...rest };
}

export function box(halfExtents: Vec3, position: Vec3, rotation?: Quat): SceneBody<BoxShape> {
  return { shape: { type: 'box', halfExtents }, position, rotation };
}

export function cube(size: number): BoxShape {
  return { type: 'box', halfExtents: [size / 2, size / 2, size / 2] };
}

/** A slab whose top is the plane y = 0. */
export function floor(halfWidth: number, halfThickness = 1): SceneBody<BoxShape> {
  return box([halfWidth, halfThickness, halfWidth], [0, -halfThickness, 0]);
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Adds a scene to a world, and returns its dynamic bodies. */
export function addScene(world: World, scene: Scene, canSleep = false): Body[] {
  const { friction, restitution } = scene;
  // Setting gravity wakes whatever is in the world already.
  if (world.gravity[1] !== -scene.gravity) world.setGravity([0, -scene.gravity, 0]);
  for (const body of scene.statics) world.addBody({ ...body, friction, restitution, motion: 'static' });
  const bodies = scene.dynamics.map((body) => world.addBody({ mass: MASS, ...body, friction, restitution, canSleep }));
  for (const { a, b, ...joint } of scene.joints) {
    world.addJoint({ ...joint, a: bodies[a], b: b === undefined ? null : bodies[b] });
  }
  return bodies;
}

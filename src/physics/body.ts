/** Bodies as callers see them. */
import type { Mat3 } from '../core/math/mat3.js';
import type { Pose } from '../core/math/pose.js';
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { CollisionFilter, Material, Shape } from './shape.js';

export const MOTIONS = ['dynamic', 'static', 'kinematic'] as const;
/** A dynamic body obeys forces. A kinematic one keeps the velocity it is given. A static one stays put. */
export type Motion = (typeof MOTIONS)[number];

/** What `setProperties` changes. */
export interface BodyProperties extends Material {
  /** Torque against rolling, over normal force times radius. A pair uses the larger. Havok has none. Default 0. */
  readonly rollingResistance: number;
  /** Torque against spin about the contact normal, likewise. Havok has none. Default 0. */
  readonly spinFriction: number;
  /** Decay rate of velocity, per second. Default 0. */
  readonly linearDamping: number;
  /** Decay rate of angular velocity, per second. Default 0. */
  readonly angularDamping: number;
  /** The share of world gravity that the body feels. Default 1. */
  readonly gravityScale: number;
}

/** These count while the body is dynamic. One that is null or has never been given comes from the shape. */
export interface MassOptions {
  /**
   * Default: the shape's volume times `density`. A flat or empty shape has no volume, so it needs a mass.
   * With Infinity, which needs an `inertia`, the body turns but no force moves it, not even gravity.
   */
  readonly mass?: number | null;
  /** In kg/m³, used where `mass` is not given. Default 1,000. */
  readonly density?: number;
  /** In the body's own frame. */
  readonly centerOfMass?: Vec3 | null;
  /**
   * In kg m² about the centre of mass, in the body's own frame: three moments, or the nine numbers of the tensor.
   * A moment of 0 locks that axis, as does a principal moment of 0.
   */
  readonly inertia?: Vec3 | Mat3 | null;
}

export interface BodyOptions extends Partial<BodyProperties>, Partial<CollisionFilter>, MassOptions {
  readonly shape: Shape;
  /** Default `dynamic`. */
  readonly motion?: Motion;
  readonly position?: Vec3;
  readonly rotation?: Quat;
  readonly velocity?: Vec3;
  readonly angularVelocity?: Vec3;
  /** Default true. */
  readonly canSleep?: boolean;
  /** A label for people, shown in the Inspector. */
  readonly name?: string;
}

/** What a body is, with the defaults filled in. */
interface BodyFacts extends CollisionFilter {
  /** Counts up from 1 in each world, and is kept by `restore`. */
  readonly id: number;
  readonly name: string;
  readonly shape: Shape;
  readonly motion: Motion;
  /** 0 unless the body is dynamic. */
  readonly mass: number;
  /** In the body's own frame. The origin unless the body is dynamic. */
  readonly centerOfMass: Vec3;
  /** The tensor about the centre of mass, in the body's own frame. Zero unless the body is dynamic. */
  readonly inertia: Mat3;
  readonly canSleep: boolean;
}

/** It never changes: a change to the body makes a new one. */
export interface BodyDefinition extends BodyFacts {
  /** What was given, from which the mass is worked out again after a change of shape or motion. */
  readonly massOptions?: MassOptions;
}

export type { Pose };

/** Its position is that of the shape's origin. */
export interface BodyState extends Pose {
  /** Of the centre of mass. */
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
}

export interface Body extends BodyFacts, BodyState, BodyProperties {
  readonly sleeping: boolean;
  /** A removed body keeps its last state for reading, and refuses changes. */
  readonly removed: boolean;

  /** Moves the body at once, through anything in the way. Queries see it there straight away. */
  setPose(position: Vec3, rotation?: Quat): void;
  setVelocity(velocity: Vec3): void;
  setAngularVelocity(angularVelocity: Vec3): void;
  setProperties(changes: Partial<BodyProperties>): void;
  /**
   * A kinematic body arrives there in the next step, carrying and pushing what is in its way. It has the velocity of
   * that move until the step after, in which it stands still unless it is moved again.
   */
  moveTo(position: Vec3, rotation?: Quat): void;

  /** This and the five below keep the pose, the velocity and the joints. A body that becomes static stops. */
  setMotion(motion: Motion): void;
  setShape(shape: Shape): void;
  /** What is left out stays as it was given, except that a `density` takes the place of a `mass`. */
  setMass(changes: MassOptions): void;
  setLayers(changes: { readonly layer?: number; readonly mask?: number }): void;
  setTrigger(trigger: boolean): void;
  setCanSleep(canSleep: boolean): void;
  /** Wakes a dynamic body, or stops it and puts it to sleep where it is. */
  setSleeping(sleeping: boolean): void;

  /** Writes position and then rotation, seven numbers from `at` on, and allocates nothing. */
  readPose(out: Float32Array | Float64Array, at?: number): void;
  /** The velocity of the body's material at a point. */
  velocityAt(point: Vec3): Vec3;

  /** Changes velocity at once. `point` defaults to the centre of mass. Only dynamic bodies respond, here and below. */
  applyImpulse(impulse: Vec3, point?: Vec3): void;
  applyAngularImpulse(impulse: Vec3): void;
  /** Acts evenly across the next step, and then ends. */
  applyForce(force: Vec3, point?: Vec3): void;
  applyTorque(torque: Vec3): void;
}

/**
 * The contract that both solvers keep. Units are metres, seconds, kilograms and radians; space is right-handed with Y
 * up. Every vector is in world space unless it says otherwise, and every vector handed out is a fresh copy.
 * A call with a bad argument throws an `InputError` that names the field, and changes nothing.
 */
import type { Mat3 } from '../core/math/mat3.js';
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Shape } from './shape.js';

export const SOLVERS = ['custom', 'havok'] as const;
export type SolverName = (typeof SOLVERS)[number];

export const MOTIONS = ['dynamic', 'static', 'kinematic'] as const;
/** A dynamic body obeys forces. A kinematic one keeps the velocity it is given. A static one stays put. */
export type Motion = (typeof MOTIONS)[number];

/** What can be changed on a body after it is made, apart from its pose and velocity. */
export interface BodyProperties {
  /** Coulomb's coefficient. A pair uses the smaller. Default 0.5. */
  readonly friction: number;
  /** From 0 to 1. A pair uses the larger. Default 0. */
  readonly restitution: number;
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

export interface BodyOptions extends Partial<BodyProperties> {
  readonly shape: Shape;
  /** Default `dynamic`. */
  readonly motion?: Motion;
  /** Default: the shape's volume times `density`. */
  readonly mass?: number;
  /** In kg/m³, used where `mass` is not given. Default 1,000. */
  readonly density?: number;
  readonly position?: Vec3;
  readonly rotation?: Quat;
  readonly velocity?: Vec3;
  readonly angularVelocity?: Vec3;
  /** Default true. */
  readonly canSleep?: boolean;
  /** Bits for the layers that the body is in. Default 1. */
  readonly layer?: number;
  /** Bits for the layers that it meets. Two bodies meet if each one's `mask` has a bit of the other's `layer`. Default all. */
  readonly mask?: number;
  /** A trigger reports the dynamic bodies that touch it and stops nothing. It is static or kinematic. */
  readonly trigger?: boolean;
  /** A label for people, shown in the Inspector. */
  readonly name?: string;
}

/** What is fixed about a body for its whole life, with the defaults filled in. */
export interface BodyDefinition {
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
  readonly layer: number;
  readonly mask: number;
  readonly trigger: boolean;
}

export interface BodyState {
  /** Of the shape's origin. */
  readonly position: Vec3;
  readonly rotation: Quat;
  /** Of the centre of mass. */
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
}

export interface Body extends BodyDefinition, BodyState, BodyProperties {
  readonly sleeping: boolean;
  /** A removed body keeps its last state for reading, and refuses changes. */
  readonly removed: boolean;

  /** Moves the body at once, through anything in the way. Queries see it there straight away. */
  setPose(position: Vec3, rotation?: Quat): void;
  setVelocity(velocity: Vec3): void;
  setAngularVelocity(angularVelocity: Vec3): void;
  setProperties(changes: Partial<BodyProperties>): void;
  /** The velocity of the body's material at a point. */
  velocityAt(point: Vec3): Vec3;

  /** Changes velocity at once. `point` defaults to the centre of mass. Only dynamic bodies respond, here and below. */
  applyImpulse(impulse: Vec3, point?: Vec3): void;
  applyAngularImpulse(impulse: Vec3): void;
  /** Acts evenly across the next step, and then ends. */
  applyForce(force: Vec3, point?: Vec3): void;
  applyTorque(torque: Vec3): void;
}

/** Queries never see triggers. */
export interface QueryFilter {
  readonly ignore?: Body;
  /** Bits for the layers to look in. Default all. */
  readonly mask?: number;
}

export interface Hit {
  readonly distance: number;
  /** On the surface of `body`. */
  readonly point: Vec3;
  /** Out of `body`, toward where the query came from. */
  readonly normal: Vec3;
  readonly body: Body;
}

/** Two bodies that touched during the last step. `a` has the lower id. */
export interface Contact {
  readonly a: Body;
  readonly b: Body;
  readonly point: Vec3;
  /** From `b` toward `a`. */
  readonly normal: Vec3;
  /** Along the normal over the step, in N s. 0 for a trigger. */
  readonly impulse: number;
  readonly trigger: boolean;
}

export interface ContactEvent extends Contact {
  /** An `end` repeats the pair's last contact. Falling asleep ends nothing; removing a body ends its contacts. */
  readonly type: 'begin' | 'end';
}

export interface SavedBody extends BodyState {
  readonly definition: BodyDefinition;
  readonly properties: BodyProperties;
}

/** Plain data: it survives `structuredClone`, and any world on either solver can restore it. */
export interface Snapshot {
  readonly solver: SolverName;
  readonly time: number;
  readonly gravity: Vec3;
  readonly nextId: number;
  readonly bodies: readonly SavedBody[];
  /** What the solver that made the snapshot needs to resume exactly. The other solver ignores it. */
  readonly memory: unknown;
}

export interface World {
  readonly solver: SolverName;
  /** Simulated seconds so far. */
  readonly time: number;
  readonly gravity: Vec3;
  /** In order of id. */
  readonly bodies: readonly Body[];

  setGravity(gravity: Vec3): void;
  addBody(options: BodyOptions): Body;
  removeBody(body: Body): void;
  getBody(id: number): Body | undefined;
  /** Advances by `dt` seconds, at most 1. */
  step(dt: number): void;

  /** The first surface along a ray. `direction` may have any length. A solid that holds `origin` is not hit. */
  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null;
  /** The first surface that a moving sphere meets; `distance` is how far its centre travels, 0 if it starts in overlap. */
  sweepSphere(origin: Vec3, radius: number, direction: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null;
  /** The bodies that a shape would overlap, in order of id. The shape holds no mesh. */
  overlap(shape: Shape, position: Vec3, rotation?: Quat, filter?: QueryFilter): Body[];
  /** The nearest surface within `maxDistance`. From inside a solid, `distance` is negative. */
  closestPoint(point: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null;

  /** One contact for each pair that touched during the last step, in order of ids; with `body`, only its own. */
  contacts(body?: Body): Contact[];
  /** Calls `listener` at the end of a step, when the world may be changed. Returns a function that unsubscribes. */
  onContact(listener: (event: ContactEvent) => void): () => void;

  snapshot(): Snapshot;
  /**
   * Makes the world as it was: later bodies go, and removed ones come back as the same objects. A snapshot of another
   * world brings its bodies along under their ids, which is how a scene changes solver.
   */
  restore(snapshot: Snapshot): void;
  /** A hash of every bit of every pose and velocity, as 16 hexadecimal digits. */
  stateHash(): string;
  dispose(): void;
}

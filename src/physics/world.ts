/**
 * The contract that both solvers keep. Units are metres, seconds, kilograms and radians; space is right-handed with Y
 * up. Every vector is in world space unless it says otherwise, and every vector handed out is a fresh copy.
 * A call with a bad argument throws an `InputError` that names the field, and changes nothing.
 */
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Body, BodyDefinition, BodyOptions, BodyProperties, BodyState, Pose } from './body.js';
import type { JointDefinition } from './joint-definition.js';
import type { Joint, JointBreak, JointOptions } from './joint.js';
import type { Shape } from './shape.js';

export { MOTIONS } from './body.js';
export type {
  Body,
  BodyDefinition,
  BodyOptions,
  BodyProperties,
  BodyState,
  MassOptions,
  Motion,
  Pose,
} from './body.js';

export const SOLVERS = ['custom', 'havok'] as const;
export type SolverName = (typeof SOLVERS)[number];

export interface QueryFilter {
  readonly ignore?: Body;
  /** Bits for the layers to look in. Default all. */
  readonly mask?: number;
  /** Bits for the query's own layers: it passes over what has none of them in its mask. Default 0, which sees all. */
  readonly layer?: number;
  /** Whether triggers are seen. Default false. */
  readonly triggers?: boolean;
}

export interface Hit {
  readonly distance: number;
  /** On the surface of `body`. */
  readonly point: Vec3;
  /** Out of `body`, toward where the query came from. */
  readonly normal: Vec3;
  readonly body: Body;
  /** If the shape is a compound, which part, counting depth first. */
  readonly part?: number;
  /** If a mesh or a height field was hit, which triangle. */
  readonly triangle?: number;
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
  /** The least distance between the two, negative in overlap. */
  readonly gap: number;
  /** Whether a trigger or a trigger part was touched. Two bodies may have one contact of each kind. */
  readonly trigger: boolean;
}

export interface ContactEvent extends Contact {
  /** An `end` repeats the pair's last contact. Falling asleep ends nothing; removing a body ends its contacts. */
  readonly type: 'begin' | 'end';
}

export interface SavedProperties extends BodyProperties {
  /** Whether `staticFriction` was given, and so no longer follows `friction`. */
  readonly ownStaticFriction?: boolean;
}

/** Where `moveTo` sends a body in the next step, or that it got there in the last one. */
export type Move = Pose | 'arrived';

export interface SavedBody extends BodyState {
  readonly definition: BodyDefinition;
  readonly properties: SavedProperties;
  readonly move?: Move;
}

export interface SavedJoint {
  readonly definition: JointDefinition;
  /** The angle about X, counted through whole turns. */
  readonly twist: number;
}

/** Plain data: it survives `structuredClone`, and any world on either solver can restore it. */
export interface Snapshot {
  readonly solver: SolverName;
  readonly time: number;
  readonly gravity: Vec3;
  readonly nextId: number;
  readonly bodies: readonly SavedBody[];
  /** A snapshot without these two has no joints. */
  readonly nextJointId?: number;
  readonly joints?: readonly SavedJoint[];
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
  readonly joints: readonly Joint[];

  setGravity(gravity: Vec3): void;
  addBody(options: BodyOptions): Body;
  /** Removes its joints too. */
  removeBody(body: Body): void;
  getBody(id: number): Body | undefined;
  addJoint(options: JointOptions): Joint;
  removeJoint(joint: Joint): void;
  getJoint(id: number): Joint | undefined;
  /** Advances by `dt` seconds, at most 1. */
  step(dt: number): void;

  /** The first surface along a ray. `direction` may have any length. A solid that holds `origin` is not hit. */
  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null;
  /** The first surface that a moving sphere meets; `distance` is how far its centre travels, 0 if it starts in overlap. */
  sweepSphere(origin: Vec3, radius: number, direction: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null;
  /** Likewise for any shape that holds no mesh. It does not turn on the way. */
  sweep(
    shape: Shape,
    position: Vec3,
    rotation: Quat,
    direction: Vec3,
    maxDistance: number,
    filter?: QueryFilter,
  ): Hit | null;
  /** The bodies that a shape would overlap, in order of id. The shape holds no mesh. */
  overlap(shape: Shape, position: Vec3, rotation?: Quat, filter?: QueryFilter): Body[];
  /** The nearest surface within `maxDistance`. From inside a solid, `distance` is negative. */
  closestPoint(point: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null;
  /** The nearest surface to a shape that holds no mesh. In overlap, `distance` is negative. */
  closestTo(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter?: QueryFilter): Hit | null;
  /** The same for every part and every triangle within reach, nearest first: what a character must keep out of. */
  proximities(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter?: QueryFilter): Hit[];

  /** One contact for each pair that touched during the last step, in order of ids; with `body`, only its own. */
  contacts(body?: Body): Contact[];
  /** Calls `listener` at the end of a step, when the world may be changed. Returns a function that unsubscribes. */
  onContact(listener: (event: ContactEvent) => void): () => void;
  /** Likewise, for each joint that the step broke. */
  onJointBreak(listener: (event: JointBreak) => void): () => void;

  snapshot(): Snapshot;
  /**
   * Makes the world as it was: later bodies and joints go, and removed ones come back as the same objects. A snapshot of another
   * world brings its bodies along under their ids, which is how a scene changes solver.
   */
  restore(snapshot: Snapshot): void;
  /** A hash of every bit of every pose and velocity, as 16 hexadecimal digits. */
  stateHash(): string;
  dispose(): void;
}

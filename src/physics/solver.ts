/**
 * What a solver supplies. `CheckedWorld` puts the public contract on top: it checks arguments, fills in defaults, and
 * keeps ids, events and snapshots, so both solvers share those. A solver is only ever given valid arguments.
 * A compound arrives flat, and a setting that one of its children leaves out is the body's.
 */
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { JointDefinition } from './joint-definition.js';
import type { Shape } from './shape.js';
import type { BodyDefinition, BodyProperties, BodyState, SavedBody, SolverName } from './world.js';

/** A solver's side of one body. Each vector read is a fresh array, and each change wakes the body. */
export interface SolverBody extends BodyState {
  readonly sleeping: boolean;
  setPose(position: Vec3, rotation: Quat): void;
  /** Not called on a static body. */
  setVelocities(velocity: Vec3, angularVelocity: Vec3): void;
  setProperties(properties: BodyProperties): void;
  /** Keeps the origin's pose, the velocities (none if it becomes static) and the joints. */
  redefine(definition: BodyDefinition): void;
  /** Called on dynamic bodies only. */
  setSleeping(sleeping: boolean): void;
  /** Position and then rotation, allocating nothing. */
  readPose(out: Float32Array | Float64Array, at: number): void;
  /** At and about the centre of mass. Called on dynamic bodies only. */
  addImpulse(linear: Vec3, angular: Vec3): void;
  /** Likewise, spread evenly over the next step. */
  addForce(force: Vec3, torque: Vec3): void;
  /** Takes the body out of the world, and wakes whatever rested on it. */
  remove(): void;
}

export interface SolverJoint {
  /** On A, as the mean over the last step, in world space. */
  readonly force: Vec3;
  /** On A, about its anchor. */
  readonly torque: Vec3;
  /** `angularX`, counted through whole turns. The checked layer takes the other readings from the poses. */
  readonly twist: number;
  /** The bodies are the same, and are woken. Games that steer a motor call this every frame. */
  redefine(definition: JointDefinition): void;
  /** Called before either body's `remove`. */
  remove(): void;
}

export interface SolverFilter {
  /** The id of a body to pass over, or 0. */
  readonly ignore: number;
  readonly mask: number;
  /** The query's own bits, tested against each part's mask. 0 skips that test. */
  readonly layer: number;
  readonly triggers: boolean;
}

/** Good until the next query, though its vectors may be kept. */
export interface SolverHit {
  readonly id: number;
  readonly distance: number;
  readonly point: Vec3;
  readonly normal: Vec3;
  /** The child of a compound. Otherwise 0, or -1 to spare the caller a look at the body's shape. */
  readonly part: number;
  /** Of a mesh as the solver was given it, or of `heightFieldMesh`. Otherwise -1. */
  readonly triangle: number;
}

/** One touch between two bodies, given by id in either order. A pair may have several. */
export interface SolverContact {
  readonly a: number;
  readonly b: number;
  readonly point: Vec3;
  /** From `b` toward `a`. */
  readonly normal: Vec3;
  readonly impulse: number;
  /** The signed distance at the point, negative in overlap. */
  readonly gap: number;
  readonly trigger: boolean;
}

export interface SolverQueries {
  /** Directions have unit length, and distances are finite. */
  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null;
  sweepSphere(
    origin: Vec3,
    radius: number,
    direction: Vec3,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit | null;
  /** This and the other queries are given no shape that holds a mesh. */
  sweep(
    shape: Shape,
    position: Vec3,
    rotation: Quat,
    direction: Vec3,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit | null;
  /** Ids in any order, with repeats allowed. */
  overlap(shape: Shape, position: Vec3, rotation: Quat, filter: SolverFilter): number[];
  closestPoint(point: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null;
  /** `distance` is negative in overlap, and `point` is on the body that is found. */
  closestTo(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter: SolverFilter): SolverHit | null;
  /** Likewise for every part and every triangle within reach, in any order, each as an object of its own. */
  proximities(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter: SolverFilter): SolverHit[];
}

export interface Solver {
  readonly name: SolverName;
  /** Wakes every body. */
  setGravity(gravity: Vec3): void;
  addBody(body: SavedBody): SolverBody;
  /** `twist` is where the count of turns stands: near 0 when new, or the saved one. */
  addJoint(definition: JointDefinition, twist: number): SolverJoint;
  step(dt: number): void;
  /** Good until the world next changes. */
  queries(): SolverQueries;
  /**
   * The touches of the last step, with those of sleeping bodies and of triggers. Given a body's id other than 0, it
   * may leave out the contacts that the body has no part in.
   */
  contacts(only?: number): SolverContact[];

  /** Whatever an exact resume needs beyond poses and velocities, as data that `structuredClone` can copy. */
  remember(): unknown;
  /**
   * Whether `memory` holds every pose, velocity and twist, so that a restore need not set them before `recall`. It may
   * be anything that a caller kept: from an older release, or changed by a trip through JSON.
   */
  holdsStates(memory: unknown): boolean;
  /** Ends a restore, once bodies and their states are in place. `memory` is null if the other solver made the snapshot. */
  recall(memory: unknown): void;
  dispose(): void;
}

/**
 * What a solver supplies. `CheckedWorld` puts the public contract on top: it checks arguments, fills in defaults, and
 * keeps ids, events and snapshots, so both solvers share those. A solver is only ever given valid arguments.
 */
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Shape } from './shape.js';
import type { BodyProperties, BodyState, SavedBody, SolverName } from './world.js';

/** A solver's side of one body. Each vector read is a fresh array, and each change wakes the body. */
export interface SolverBody extends BodyState {
  readonly sleeping: boolean;
  setPose(position: Vec3, rotation: Quat): void;
  /** Not called on a static body. */
  setVelocities(velocity: Vec3, angularVelocity: Vec3): void;
  setProperties(properties: BodyProperties): void;
  /** At and about the centre of mass. Called on dynamic bodies only. */
  addImpulse(linear: Vec3, angular: Vec3): void;
  /** Likewise, spread evenly over the next step. */
  addForce(force: Vec3, torque: Vec3): void;
  /** Takes the body out of the world, and wakes whatever rested on it. */
  remove(): void;
}

export interface SolverFilter {
  /** The id of a body to pass over, or 0. */
  readonly ignore: number;
  readonly mask: number;
}

/** Good until the next query, though its vectors may be kept. */
export interface SolverHit {
  readonly id: number;
  readonly distance: number;
  readonly point: Vec3;
  readonly normal: Vec3;
}

/** One touch between two bodies, given by id in either order. A pair may have several. */
export interface SolverContact {
  readonly a: number;
  readonly b: number;
  readonly point: Vec3;
  /** From `b` toward `a`. */
  readonly normal: Vec3;
  readonly impulse: number;
}

export interface Solver {
  readonly name: SolverName;
  /** Wakes every body. */
  setGravity(gravity: Vec3): void;
  addBody(body: SavedBody): SolverBody;
  step(dt: number): void;

  /** Directions have unit length, and distances are finite. */
  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null;
  sweepSphere(
    origin: Vec3,
    radius: number,
    direction: Vec3,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit | null;
  /** Ids in any order, with repeats allowed. */
  overlap(shape: Shape, position: Vec3, rotation: Quat, filter: SolverFilter): number[];
  closestPoint(point: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null;
  /**
   * The touches of the last step, with those of sleeping bodies and of triggers. Given a body's id other than 0, it
   * may leave out the contacts that the body has no part in.
   */
  contacts(only?: number): SolverContact[];

  /** Whatever an exact resume needs beyond poses and velocities, as data that `structuredClone` can copy. */
  remember(): unknown;
  /** Ends a restore, once bodies and their states are in place. `memory` is null if the other solver made the snapshot. */
  recall(memory: unknown): void;
  dispose(): void;
}

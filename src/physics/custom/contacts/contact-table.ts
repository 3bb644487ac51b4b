import { IntList } from '../geometry/int-list.js';
import { enlarged } from '../storage.js';

/**
 * The numbers of one contact, as offsets into its record; its points follow. A is the body that owns it, and the
 * normal points from B to A. Impulses are those on A, summed over the step. What each iteration reads comes last.
 */
export const enum Contact {
  /** Of the whole record. */
  Size = 0,
  Flags = 1,
  /** Which pair this is, for finding it again in the next step. */
  OtherId = 2,
  ChildA = 3,
  ChildB = 4,
  /** The other body's row, dynamic or not. */
  Other = 5,
  /** Where friction acts: in the world, and from each centre of mass. */
  Anchor = 6,
  LeverA = 9,
  LeverB = 12,
  /** Half of the last step's friction impulse. */
  WarmDrag = 15,
  Count = 18,
  /** The rows that the solver changes. B is `GROUND` unless it is dynamic. */
  A = 19,
  B = 20,
  Normal = 21,
  Friction = 24,
  /** The mass that resists sliding; for a patch, the least over all directions. */
  SlipMass = 25,
  /** The velocity across the normal that friction tries to give A's anchor, less B's. */
  Slip = 26,
  /** The friction impulse. */
  Drag = 29,
  Points = 32,
}

/** The numbers of one point. A ball has one, with the first few and two of its own. */
export const enum Point {
  /** The mass that resists closing. */
  Mass = 0,
  /** The least speed of parting that this half of the step allows. */
  Target = 1,
  Impulse = 2,
  RadiusA = 3,
  RadiusB = 4,
  /** Half of the last step's impulse. */
  Warm = 5,
  EndTarget = 6,
  Gap = 7,
  /** The closing speed at the start of the step. */
  Approach = 8,
  /** When in the step the gap closes; and after the position solve, the impulse that it gave. */
  Time = 9,
  FirstImpulse = Time,
  BallSize = 10,
  /** Where it lies from the anchor along the two tangents, and how far that is. */
  X = RadiusA,
  Y = RadiusB,
  Spread = 10,
  /** From A's centre of mass. */
  Lever = 11,
  Size = 14,
}

/** What follows the points of a contact that is not a ball's. */
export const enum Patch {
  /** The first tangent, t₁. The second is n × t₁. */
  Tangent = 0,
  /** The symmetric matrix by which a press and its two moments change the parting speed and its two slopes. */
  Press = 3,
  /** How those three change the slip along each tangent, and the spin about the normal. */
  Coupling = 9,
  /** The symmetric 2 × 2 matrix that gives the impulse which stops a slip. */
  GripMass = 18,
  TwistMass = 21,
  /** The friction impulse about the normal, half of the last step's, and the spin that it tries to give A. */
  Twist = 22,
  WarmTwist = 23,
  TwistTarget = 24,
  Size = 25,
}

/** What ends the record of a contact that resists rolling or spinning. */
export const enum Resistance {
  /** The most angular impulse for each unit of normal impulse, in metres. */
  Rolling = 0,
  Spinning = 1,
  Impulse = 2,
  Size = 5,
}

export const enum Flag {
  /** A ball against a ball or against something immovable. */
  Ball = 1,
  OnMesh = 2,
  /** B is a kinematic body in motion. */
  Carried = 4,
  /** It closes too fast to be resting, so its impulse says nothing about the next step. */
  Impact = 8,
  Bounce = 16,
  Touching = 32,
  Resists = 64,
  /** A ball meets the next facet of a curve. */
  Smooth = 128,
}

/** The target of a point that takes no part in the velocity solve. */
export const OPEN = -Infinity;

/** One step's contacts, one record after another, with lists of where those of each kind start. */
export class ContactTable {
  data = new Float64Array(1024);
  end = 0;
  readonly balls = new IntList();
  readonly patches = new IntList();
  readonly resisting = new IntList();
  readonly bounces = new IntList();

  clear(): void {
    this.end = this.balls.count = this.patches.count = this.resisting.count = this.bounces.count = 0;
  }

  /** Where a new record starts. It holds old numbers but for its size. This may replace `data`. */
  append(size: number): number {
    const at = this.end;
    this.end += size;
    if (this.end > this.data.length) this.data = enlarged(this.data, 1.5 * this.end);
    this.data[at + Contact.Size] = size;
    return at;
  }
}

/** Where a record's points end. */
export function pointsEnd(data: Float64Array, at: number): number {
  const isBall = (data[at + Contact.Flags] & Flag.Ball) !== 0;
  return at + Contact.Points + (isBall ? Point.BallSize : (data[at + Contact.Count] | 0) * Point.Size);
}

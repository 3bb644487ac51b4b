import { enlarged } from '../storage.js';

/** The numbers of one body, as offsets into its row. Vectors are in world space; the contact solver's come first. */
export const enum Row {
  /** Of the centre of mass. */
  Velocity = 0,
  Spin = 3,
  InverseMass = 6,
  /** A symmetric matrix: xx, yy, zz, xy, xz, yz. For a ball the first number says it all. */
  InverseInertia = 7,
  StartVelocity = 13,
  StartSpin = 16,
  /** The acceleration that the body is expected to have: none if it was held up in the last step. */
  Fall = 19,
  Center = 22,
  /** Copies of what a contact needs to know of the body. The radius is a ball's, and the slack its one part's. */
  Motion = 25,
  Slack = 28,
  Radius = 29,
  Id = 30,
  Friction = 31,
  Restitution = 32,
  Acceleration = 33,
  /** The time into this step of its first impact. */
  FirstImpact = 36,
  /** How deep it lies in anything that it cannot push away. */
  Depth = 37,
  /** 1 if a contact held it up in the last step. */
  Supported = 38,
  /** The normal of the facet that a ball last rolled on, and for how much longer that counts. */
  Facet = 39,
  FacetTime = 42,
  /** The means over the step, by which the body moves. */
  MeanVelocity = 43,
  MeanSpin = 46,
  Force = 49,
  Torque = 52,
  Origin = 55,
  Rotation = 58,
  /** How far it has moved and turned during the `StillTime` that it has been nearly still. */
  Creep = 62,
  CreepTurn = 65,
  StillTime = 68,
  /** The least of its parts'. */
  InnerRadius = 69,
  Size = 70,
}

/** A row that never moves and has infinite mass. In the contact solver it stands for all that is not dynamic. */
export const GROUND = 0;

/** One row of numbers for each body. */
export class BodyTable {
  data = new Float64Array(16 * Row.Size);
  private end: number = Row.Size;
  private readonly free: number[] = [];

  /** Where a row of zeros starts. */
  claim(): number {
    const reused = this.free.pop();
    if (reused !== undefined) return reused;
    if (this.end === this.data.length) this.data = enlarged(this.data, 2 * this.data.length);
    this.end += Row.Size;
    return this.end - Row.Size;
  }

  release(at: number): void {
    this.data.fill(0, at, at + Row.Size);
    this.free.push(at);
  }
}

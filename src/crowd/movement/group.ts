/** The units of one order. */
import type { Point } from './mover.js';

/** A unit under way. */
export interface Heading extends Point {
  readonly headingX: number;
  readonly headingY: number;
}

/** The share of the ground round its goal that a group at rest covers. */
const PACKING = 0.75;

export class Group {
  /** How many were given the order. */
  size = 0;
  /** The ground taken by those that have arrived. */
  area = 0;
  /** When any of them last came nearer the goal, in seconds. */
  progressAt: number;
  /** One that those at rest are shutting out, in a narrow place. They all move away from it. */
  shutOut: Heading | undefined = undefined;
  /** The serials of the groups that have backed off for it, where walls left no room to pass. It owes them the way. */
  readonly drivenBack = new Set<number>();

  constructor(
    /** Earlier groups have the right of way. */
    readonly serial: number,
    /** In seconds. */
    readonly orderedAt: number,
  ) {
    this.progressAt = orderedAt;
  }

  /** Of the disc that those who have arrived would fill. */
  get restingRadius(): number {
    return Math.sqrt(this.area / PACKING / Math.PI);
  }
}

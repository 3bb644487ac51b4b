import { checkPositive } from '../core/checks.js';

/** Steps a second. */
export const DEFAULT_STEP_RATE = 120;
/** In seconds. A longer step is nearly always milliseconds given by mistake. */
export const MAX_STEP = 1;
/** In seconds. After a longer stall the rest is dropped, as catching up with it would cause the next stall. */
const MAX_CATCH_UP = 0.1;
/** In steps. Frame times that add up to a whole step count as one, whatever their rounding. */
const ROUNDING = 1e-9;

/** Turns uneven frame times into whole steps of one length, so that the frame rate never changes a result. */
export class FixedClock {
  /** Time that has passed and is not yet simulated, in steps. */
  private owed = 0;
  readonly dt: number;

  constructor(rate = DEFAULT_STEP_RATE) {
    this.dt = 1 / checkPositive('rate', rate);
  }

  /** How far the present lies beyond the last step, from 0 to 1. Draw that far between the last two states. */
  get blend(): number {
    return this.owed;
  }

  set blend(blend: number) {
    this.owed = blend;
  }

  /** The number of steps to take now that `seconds` more have passed. */
  tick(seconds: number): number {
    if (seconds > 0) this.owed += Math.min(seconds, Math.max(MAX_CATCH_UP, this.dt)) / this.dt;
    const steps = Math.floor(this.owed + ROUNDING);
    this.owed = Math.max(0, this.owed - steps);
    return steps;
  }
}

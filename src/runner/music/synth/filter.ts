import { tan } from '../../../core/math/elementary.js';

/** As a share of the sample rate. The filter's gain is infinite at one half. */
const MAX_CUTOFF = 0.45;

/** A two-pole state-variable filter with trapezoidal integrators, which stays stable while its cutoff moves. */
export class Filter {
  low = 0;
  band = 0;
  high = 0;
  private gain = 0;
  private scale = 0;
  private first = 0;
  private second = 0;

  /** `damping` is 1 / Q: 1.41 is flat, and less rings. */
  constructor(
    private readonly rate: number,
    cutoff: number,
    private readonly damping = Math.SQRT2,
  ) {
    this.tune(cutoff);
  }

  tune(cutoff: number): void {
    this.gain = tan(Math.PI * Math.min(cutoff / this.rate, MAX_CUTOFF));
    this.scale = 1 / (1 + this.gain * (this.gain + this.damping));
  }

  push(input: number): this {
    const { gain } = this;
    this.high = (input - (this.damping + gain) * this.first - this.second) * this.scale;
    this.band = gain * this.high + this.first;
    this.low = gain * this.band + this.second;
    this.first = gain * this.high + this.band;
    this.second = gain * this.band + this.low;
    return this;
  }
}

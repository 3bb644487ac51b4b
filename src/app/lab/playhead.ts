import { clamp } from '../../core/math/scalar.js';

/** In seconds: how long the end of a run stays on screen before it starts again. */
const END_HOLD = 1;

/** The place in a recorded run. */
export class Playhead {
  loop = true;
  step = 0;
  steps = 0;
  private rate = 1;
  private before = 0;
  private held = 0;

  get time(): number {
    return this.step / this.rate;
  }

  get duration(): number {
    return this.steps / this.rate;
  }

  load(steps: number, rate: number, time: number): void {
    [this.steps, this.rate] = [steps, rate];
    this.seek(time * rate);
  }

  seek(step: number): void {
    this.before = this.step = clamp(Math.round(step), 0, this.steps);
    this.held = 0;
  }

  advance(): void {
    this.before = this.step;
    if (this.step < this.steps) this.step++;
    else if (this.loop && ++this.held >= END_HOLD * this.rate) this.seek(0);
  }

  /** `blend` of the way from the step before to this one. */
  between(blend: number): number {
    return this.before + (this.step - this.before) * blend;
  }
}

import { FixedClock } from '../../physics/clock.js';
import { InputError } from '../../core/input-error.js';

/** The share of real time that passes in slow motion. */
const SLOW_MOTION = 0.2;
/** In seconds. `advance` moves the camera this often, as a 60 Hz display would. */
const ADVANCE_FRAME = 1 / 60;
/** In seconds. `advance` blocks the page, so a slip of the finger must not ask for days. */
const MAX_ADVANCE = 3600;
/** In seconds. The camera and effects skip the rest of a longer stall, as the clock does. */
const MAX_FRAME = 0.1;

/** What time drives. */
export interface Playable {
  /** Simulates one fixed step. */
  step(dt: number): void;
  /** Moves what is seen, `blend` of the way from the last step but one to the last, `seconds` after the last call. */
  follow(blend: number, seconds: number): void;
}

/** Scene time: running, slowed, paused, or pushed on by hand. */
export class Playback {
  paused = false;
  slow = false;
  private clock = new FixedClock();
  /** After time is pushed by hand the picture shows the last step itself, so that it agrees with `state()`. */
  private exact = false;

  /** Seconds of the scene for each real one, while it runs. */
  get rate(): number {
    return this.slow ? SLOW_MOTION : 1;
  }

  /** Whether time is passing by itself: not paused, and not being pushed on by hand. */
  get flowing(): boolean {
    return !this.paused && !this.exact;
  }

  setStepRate(rate: number): void {
    this.clock = new FixedClock(rate);
  }

  /** Lets `seconds` of real time pass. */
  frame(target: Playable, seconds: number): void {
    if (this.paused) return target.follow(this.exact ? 1 : this.clock.blend, 0);
    const passed = Math.min(seconds, MAX_FRAME) * this.rate;
    this.exact = false;
    this.takeSteps(target, passed);
    target.follow(this.clock.blend, passed);
  }

  /** Lets `seconds` of scene time pass at once, paused or not. What falls short of a step is owed to the next call. */
  advance(target: Playable, seconds: number): void {
    if (!Number.isFinite(seconds) || seconds < 0 || seconds > MAX_ADVANCE) {
      throw new InputError(`seconds must be a number from 0 to ${MAX_ADVANCE}, not ${String(seconds)}`);
    }
    this.exact = true;
    const frames = Math.max(1, Math.round(seconds / ADVANCE_FRAME));
    for (let frame = 0; frame < frames; frame++) {
      this.takeSteps(target, seconds / frames);
      target.follow(1, seconds / frames);
    }
  }

  singleStep(target: Playable): void {
    this.paused = true;
    this.advance(target, this.clock.dt);
  }

  private takeSteps(target: Playable, seconds: number): void {
    for (let steps = this.clock.tick(seconds); steps > 0; steps--) target.step(this.clock.dt);
  }
}

/**
 * Puts undisturbed cloth to sleep. Where its whole weight hangs from one corner, the solve leaves a small error in each
 * substep. That acts as a torque, which quadratic drag cannot stop: a limp flag would turn round its pole for ever.
 */
import type { Ball } from './ball.js';
import type { Sheet } from './sheet.js';

/** In seconds: the motion that is left fades over this long, so that it is not seen to freeze. */
const FADE = 2;
/** In lengths of the cloth's two sides together. A ball wakes it from this far, well before it can touch. */
const WAKING_DISTANCE = 2;

export interface Surroundings {
  readonly wind: Float64Array;
  readonly gravity: Float64Array;
  readonly pinTargets: Float64Array;
}

export class Sleep {
  /** In seconds: how long nothing has disturbed the cloth. */
  private calm = 0;
  private readonly gravity = new Float64Array(3);
  private readonly pinTargets: Float64Array;

  /** `delay` is the seconds of calm before the fade. */
  constructor(
    private readonly sheet: Sheet,
    private readonly around: Surroundings,
    private readonly delay: number,
  ) {
    this.pinTargets = around.pinTargets.slice();
  }

  wake(): void {
    this.calm = 0;
  }

  /** Call before a step. Returns whether the cloth sleeps through it. */
  advance(substeps: number, ball: Ball | null): boolean {
    const { velocities, h } = this.sheet;
    this.calm = this.isDisturbed(ball) ? 0 : this.calm + substeps * h;
    if (this.calm <= this.delay) return false;
    const kept = Math.max(0, 1 - (this.calm - this.delay) / FADE);
    for (let p = 0; p < velocities.length; p++) velocities[p] *= kept;
    return kept === 0;
  }

  private isDisturbed(ball: Ball | null): boolean {
    const { wind, gravity, pinTargets } = this.around;
    const turned = takeChanges(this.gravity, gravity);
    const moved = takeChanges(this.pinTargets, pinTargets);
    return turned || moved || wind[0] !== 0 || wind[1] !== 0 || wind[2] !== 0 || (ball !== null && this.isNear(ball));
  }

  private isNear({ position, radius }: Ball): boolean {
    const { positions: x, cut } = this.sheet;
    const dx = position[0] - x[0];
    const dy = position[1] - x[1];
    const dz = position[2] - x[2];
    return Math.sqrt(dx * dx + dy * dy + dz * dz) < radius + WAKING_DISTANCE * (cut.length + cut.width);
  }
}

/** Copies `now` into `known`, and returns whether they differed. */
function takeChanges(known: Float64Array, now: Float64Array): boolean {
  let changed = false;
  for (let i = 0; i < now.length; i++) {
    changed ||= known[i] !== now[i];
    known[i] = now[i];
  }
  return changed;
}

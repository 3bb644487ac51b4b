/** Decides when the sound must be cued again to stay with the game's clock. All times are in seconds. */

/** A lasting gap this large is closed. It is inside the 30 ms in which a sound and a picture seem one event. */
const MAX_DRIFT = 0.015;
/** A gap this large is no jitter of the clocks, and is closed at once. */
const MAX_SLIP = 0.06;
/** The time constant over which the gap is averaged. */
const SMOOTHING = 0.3;
/**
 * A game that cannot keep up with real time would make the music stutter on every frame. Each stall is a strike, and
 * one is forgiven each second. The music rests from `rest` strikes until they have fallen to `resume`.
 */
const STRIKES = { rest: 3, resume: 1.5 };

export class DriftMonitor {
  /** How far the sound is ahead of the picture, averaged. */
  drift = 0;
  private strikes = 0;
  private resting = false;
  private last: { time: number; now: number; rate: number } | null = null;

  /** `heard` is the place in the song that is leaving the speakers at `now`, or `null` if nothing plays. */
  judge(now: number, time: number, rate: number, heard: number | null): 'keep' | 'cue' | 'rest' {
    const last = this.last ?? { time, now, rate };
    this.last = { time, now, rate };
    const [passed, played] = [now - last.now, time - last.time];

    const stalled = played >= 0 && passed * rate - played > MAX_DRIFT;
    this.strikes = Math.min(STRIKES.rest, Math.max(0, this.strikes - passed) + (stalled ? 1 : 0));
    this.resting = this.resting ? this.strikes > STRIKES.resume : this.strikes >= STRIKES.rest;
    if (this.resting) return 'rest';

    if (heard !== null && rate === last.rate && Math.abs(heard - time) <= MAX_SLIP) {
      this.drift += (heard - time - this.drift) * Math.min(1, passed / SMOOTHING);
      if (Math.abs(this.drift) <= MAX_DRIFT) return 'keep';
    }
    this.drift = 0;
    return 'cue';
  }

  /** The time until the next call is a pause, not a stall. */
  pause(): void {
    this.last = null;
  }
}

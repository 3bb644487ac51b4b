/** The beats as the generator uses them. */
import { clamp } from '../../core/math/scalar.js';
import { BALL_RESTITUTION } from '../motion.js';
import type { LevelPlan } from './level-options.js';

/** In seconds. A beat sooner than this after the last shares its platform, and a longer rest is filled with more. */
const SHORTEST_BEAT = 0.26;
const LONGEST_BEAT = 1.25;
/** In seconds: the interval where there is only one beat to go by. */
const LONE_BEAT = 0.5;
/** The share of a beat that is gap. */
const GAP_SHARE = 0.2;
/** How far the loudest and quietest passages move the difficulty, from one to the other. */
const LOUDNESS_EFFECT = 0.8;
/** In seconds. A jump and its first bounce fill the whole number of beats nearest to this, within the limits below. */
const JUMP_SPAN = 0.95;
const AIR_TIMES = [0.68, 0.85] as const;

export class Rhythm {
  /** The time in the air of a jump, in seconds. */
  readonly airTime: number;
  private readonly times: number[] = [];
  private readonly hardnesses: number[] = [];
  private readonly typical: number;

  constructor({ beats, loudness, difficulty }: LevelPlan) {
    for (const [i, time] of beats.entries()) {
      const hardness = clamp(difficulty + LOUDNESS_EFFECT * (loudness[i] - 0.5), 0, 1);
      const last = this.times.at(-1) ?? time - LONE_BEAT;
      if (time - last < SHORTEST_BEAT) continue;
      const parts = Math.ceil((time - last) / LONGEST_BEAT);
      for (let left = parts - 1; left >= 0; left--) {
        this.times.push(time - ((time - last) * left) / parts);
        this.hardnesses.push(hardness);
      }
    }
    const intervals = this.times.slice(1).map((time, i) => time - this.times[i]);
    this.typical = intervals.sort((a, b) => a - b).at(intervals.length >> 1) ?? LONE_BEAT;
    const span = Math.max(1, Math.round(JUMP_SPAN / this.typical)) * this.typical;
    this.airTime = clamp(span / (1 + BALL_RESTITUTION), ...AIR_TIMES);
  }

  get count(): number {
    return this.times.length;
  }

  /** Beats carry on past both ends, so that a pattern need not ask whether it fits. */
  time(beat: number): number {
    const known = clamp(beat, 0, this.count - 1);
    return this.times[known] + (beat - known) * this.typical;
  }

  /** From 0 to 1. */
  hardness(beat: number): number {
    return this.hardnesses[clamp(beat, 0, this.count - 1)];
  }

  /** When the ball is due at the near edge of the beat's platform. Each gap lies midway between two beats. */
  opens(beat: number): number {
    return this.time(beat) - ((1 - GAP_SHARE) / 2) * (this.time(beat) - this.time(beat - 1));
  }

  /** Likewise at the far edge. */
  closes(beat: number): number {
    return this.time(beat) + ((1 - GAP_SHARE) / 2) * (this.time(beat + 1) - this.time(beat));
  }

  /** The first beat, from `from` on, whose platform lasts until `time`. */
  lasting(from: number, time: number): number {
    let beat = from;
    while (this.closes(beat) < time) beat++;
    return beat;
  }

  /** The first beat after `from` that is at least `seconds` later. */
  after(from: number, seconds: number): number {
    let beat = from + 1;
    while (this.time(beat) < this.time(from) + seconds) beat++;
    return beat;
  }
}

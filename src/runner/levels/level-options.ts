import * as checks from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';

export interface LevelOptions {
  readonly seed?: number;
  /** Rising times in seconds, in place of `bpm` and `count`. */
  readonly beats?: readonly number[];
  readonly bpm?: number;
  /** Of beats, the first at time 0. */
  readonly count?: number;
  /** From 0 to 1. */
  readonly difficulty?: number;
  /** In m/s. */
  readonly speed?: number;
  /** One for each beat, from 0 to 1. Above 0.5 a passage is harder than `difficulty`, and below it easier. */
  readonly loudness?: readonly number[];
  readonly title?: string;
}

export const DEFAULT_LEVEL = { seed: 12345, bpm: 128, count: 60, difficulty: 0.5, speed: 8 } as const;

/** Least and greatest. */
export const LEVEL_LIMITS = {
  seed: [0, 0xffffffff],
  bpm: [30, 400],
  count: [1, 10_000],
  difficulty: [0, 1],
  speed: [5, 15],
  /** Of a beat, in seconds. At top speed, single precision still resolves 2 mm at the end of such a level. */
  time: [0, 1800],
  titleLength: [1, 200],
} as const;

/** The options with their defaults filled in. */
export type LevelPlan = Required<Omit<LevelOptions, 'bpm' | 'count'>>;

export function checkLevelOptions(options: LevelOptions): LevelPlan {
  checks.checkKeys('a level', options, [...Object.keys(DEFAULT_LEVEL), 'beats', 'loudness', 'title']);
  const seed = checks.checkWholeNumber('seed', options.seed ?? DEFAULT_LEVEL.seed, ...LEVEL_LIMITS.seed);
  const beats = checkBeats(options);
  const title: unknown = options.title ?? `Seed ${seed}`;
  return {
    title:
      typeof title === 'string' && title !== ''
        ? title.slice(0, LEVEL_LIMITS.titleLength[1])
        : checks.refuse('title', 'some text', title),
    seed,
    difficulty: checks.checkRange(
      'difficulty',
      options.difficulty ?? DEFAULT_LEVEL.difficulty,
      ...LEVEL_LIMITS.difficulty,
    ),
    speed: checks.checkRange('speed', options.speed ?? DEFAULT_LEVEL.speed, ...LEVEL_LIMITS.speed),
    beats,
    loudness: options.loudness === undefined ? beats.map(() => 0.5) : checkLoudness(options.loudness, beats.length),
  };
}

function checkBeats({ beats, bpm, count }: LevelOptions): number[] {
  if (beats === undefined) return steadyBeats(bpm ?? DEFAULT_LEVEL.bpm, count ?? DEFAULT_LEVEL.count);
  if (bpm !== undefined || count !== undefined) throw new InputError('give either beats, or bpm and count, not both');
  const times = [...checks.checkNumbers('beats', beats)];
  checks.checkWholeNumber('the number of beats', times.length, ...LEVEL_LIMITS.count);
  for (const [i, time] of times.entries()) {
    checks.checkRange(`beats[${i}]`, time, ...LEVEL_LIMITS.time);
    if (i > 0 && time <= times[i - 1]) checks.refuse(`beats[${i}]`, `later than the one before, ${times[i - 1]}`, time);
  }
  return times;
}

function steadyBeats(bpm: number, count: number): number[] {
  const interval = 60 / checks.checkRange('bpm', bpm, ...LEVEL_LIMITS.bpm);
  const most = Math.min(LEVEL_LIMITS.count[1], Math.floor(LEVEL_LIMITS.time[1] / interval) + 1);
  return Array.from(
    { length: checks.checkWholeNumber('count', count, LEVEL_LIMITS.count[0], most) },
    (_, i) => i * interval,
  );
}

function checkLoudness(loudness: readonly number[], count: number): number[] {
  const values = [...checks.checkNumbers('loudness', loudness)];
  if (values.length !== count) {
    throw new InputError(`loudness must have one value for each of the ${count} beats, not ${values.length}`);
  }
  return values.map((value, i) => checks.checkRange(`loudness[${i}]`, value, 0, 1));
}

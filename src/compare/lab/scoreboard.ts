/** Each solver's headline beside the exact one. Nothing is stored: every figure comes from a run made on the spot. */
import { createWorld } from '../../physics/create-world.js';
import type { SolverName } from '../../physics/world.js';
import type { Values } from './experiment.js';
import { EXPERIMENTS, findExperiment } from './experiments.js';
import { makeSettings, RATE } from './settings.js';
import type { LabSettings } from './settings.js';
import { exactHeadline, measureHeadline } from './solver-run.js';
import type { MakeWorld } from './solver-run.js';

export const SWEEP_RATES: readonly number[] = [30, 45, 60, 90, 120, 180, 240, 360, 480];

export type Verdict = SolverName | 'tie';

/** Plain data. Every figure but `rate` is in `unit`. */
export interface Score {
  readonly name: string;
  readonly title: string;
  /** What the headline measures. */
  readonly label: string;
  readonly unit: string;
  readonly rate: number;
  readonly values: Values;
  readonly exact: number;
  readonly custom: number;
  readonly havok: number;
  /** The distance from `exact`, never negative. */
  readonly customError: number;
  readonly havokError: number;
  /** Errors that differ by no more than this tie. */
  readonly tolerance: number;
  readonly closer: Verdict;
  /** What `custom` rests on, if anything, and our figure without it. */
  readonly aid?: string;
  readonly unaided?: number;
}

/** A score, or the part of one that our solver gives when Havok is not to be had. */
export type Result = Omit<Score, 'havok' | 'havokError' | 'closer'> & Partial<Score>;

export interface Progress {
  readonly done: number;
  readonly total: number;
  /** The one just finished. */
  readonly score: Score;
}

export interface ScoreOptions {
  /** Default: headless worlds. */
  readonly makeWorld?: MakeWorld;
  /** Awaited after each score, so that a caller can yield to its event loop. */
  readonly onProgress?: (progress: Progress) => void | Promise<void>;
  /** Checked before each world is made. */
  readonly signal?: AbortSignal;
}

export function closerSolver(customError: number, havokError: number, tolerance: number): Verdict {
  if (Math.abs(customError - havokError) <= tolerance) return 'tie';
  return customError < havokError ? 'custom' : 'havok';
}

async function measure(settings: LabSettings, solver: SolverName, options: ScoreOptions): Promise<number> {
  const { experiment: name, values, rate } = settings;
  const headline = await measureHeadline(findExperiment(name).setup(values), rate, () => {
    options.signal?.throwIfAborted();
    return options.makeWorld?.(solver) ?? createWorld({ solver });
  });
  if (!Number.isFinite(headline)) throw new Error(`${name} measured ${headline} on ${solver} at ${rate} Hz`);
  return headline;
}

export async function scoreWithoutHavok(given: LabSettings, options: ScoreOptions = {}): Promise<Result> {
  const settings = makeSettings(given.experiment, given.values, given.rate);
  const { experiment: name, values, rate } = settings;
  const experiment = findExperiment(name);
  const { label, unit, tolerance } = experiment.headline;
  const exact = exactHeadline(experiment.setup(values), rate);
  const custom = await measure(settings, 'custom', options);
  const customError = Math.abs(custom - exact);
  const { title, aid } = experiment;
  const result = { name, title, label, unit, rate, values, exact, custom, customError, tolerance };
  if (!aid || values[aid.parameter] !== 'on') return result;
  const unaided = await measure({ ...settings, values: { ...values, [aid.parameter]: 'off' } }, 'custom', options);
  return { ...result, aid: aid.name, unaided };
}

export async function score(settings: LabSettings, options: ScoreOptions = {}): Promise<Score> {
  const ours = await scoreWithoutHavok(settings, options);
  const havok = await measure({ experiment: ours.name, values: ours.values, rate: ours.rate }, 'havok', options);
  const havokError = Math.abs(havok - ours.exact);
  return { ...ours, havok, havokError, closer: closerSolver(ours.customError, havokError, ours.tolerance) };
}

/** Every experiment with its default values. */
export function allSettings(rate: number = RATE.default): LabSettings[] {
  return EXPERIMENTS.map(({ name }) => makeSettings(name, {}, rate));
}

export async function scoreboard(
  list: readonly LabSettings[] = allSettings(),
  options: ScoreOptions = {},
): Promise<Score[]> {
  const scores: Score[] = [];
  for (const settings of list) {
    const result = await score(settings, options);
    scores.push(result);
    await options.onProgress?.({ done: scores.length, total: list.length, score: result });
  }
  return scores;
}

export function atSweepRates(settings: LabSettings): LabSettings[] {
  return SWEEP_RATES.map((rate) => ({ ...settings, rate }));
}

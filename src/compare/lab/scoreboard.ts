/** Each solver's headline beside the exact one. Nothing is stored: every figure comes from a run made on the spot. */
import type { SolverName } from '../../physics/world.js';
import type { Values } from './experiment.js';
import { EXPERIMENTS, findExperiment } from './experiments.js';
import { headlessWorld } from './lab-run.js';
import type { LabOptions } from './lab-run.js';
import { makeSettings, RATE } from './settings.js';
import type { LabSettings } from './settings.js';
import { exactHeadline, measureHeadline } from './solver-run.js';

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
}

export interface Progress {
  readonly done: number;
  readonly total: number;
  /** The one just finished. */
  readonly score: Score;
}

export interface ScoreOptions extends LabOptions {
  /** Awaited after each score, so that a caller can yield to its event loop. */
  readonly onProgress?: (progress: Progress) => void | Promise<void>;
  /** Checked before each world is made. */
  readonly signal?: AbortSignal;
}

export function closerSolver(customError: number, havokError: number, tolerance: number): Verdict {
  if (Math.abs(customError - havokError) <= tolerance) return 'tie';
  return customError < havokError ? 'custom' : 'havok';
}

export async function score(settings: LabSettings, options: ScoreOptions = {}): Promise<Score> {
  const { makeWorld = headlessWorld, signal } = options;
  const { experiment: name, values, rate } = makeSettings(settings.experiment, settings.values, settings.rate);
  const experiment = findExperiment(name);
  const { label, unit, tolerance } = experiment.headline;
  const setup = experiment.setup(values);
  const measure = async (solver: SolverName): Promise<number> => {
    const headline = await measureHeadline(setup, rate, () => {
      signal?.throwIfAborted();
      return makeWorld(solver);
    });
    if (!Number.isFinite(headline)) throw new Error(`${name} measured ${headline} on ${solver} at ${rate} Hz`);
    return headline;
  };
  const exact = exactHeadline(setup, rate);
  const [custom, havok] = [await measure('custom'), await measure('havok')];
  const [customError, havokError] = [Math.abs(custom - exact), Math.abs(havok - exact)];
  const closer = closerSolver(customError, havokError, tolerance);
  const { title } = experiment;
  return { name, title, label, unit, rate, values, exact, custom, havok, customError, havokError, tolerance, closer };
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

/** One score for each of `SWEEP_RATES`. */
export function sweep(settings: LabSettings, options: ScoreOptions = {}): Promise<Score[]> {
  return scoreboard(atSweepRates(settings), options);
}

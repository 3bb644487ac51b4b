/** Compares times on a machine that is also doing other things. */
import { setTimeout } from 'node:timers/promises';
import type { Figures, Verdict } from './group.js';

/** CPU seconds of untimed runs for each contender, so that the optimising compilers have finished. */
const WARM_UP_SECONDS = 0.3;
/** Setting a run up can cost far more than the run, so warming up also ends after this many. */
const MAX_WARM_UP_RUNS = 12;
/** In CPU seconds. A first run this long dwarfs compilation and averages out noise, so it is the only sample. */
const LONG_RUN_SECONDS = 12;
/** Long enough for the collector's threads to sweep the heap of a large scene. */
const SWEEP_MILLISECONDS = 150;

/** One run, set up and ready to be timed. */
export interface Trial {
  run(): void;
  /** `run` is called this many times, and the slowest call counts. Default 1. */
  readonly slowestOf?: number;
  /** Checks what `run` produced, and frees it. */
  finish(): Verdict;
}

export interface Timing extends Verdict {
  /** Of each round, in CPU seconds. */
  readonly samples: readonly number[];
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** What setting up has left for the collector is no part of a run, nor is the sweeping that goes on after it. */
async function collectGarbage(): Promise<void> {
  if (!globalThis.gc) return;
  globalThis.gc();
  await setTimeout(SWEEP_MILLISECONDS);
}

/** The time of the whole process, so that work left to the garbage collector's threads is paid for. */
function cpuSeconds(trial: Trial): number {
  const before = process.cpuUsage();
  trial.run();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** Warms each contender up, then times them in turn, round after round. A fault in any round is kept. */
export async function timeInTurn(
  names: readonly string[],
  rounds: number,
  prepare: (name: string) => Trial | Promise<Trial>,
): Promise<Record<string, Timing>> {
  const timings: Record<string, Timing> = Object.fromEntries(names.map((name) => [name, { samples: [] }]));
  const repeated = new Set(names);
  // With no object of a JavaScript engine left alive, its compiled code is thrown away, as it never is in a game.
  const latest = new Map<string, Trial>();
  async function runOnce(name: string, warmingUp: boolean): Promise<number> {
    const trial = await prepare(name);
    latest.set(name, trial);
    await collectGarbage();
    const calls = Array.from({ length: trial.slowestOf ?? 1 }, () => cpuSeconds(trial));
    const seconds = calls.reduce((sum, call) => sum + call);
    const verdict = trial.finish();
    if (warmingUp && seconds < LONG_RUN_SECONDS) return seconds;
    timings[name] = { ...timings[name], ...verdict, samples: [...timings[name].samples, Math.max(...calls)] };
    if (warmingUp) repeated.delete(name);
    return seconds;
  }

  for (const name of names) {
    let spent = 0;
    for (let runs = 0; runs < MAX_WARM_UP_RUNS && spent < WARM_UP_SECONDS; runs++) spent += await runOnce(name, true);
  }
  const order = [...repeated];
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 === 0 ? order : order.toReversed()) await runOnce(name, false);
  }
  return timings;
}

/** The median over the rounds of each time over the baseline's in the same round, which cancels a slow spell. */
export function ratiosTo(baseline: string, timings: Record<string, Timing>): Figures {
  const base = timings[baseline];
  const figures: Figures = {};
  for (const [name, { samples, note, fault }] of Object.entries(timings)) {
    const paired = samples.length === base.samples.length;
    figures[name] = {
      value: median(samples.map((seconds, round) => seconds / (paired ? base.samples[round] : median(base.samples)))),
      seconds: median(samples),
      note,
      fault: fault ?? (base.fault && `the baseline, ${baseline}, does not count`),
    };
  }
  return figures;
}

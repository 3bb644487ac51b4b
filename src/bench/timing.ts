/** Compares times on a machine that is also doing other things. */
import type { Figures, Verdict } from './group.js';

/** CPU seconds of untimed runs for each contender, so that the optimising compilers have finished. */
const WARM_UP_SECONDS = 0.3;
/** Setting a run up can cost far more than the run, so warming up also ends after this many. */
const MAX_WARM_UP_RUNS = 5;

/** One run, set up and ready to be timed. */
export interface Trial {
  run(): void;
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
  const timings: Record<string, Timing> = {};
  for (const name of names) {
    for (let runs = 0, spent = 0; runs < MAX_WARM_UP_RUNS && spent < WARM_UP_SECONDS; runs++) {
      const trial = await prepare(name);
      spent += cpuSeconds(trial);
      trial.finish();
    }
    timings[name] = { samples: [] };
  }
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 === 0 ? names : names.toReversed()) {
      const trial = await prepare(name);
      const samples = [...timings[name].samples, cpuSeconds(trial)];
      timings[name] = { ...timings[name], ...trial.finish(), samples };
    }
  }
  return timings;
}

/** The median over the rounds of each time over the baseline's in the same round, which cancels a slow spell. */
export function ratiosTo(baseline: string, timings: Record<string, Timing>): Figures {
  const base = timings[baseline];
  const figures: Figures = {};
  for (const [name, { samples, note, fault }] of Object.entries(timings)) {
    figures[name] = {
      value: median(samples.map((seconds, round) => seconds / base.samples[round])),
      seconds: median(samples),
      note,
      fault: fault ?? (base.fault && `the baseline, ${baseline}, does not count`),
    };
  }
  return figures;
}

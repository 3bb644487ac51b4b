/** The results of `skyroll roll` as text. */
import { formatTable } from './report.js';
import type { RollRun, RollSample } from './roll-run.js';

/** 100% is never shown for what fell short. */
function percent(share: number): string {
  return `${Math.min(share < 1 ? 99 : 100, Math.round(100 * share))}%`;
}

/** With no minus sign on a zero. */
function fixed(value: number, digits = 2): string {
  return Number(value.toFixed(digits)).toFixed(digits);
}

function formatTrace(trace: readonly RollSample[]): string {
  return formatTable([
    ['Time (s)', 'x (m)', 'y (m)', 'z (m)', 'Speed (m/s)', 'Steer', 'Jump'],
    ...trace.map(({ seconds, position, speed, steer, jump }) => [
      String(seconds),
      ...[...position, speed, steer].map((value) => fixed(value)),
      jump ? 'yes' : 'no',
    ]),
  ]);
}

export function formatRuns(runs: readonly RollRun[], pilot: string, solver: string): string {
  const finished = runs.filter((run) => run.finished).length;
  const table = formatTable([
    ['Seed', 'Outcome', 'Progress', 'Worst beat error', 'Gems', 'Score'],
    ...runs.map(({ seed, outcome, progress, worstBeatErrorMs, gems, score }) => [
      String(seed),
      outcome,
      percent(progress),
      `${fixed(worstBeatErrorMs, 1)} ms`,
      String(gems),
      String(score),
    ]),
  ]);
  const summary = `Finished ${finished} of ${runs.length} (${percent(finished / runs.length)}) with pilot ${pilot} on ${solver}.\n`;
  return [...runs.flatMap(({ trace }) => (trace ? [formatTrace(trace)] : [])), table, summary].join('\n');
}

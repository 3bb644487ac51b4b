/** Results as files. */
import type { LabRun } from './lab-run.js';
import type { Score } from './scoreboard.js';

type Cell = string | number;

/** RFC 4180. All text here is the lab's own, so no cell can smuggle in a spreadsheet formula. */
function formatCsv(rows: readonly (readonly Cell[])[]): string {
  const quote = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((row) => `${row.map((cell) => quote(String(cell))).join(',')}\r\n`).join('');
}

const SCORE_COLUMNS = [
  'name',
  'rate',
  'label',
  'unit',
  'exact',
  'custom',
  'havok',
  'customError',
  'havokError',
  'tolerance',
  'closer',
] as const;

/** A scoreboard or a sweep, one row for each score. */
export function scoresToCsv(scores: readonly Score[]): string {
  const rows = scores.map((score) => {
    const values = Object.entries(score.values).map(([key, value]) => `${key}=${value}`);
    return [...SCORE_COLUMNS.map((column) => score[column]), values.join(' ')];
  });
  return formatCsv([[...SCORE_COLUMNS, 'values'], ...rows]);
}

export function scoresToJson(scores: readonly Score[]): string {
  return `${JSON.stringify({ experiments: scores }, null, 2)}\n`;
}

const SAMPLE_COLUMNS = ['time', 'exact', 'custom', 'havok', 'customError', 'havokError'] as const;

function samplesOf({ sides }: LabRun): Record<(typeof SAMPLE_COLUMNS)[number], number>[] {
  return sides.custom.samples.map(({ time, exact, observed, error }, i) => {
    const havok = sides.havok.samples[i];
    return { time, exact, custom: observed, havok: havok.observed, customError: error, havokError: havok.error };
  });
}

/** The run so far, one row for each step. Errors are signed. */
export function runToCsv(run: LabRun): string {
  return formatCsv([SAMPLE_COLUMNS, ...samplesOf(run).map((sample) => SAMPLE_COLUMNS.map((column) => sample[column]))]);
}

export function runToJson(run: LabRun): string {
  const { experiment: name, rate, values } = run.settings;
  return `${JSON.stringify({ name, rate, values, ...run.experiment.quantity, samples: samplesOf(run) }, null, 2)}\n`;
}

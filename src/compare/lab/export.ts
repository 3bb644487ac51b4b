/** Results as files. Without Havok, its cells are empty in CSV and its keys are left out of JSON. */
import type { Sample } from './experiment.js';
import { findExperiment } from './experiments.js';
import type { Result } from './scoreboard.js';
import type { LabSettings } from './settings.js';

type Cell = string | number | undefined;

/** One experiment, run to its end on each solver that there is. */
export interface FinishedRun {
  readonly settings: LabSettings;
  readonly sides: {
    readonly custom: { readonly samples: readonly Sample[] };
    readonly havok?: { readonly samples: readonly Sample[] };
  };
}

/** A spreadsheet runs text that starts like a formula, even in quotes, unless an apostrophe comes first. */
function formatCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = /^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell;
  // Semicolons and tabs part the cells in some locales.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** RFC 4180. */
function formatCsv(rows: readonly (readonly Cell[])[]): string {
  return rows.map((row) => `${row.map(formatCell).join(',')}\r\n`).join('');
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
export function scoresToCsv(scores: readonly Result[]): string {
  const rows = scores.map((score) => {
    const values = Object.entries(score.values).map(([key, value]) => `${key}=${value}`);
    return [...SCORE_COLUMNS.map((column) => score[column]), values.join(' '), score.aid, score.unaided];
  });
  return formatCsv([[...SCORE_COLUMNS, 'values', 'aid', 'unaided'], ...rows]);
}

export function scoresToJson(scores: readonly Result[]): string {
  return `${JSON.stringify({ experiments: scores }, null, 2)}\n`;
}

const SAMPLE_COLUMNS = ['time', 'exact', 'custom', 'havok', 'customError', 'havokError'] as const;

function samplesOf({ sides }: FinishedRun): Record<(typeof SAMPLE_COLUMNS)[number], Cell>[] {
  return sides.custom.samples.map(({ time, exact, observed, error }, i) => {
    const havok = sides.havok?.samples[i];
    return { time, exact, custom: observed, havok: havok?.observed, customError: error, havokError: havok?.error };
  });
}

/** One row for each step. Errors are signed. */
export function runToCsv(run: FinishedRun): string {
  return formatCsv([SAMPLE_COLUMNS, ...samplesOf(run).map((sample) => SAMPLE_COLUMNS.map((column) => sample[column]))]);
}

export function runToJson(run: FinishedRun): string {
  const { experiment: name, rate, values } = run.settings;
  return `${JSON.stringify({ name, rate, values, ...findExperiment(name).quantity, samples: samplesOf(run) }, null, 2)}\n`;
}

/** Results as Markdown tables, which read well in a terminal and paste into the manual. */
import type { Figure, Figures, Group, Row } from './group.js';

export interface RowResult extends Omit<Row, 'measure'> {
  readonly figures: Figures;
  /** Whether ours counts and is within the target; null where it was not measured. */
  readonly met: boolean | null;
}

export interface GroupResult extends Pick<Group, 'name' | 'title'> {
  readonly rows: readonly RowResult[];
}

/** Smaller values, in any row's unit, are rounding error. */
const SMALLEST_SHOWN = 1e-4;

export function rowResult({ name, label, unit, target }: Row, figures: Figures): RowResult {
  const ours: Figure | undefined = figures.ours;
  return { name, label, unit, target, met: ours ? !ours.fault && ours.value <= target : null, figures };
}

function formatValue(value: number, unit: string): string {
  if (value > 0 && value < SMALLEST_SHOWN) return `< ${SMALLEST_SHOWN}${unit}`;
  return value.toLocaleString('en-US', { maximumSignificantDigits: value < 0.1 ? 2 : 3 }) + unit;
}

function formatCell(figure: Figure | undefined, unit: string): string {
  if (!figure) return '';
  return formatValue(figure.value, unit) + (figure.fault ? ' (void)' : '');
}

function formatMarkdown([head, ...body]: readonly (readonly string[])[]): string {
  const widths = head.map((title, i) => Math.max(3, title.length, ...body.map((cells) => cells[i].length)));
  const lines = [head, widths.map((width) => '-'.repeat(width)), ...body];
  return lines.map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |\n`).join('');
}

/** The table, then why each void figure does not count. */
export function formatGroup({ title, rows }: GroupResult): string {
  const names = [...new Set(rows.flatMap(({ figures }) => Object.keys(figures)))];
  const table = formatMarkdown([
    [title, ...names, 'target', 'met'],
    ...rows.map(({ label, unit, target, met, figures }) => [
      label,
      ...names.map((name) => formatCell(figures[name], unit)),
      formatValue(target, unit),
      met === null ? '' : met ? 'yes' : 'no',
    ]),
  ]);
  const faults = rows.flatMap((row) =>
    Object.entries(row.figures).flatMap(([name, { fault }]) =>
      fault ? `- Void: ${row.name}, ${name}: ${fault}\n` : [],
    ),
  );
  return faults.length > 0 ? `${table}\n${faults.join('')}` : table;
}

/** What lies behind a row: each contender's time and what its check found. */
export function formatDetails({ figures }: RowResult): string {
  const lines = Object.entries(figures).map(([name, { seconds, fault, note }]) => {
    const facts = [seconds !== undefined && formatValue(seconds * 1000, ' ms'), fault ?? note].filter(Boolean);
    return facts.length > 0 ? `  ${name}: ${facts.join('; ')}\n` : '';
  });
  return lines.join('');
}

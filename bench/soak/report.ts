/** Runs a part, and puts what it found into words. */
import { formatTable, printable } from '../../src/cli/report.js';
import type { Check, Part, SoakOptions } from './part.js';

/** Of one check, in a table. JSON has them all. */
const FAILURES_SHOWN = 10;

export interface PartResult {
  readonly name: string;
  readonly title: string;
  readonly passed: boolean;
  /** The command that does the same again. */
  readonly repeat: string;
  readonly checks: readonly Check[];
}

/** A part that throws has failed, and keeps the checks that it finished. */
export async function runPart(part: Part, options: SoakOptions, progress: (line: string) => void): Promise<PartResult> {
  const { name, title } = part;
  const checks: Check[] = [];
  const note = (check: Check): void => {
    checks.push(check);
    progress(`${name}: ${printable(check.name)}: ${printable(check.failures[0] ?? 'passed')}\n`);
  };
  try {
    for await (const check of part.run(options)) note(check);
  } catch (error) {
    note({ name: 'the part itself', figures: {}, failures: [String(error)] });
  }
  const passed = checks.length > 0 && checks.every(({ failures }) => failures.length === 0);
  const repeat = `npm run soak -- --parts ${name} --seed ${options.seed}${options.short ? ' --short' : ''}`;
  return { name, title, passed, repeat, checks };
}

export function formatPart({ title, passed, repeat, checks }: PartResult): string {
  const columns = [...new Set(checks.flatMap(({ figures }) => Object.keys(figures)))];
  const rows = checks.map(({ name, figures, failures }) => [
    name,
    ...columns.map((column) => String(figures[column] ?? '')),
    failures.length === 0 ? 'passed' : 'FAILED',
  ]);
  const lines = checks.flatMap(({ name, failures }) => {
    const more = failures.length - FAILURES_SHOWN;
    const shown = [...failures.slice(0, FAILURES_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])];
    return shown.map((failure) => `${printable(`${name}: ${failure}`)}\n`);
  });
  return formatTable([[title, ...columns], ...rows]) + lines.join('') + (passed ? '' : `To repeat it: ${repeat}\n`);
}

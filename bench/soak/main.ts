/** `npm run soak`. Tables or JSON go to standard output, and progress to standard error. */
import { Command } from 'commander';
import { jsonFlag, wholeNumberParser } from '../../src/cli/flags.js';
import { formatExamples, formatJson } from '../../src/cli/report.js';
import { checkChoice } from '../../src/core/checks.js';
import { InputError } from '../../src/core/input-error.js';
import { PARTS } from './parts.js';
import { formatPart, runPart } from './report.js';
import type { PartResult } from './report.js';

const [FAILED, BAD_INPUT] = [1, 2];
const MAX_SEED = 0xffff_ffff;

interface Flags {
  readonly seed: number;
  readonly short: boolean;
  readonly parts?: string[];
  readonly json?: boolean;
}

function readFlags(): Flags {
  const names = PARTS.map(({ name }) => name);
  return new Command('npm run soak --')
    .description('Abuses Skyroll at length, and exits with 1 if anything gives way.')
    .option('--seed <n>', 'the same seed gives the same run', wholeNumberParser('--seed', 0, MAX_SEED), 1)
    .option('--short', 'seconds of each part in place of minutes', false)
    .option('--parts <a,b>', `only these of: ${names.join(', ')}`, (text, earlier?: string[]) => [
      ...(earlier ?? []),
      ...text.split(',').map((name) => checkChoice('--parts', name.trim().toLowerCase(), names)),
    ])
    .addOption(jsonFlag())
    .addHelpText('after', formatExamples([['npm run soak -- --parts drive --seed 7', 'four other hours of driving']]))
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_INPUT))
    .parse()
    .opts<Flags>();
}

try {
  const { seed, short, parts: wanted, json } = readFlags();
  const parts: PartResult[] = [];
  for (const part of PARTS.filter(({ name }) => wanted?.includes(name) ?? true)) {
    parts.push(await runPart(part, { seed, short }, (line) => process.stderr.write(line)));
  }
  const passed = parts.every((part) => part.passed);
  const verdict = `${passed ? 'Passed' : 'Failed'} with seed ${seed}.\n`;
  process.stdout.write(
    json ? formatJson({ seed, short, passed, parts }) : ['', ...parts.map(formatPart), verdict].join('\n'),
  );
  if (!passed) process.exitCode = FAILED;
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  process.stderr.write(`error: ${error.message}\n`);
  process.exitCode = BAD_INPUT;
}

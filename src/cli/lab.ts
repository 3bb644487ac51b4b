import { Option } from 'commander';
import type { Command } from 'commander';
import { GRAVITY } from '../compare/lab/apparatus.js';
import { findExperiment, GROUPS } from '../compare/lab/experiments.js';
import { scoresToCsv, scoresToJson } from '../compare/lab/export.js';
import { atSweepRates, scoreboard } from '../compare/lab/scoreboard.js';
import type { Progress, Score, Verdict } from '../compare/lab/scoreboard.js';
import { describeParameter, parseAssignments, RATE } from '../compare/lab/settings.js';
import type { LabSettings } from '../compare/lab/settings.js';
import type { Context } from './context.js';
import { jsonFlag, wholeNumberParser } from './flags.js';
import { formatExamples, formatTable } from './report.js';

interface LabFlags {
  readonly rate: number;
  readonly set?: readonly string[];
  readonly sweep?: boolean;
  readonly list?: boolean;
  readonly csv?: boolean;
  readonly json?: boolean;
}

const NAMES = GROUPS.map(
  ({ name, experiments }) => `${name} (${experiments.map((each) => each.name).join(', ')})`,
).join(', ');

/** Two digits finer than the tolerance of a tie, so that every verdict can be read off its row. */
function formatFigure(value: number, tolerance: number): string {
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(tolerance || 1)));
  return value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');
}

function formatScores(scores: readonly Score[]): string {
  const rows = scores.map(({ name, rate, label, unit, exact, custom, havok, tolerance, closer, aid, unaided }) => [
    name,
    String(rate),
    unit ? `${label} (${unit})` : label,
    ...[exact, custom, havok].map((value) => formatFigure(value, tolerance)),
    (closer === 'tie' ? `tie (within ${tolerance})` : closer) +
      (unaided === undefined ? '' : ` (with ${aid}; ${formatFigure(unaided, tolerance)} without)`),
  ]);
  const count = (verdict: Verdict): number => scores.filter(({ closer }) => closer === verdict).length;
  const table = formatTable([['Experiment', 'Hz', 'Measure', 'Exact', 'Custom', 'Havok', 'Closer'], ...rows]);
  const gravity = `g = ${GRAVITY} m/s²\n`;
  if (scores.length === 1) return `${table}\n${gravity}`;
  return `${table}\n${gravity}Closer: custom ${count('custom')}, havok ${count('havok')}, tie ${count('tie')}\n`;
}

function formatExperiment(settings: LabSettings): string {
  const { name, title, formula, parameters } = findExperiment(settings.experiment);
  const rows = Object.entries(parameters).map(([key, parameter]) => [
    `  ${key}=${settings.values[key]}`,
    `${parameter.label}: ${describeParameter(parameter)}`,
  ]);
  return `${name}: ${title}\n  ${formula}\n${formatTable(rows)}`;
}

async function lab(names: readonly string[], flags: LabFlags, context: Context): Promise<void> {
  const chosen = parseAssignments(names, flags.set ?? [], flags.rate);
  if (flags.list) return context.out(chosen.map(formatExperiment).join('\n'));
  const onProgress = ({ done, total, score }: Progress): void => {
    if (total > 1) context.err(`${done} of ${total}: ${score.name} at ${score.rate} Hz\n`);
  };
  const scores = await scoreboard(flags.sweep ? chosen.flatMap(atSweepRates) : chosen, { onProgress });
  context.out(flags.json ? scoresToJson(scores) : flags.csv ? scoresToCsv(scores) : formatScores(scores));
}

export function addLab(program: Command, context: Context): void {
  const collect = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];
  program
    .command('lab')
    .description('run experiments on both solvers and compare each with the exact answer')
    .argument('[experiment...]', `all if none is named. These, or their groups: ${NAMES}`)
    .option('--rate <Hz>', 'steps a second', wholeNumberParser('--rate', RATE.min, RATE.max), RATE.default)
    .option('--set <name=value>', 'set a parameter in each experiment that has it; may be repeated', collect)
    .addOption(new Option('--sweep', `run at step rates from ${RATE.min} to ${RATE.max} Hz`).conflicts('rate'))
    .addOption(
      new Option('--list', 'show formulas and parameters, and run nothing').conflicts(['csv', 'json', 'sweep']),
    )
    .addOption(new Option('--csv', 'print CSV instead of a table').conflicts('json'))
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll lab', 'the whole scoreboard'],
        ['skyroll lab joints --rate 60', 'one group, at the rate of most games'],
        ['skyroll lab incline --set angle=35 --set ball=hollow', 'one experiment with your own settings'],
        ['skyroll lab bounce --sweep --csv', 'error against step rate, for a spreadsheet'],
      ]),
    )
    .action((names: string[], flags: LabFlags) => lab(names, flags, context));
}

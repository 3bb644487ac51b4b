/** `npm run bench`. Tables or JSON go to standard output, and progress to standard error. */
import { availableParallelism, cpus } from 'node:os';
import { Command } from 'commander';
import { jsonFlag, wholeNumberParser } from '../src/cli/flags.js';
import { formatJson } from '../src/cli/report.js';
import { checkChoice } from '../src/core/checks.js';
import { InputError } from '../src/core/input-error.js';
import type { Group } from './group.js';
import { accuracy } from './groups/accuracy.js';
import { allocation } from './groups/allocation.js';
import { cloth } from './groups/cloth.js';
import { crowd } from './groups/crowd.js';
import { editing } from './groups/editing.js';
import { fitting } from './groups/fitting.js';
import { frames } from './groups/frames.js';
import { paths } from './groups/paths.js';
import { planner } from './groups/planner.js';
import { plugin } from './groups/plugin.js';
import { memory } from './groups/memory.js';
import { music } from './groups/music.js';
import { scaling } from './groups/scaling.js';
import { linkages, speed } from './groups/speed.js';
import { contacts, joints } from './groups/stress.js';
import { formatDetails, formatGroup, rowResult } from './report.js';
import type { GroupResult, RowResult } from './report.js';

const GROUPS: readonly Group[] = [
  accuracy,
  contacts,
  joints,
  speed,
  linkages,
  plugin,
  scaling,
  memory,
  allocation,
  cloth,
  planner,
  music,
  fitting,
  paths,
  crowd,
  editing,
  frames,
];

const BAD_INPUT = 2;

interface Flags {
  readonly groups?: string[];
  readonly rows?: string[];
  readonly engines?: string[];
  readonly repeats: number;
  readonly json?: boolean;
}

function readFlags(): Flags {
  const command = new Command('npm run bench --').description('Measures Skyroll beside its peers.');
  const addList = (flag: string, names: readonly string[]): void => {
    const choices = [...new Set(names)];
    command.option(`${flag} <a,b>`, `only these of: ${choices.join(', ')}`, (text, earlier?: string[]) => [
      ...(earlier ?? []),
      ...text.split(',').map((name) => checkChoice(flag, name.trim().toLowerCase(), choices)),
    ]);
  };
  addList(
    '--groups',
    GROUPS.map(({ name }) => name),
  );
  addList(
    '--rows',
    GROUPS.flatMap(({ rows }) => rows.map(({ name }) => name)),
  );
  addList(
    '--engines',
    GROUPS.flatMap(({ contenders }) => contenders),
  );
  return command
    .option('--repeats <n>', 'timed runs of each engine', wholeNumberParser('--repeats', 1, 100), 5)
    .addOption(jsonFlag())
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_INPUT))
    .parse()
    .opts<Flags>();
}

function select({ groups, rows, engines }: Flags): Group[] {
  const selected = GROUPS.filter(({ name }) => groups?.includes(name) ?? true)
    .map((group) => ({
      ...group,
      rows: group.rows.filter(({ name }) => rows?.includes(name) ?? true),
      contenders: group.contenders.filter((name) => engines?.includes(name) ?? true),
    }))
    .filter((group) => group.rows.length > 0 && group.contenders.length > 0);
  if (selected.length === 0) throw new InputError('no row fits --groups, --rows and --engines together');
  return selected;
}

async function measure({ name, title, rows, contenders }: Group, repeats: number): Promise<GroupResult> {
  const results: RowResult[] = [];
  for (const row of rows) {
    process.stderr.write(`${name}: ${row.name}\n`);
    const result = rowResult(row, await row.measure({ contenders, repeats }));
    process.stderr.write(formatDetails(result));
    results.push(result);
  }
  return { name, title, rows: results };
}

try {
  const flags = readFlags();
  const machine = `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? process.arch}`;
  const groups: GroupResult[] = [];
  for (const group of select(flags)) {
    const obstacle = await group.obstacle?.();
    if (obstacle) process.stderr.write(`${group.name}: skipped, as ${obstacle}\n`);
    else groups.push(await measure(group, flags.repeats));
  }
  process.stdout.write(
    flags.json
      ? formatJson({ machine, repeats: flags.repeats, groups })
      : `\n${[`${machine}\n`, ...groups.map(formatGroup)].join('\n')}`,
  );
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  process.stderr.write(`error: ${error.message}\n`);
  process.exitCode = BAD_INPUT;
}

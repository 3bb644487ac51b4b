import { Option } from 'commander';
import type { Command } from 'commander';
import { checkChoice } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import type { SolverName } from '../physics/world.js';
import { MAX_LEVEL_BYTES, readLevelFile } from '../runner/levels/level-file.js';
import { DEFAULT_LEVEL, LEVEL_LIMITS } from '../runner/levels/level-options.js';
import { MAX_WEIGHTS_BYTES, readWeights } from '../runner/pilots/neural/weights-file.js';
import type { PilotWeights } from '../runner/pilots/neural/weights-file.js';
import { PILOT_NAMES } from '../runner/pilots/pilots.js';
import type { PilotName } from '../runner/pilots/pilots.js';
import type { Context } from './context.js';
import { fileFlag, jsonFlag, numberParser, solverFlag, wholeNumberParser } from './flags.js';
import { readTextFile } from './input-file.js';
import { formatExamples, formatJson } from './report.js';
import { rollOnce } from './roll-run.js';
import type { RollJob, RollRun } from './roll-run.js';
import { parseSeeds } from './roll-seeds.js';
import { formatRuns } from './roll-table.js';
import { WorkerPool } from './worker-pool.js';

/** A sweep reports its progress at most this many times. */
const PROGRESS_LINES = 20;
/** The flags that say how to make a level, which a level file has settled. */
const LEVEL_FLAGS = ['seeds', 'bpm', 'beats', 'difficulty', 'speed'] as const;

interface RollFlags {
  readonly seeds: readonly number[];
  readonly bpm: number;
  readonly beats: number;
  readonly difficulty: number;
  readonly speed: number;
  readonly pilot: PilotName;
  readonly weights?: string;
  readonly solver: SolverName;
  readonly json?: boolean;
}

async function chooseLevels(file: string | undefined, command: Command): Promise<RollJob['level'][]> {
  if (file !== undefined) {
    const stray = LEVEL_FLAGS.find((flag) => command.getOptionValueSource(flag) === 'cli');
    if (stray) throw new InputError(`--${stray} is for making levels, and cannot be used with the level file ${file}`);
    return [readLevelFile(await readTextFile(file, MAX_LEVEL_BYTES), file)];
  }
  const { seeds, bpm, beats, difficulty, speed } = command.opts<RollFlags>();
  const longest = LEVEL_LIMITS.time[1];
  const most = Math.floor(longest / (60 / bpm)) + 1;
  if (beats > most) {
    throw new InputError(`--beats must be at most ${most} at ${bpm} BPM: a level lasts up to ${longest / 60} minutes`);
  }
  return seeds.map((seed) => ({ seed, bpm, count: beats, difficulty, speed }));
}

async function loadWeights({ weights: file, pilot }: RollFlags): Promise<PilotWeights | undefined> {
  if (file === undefined) return undefined;
  if (pilot !== 'neural') throw new InputError(`--weights is for --pilot neural, not for --pilot ${pilot}`);
  return readWeights(await readTextFile(file, MAX_WEIGHTS_BYTES), file);
}

async function sweep(jobs: readonly RollJob[], context: Context): Promise<RollRun[]> {
  const pool = new WorkerPool<RollJob, RollRun>('roll-worker');
  const interval = Math.ceil(jobs.length / PROGRESS_LINES);
  let finished = 0;
  context.err(`Rolling ${jobs.length} levels on ${Math.min(pool.size, jobs.length)} of ${pool.size} cores\n`);
  try {
    return await pool.map(jobs, (run, done) => {
      if (run.finished) finished++;
      if (done % interval === 0 || done === jobs.length)
        context.err(`${done} of ${jobs.length}: ${finished} finished\n`);
    });
  } finally {
    await pool.close();
  }
}

async function roll(file: string | undefined, command: Command, context: Context): Promise<void> {
  const flags = command.opts<RollFlags>();
  const { pilot, solver, json } = flags;
  const levels = await chooseLevels(file, command);
  const weights = await loadWeights(flags);
  const traced = levels.length === 1;
  const jobs = levels.map((level) => ({ level, pilot, weights, solver, traced }));
  const runs = traced ? [await rollOnce(jobs[0])] : await sweep(jobs, context);
  const finished = runs.filter((run) => run.finished).length;
  context.out(json ? formatJson({ pilot, solver, finished, runs }) : formatRuns(runs, pilot, solver));
}

export function addRoll(program: Command, context: Context): void {
  const { seed, bpm, count, difficulty, speed } = DEFAULT_LEVEL;
  const limits = LEVEL_LIMITS;
  program
    .command('roll')
    .description('play levels of the ball runner with a pilot and report how far it got')
    .argument('[level]', 'a level file, to play in place of generated levels')
    .addOption(
      new Option('--seeds <list>', 'one seed, a range such as 1..200, or several with commas between')
        .argParser(parseSeeds)
        .default([seed], String(seed)),
    )
    .option('--bpm <tempo>', 'beats a minute', numberParser('--bpm', ...limits.bpm), bpm)
    .option('--beats <count>', 'the length of a level', wholeNumberParser('--beats', ...limits.count), count)
    .option('--difficulty <0..1>', 'how hard', numberParser('--difficulty', ...limits.difficulty), difficulty)
    .option('--speed <m/s>', "the ball's forward speed", numberParser('--speed', ...limits.speed), speed)
    .addOption(
      new Option('--pilot <name>', 'who plays')
        .choices(PILOT_NAMES)
        .argParser((text) => checkChoice('--pilot', text.toLowerCase(), PILOT_NAMES))
        .default('planner'),
    )
    .addOption(fileFlag('--weights', 'for the neural pilot: weights from skyroll train, in place of the shipped ones'))
    .addOption(solverFlag())
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll roll', 'the default level, second by second'],
        ['skyroll roll --seeds 1..200 --solver havok', 'the planner on 200 levels'],
        ['skyroll roll --seeds 1..50 --pilot neural --bpm 150 --json', 'the network, for a script'],
        ['skyroll roll my-level.json', 'see whether the planner can finish a level of your own'],
      ]),
    )
    .action((file: string | undefined, _: RollFlags, command: Command) => roll(file, command, context));
}

import { Option } from 'commander';
import type { Command } from 'commander';
import { CRUISE_SPEED } from '../drive/autopilot/autopilot.js';
import { DRIVE_SPEEDS } from '../drive/autopilot/drive-report.js';
import { InputError } from '../core/input-error.js';
import { SOLVERS } from '../physics/world.js';
import type { SolverName } from '../physics/world.js';
import { GENERATED_LENGTHS, MAX_TRACK_SEED } from '../track/generate/generate-track.js';
import { writeTrackFile } from '../track/track-file.js';
import type { Context } from './context.js';
import { fileFlag, jsonFlag, numberParser, solverFlag, wholeNumberParser } from './flags.js';
import { checkOutputFile, writeOutputFile } from './output-file.js';
import { formatExamples, formatJson, printable } from './report.js';
import { parseSeeds } from './roll-seeds.js';
import { runTrack } from './track-run.js';
import type { TrackJob, TrackRun } from './track-run.js';
import { formatTracks, totalsOf } from './track-table.js';
import { WorkerPool } from './worker-pool.js';

/** A sweep reports its progress at most this many times. */
const PROGRESS_LINES = 10;

interface TrackFlags {
  readonly seed: number;
  readonly seeds?: readonly number[];
  readonly length?: number;
  readonly out?: string;
  readonly lap?: boolean;
  readonly solver?: SolverName;
  readonly speed: number;
  readonly json?: boolean;
}

async function makeOne(job: TrackJob, out: string | undefined, context: Context): Promise<TrackRun> {
  if (out !== undefined) await checkOutputFile(out);
  const { file, run } = await runTrack(job);
  if (out !== undefined) {
    await writeOutputFile(out, writeTrackFile(file));
    context.err(`Wrote ${printable(out)}\n`);
  }
  return run;
}

async function makeMany(jobs: readonly TrackJob[], context: Context): Promise<TrackRun[]> {
  const pool = new WorkerPool<TrackJob, TrackRun>('track-worker');
  const interval = Math.ceil(jobs.length / PROGRESS_LINES);
  try {
    return await pool.map(jobs, (_, done) => {
      if (done % interval === 0 || done === jobs.length) context.err(`${done} of ${jobs.length} tracks\n`);
    });
  } finally {
    await pool.close();
  }
}

async function track(flags: TrackFlags, context: Context): Promise<void> {
  const { seeds = [flags.seed], length, out, lap, solver, speed, json } = flags;
  if (out !== undefined && seeds.length > 1) {
    throw new InputError(`--out writes one track, and --seeds names ${seeds.length}`);
  }
  if (solver && !lap) throw new InputError('--solver is for --lap');
  const solvers = solver ? [solver] : lap ? SOLVERS : [];
  const jobs = seeds.map((seed) => ({ request: { seed, length }, solvers, speed }));
  const tracks = jobs.length === 1 ? [await makeOne(jobs[0], out, context)] : await makeMany(jobs, context);
  context.out(json ? formatJson({ speed, totals: totalsOf(tracks), tracks }) : formatTracks(tracks));
}

export function addTrackCommand(program: Command, context: Context): void {
  const { min, max } = GENERATED_LENGTHS;
  const parseSpeed = numberParser('--speed', DRIVE_SPEEDS.min, DRIVE_SPEEDS.max);
  program
    .command('track')
    .description('generate tracks from seeds, to save one or to lap many')
    .option('--seed <number>', 'which track', wholeNumberParser('--seed', 0, MAX_TRACK_SEED), 1)
    .addOption(
      new Option('--seeds <list>', 'several: a range such as 1..100, or seeds with commas between')
        .argParser(parseSeeds)
        .conflicts('seed'),
    )
    .option(
      '--length <metres>',
      `of a lap, ${min} to ${max} (default: by the seed)`,
      numberParser('--length', min, max),
    )
    .addOption(fileFlag('--out', 'save the track'))
    .option('--lap', 'lap each track with the autopilot')
    .addOption(solverFlag('for --lap: only this solver, in place of both').default(undefined))
    .option('--speed <m/s>', 'the speed to check and lap at', parseSpeed, CRUISE_SPEED)
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll track --seed 7 --out seven.json', 'a track for the editor or skyroll drive'],
        ['skyroll track --seed 7 --length 800 --out short.json', 'one of 800 m'],
        ['skyroll track --seeds 1..100 --lap', 'the autopilot on a hundred tracks, on both solvers'],
      ]),
    )
    .action((flags: TrackFlags) => track(flags, context));
}

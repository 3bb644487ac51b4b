import { Option } from 'commander';
import type { Command } from 'commander';
import { checkChoice } from '../core/checks.js';
import { DriveSession } from '../drive/drive-session.js';
import { runRace } from '../drive/race/race-report.js';
import type { RaceReport } from '../drive/race/race-report.js';
import { FIELDS, MAX_BOARDS, MAX_RACE_LAPS, rivalsOf } from '../drive/race/race-setup.js';
import type { Field, RaceSetup } from '../drive/race/race-setup.js';
import { Recorder } from '../drive/recording/recorder.js';
import { DriveRun } from '../drive/run/drive-run.js';
import type { SolverName } from '../physics/world.js';
import { buildTrack } from '../track/build-track.js';
import { generateTrack, MAX_TRACK_SEED } from '../track/generate/generate-track.js';
import type { Track } from '../track/track.js';
import type { Context } from './context.js';
import { checkRecordFile, loadTrack, saveRecording, TRACK_CHOICES } from './drive-files.js';
import { fileFlag, jsonFlag, solverFlag, wholeNumberParser } from './flags.js';
import { formatExamples, formatJson, formatTable } from './report.js';

interface RaceFlags {
  readonly seed: number;
  readonly boards: number;
  readonly laps: number;
  readonly rivals: Field;
  readonly solver: SolverName;
  readonly record?: string;
  readonly json?: boolean;
}

function formatRace({ track, lapLength, laps, solver, results }: RaceReport): string {
  const seconds = (value: number | null): string => (value === null ? 'none' : `${value.toFixed(2)} s`);
  const heading = formatTable([
    ['Track', `${track} (${lapLength.toFixed(0)} m a lap)`],
    ['Solver', solver],
    ['Laps', String(laps)],
  ]);
  const rows = results.map((result) => [
    String(result.place),
    result.name,
    result.strength,
    String(result.grid),
    String(result.laps),
    seconds(result.seconds),
    seconds(result.bestLap),
    String(result.respawns),
  ]);
  return `${heading}\n${formatTable([['Place', 'Name', 'Strength', 'Grid', 'Laps', 'Time', 'Best lap', 'Respawns'], ...rows])}`;
}

async function raceAlone(track: Track, solver: SolverName, race: RaceSetup): Promise<RaceReport> {
  const session = await DriveSession.create({ track, solver });
  try {
    session.reset(undefined, race);
    return runRace(session, race, () => session.step());
  } finally {
    session.dispose();
  }
}

async function raceOnRecord(
  track: Track,
  solver: SolverName,
  race: RaceSetup,
  file: string,
  context: Context,
): Promise<RaceReport> {
  const run = await DriveRun.create({ track, solver, race });
  try {
    const recorder = new Recorder(run);
    const report = runRace(run.leader, race, () => run.step());
    await saveRecording(file, recorder.take(), context);
    return report;
  } finally {
    run.dispose();
  }
}

async function race(trackName: string | undefined, flags: RaceFlags, context: Context): Promise<void> {
  const { seed, boards, laps, rivals, solver, record, json } = flags;
  const track = trackName === undefined ? buildTrack(generateTrack({ seed })) : await loadTrack(trackName);
  if (record !== undefined) await checkRecordFile(record, trackName);
  const setup = { laps, people: 0, rivals: rivalsOf(rivals, boards) };
  const report = await (record === undefined
    ? raceAlone(track, solver, setup)
    : raceOnRecord(track, solver, setup, record, context));
  context.out(json ? formatJson(report) : formatRace(report));
  const stuck = report.results.filter(({ seconds }) => seconds === null).length;
  if (stuck > 0) context.err(`Warning: ${stuck} of ${boards} boards made no headway, and did not finish.\n`);
}

export function addRace(program: Command, context: Context): void {
  const rivals = new Option('--rivals <strength>', 'how strong the boards are')
    .choices(FIELDS)
    .argParser((text) => checkChoice('--rivals', text.toLowerCase(), FIELDS))
    .default('mixed');
  program
    .command('race')
    .description('race rivals against each other and report the results')
    .argument('[track]', `${TRACK_CHOICES}; by default, the generated track of the seed`)
    .option(
      '--seed <number>',
      'which track to generate, if none is named',
      wholeNumberParser('--seed', 0, MAX_TRACK_SEED),
      1,
    )
    .option('--boards <count>', 'how many boards', wholeNumberParser('--boards', 1, MAX_BOARDS), MAX_BOARDS)
    .option('--laps <count>', 'how many laps', wholeNumberParser('--laps', 1, MAX_RACE_LAPS), 2)
    .addOption(rivals)
    .addOption(solverFlag())
    .addOption(fileFlag('--record', 'save the race as a recording'))
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll race --seed 7', 'eight boards, for two laps of a generated track'],
        ['skyroll race loop --boards 4 --rivals hard --solver havok', 'four strong rivals on Havok'],
        ['skyroll race my-track.json --laps 1 --json', 'a track of your own, for a script'],
      ]),
    )
    .action((track: string | undefined, flags: RaceFlags) => race(track, flags, context));
}

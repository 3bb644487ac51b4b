import type { Command } from 'commander';
import { recordDrive } from '../drive/recording/recorded-drive.js';
import { CRUISE_SPEED } from '../drive/autopilot/autopilot.js';
import { DRIVE_SPEEDS, MAX_DRIVE_LAPS, measureDrive } from '../drive/autopilot/drive-report.js';
import type { DriveReport, DriveRequest } from '../drive/autopilot/drive-report.js';
import type { SolverName } from '../physics/world.js';
import type { Context } from './context.js';
import { checkRecordFile, loadTrack, saveRecording, TRACK_CHOICES } from './drive-files.js';
import { fileFlag, jsonFlag, numberParser, solverFlag, wholeNumberParser } from './flags.js';
import { formatExamples, formatJson, formatTable } from './report.js';

interface DriveFlags {
  readonly solver: SolverName;
  readonly speed: number;
  readonly laps: number;
  readonly record?: string;
  readonly json?: boolean;
}

function formatDrive(report: DriveReport, lapsAsked: number): string {
  const seconds = (value: number): string => `${value.toFixed(2)} s`;
  const { rideHeight, lapTimes } = report;
  return formatTable([
    ['Track', `${report.track} (${report.lapLength.toFixed(0)} m a lap)`],
    ['Solver', report.solver],
    ['Laps', `${report.laps} of ${lapsAsked}`],
    ['Time', seconds(report.seconds)],
    ['Best lap', lapTimes.length > 0 ? seconds(Math.min(...lapTimes)) : 'none'],
    ['Mean speed', `${report.meanSpeed.toFixed(1)} m/s (asked for ${report.targetSpeed})`],
    ['Ride height', `${rideHeight.min.toFixed(3)} to ${rideHeight.max.toFixed(3)} m`],
    ['Upside down', seconds(report.invertedSeconds)],
    ['Airborne', seconds(report.airborneSeconds)],
    ['Hull contacts', String(report.hullContacts)],
    ['Respawns', String(report.respawns)],
  ]);
}

async function driveOnRecord(request: DriveRequest, file: string, context: Context): Promise<DriveReport> {
  const { report, recording } = await recordDrive(request);
  await saveRecording(file, recording, context);
  return report;
}

async function drive(trackName: string, flags: DriveFlags, context: Context): Promise<void> {
  const { solver, speed, laps, record, json } = flags;
  const track = await loadTrack(trackName);
  if (record !== undefined) await checkRecordFile(record, trackName);
  const onLap = (lap: number, seconds: number): void => context.err(`Lap ${lap} of ${laps}: ${seconds.toFixed(2)} s\n`);
  const request = { track, solver, speed, laps, onLap: laps > 1 ? onLap : undefined };
  const report = await (record === undefined ? measureDrive(request) : driveOnRecord(request, record, context));
  context.out(json ? formatJson(report) : formatDrive(report, laps));
  if (!report.finished) context.err(`Warning: the autopilot gave up after ${report.furthest.toFixed(0)} m.\n`);
}

export function addDrive(program: Command, context: Context): void {
  const parseSpeed = numberParser('--speed', DRIVE_SPEEDS.min, DRIVE_SPEEDS.max);
  program
    .command('drive')
    .description('lap a track with the autopilot and report what was measured')
    .argument('<track>', TRACK_CHOICES)
    .addOption(solverFlag())
    .option('--speed <m/s>', 'the speed to hold', parseSpeed, CRUISE_SPEED)
    .option('--laps <count>', 'how many laps', wholeNumberParser('--laps', 1, MAX_DRIVE_LAPS), 1)
    .addOption(fileFlag('--record', 'save the run as a recording'))
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll drive loop', 'one lap on our solver'],
        ['skyroll drive mobius --solver havok --laps 3', 'three laps on Havok'],
        ['skyroll drive loop --record lap.json', 'keep the run, for the page or skyroll replay'],
        ['skyroll drive my-track.json --speed 60 --json', 'a track of your own, for a script'],
      ]),
    )
    .action((track: string, flags: DriveFlags) => drive(track, flags, context));
}

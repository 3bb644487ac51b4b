import type { Command } from 'commander';
import { MAX_RECORDING_BYTES, readRecording } from '../drive/recording/recording-file.js';
import { replayRecording, usesBothSolvers } from '../drive/recording/replay.js';
import type { Comparison } from '../drive/recording/replay.js';
import { DRIVE_STEP } from '../drive/drive-session.js';
import type { SolverName } from '../physics/world.js';
import type { Context } from './context.js';
import { jsonFlag, solverFlag } from './flags.js';
import { readTextFile } from './input-file.js';
import { formatExamples, formatJson, formatTable } from './report.js';

interface ReplayFlags {
  readonly solver?: SolverName;
  readonly json?: boolean;
}

interface ReplayReport extends Comparison {
  readonly track: string;
  readonly recordedSolver: SolverName | 'both';
  readonly solver: SolverName | 'both';
  readonly seconds: number;
}

function formatReplay(report: ReplayReport): string {
  const when = (step: number): string => `step ${step} (${(step * DRIVE_STEP).toFixed(2)} s)`;
  const { firstDifference, distance } = report;
  return formatTable([
    ['Track', report.track],
    ['Recorded on', report.recordedSolver],
    ['Simulated on', report.solver],
    ['Steps', `${report.steps} (${report.seconds.toFixed(2)} s)`],
    [
      'First difference',
      firstDifference === null ? 'none: every step is the same, bit for bit' : when(firstDifference),
    ],
    [
      'Furthest apart',
      `${distance.max.toFixed(3)} m${distance.maxStep === null ? '' : ` at ${when(distance.maxStep)}`}`,
    ],
    ['Apart at the end', `${distance.final.toFixed(3)} m`],
  ]);
}

async function replay(file: string, { solver, json }: ReplayFlags, context: Context): Promise<void> {
  const recording = readRecording(await readTextFile(file, MAX_RECORDING_BYTES), file);
  const recordedSolver = usesBothSolvers(recording) ? 'both' : recording.setup.solver;
  const report: ReplayReport = {
    track: recording.track.name,
    recordedSolver,
    solver: solver ?? recordedSolver,
    seconds: recording.steps * DRIVE_STEP,
    ...(await replayRecording(recording, solver)),
  };
  context.out(json ? formatJson(report) : formatReplay(report));
  if (report.skippedCommands > 0) {
    context.err(`Warning: ${report.skippedCommands} of the commands could not act in this run, and were left out.\n`);
  }
}

export function addReplay(program: Command, context: Context): void {
  program
    .command('replay')
    .description('simulate a recording again and report the first step that differs')
    .argument('<file>', 'a recording, saved from the page or by skyroll drive --record')
    .addOption(solverFlag('the physics solver; by default, as recorded').default(undefined))
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll replay lap.json', 'check that the run still comes out the same'],
        ['skyroll replay lap.json --solver havok', 'see how far Havok strays with the same inputs'],
      ]),
    )
    .action((file: string, flags: ReplayFlags) => replay(file, flags, context));
}

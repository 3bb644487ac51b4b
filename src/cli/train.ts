import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Option } from 'commander';
import type { Command } from 'commander';
import { InputError } from '../core/input-error.js';
import type { AdamState } from '../runner/pilots/neural/adam.js';
import { MAX_CHECKPOINT_BYTES, readCheckpoint, writeCheckpoint } from '../runner/pilots/neural/checkpoint-file.js';
import type { UpdateJob } from '../runner/pilots/neural/ppo.js';
import type { Rollout, RolloutJob } from '../runner/pilots/neural/rollout.js';
import { DEFAULT_PLAN, PLAN_LIMITS, startTraining, trainRound } from '../runner/pilots/neural/training.js';
import type { Trainers, Training, TrainingPlan } from '../runner/pilots/neural/training.js';
import { writeWeights } from '../runner/pilots/neural/weights-file.js';
import type { Context } from './context.js';
import { fileFlag, jsonFlag, wholeNumberParser } from './flags.js';
import { readTextFile } from './input-file.js';
import { checkOutputFile, writeOutputFile } from './output-file.js';
import { checkOutputKind } from './output-kind.js';
import { formatExamples, formatJson, printable } from './report.js';
import { beatsPerLoss, formatCurve } from './train-curve.js';
import { WorkerPool } from './worker-pool.js';

const MAX_THREADS = 256;
/** A line of progress averages this many rounds, as one round of a good pilot holds few losses. */
const RECENT_ROUNDS = 5;

interface TrainFlags extends Partial<TrainingPlan> {
  readonly out: string;
  readonly threads?: number;
  readonly restart?: boolean;
  readonly json?: boolean;
}

/** Picks up the checkpoint if there is one. Earlier work is never replaced without `--restart`. */
async function openTraining(checkpoint: string, flags: TrainFlags, context: Context): Promise<Training> {
  if (flags.restart || !existsSync(checkpoint)) {
    if (!flags.restart && existsSync(flags.out)) {
      throw new InputError(`${flags.out}: the file exists; choose another --out, or replace it with --restart`);
    }
    return startTraining({ ...DEFAULT_PLAN, ...flags });
  }
  const training = readCheckpoint(await readTextFile(checkpoint, MAX_CHECKPOINT_BYTES), checkpoint);
  for (const flag of ['seed', 'rounds', 'decisions'] as const) {
    if (flags[flag] === undefined || flags[flag] === training[flag]) continue;
    throw new InputError(
      `${checkpoint}: this training has --${flag} ${training[flag]}, not ${flags[flag]}; leave the flag out to resume it, or discard it with --restart`,
    );
  }
  context.err(`Resuming from ${printable(checkpoint)} after round ${training.curve.length}\n`);
  return training;
}

function formatProgress({ curve, rounds }: Training, secondsPerRound: number): string {
  const beats = beatsPerLoss(curve.slice(-RECENT_ROUNDS)).toFixed(1);
  const left = Math.round((rounds - curve.length) * secondsPerRound);
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`;
  return `Round ${curve.length} of ${rounds}: ${beats} beats a loss, ${clock} left\n`;
}

async function train(flags: TrainFlags, context: Context): Promise<void> {
  const checkpoint = `${flags.out}.checkpoint`;
  await checkOutputFile(flags.out);
  await checkOutputFile(checkpoint);
  let training = await openTraining(checkpoint, flags, context);
  await checkOutputKind(flags.out, 'skyroll-pilot');
  await checkOutputKind(checkpoint, 'skyroll-training');

  const pool = new WorkerPool<RolloutJob | UpdateJob, unknown>('train-worker', flags.threads ?? availableParallelism());
  const trainers: Trainers = {
    collectRollout: (job) => pool.run(job) as Promise<Rollout>,
    updateNetwork: (job) => pool.run(job) as Promise<AdamState>,
  };
  const firstRound = training.curve.length;
  const started = performance.now();
  try {
    while (training.curve.length < training.rounds) {
      context.signal?.throwIfAborted();
      training = await trainRound(training, trainers);
      await writeOutputFile(checkpoint, writeCheckpoint(training));
      await writeOutputFile(flags.out, writeWeights(training));
      context.err(
        formatProgress(training, (performance.now() - started) / 1000 / (training.curve.length - firstRound)),
      );
    }
  } finally {
    await pool.close();
  }
  // A run that was stopped between its last two writes has every round done, and weights one round old.
  if (firstRound === training.curve.length) await writeOutputFile(flags.out, writeWeights(training));
  await rm(checkpoint, { force: true });

  const { seed, rounds, decisions, curve } = training;
  if (flags.json) context.out(formatJson({ out: flags.out, seed, rounds, decisions, curve }));
  else context.out(`${formatCurve(curve)}\nThe weights are in ${printable(flags.out)}\n`);
}

/** Commander is given no default, so that a flag left out can take its value from the checkpoint. */
function planFlag(name: keyof TrainingPlan, description: string): Option {
  const [low, high] = PLAN_LIMITS[name];
  return new Option(`--${name} <N>`, `${description} (default: ${DEFAULT_PLAN[name]})`).argParser(
    wholeNumberParser(`--${name}`, low, high),
  );
}

export function addTrain(program: Command, context: Context): void {
  program
    .command('train')
    .description('train the neural pilot by reinforcement learning; run it again to resume after an interruption')
    .addOption(fileFlag('--out', 'where the weights go, after every round').default('pilot.json'))
    .addOption(planFlag('seed', 'the seed of every random choice'))
    .addOption(planFlag('rounds', 'rounds of play and learning'))
    .addOption(planFlag('decisions', 'decisions played in each round'))
    .option(
      '--threads <N>',
      'threads to use, which never changes the result (default: one for each core)',
      wholeNumberParser('--threads', 1, MAX_THREADS),
    )
    .option('--restart', 'start afresh, replacing the weights and any checkpoint')
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll train --out mine.json', 'train a pilot, or resume its training'],
        ['skyroll roll --pilot neural --weights mine.json --seeds 1..200', 'try it on levels that it never saw'],
      ]),
    )
    .action((flags: TrainFlags) => train(flags, context));
}

/**
 * Training as a series of rounds: play, then learn from the play. A round is cut into the same jobs with the same seeds
 * however many threads run them, and keeps nothing outside `Training`, so a seed always gives the same weights.
 */
import { Random } from '../../../core/math/random.js';
import { createAdamState } from './adam.js';
import type { AdamState } from './adam.js';
import { randomWeights } from './network.js';
import { ACTOR_SIZES, CRITIC_SIZES, RECORD_SIZE } from './ppo.js';
import type { UpdateJob } from './ppo.js';
import type { Drill, Rollout, RolloutJob } from './rollout.js';

/** Jobs of play in a round, which is the most cores that it can use. */
const ROLLOUTS_PER_ROUND = 16;
/** The latest losses are kept as drills. */
const DRILLS_KEPT = 200;

export interface RoundResult {
  /** Beats passed and tries lost, on new levels. */
  readonly beats: number;
  readonly losses: number;
}

/** All that decides the weights. */
export interface TrainingPlan {
  readonly seed: number;
  /** The learning rate falls to nothing over them. */
  readonly rounds: number;
  /** Played in each round. */
  readonly decisions: number;
}

export const DEFAULT_PLAN: TrainingPlan = { seed: 1, rounds: 120, decisions: 16_384 };

/** Least and greatest. A round holds at least one step of the optimiser, and at most 100 MB of records. */
export const PLAN_LIMITS = { seed: [0, 0x7fffffff], rounds: [1, 100_000], decisions: [128, 262_144] } as const;

export interface Training extends TrainingPlan {
  readonly actor: AdamState;
  readonly critic: AdamState;
  readonly drills: readonly Drill[];
  /** One for each round so far. */
  readonly curve: readonly RoundResult[];
}

/** Runs `collectRollout` and `updateNetwork`, here or on other threads. */
export interface Trainers {
  readonly collectRollout: (job: RolloutJob) => Promise<Rollout>;
  readonly updateNetwork: (job: UpdateJob) => Promise<AdamState>;
}

export function startTraining({ seed, rounds, decisions }: TrainingPlan): Training {
  const random = new Random(seed);
  const actor = createAdamState(randomWeights(ACTOR_SIZES, random));
  const critic = createAdamState(randomWeights(CRITIC_SIZES, random));
  return { seed, rounds, decisions, actor, critic, drills: [], curve: [] };
}

export async function trainRound(training: Training, trainers: Trainers): Promise<Training> {
  const round = training.curve.length;
  const random = new Random(new Random(training.seed).below(0x80000000) + round);
  const nextSeed = (): number => random.below(0x80000000);

  const rollouts = await Promise.all(
    Array.from({ length: ROLLOUTS_PER_ROUND }, (_, job) =>
      trainers.collectRollout({
        actor: training.actor.weights,
        critic: training.critic.weights,
        drills: training.drills,
        decisions: Math.floor((training.decisions + job) / ROLLOUTS_PER_ROUND),
        seed: nextSeed(),
      }),
    ),
  );
  const total = (count: (rollout: Rollout) => number): number =>
    rollouts.reduce((sum, rollout) => sum + count(rollout), 0);
  const records = new Float32Array(training.decisions * RECORD_SIZE);
  let filled = 0;
  for (const rollout of rollouts) {
    records.set(rollout.records, filled);
    filled += rollout.records.length;
  }

  const remaining = 1 - round / training.rounds;
  const [actor, critic] = await Promise.all(
    (['actor', 'critic'] as const).map((role) =>
      trainers.updateNetwork({ role, state: training[role], records, seed: nextSeed(), remaining }),
    ),
  );
  const result = {
    beats: total(({ beats }) => beats),
    losses: total(({ losses }) => losses.length),
  };
  const drills = [...training.drills, ...rollouts.flatMap(({ losses }) => losses)].slice(-DRILLS_KEPT);
  return { ...training, actor, critic, drills, curve: [...training.curve, result] };
}

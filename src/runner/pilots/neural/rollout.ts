/** Play for training: the actor's choices are drawn by their chances, and each is recorded with what came of it. */
import { Random } from '../../../core/math/random.js';
import { createWorld } from '../../../physics/create-world.js';
import type { World } from '../../../physics/world.js';
import { RunnerGame } from '../../game.js';
import type { Checkpoint, Level } from '../../level.js';
import { DEFAULT_LEVEL, LEVEL_LIMITS } from '../../levels/level-options.js';
import { generateLevel } from '../../levels/generate.js';
import { sense } from './features.js';
import { Network } from './network.js';
import { chanceOf, Jump, JUMP_OUTPUT, OUTPUT_COUNT, STEERS, STEPS_PER_DECISION, toChances } from './policy.js';
import { ACTOR_SIZES, CRITIC_SIZES, Field, RECORD_SIZE } from './ppo.js';

/** Levels with seeds up to this are never trained on, so they are a fair test. */
const LAST_TEST_SEED = 1_000_000;

/** Most levels are near the default, and the rest are of any tempo and speed that the game is played at. */
const USUAL_SHARE = 0.7;
const USUAL_BPM = [95, 165] as const;
const ANY_BPM = [60, 200] as const;
const DIFFICULTY = [0.3, 1] as const;

/** A lost try costs 1. The small costs stop the pilot from hopping and weaving for no reason. */
const COST = { loss: 1, jump: 0.02, steer: 0.002 } as const;
/** For each decision: a loss 1.2 s away counts about half. */
const DISCOUNT = 0.97;
/** λ of generalised advantage estimation: how much an outcome leans on real play, and not on the critic. */
const GAE_LAMBDA = 0.8;

/** In seconds: a drill starts on the ground at least this long before the loss, and runs on this long after it. */
const DRILL_LEAD = 1.3;
const DRILL_TAIL = 0.3;
/** The share of decisions spent on drills. A good pilot seldom loses on a new level, and learns little there. */
const DRILL_SHARE = 0.6;

export interface LevelChoice {
  readonly seed: number;
  readonly bpm: number;
  readonly difficulty: number;
  readonly speed: number;
}

/** A stretch on which a try was lost. */
export interface Drill {
  readonly level: LevelChoice;
  readonly start: Checkpoint;
  readonly endTime: number;
}

export interface RolloutJob {
  readonly actor: Float64Array;
  readonly critic: Float64Array;
  readonly drills: readonly Drill[];
  readonly decisions: number;
  readonly seed: number;
}

export interface Rollout {
  /** `RECORD_SIZE` numbers for each decision. */
  readonly records: Float32Array;
  /** Beats passed on new levels. */
  readonly beats: number;
  /** Tries lost on new levels. */
  readonly losses: Drill[];
}

export function chooseLevel(random: Random): LevelChoice {
  const usual = random.next() < USUAL_SHARE;
  const [slowest, fastest] = usual ? USUAL_BPM : ANY_BPM;
  return {
    seed: LAST_TEST_SEED + 1 + random.below(LEVEL_LIMITS.seed[1] - LAST_TEST_SEED),
    bpm: random.range(slowest, fastest),
    difficulty: random.range(...DIFFICULTY),
    speed: usual ? DEFAULT_LEVEL.speed : random.range(...LEVEL_LIMITS.speed),
  };
}

export async function collectRollout(job: RolloutJob): Promise<Rollout> {
  const { drills, decisions } = job;
  const world = await createWorld({ solver: 'custom' });
  const random = new Random(job.seed);
  const collector = new Collector(job, world, random);

  while (drills.length > 0 && collector.decisions < DRILL_SHARE * decisions) {
    const { level, start, endTime } = random.pick(drills);
    collector.play(generateLevel(level), start, endTime);
  }

  let beats = 0;
  const losses: Drill[] = [];
  while (collector.decisions < decisions) {
    const choice = chooseLevel(random);
    const level = generateLevel(choice);
    const start = random.pick(level.checkpoints);
    const { lost, time, groundedAt } = collector.play(level, start, Infinity);
    beats += level.beats.filter((beat) => beat >= start.time && beat < time).length;
    if (!lost) continue;
    const drillStart = groundedAt.findLast((place) => place.time <= time - DRILL_LEAD) ?? start;
    losses.push({ level: choice, start: drillStart, endTime: time + DRILL_TAIL });
  }
  world.dispose();
  return { records: collector.records, beats, losses };
}

class Collector {
  readonly records: Float32Array;
  decisions = 0;
  private readonly actor: Network;
  private readonly critic: Network;
  private readonly chances = new Float64Array(OUTPUT_COUNT);

  constructor(
    private readonly job: RolloutJob,
    private readonly world: World,
    private readonly random: Random,
  ) {
    this.records = new Float32Array(job.decisions * RECORD_SIZE);
    this.actor = new Network(ACTOR_SIZES, job.actor);
    this.critic = new Network(CRITIC_SIZES, job.critic);
  }

  /** Plays until the try ends, the time is up or the records are full. `groundedAt` is where the ball was on the ground. */
  play(level: Level, start: Checkpoint, endTime: number): { lost: boolean; time: number; groundedAt: Checkpoint[] } {
    const game = new RunnerGame(this.world, { ...level, checkpoints: [start] });
    const first = this.decisions;
    const groundedAt: Checkpoint[] = [];
    const values = [this.look(game)];
    const costs: number[] = [];
    while (game.status === 'running' && game.time < endTime && this.decisions < this.job.decisions) {
      if (game.grounded) groundedAt.push({ time: game.time, position: game.position });
      costs.push(this.act(game));
      values.push(game.status === 'running' ? this.look(game) : game.status === 'finished' ? 0 : -COST.loss);
    }
    game.dispose();

    // A(t) = δ(t) + γ λ A(t + 1), where δ(t) = -cost(t) + γ V(t + 1) - V(t).
    let advantage = 0;
    for (let t = costs.length - 1; t >= 0; t--) {
      advantage = -costs[t] + DISCOUNT * values[t + 1] - values[t] + DISCOUNT * GAE_LAMBDA * advantage;
      this.records[(first + t) * RECORD_SIZE + Field.advantage] = advantage;
      this.records[(first + t) * RECORD_SIZE + Field.outcome] = values[t] + advantage;
    }
    return { lost: game.status === 'fell' || game.status === 'crashed', time: game.time, groundedAt };
  }

  /** Shows the game to both networks, and returns the critic's value of it. */
  private look(game: RunnerGame): number {
    sense(game, this.actor.input);
    this.critic.input.set(this.actor.input);
    return this.critic.forward()[0];
  }

  /** Draws an action for the last look, records it, plays it and returns its cost. */
  private act(game: RunnerGame): number {
    const { chances, random, records } = this;
    toChances(this.actor.forward(), chances);
    let steer = 0;
    let ticket = random.next();
    while (steer < STEERS.length - 1 && ticket >= chances[steer]) ticket -= chances[steer++];
    const jump = !game.canJump ? Jump.impossible : random.next() < chances[JUMP_OUTPUT] ? Jump.yes : Jump.no;

    const at = this.decisions++ * RECORD_SIZE;
    records[at + Field.steer] = steer;
    records[at + Field.jump] = jump;
    records[at + Field.chance] = chanceOf(chances, steer, jump);
    records.set(this.actor.input, at + Field.features);

    const input = { steer: STEERS[steer], jump: jump === Jump.yes };
    for (let step = 0; step < STEPS_PER_DECISION && game.status === 'running'; step++) game.step(input);
    return (input.jump ? COST.jump : 0) + COST.steer * input.steer * input.steer;
  }
}

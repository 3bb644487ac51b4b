/** One try at one level by one pilot, as a job for a worker thread. */
import { length } from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { createWorld } from '../physics/create-world.js';
import type { SolverName } from '../physics/world.js';
import { RunnerGame } from '../runner/game.js';
import type { RunnerStatus } from '../runner/game.js';
import type { Level } from '../runner/level.js';
import { generateLevel } from '../runner/levels/generate.js';
import type { LevelOptions } from '../runner/levels/level-options.js';
import { STEP } from '../runner/motion.js';
import type { PilotWeights } from '../runner/pilots/neural/weights-file.js';
import { createPilot } from '../runner/pilots/pilots.js';
import type { PilotName } from '../runner/pilots/pilots.js';

const STEPS_PER_SECOND = Math.round(1 / STEP);

export interface RollJob {
  /** A level, or how to make one. */
  readonly level: Level | LevelOptions;
  readonly pilot: PilotName;
  readonly weights?: PilotWeights;
  readonly solver: SolverName;
  /** Whether to keep a sample of each second. */
  readonly traced: boolean;
}

export interface RollSample {
  /** From the start of the run. */
  readonly seconds: number;
  readonly position: Vec3;
  readonly speed: number;
  readonly steer: number;
  /** Whether the pilot asked for a jump at any time since the last sample. */
  readonly jump: boolean;
}

export interface RollRun {
  readonly seed: number;
  readonly finished: boolean;
  readonly progress: number;
  readonly worstBeatErrorMs: number;
  readonly outcome: RunnerStatus;
  readonly seconds: number;
  readonly gems: number;
  readonly score: number;
  readonly trace?: readonly RollSample[];
}

export async function rollOnce(job: RollJob): Promise<RollRun> {
  const level = 'pieces' in job.level ? job.level : generateLevel(job.level);
  const pilot = await createPilot(job.pilot, job.weights);
  // A world of its own, so that a run does not depend on which runs the thread had before it.
  const world = await createWorld({ solver: job.solver });
  try {
    const game = new RunnerGame(world, level);
    const trace: RollSample[] = [];
    let steps = 0;
    for (let jump = false; game.status === 'running'; steps++) {
      const input = pilot.decide(game);
      jump ||= input.jump;
      if (job.traced && steps % STEPS_PER_SECOND === 0) {
        const { position, velocity } = game;
        trace.push({ seconds: steps / STEPS_PER_SECOND, position, speed: length(velocity), steer: input.steer, jump });
        jump = false;
      }
      game.step(input);
    }
    return {
      seed: level.seed,
      finished: game.status === 'finished',
      progress: game.progress,
      worstBeatErrorMs: 1000 * game.worstBeatError,
      outcome: game.status,
      seconds: steps / STEPS_PER_SECOND,
      gems: game.gems,
      score: game.score,
      ...(job.traced && { trace }),
    };
  } finally {
    world.dispose();
  }
}

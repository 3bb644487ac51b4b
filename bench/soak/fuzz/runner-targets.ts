/** The readers of the ball runner: levels, weights and checkpoints of training. */
import { createWorld } from '../../../src/physics/create-world.js';
import { RunnerGame } from '../../../src/runner/game.js';
import type { Level } from '../../../src/runner/level.js';
import { generateLevel } from '../../../src/runner/levels/generate.js';
import { MAX_LEVEL_BYTES, readLevelFile, writeLevelFile } from '../../../src/runner/levels/level-file.js';
import levelSample from '../../../src/runner/levels/level-v2.json' with { type: 'json' };
import {
  MAX_CHECKPOINT_BYTES,
  readCheckpoint,
  writeCheckpoint,
} from '../../../src/runner/pilots/neural/checkpoint-file.js';
import { collectRollout } from '../../../src/runner/pilots/neural/rollout.js';
import { DEFAULT_PLAN, startTraining } from '../../../src/runner/pilots/neural/training.js';
import type { Training } from '../../../src/runner/pilots/neural/training.js';
import { MAX_WEIGHTS_BYTES, readWeights, writeWeights } from '../../../src/runner/pilots/neural/weights-file.js';
import type { PilotWeights } from '../../../src/runner/pilots/neural/weights-file.js';
import { createPilot } from '../../../src/runner/pilots/pilots.js';
import { mutateJson } from './json-mutation.js';
import { decode, encode, encodeJson, FILE_NAME, listOf } from './target.js';
import type { Target } from './target.js';

async function play(level: Level, steps: number, weights?: PilotWeights): Promise<void> {
  const pilot = await createPilot('neural', weights);
  const world = await createWorld({ solver: 'custom' });
  try {
    const game = new RunnerGame(world, level);
    for (let step = 0; step < steps && game.status === 'running'; step++) game.step(pilot.decide(game));
    if (!game.position.every(Number.isFinite)) throw new Error(`the ball is at ${game.position.join()}`);
  } finally {
    world.dispose();
  }
}

function trainingAfter(rounds: number): Training {
  const level = { seed: 1, bpm: 128, difficulty: 0.5, speed: 8 };
  const drills = listOf(Math.min(rounds, 200), () => ({
    level,
    start: { time: 1, position: [0, 0.3, 8] as const },
    endTime: 3,
  }));
  const curve = listOf(rounds, () => ({ beats: 900, losses: 30 }));
  return { ...startTraining({ ...DEFAULT_PLAN, rounds: rounds + 1 }), drills, curve };
}

/** The same file with one digit to a weight, since a network's size is fixed and 10,000 are to be read. */
function shortened(text: string): Uint8Array {
  return encode(text.replaceAll(/(?<=[[,])-?\d\.[\de-]{4,}/g, '0'));
}

const level: Target = {
  name: 'level',
  maxBytes: MAX_LEVEL_BYTES,
  seeds: () => [encodeJson(levelSample), encode(writeLevelFile(generateLevel({ count: 8, difficulty: 1 })))],
  mutate: mutateJson,
  sized: (times) => encode(writeLevelFile(generateLevel({ count: 300 * times }))),
  read(bytes) {
    const read = readLevelFile(decode(bytes), FILE_NAME);
    return () => play(read, 300);
  },
};

const weights: Target = {
  name: 'weights',
  maxBytes: MAX_WEIGHTS_BYTES,
  seeds: () => [shortened(writeWeights(trainingAfter(1)))],
  mutate: mutateJson,
  sized: (times) => encode(writeWeights(trainingAfter(DEFAULT_PLAN.rounds * times))),
  read(bytes) {
    const read = readWeights(decode(bytes), FILE_NAME);
    return () => play(generateLevel({ count: 8 }), 30, read);
  },
};

const checkpoint: Target = {
  name: 'checkpoint',
  maxBytes: MAX_CHECKPOINT_BYTES,
  seeds: () => [shortened(writeCheckpoint(trainingAfter(2)))],
  mutate: mutateJson,
  sized: (times) => encode(writeCheckpoint(trainingAfter(DEFAULT_PLAN.rounds * times))),
  read(bytes) {
    const { actor, critic, drills, seed } = readCheckpoint(decode(bytes), FILE_NAME);
    return () => collectRollout({ actor: actor.weights, critic: critic.weights, drills, decisions: 16, seed });
  },
};

export const RUNNER_TARGETS: readonly Target[] = [level, weights, checkpoint];

import { describe, expect, it } from 'vitest';
import { createWorld } from '../../../physics/create-world.js';
import { InputError } from '../../../core/input-error.js';
import { RunnerGame } from '../../game.js';
import { designLevel, generateLevel } from '../../levels/generate.js';
import { followPath } from '../../levels/test-pilot.js';
import { playToEnd } from '../../pilot.js';
import { readCheckpoint, writeCheckpoint } from './checkpoint-file.js';
import { NeuralPilot } from './neural-pilot.js';
import { shippedWeights } from './shipped-weights.js';
import { DEFAULT_PLAN, startTraining } from './training.js';
import { readWeights, writeWeights } from './weights-file.js';

async function play(weights, options, solver = 'custom') {
  const world = await createWorld({ solver });
  const game = new RunnerGame(world, generateLevel(options));
  playToEnd(game, new NeuralPilot(weights));
  world.dispose();
  return game.status;
}

describe('the neural pilot', () => {
  it.each([
    ['custom', 1, 100],
    ['custom', 2, 128],
    ['custom', 3, 160],
    ['havok', 4, 128],
  ])('finishes on %s, seed %i at %i BPM', async (solver, seed, bpm) => {
    expect(await play(shippedWeights(), { seed, bpm }, solver)).toBe('finished');
  });

  it('owes that to its training', async () => {
    expect(await play(startTraining(DEFAULT_PLAN).actor, { seed: 2 })).not.toBe('finished');
  });

  it('takes over in mid-air, and carries on after a retry', async () => {
    const { level, path } = designLevel({ seed: 5 });
    const game = new RunnerGame(await createWorld({ solver: 'custom' }), level);
    const collector = followPath(path);
    while (game.time < path.jumps[0] + 0.3) game.step(collector.decide(game));
    expect(game.grounded).toBe(false);
    const pilot = new NeuralPilot(shippedWeights());
    playToEnd(game, pilot);
    expect(game.status).toBe('finished');
    game.retry();
    playToEnd(game, pilot);
    expect(game.status).toBe('finished');
  });
});

describe('stored weights', () => {
  const training = startTraining({ seed: 7, rounds: 50, decisions: 256 });
  const text = writeWeights(training);

  it('come back with the command that makes them', () => {
    const file = readWeights(`\uFEFF${text}\r\n`, 'mine.json');
    expect(file).toMatchObject({
      command: 'skyroll train --seed 7 --rounds 50 --decisions 256',
      seed: 7,
      roundsDone: 0,
    });
    expect([...file.weights]).toEqual([...training.actor.weights].map((weight) => expect.closeTo(weight, 4)));
  });

  it('ship from a training that ran to its end', () => {
    const { command, seed, roundsDone, decisions } = shippedWeights();
    expect(command).toBe(`skyroll train --seed ${seed} --rounds ${roundsDone} --decisions ${decisions / roundsDone}`);
  });

  it.each([
    [{ weights: [1, 2, 3] }, /mine\.json: weights/],
    [{ weights: JSON.parse(text).weights.with(9, 1e300) }, /weights\[9\]/],
    [{ weights: JSON.parse(text).weights.with(9, null) }, /weights\[9\]/],
    [{ version: 2 }, /needs a newer Skyroll/],
    [{ format: 'skyroll-training' }, /format must be "skyroll-pilot"/],
  ])('are refused when damaged, case %#', (change, message) => {
    const read = () => readWeights(JSON.stringify({ ...JSON.parse(text), ...change }), 'mine.json');
    expect(read).toThrow(InputError);
    expect(read).toThrow(message);
  });

  it('keep every bit in a checkpoint', () => {
    expect(readCheckpoint(writeCheckpoint(training), 'mine.json.checkpoint')).toEqual(training);
  });
});

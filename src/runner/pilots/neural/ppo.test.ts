import { expect, test } from 'vitest';
import { Random } from '../../../core/math/random.js';
import { createAdamState } from './adam.js';
import { Own } from './features.js';
import { Network, randomWeights } from './network.js';
import { chanceOf, Jump, OUTPUT_COUNT, toChances } from './policy.js';
import { ACTOR_SIZES, actorSlope, Field, updateNetwork, RECORD_SIZE } from './ppo.js';
import { chooseLevel } from './rollout.js';

function chancesOf(scores) {
  const chances = new Float64Array(OUTPUT_COUNT);
  toChances(scores, chances);
  return chances;
}

test.each([
  [Jump.yes, 1.1, 2],
  [Jump.no, 0.9, -1],
  [Jump.impossible, 1.5, -1],
  [Jump.yes, 1.5, 2],
  [Jump.no, 0.5, -1],
])('the slope is that of the clipped objective: jump %i, ratio %f, advantage %f', (jump, ratio, advantage) => {
  const scores = Float64Array.of(0.3, -1, 0.5, 0.1, -0.2, 2);
  const chance = chanceOf(chancesOf(scores), 3, jump) / ratio;
  const loss = (i, nudge) => {
    const r = chanceOf(chancesOf(scores.with(i, scores[i] + nudge)), 3, jump) / chance;
    return -Math.min(r * advantage, Math.min(1.25, Math.max(0.75, r)) * advantage);
  };
  const slope = new Float64Array(OUTPUT_COUNT);
  actorSlope(chancesOf(scores), { steer: 3, jump, chance, advantage }, 0, slope);
  slope.forEach((value, i) => expect(value).toBeCloseTo((loss(i, 1e-6) - loss(i, -1e-6)) / 2e-6, 6));
});

test('a choice that paid becomes likelier, and so does its mirror image', () => {
  const records = new Float32Array(1000 * RECORD_SIZE);
  for (let i = 0; i < 1000; i++) {
    const at = i * RECORD_SIZE;
    records[at + Field.steer] = i % 5;
    records[at + Field.jump] = Jump.impossible;
    records[at + Field.chance] = 0.2;
    records[at + Field.advantage] = i % 5 === 0 ? 4 : -1;
    records[at + Field.features + Own.sideways] = 1;
  }
  const state = createAdamState(randomWeights(ACTOR_SIZES, new Random(1)));
  const network = new Network(
    ACTOR_SIZES,
    updateNetwork({ role: 'actor', state, records, seed: 1, remaining: 1 }).weights,
  );
  network.input[Own.sideways] = 1;
  expect(chancesOf(network.forward())[0]).toBeGreaterThan(0.24);
  network.input[Own.sideways] = -1;
  expect(chancesOf(network.forward())[4]).toBeGreaterThan(0.24);
});

test('training never draws a seed up to a million', () => {
  for (const next of [0, 1e-5, 0.5, 1 - 2 ** -32]) {
    const { seed } = chooseLevel(Object.assign(new Random(0), { next: () => next }));
    expect(seed).toBeGreaterThan(1_000_000);
    expect(seed).toBeLessThan(2 ** 32);
  }
});

import { describe, expect, test } from 'vitest';
import * as quat from './quat.js';
import { Random } from './random.js';

function draw(seed, count, sample = (random: Random) => random.next()) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => sample(random));
}

/** Kolmogorov's statistic for values that should be uniform in [0, 1). Chance takes it past 1.95 once in 1,000. */
function unevenness(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return Math.sqrt(values.length) * Math.max(...sorted.map((value, i) => Math.abs(value - i / values.length)));
}

describe('Random', () => {
  test('a seed repeats itself, and its neighbour shares nothing with it', () => {
    expect(draw(7, 100)).toEqual(draw(7, 100));
    expect(new Set([...draw(7, 1000), ...draw(8, 1000)]).size).toBe(2000);
  });

  test.each([0, 1, -1, 2026])('is uniform from seed %d', (seed) => {
    expect(unevenness(draw(seed, 10_000))).toBeLessThan(1.95);
  });

  test('first values are uniform across consecutive seeds', () => {
    expect(unevenness(Array.from({ length: 10_000 }, (_, seed) => new Random(seed).next()))).toBeLessThan(1.95);
  });

  test('pick reaches every choice and nothing else', () => {
    expect(new Set(draw(1, 200, (random) => random.pick([3, 5, 8])))).toEqual(new Set([3, 5, 8]));
  });

  test.each([0, 1, 2])("a direction's component %d is uniform, as Archimedes showed for a sphere", (axis) => {
    expect(unevenness(draw(1, 10_000, (random) => (random.direction()[axis] + 1) / 2))).toBeLessThan(1.95);
  });

  test('the angle of a rotation has the distribution (a - sin a) / pi', () => {
    const angles = draw(1, 10_000, (random) => quat.angleBetween(quat.IDENTITY, random.rotation()));
    expect(unevenness(angles.map((angle) => (angle - Math.sin(angle)) / Math.PI))).toBeLessThan(1.95);
  });
});

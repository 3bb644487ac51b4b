import { describe, expect, test } from 'vitest';
import { acos, asin, atan2, cos, exp, sin, tan } from './elementary.js';
import { Random } from './random.js';

/** The largest error against the engine's own function, relative to `size` of its value, with seed 1. */
function worstError(ours, exact, low, high, size: (value: number) => number = () => 1) {
  const random = new Random(1);
  let worst = 0;
  for (let i = 0; i < 20_000; i++) {
    const x = random.range(low, high);
    worst = Math.max(worst, Math.abs(ours(x) - exact(x)) / size(exact(x)));
  }
  return worst;
}

describe('elementary functions', () => {
  test.each([
    ['sin', sin, Math.sin, 7],
    ['cos', cos, Math.cos, 7],
    ['sin', sin, Math.sin, 1e6],
    ['cos', cos, Math.cos, 1e6],
    ['asin', asin, Math.asin, 1],
    ['acos', acos, Math.acos, 1],
  ])('%s agrees with the engine (case %#)', (_, ours, exact, reach) => {
    expect(worstError(ours, exact, -reach, reach)).toBeLessThan(2e-15);
  });

  test.each([
    ['tan', tan, Math.tan, 1.57],
    ['exp', exp, Math.exp, 700],
    ['sin near 0', sin, Math.sin, 1e-9],
    ['asin near 0', asin, Math.asin, 1e-9],
  ])('%s agrees in proportion to its size', (_, ours, exact, reach) => {
    expect(worstError(ours, exact, -reach, reach, Math.abs)).toBeLessThan(2e-15);
  });

  test('atan2 agrees all round the circle, and on the axes', () => {
    for (const x of [-3, -1e-9, 0, 1e-9, 3]) {
      const [ours, exact] = [(y) => atan2(y, x), (y) => Math.atan2(y, x)];
      expect(worstError(ours, exact, -10, 10)).toBeLessThan(2e-15);
      expect(atan2(0, x)).toBe(Math.atan2(0, x));
    }
    expect(atan2(Infinity, 1)).toBe(Math.PI / 2);
  });

  test('exp holds to the ends of its range', () => {
    expect([exp(0), exp(-Infinity), exp(-800), exp(710), exp(Infinity)]).toEqual([1, 0, 0, Infinity, Infinity]);
    expect(exp(709.7) / Math.exp(709.7)).toBeCloseTo(1, 14);
    expect(exp(-744)).toBe(Math.exp(-744));
  });

  test('asin and acos forgive an argument that rounding has pushed past 1', () => {
    const past = 1 + 1e-15;
    expect([asin(past), asin(-past), acos(past), acos(-past)]).toEqual([Math.PI / 2, -Math.PI / 2, 0, Math.PI]);
  });

  test('NaN stays NaN', () => {
    for (const f of [sin, cos, tan, asin, acos, exp]) expect(f(NaN)).toBeNaN();
    expect([atan2(NaN, 1), atan2(1, NaN), sin(Infinity)]).toEqual([NaN, NaN, NaN]);
  });
});

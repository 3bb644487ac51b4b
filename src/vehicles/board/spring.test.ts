import { expect, it } from 'vitest';
import { springGains, springImpulse } from './spring.js';

function release(frequency, dampingRatio, dt, steps) {
  const gains = springGains(frequency, dampingRatio, dt);
  let [stretch, rate] = [1, 0];
  return Array.from({ length: steps }, () => {
    rate += springImpulse(gains, stretch, rate);
    stretch += rate * dt;
    return stretch;
  });
}

it('follows (1 + ωt) exp(-ωt) when critically damped', () => {
  release(10, 1, 1e-4, 5000).forEach((stretch, i) => {
    const phase = 10 * (i + 1) * 1e-4;
    expect(stretch).toBeCloseTo((1 + phase) * Math.exp(-phase), 2);
  });
});

it('comes back to its start after one period when undamped, even in eight steps', () => {
  expect(release(2 * Math.PI, 0, 1 / 8, 8).at(-1)).toBeCloseTo(1, 10);
});

it.each([1 / 144, 1 / 30, 1])('neither overshoots nor diverges at a step of %f s', (dt) => {
  for (const dampingRatio of [1, 2]) {
    const stretches = release(60, dampingRatio, dt, 200);
    expect(Math.min(...stretches)).toBeGreaterThan(-1e-12);
    expect(stretches.at(-1)).toBeLessThan(1e-6);
  }
});

import { describe, expect, test } from 'vitest';
import { Random } from '../core/math/random.js';
import { FixedClock } from './clock.js';

describe('FixedClock', () => {
  test.each([24, 30, 60, 75, 120, 144, 240, 1000])('a minute at %d frames a second is 7,200 steps', (frameRate) => {
    const clock = new FixedClock();
    let steps = 0;
    for (let frame = 0; frame < 60 * frameRate; frame++) steps += clock.tick(1 / frameRate);
    expect(steps).toBe(7200);
  });

  test('steps and blend add up to the time that has passed (seed 6)', () => {
    const [clock, random] = [new FixedClock(90), new Random(6)];
    let [steps, passed] = [0, 0];
    for (let frame = 0; frame < 1000; frame++) {
      const seconds = random.range(0, 0.05);
      passed += seconds;
      steps += clock.tick(seconds);
      expect(clock.blend).toBeGreaterThanOrEqual(0);
      expect(clock.blend).toBeLessThan(1);
      expect((steps + clock.blend) / 90).toBeCloseTo(passed, 10);
    }
  });

  test.each([2, Infinity])('a stall of %d s is cut to a tenth of a second, and leaves no debt', (stall) => {
    const clock = new FixedClock();
    expect([clock.tick(stall), clock.tick(1 / 60)]).toEqual([12, 2]);
  });

  test('a step longer than the catch-up limit is still taken', () => {
    expect(new FixedClock(2).tick(0.5)).toBe(1);
  });

  test.each([0, -1, NaN])('a frame of %d s changes nothing', (seconds) => {
    const clock = new FixedClock(100);
    clock.tick(0.005);
    expect([clock.tick(seconds), clock.blend]).toEqual([0, 0.5]);
  });

  test.each([0, -120, NaN, Infinity])('refuses a rate of %d by name', (rate) => {
    expect(() => new FixedClock(rate)).toThrow(/^rate must be/);
  });

  test('goes on from its blend alone, bit for bit, as a rollback needs', () => {
    const [clock, copy] = [new FixedClock(60), new FixedClock(60)];
    for (let frame = 0; frame < 50; frame++) {
      copy.blend = clock.blend;
      expect([copy.tick(1 / 25), copy.blend]).toEqual([clock.tick(1 / 25), clock.blend]);
    }
  });
});

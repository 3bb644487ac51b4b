import { expect, test } from 'vitest';
import { Playback } from './playback.js';

function counter() {
  const seen = { steps: 0, followed: 0 };
  return { seen, step: () => seen.steps++, follow: (_blend, seconds) => (seen.followed += seconds) };
}

test.each([30, 60, 144])('a second at %i frames a second is 120 steps, and 24 in slow motion', (rate) => {
  const playback = new Playback();
  const target = counter();
  for (let frame = 0; frame < rate; frame++) playback.frame(target, 1 / rate);
  expect(target.seen.steps).toBe(120);
  playback.slow = true;
  for (let frame = 0; frame < rate; frame++) playback.frame(target, 1 / rate);
  expect(target.seen.steps).toBe(144);
});

test('a single step pauses, and frames then move nothing', () => {
  const playback = new Playback();
  const target = counter();
  playback.singleStep(target);
  playback.frame(target, 0.05);
  expect(target.seen).toEqual({ steps: 1, followed: 1 / 120 });
});

test('advance takes the same steps however it is divided, and ignores slow motion', () => {
  const playback = new Playback();
  const target = counter();
  playback.slow = true;
  playback.advance(target, 7);
  for (let call = 0; call < 1000; call++) playback.advance(target, 0.003);
  expect(target.seen.steps).toBe(1200);
  expect(target.seen.followed).toBeCloseTo(10, 9);
});

test.each([NaN, Infinity, -1, 1e9, undefined, '1'])('advance refuses %s', (seconds) => {
  const target = counter();
  expect(() => new Playback().advance(target, seconds)).toThrow(/seconds must be/);
  expect(target.seen.steps).toBe(0);
});

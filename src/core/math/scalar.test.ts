import { expect, test } from 'vitest';
import { clamp, degrees, lerp, radians, smoothstep, TAU } from './scalar.js';

test('clamp and lerp', () => {
  expect([-5, 0.5, 5].map((value) => clamp(value, -1, 2))).toEqual([-1, 0.5, 2]);
  expect([0, 0.25, 1, 2].map((t) => lerp(2, 10, t))).toEqual([2, 4, 10, 18]);
});

test('smoothstep is 3t² - 2t³ between its ends and flat beyond them', () => {
  expect([0, 2, 3, 4, 6, 9].map((value) => smoothstep(2, 6, value))).toEqual([0, 0, 5 / 32, 0.5, 1, 1]);
});

test('degrees and radians', () => {
  expect([radians(360), degrees(Math.PI / 2)]).toEqual([TAU, 90]);
});

import { expect, test } from 'vitest';
import { toDial, toVector } from './gravity-dial.js';

test('straight down and straight up have no sideways part', () => {
  expect(toVector({ strength: 9.8, tilt: 0, bearing: 40 })).toEqual([0, -9.8, 0]);
  expect(toVector({ strength: 2, tilt: 180, bearing: 40 })).toEqual([0, 2, 0]);
  expect(toVector({ strength: 2, tilt: 90, bearing: 90 })).toEqual([2, 0, 0]);
});

test('a dial is read back from its vector, and keeps what the vector cannot say', () => {
  const dial = { strength: 5, tilt: 130, bearing: -70 };
  const read = toDial(toVector(dial), { strength: 0, tilt: 0, bearing: 0 });
  for (const key of ['strength', 'tilt', 'bearing'] as const) expect(read[key]).toBeCloseTo(dial[key], 9);
  expect(toDial([0, 0, 0], dial)).toEqual({ ...dial, strength: 0 });
  expect(toDial([0, -3, 0], dial)).toEqual({ strength: 3, tilt: 0, bearing: -70 });
});

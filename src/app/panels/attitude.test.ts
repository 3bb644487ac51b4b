import { expect, test } from 'vitest';
import { facing } from '../../core/math/quat.js';
import { attitudeOf } from './attitude.js';

const HALF = Math.SQRT1_2;

test.each([
  ['level', [1, 0, 0], [0, 1, 0], 0, 0],
  ['climbing', [0, HALF, HALF], [0, HALF, -HALF], 45, 0],
  ['banked to the right, which is -X', [0, 0, 1], [-HALF, HALF, 0], 0, 45],
  ['past the vertical to the left', [0, 0, 1], [HALF, -HALF, 0], 0, -135],
])('%s', (_name, forward, up, pitch, roll) => {
  const attitude = attitudeOf(facing(forward, up));
  expect(attitude.pitch).toBeCloseTo(pitch, 6);
  expect(attitude.roll).toBeCloseTo(roll, 6);
});

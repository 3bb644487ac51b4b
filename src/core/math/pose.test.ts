import { expect, test } from 'vitest';
import { boundsOf, centerOf, cornersOf } from './bounds.js';
import { interpolatePose, poseToLocal, poseToWorld, toLocal, toWorld } from './pose.js';

const near = (values) => values.map((value) => expect.closeTo(value, 12));
/** A quarter turn about Y, which takes +Z to +X. */
const frame = { position: [1, 2, 3], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] } as const;

test('points and poses go into a frame and out of it', () => {
  expect(toWorld(frame, [0, 0, 1])).toEqual(near([2, 2, 3]));
  expect(toLocal(frame, [2, 2, 3])).toEqual(near([0, 0, 1]));
  const rolled = { position: [0, 0, 1], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] } as const;
  const placed = poseToWorld(frame, rolled);
  expect(placed).toEqual({ position: near([2, 2, 3]), rotation: near([0.5, 0.5, 0.5, 0.5]) });
  expect(poseToLocal(frame, placed)).toEqual({ position: near(rolled.position), rotation: near(rolled.rotation) });
});

test('halfway to a quarter turn is an eighth', () => {
  expect(interpolatePose({ position: [1, 0, 1], rotation: [0, 0, 0, 1] }, frame, 0.5)).toEqual({
    position: [1, 1, 2],
    rotation: near([0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)]),
  });
});

test('bounds hold single points and flat lists alike', () => {
  const bounds = boundsOf([[1, 5, -2], Float32Array.of(3, 0, 0, -1, 2, 4)]);
  expect(bounds).toEqual({ min: [-1, 0, -2], max: [3, 5, 4] });
  expect(centerOf(bounds)).toEqual([1, 2.5, 1]);
  expect(cornersOf(bounds)[5]).toEqual([3, 0, 4]);
});

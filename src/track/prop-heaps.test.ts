import { expect, test } from 'vitest';
import { builtInTrack } from './built-in.js';
import { countPropPairs } from './prop-heaps.js';
import { checkTrackFile } from './track-file.js';

const crate = (position, rest = {}): any => ({
  shape: { type: 'box', halfExtents: [0.5, 0.5, 0.5] },
  position,
  ...rest,
});
const listOf = (length, make) => Array.from({ length }, (_, i) => make(i));
const open = (props) => checkTrackFile({ ...builtInTrack('room').file, props }, 'heap.json');

test('props heaped on one spot are refused before they reach a solver', () => {
  expect(() => open(listOf(1000, () => crate([0, 5, 0])))).toThrow(/heap.json: props .* 499,500 .* 20,000/);
  expect(open(listOf(1000, () => crate([0, 5, 0], { motion: 'static' }))).props).toHaveLength(1000);
});

test('a solid block of the most crates opens', () => {
  const block = listOf(1000, (i) => crate([i % 10, Math.floor(i / 10) % 10, Math.floor(i / 100)]));
  // Along one axis, 10 + 2 × 9 ordered pairs of places are equal or next to each other.
  expect(countPropPairs(block)).toBe((28 * 28 * 28 - 1000) / 2);
  expect(open(block).props).toHaveLength(1000);
});

test('a prop reaches the way that it is turned', () => {
  const pole = { shape: { type: 'capsule', radius: 0.1, halfHeight: 5 }, position: [0, 0, 0] } as any;
  const aside = crate([4, 0, 0]);
  expect([countPropPairs([pole, aside]), countPropPairs([{ ...pole, rotation: [0, 0, 0.7, 0.7] }, aside])]).toEqual([
    0, 1,
  ]);
});

import { expect, test } from 'vitest';
import { Random } from '../../../core/math/random.js';
import { SweptBounds } from './swept-bounds.js';

test('each two boxes that overlap are visited once, as brute force finds them (seed 3)', () => {
  const random = new Random(3);
  const boxes = Array.from({ length: 300 }, (_, i) => {
    const [min, size] = [random.inCube(i < 3 ? 40 : 10), i % 50 === 0 ? 15 : 1];
    return { min, max: min.map((value) => value + size) } as any;
  });
  const bounds = new SweptBounds(boxes.length);
  boxes.forEach((box, i) => bounds.set(i, box, [{ position: [0, 0, 0], rotation: [0, 0, 0, 1] }], 0));
  const found: string[] = [];
  bounds.forEachPair((a, b) => found.push(`${Math.max(a, b)} ${Math.min(a, b)}`));
  const overlap = (a, b) => a.min.every((min, k) => min <= b.max[k] && b.min[k] <= a.max[k]);
  const expected = boxes.flatMap((a, i) => boxes.slice(0, i).flatMap((b, j) => (overlap(a, b) ? `${i} ${j}` : [])));
  expect(expected.length).toBeGreaterThan(100);
  expect(found.sort()).toEqual(expected.sort());
});

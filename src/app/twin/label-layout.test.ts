import { expect, test } from 'vitest';
import { Random } from '../../core/math/random.js';
import { arrangeLabels } from './label-layout.js';

const VIEW = { left: 200, top: 0, width: 200, height: 400 };
const shared = (a, b, start, size) => Math.min(a[start] + a[size], b[start] + b[size]) - Math.max(a[start], b[start]);

test.each([1, 2, 3, 4, 5])('labels that meet at any point of a view stay whole and apart, seed %i', (seed) => {
  const random = new Random(seed);
  for (let round = 0; round < 100; round++) {
    const [x, y] = [random.range(150, 400), random.pick([-20, 400, random.range(0, 400)])];
    const near = () => ({ left: x + random.range(-30, 30), top: y + random.range(-9, 9), width: 80, height: 18 });
    const boxes = arrangeLabels([near(), near(), near(), near()], VIEW);
    boxes.forEach((box, i) => {
      expect(shared(box, VIEW, 'left', 'width')).toBeCloseTo(80);
      expect(shared(box, VIEW, 'top', 'height')).toBeCloseTo(18);
      for (const other of boxes.slice(i + 1)) {
        expect(Math.min(shared(box, other, 'left', 'width'), shared(box, other, 'top', 'height'))).toBeLessThan(1e-9);
      }
    });
  }
});

test('labels with room stay where they were wanted', () => {
  const wanted = [210, 300].map((left) => ({ left, top: 50, width: 80, height: 18 }));
  expect(arrangeLabels(wanted, VIEW)).toEqual(wanted);
});

import { expect, test } from 'vitest';
import { SampleRing } from './sample-ring.js';

function filled(rows) {
  const ring = new SampleRing(2, 4);
  for (let time = 0; time < rows; time++) ring.push([time, 10 * time]);
  return ring;
}

test('it keeps the latest rows, oldest first', () => {
  expect(filled(2).column(0)).toEqual([0, 1]);
  expect(filled(7).column(1)).toEqual([30, 40, 50, 60]);
});

test('a row from the past replaces what came after it', () => {
  const ring = filled(7);
  ring.push([5, -1]);
  expect(ring.column(1)).toEqual([30, 40, -1]);
  ring.push([0, -2]);
  expect(ring.column(1)).toEqual([-2]);
});

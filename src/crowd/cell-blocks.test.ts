import { expect, test } from 'vitest';
import { cellBlocks } from './cell-blocks.js';

test('blocks cover each cell above 0 once, with its value', () => {
  const [width, height] = [23, 17];
  const values = Array.from({ length: width * height }, (_, i) => (Math.floor((i * i) / 97) % 4) - 1);
  const sums = values.map(() => 0);
  for (const { column, row, columns, rows, value } of cellBlocks(width, values)) {
    expect(column + columns).toBeLessThanOrEqual(width);
    for (let r = row; r < row + rows; r++) for (let c = column; c < column + columns; c++) sums[r * width + c] += value;
  }
  expect(sums).toEqual(values.map((value) => Math.max(value, 0)));
});

test('a rectangle of one value is one block', () => {
  expect(cellBlocks(3, [0, 0, 0, 0, 5, 5, 0, 5, 5])).toEqual([{ column: 1, row: 1, columns: 2, rows: 2, value: 5 }]);
});

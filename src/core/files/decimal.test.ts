import { expect, test } from 'vitest';
import { parseDecimal } from './decimal.js';

test('takes decimals and nothing else', () => {
  expect([' 1 ', '-.5', '+2.', '1E3'].map(parseDecimal)).toEqual([1, -0.5, 2, 1000]);
  for (const text of ['', '.', '0x10', 'Infinity', '1e999', '1e', '1 2']) expect(parseDecimal(text)).toBeNaN();
});

test('a million digits and a letter do not hang the page', () => {
  expect(parseDecimal(`${'9'.repeat(1_000_000)}x`)).toBeNaN();
});

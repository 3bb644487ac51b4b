import { deflateSync } from 'fflate';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packRows, unpackRows } from './packing.js';
import { Rows } from './rows.js';

const cells = (rows) => Array.from({ length: rows.length }, (_, i) => Array.from(rows.row(i)));
const parabola = new Rows(
  1,
  Int32Array.from({ length: 5000 }, (_, i) => 7 * i * i),
);

test('any table comes back as it was, extremes included (seed 4)', () => {
  const cell = fc.oneof(fc.integer(), fc.constantFrom(-0x80000000, 0x7fffffff, 0));
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell, cell)), (table) => {
      const text = packRows(new Rows(3, Int32Array.from(table.flat())));
      expect(cells(unpackRows('table', text, 3, table.length))).toEqual(table);
    }),
    { seed: 4 },
  );
});

test('steady acceleration packs to almost nothing', () => {
  expect(packRows(parabola).length).toBeLessThan(100);
});

test('a changed character is refused, unless it changes no number', () => {
  const rows = new Rows(
    2,
    Int32Array.from({ length: 60 }, (_, i) => Math.imul(i, 0x9e3779b1) >> 12),
  );
  const text = packRows(rows);
  for (let i = 0; i < text.length; i++) {
    const changed = text.slice(0, i) + (text[i] === 'A' ? 'B' : 'A') + text.slice(i + 1);
    let result;
    try {
      result = cells(unpackRows('table', changed, 2, 30));
    } catch (error) {
      result = String(error);
    }
    expect([cells(rows), 'InputError: table is damaged, or does not hold the 30 rows that it should']).toContainEqual(
      result,
    );
  }
});

test('text that is cut, of another length, or inflates past its table is refused', () => {
  const text = packRows(parabola);
  const swollen = Buffer.from(deflateSync(new Uint8Array(2_000_000))).toString('base64');
  for (const [bad, length] of [
    [text.slice(0, 12), 5000],
    [text, 4999],
    [text, 5001],
    [swollen, 10],
    ['', 0],
    ['%', 1],
  ] as const) {
    expect(() => unpackRows('table', bad, 1, length)).toThrow('table is damaged');
  }
});

import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { InputError } from '../input-error.js';
import { readStoredFile } from './stored-file.js';

const FORMAT = {
  format: 'sample',
  version: 2,
  maxBytes: 1000,
  schema: v.strictObject({
    format: v.string(),
    version: v.number(),
    note: v.optional(v.pipe(v.string(), v.minLength(1))),
    items: v.array(
      v.strictObject({
        size: v.pipe(v.number(), v.minValue(1), v.maxValue(9)),
        kind: v.optional(v.picklist(['a', 'b'])),
      }),
    ),
  }),
};
const GOOD = { format: 'sample', version: 2, items: [{ size: 3 }] };
const read = (text: string) => readStoredFile(text, 'my.json', FORMAT);
const changed = (changes: object) => JSON.stringify({ ...GOOD, ...changes });

describe('readStoredFile', () => {
  it('reads a BOM, CRLF and blank lines like a clean file', () => {
    expect(read(`\uFEFF\r\n${JSON.stringify(GOOD, null, 2).replaceAll('\n', '\r\n\r\n')}\r\n`)).toEqual(GOOD);
  });

  it('hands an older version to the schema', () => {
    expect(read(changed({ version: 1 })).version).toBe(1);
  });

  it('does not count brackets inside text as nesting', () => {
    const note = `\\"${'['.repeat(100)}`;
    expect(read(changed({ note })).note).toBe(note);
  });

  it('refuses millions of values before it parses them, and takes as many commas inside text', () => {
    const roomy = (text: string) => readStoredFile(text, 'my.json', { ...FORMAT, maxBytes: 1e7 });
    const note = ','.repeat(5_000_000);
    expect(() => roomy(`[${note}]`)).toThrow('my.json: the file is over the limit of 5,000,000 values');
    expect(roomy(changed({ note })).note).toHaveLength(note.length);
  });

  it('takes a file of exactly the limit, and not a byte more', () => {
    expect(read(changed({}).padEnd(1000))).toEqual(GOOD);
    expect(() => read(changed({}).padEnd(1001))).toThrow('over the limit of 1,000 bytes');
  });

  it.each([
    ['the file is empty', ' \n'],
    ['the file is over the limit', changed({ note: 'é'.repeat(600) })],
    ['the file is not UTF-8 text', Buffer.from(changed({}), 'utf16le').toString()],
    ['brackets nest more than 32 deep', '['.repeat(500)],
    ['the file must hold a JSON object, not a list', '[]'],
    ['the file must hold a JSON object, not null', 'null'],
    ['format is missing', '{}'],
    ['format must be "sample", not "other"', changed({ format: 'other' })],
    ['version is missing', changed({ version: undefined })],
    ['version must be a whole number from 1, not "2"', changed({ version: '2' })],
    ['version 3 needs a newer Skyroll', changed({ version: 3 })],
    ['items is missing', changed({ items: undefined })],
    ['items must be a list, not 4', changed({ items: 4 })],
    ['note must not be empty', changed({ note: '' })],
    ['items[0] must be an object, not null', changed({ items: [null] })],
    ['items[1].size must be a number, not "3"', changed({ items: [{ size: 1 }, { size: '3' }] })],
    ['items[0].size must be at least 1, not 0', changed({ items: [{ size: 0 }] })],
    ['items[0].size must be at most 9, not Infinity', changed({}).replace('3', '1e999')],
    ['items[0].kind must be one of "a", "b", not "c"', changed({ items: [{ size: 1, kind: 'c' }] })],
    ['items[0].knid is not a known field', changed({ items: [{ size: 1, knid: 'a' }] })],
  ])('refuses with "%s"', (cause, text) => {
    expect(() => read(text)).toThrow(InputError);
    expect(() => read(text)).toThrow(`my.json: ${cause}`);
  });

  it('places a syntax error by line and column', () => {
    expect(() => read('{\r\n  "a": 1,\r\n}')).toThrow(/^my\.json: not valid JSON: .* at line 3, column 1$/);
  });
});

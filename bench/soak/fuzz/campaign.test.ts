import { expect, test } from 'vitest';
import { InputError } from '../../../src/core/input-error.js';
import { faultIn, fuzz, makeCase } from './campaign.js';
import { runCapped } from './capped-process.js';
import { checkLimit } from './cost.js';
import { mutateJson } from './json-mutation.js';
import { decode, encode } from './target.js';

const SEED = encode('{"name":"a","sizes":[1,2]}');
const targetWith = (read) => ({
  name: 'sample',
  maxBytes: 99,
  seeds: () => [SEED],
  sized: () => SEED,
  mutate: mutateJson,
  read,
});
const failuresOf = async (read) => (await fuzz(targetWith(read), 1, 100, () => {})).failures.join('\n');

test('a reader that trusts its input is found out', async () => {
  const failures = await failuresOf((bytes) => void JSON.parse(decode(bytes)).sizes.map(Math.abs));
  expect(failures).toMatch(/case \d+: TypeError/);
  expect(failures).toMatch(/case \d+: SyntaxError/);
});

test('so is a result that breaks what comes next', async () => {
  expect(await failuresOf(() => () => new Array(-1))).toContain('accepted, and then RangeError');
});

test('a refusal must be short, name a cause and hide no slip', () => {
  expect(faultIn(new InputError('a.json: name is missing'))).toBeNull();
  expect(faultIn(new InputError('damaged', { cause: new TypeError('x') }))).toContain('hides TypeError');
  expect(faultIn(new InputError('must not be [object Object]'))).toContain('names no cause');
  expect(faultIn(new InputError('x'.repeat(1000)))).toContain('1000 characters');
});

test('a limit that is not enforced is found out', async () => {
  expect(await checkLimit(targetWith(() => {}))).toBe('100 bytes were accepted');
});

test('a case is made again from its seed and number', () => {
  const cases = (seed) => [0, 1, 2, 3].map((index) => decode(makeCase(targetWith(null), [SEED], seed, index)));
  expect(cases(5)).toEqual(cases(5));
  expect(cases(5)).not.toEqual(cases(6));
});

test('a case that fills the heap is named', async () => {
  const script = `fs.writeSync(3, '{"doing":"sample, case 7"}\\n'); for (const all = []; ; ) all.push(new Array(1e5).fill(1))`;
  expect(await runCapped({ kind: 'names' }, [], ['--max-old-space-size=16', '-e', script])).toEqual([
    { name: 'sample', crash: expect.stringMatching(/^sample, case 7: FATAL ERROR.*heap/) },
  ]);
});

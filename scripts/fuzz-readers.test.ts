import { expect, test } from 'vitest';
import { checkLimit } from '../src/soak/fuzz/cost.js';
import { fuzz } from '../src/soak/fuzz/reader-parts.js';
import { TARGETS } from './fuzz-targets.js';

test('every reader meets mutations of seed 1 with a result or a clear refusal', async () => {
  const names: string[] = [];
  for await (const { name, figures, failures } of fuzz.run({ seed: 1, short: true })) {
    expect({ name, failures }).toEqual({ name, failures: [] });
    expect(Math.min(Number(figures.Accepted), Number(figures.Refused))).toBeGreaterThan(0);
    names.push(name);
  }
  expect(names).toEqual(TARGETS.map(({ name }) => name));
});

test.each(TARGETS)('$name takes valid input, and refuses one byte over its limit', async (target) => {
  await target.read(await target.sized(0.1));
  expect(await checkLimit(target)).toBeNull();
});

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { updateNetwork } from '../runner/pilots/neural/ppo.js';
import { collectRollout } from '../runner/pilots/neural/rollout.js';
import { startTraining, trainRound } from '../runner/pilots/neural/training.js';
import { readWeights, writeWeights } from '../runner/pilots/neural/weights-file.js';
import { runCommand } from './program.js';
import { formatCurve } from './train-curve.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-train-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function train(file, flags, stopAt?: string) {
  let [out, err] = ['', ''];
  const stop = new AbortController();
  const context = {
    out: (text) => (out += text),
    err: (text) => (err += text).includes(stopAt ?? '\0') && stop.abort(),
    pageFolder: '',
    signal: stop.signal,
  };
  return { code: await runCommand(['train', '--out', file, ...flags.split(' ')], context), out, err };
}

test('an interrupted training on two threads ends with the bytes of an unbroken one on one thread', async () => {
  const broken = join(folder, 'broken.json');
  const trainers = { collectRollout, updateNetwork: async (job) => updateNetwork(job) };
  const unbroken = await trainRound(
    await trainRound(startTraining({ seed: 3, rounds: 2, decisions: 256 }), trainers),
    trainers,
  );

  await train(broken, '--seed 3 --rounds 2 --decisions 256 --threads 2', 'Round 1 of 2');
  const halfway = readWeights(readFileSync(broken, 'utf8'), broken);
  expect(halfway.roundsDone).toBe(1);
  expect(await train(broken, '--seed 4')).toMatchObject({ code: 2, err: expect.stringContaining('--seed 3, not 4') });

  const resumed = await train(broken, '--threads 1 --json');
  expect(resumed.err).toMatch(/^Resuming .* after round 1\nRound 2 of 2: /);
  expect(JSON.parse(resumed.out)).toMatchObject({ seed: 3, curve: unbroken.curve });
  expect(readFileSync(broken, 'utf8') === writeWeights(unbroken)).toBe(true);
  expect(readWeights(readFileSync(broken, 'utf8'), broken).weights).not.toEqual(halfway.weights);
  expect(existsSync(`${broken}.checkpoint`)).toBe(false);
});

test.each([
  ['taken.json', 'taken.json', 'the file exists'],
  ['torn.json', 'torn.json.checkpoint', 'not valid JSON'],
])('%s is refused, and what was there is kept', async (name, present, cause) => {
  writeFileSync(join(folder, present), '{"mine');
  expect(await train(join(folder, name), '--rounds 1')).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
  expect(readFileSync(join(folder, present), 'utf8')).toBe('{"mine');
});

test.each([
  ['a.json', '--rounds 0', '--rounds must be a whole number from 1'],
  ['a.json', '--seed -1', '--seed must be a whole number from 0'],
  ['a.json', '--threads many', '--threads must be a whole number from 1'],
  ['nowhere/a.json', '--rounds 1', 'there is no such folder'],
])('--out %s %s is refused', async (name, flags, cause) => {
  expect(await train(join(folder, name), flags)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
});

test('a long curve pools its rounds', () => {
  const curve = Array.from({ length: 41 }, (_, i) => ({ beats: 21, losses: i < 3 ? 3 : 0 }));
  const rows = formatCurve(curve).trimEnd().split('\n');
  expect(rows).toHaveLength(15);
  expect(rows[1]).toMatch(/^1-3 +7\.0 +#{12}$/);
  expect(rows.at(-1)).toMatch(/^40-41 +42\.0 /);
});

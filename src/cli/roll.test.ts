import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { generateLevel } from '../runner/levels/generate.js';
import { writeLevelFile } from '../runner/levels/level-file.js';
import { runCommand } from './program.js';
import { parseSeeds } from './roll-seeds.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-roll-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function roll(line: string, ...files: string[]) {
  let [out, err] = ['', ''];
  const context = { out: (text: string) => (out += text), err: (text: string) => (err += text), pageFolder: '' };
  return { code: await runCommand(['roll', ...files, ...line.split(' ')], context), out, err };
}

test('a sweep keeps the order of its seeds, and each run is what that seed gives alone', async () => {
  const { code, out, err } = await roll('--seeds 9,2..3 --beats 6 --json');
  const { runs, finished } = JSON.parse(out);
  expect([code, finished]).toEqual([0, 3]);
  expect(runs).toMatchObject([9, 2, 3].map((seed) => ({ seed, finished: true, progress: 1 })));
  expect(err).toContain('3 of 3: 3 finished');
  const [alone] = JSON.parse((await roll('--seeds 3 --beats 6 --json')).out).runs;
  expect(alone).toEqual({ ...runs[2], trace: expect.any(Array) });
  expect(alone.worstBeatErrorMs).toBeLessThan(30);
});

test('one seed prints position, speed and input each second', async () => {
  const { out } = await roll('--beats 8 --speed 10 --solver Havok');
  const rows = out.split('\n').map((line) => line.split(/ {2,}/));
  expect(rows[0]).toEqual(['Time (s)', 'x (m)', 'y (m)', 'z (m)', 'Speed (m/s)', 'Steer', 'Jump']);
  expect(rows.slice(1, 5).map(([time]) => time)).toEqual(['0', '1', '2', '3']);
  expect(Number(rows[2][3]) - Number(rows[1][3])).toBeCloseTo(10, 1);
  expect(out).toContain('Finished 1 of 1 (100%) with pilot planner on havok.');
});

test('a fall is a result, not an error', async () => {
  const { code, out } = await roll('--pilot none --json');
  const [run] = JSON.parse(out).runs;
  expect([code, run.seed, run.finished]).toEqual([0, 12345, false]);
  expect(run.progress).toBeLessThan(0.5);
});

test('a level file plays as the level that it was saved from', async () => {
  const file = join(folder, 'level.json');
  writeFileSync(file, `\uFEFF${writeLevelFile(generateLevel({ seed: 4, count: 10 }))}`);
  const [{ seed, finished, seconds }] = JSON.parse((await roll('--seeds 4 --beats 10 --json')).out).runs;
  expect(JSON.parse((await roll('--json', file)).out).runs).toMatchObject([{ seed, finished, seconds }]);
});

test('seeds may be listed, and count once', () => {
  expect(parseSeeds(' 5, 0 .. 2,1')).toEqual([5, 0, 1, 2]);
});

test.each([
  ['--seeds 1-5', 'a range such as 1..200'],
  ['--seeds 1.5', 'a range such as 1..200'],
  ['--seeds 9..1', 'from the lower seed'],
  ['--seeds 4294967296', 'from 0 to 4294967295'],
  ['--seeds 0..4000000000', 'more than 100,000'],
  ['--bpm 0', '--bpm must be a number from'],
  ['--beats 2.5', '--beats must be a whole number'],
  ['--beats 5000 --bpm 60', '--beats must be at most 1801'],
  ['--speed 16', '--speed must be a number from 5 to 15'],
  ['--difficulty hard', '--difficulty must be a number from 0 to 1'],
  ['--pilot me', 'one of planner, neural, none'],
  ['--weights mine.json', 'is for --pilot neural'],
  ['--pilot neural --weights package.json', 'package.json'],
  ['package.json', 'package.json'],
  ['missing.json', 'there is no such file'],
  ['level.json --bpm 100', '--bpm is for making levels'],
])('roll %s is refused in one line', async (line, cause) => {
  const { code, out, err } = await roll(line);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toMatch(/^skyroll: .+\n$/);
  expect(err).toContain(cause);
});

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { generateTrack } from '../track/generate/generate-track.js';
import { readTrackFile } from '../track/track-file.js';
import { runCommand } from './program.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-track-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function track(line, ...more) {
  const said = { out: '', err: '' };
  const context = { out: (text) => (said.out += text), err: (text) => (said.err += text), pageFolder: folder };
  const code = await runCommand(['track', ...line.split(' '), ...more], context);
  return { code, ...said };
}

test('--out saves the track of that seed and length', async () => {
  const path = join(folder, 'seven.json');
  const { code, out } = await track('--seed 7 --length 600 --out', path);
  const file = generateTrack({ seed: 7, length: 600 });
  expect(code).toBe(0);
  expect(out).toContain(`${file.title}  600 m`);
  expect(readTrackFile(readFileSync(path, 'utf8'), path)).toEqual(file);
});

test('--seeds --lap --json counts the laps', async () => {
  const { totals, tracks } = JSON.parse(
    (await track('--seeds 1..2 --length 500 --speed 55 --lap --solver custom --json')).out,
  );
  expect(tracks.map(({ seed }) => seed)).toEqual([1, 2]);
  expect(totals).toMatchObject([{ solver: 'custom', lapped: 2, respawns: 0 }]);
});

test('the table names what is too tight at the speed asked for', async () => {
  expect((await track('--length 500 --speed 120')).out).toMatch(/Seed 1: .*too tight at 120 m\/s/);
});

test.each([
  ['--length 100', '--length must be a number from 500 to 2000'],
  ['--seed 1.5', '--seed must be a whole number'],
  ['--seed 1 --seeds 1..3', 'cannot be used with'],
  ['--seeds 1..3 --out a.json', '--out writes one track'],
  ['--solver havok', '--solver is for --lap'],
  ['--out no/such/folder.json', 'there is no such folder'],
])('skyroll track %s is refused', async (line, cause) => {
  expect(await track(line)).toEqual({ code: 2, out: '', err: expect.stringContaining(cause) });
});

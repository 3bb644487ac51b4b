import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';

// The real command, in a process of its own: a heap that other tests share cannot be measured.
let folder;
beforeAll(() => {
  mkdirSync('node_modules/.cache', { recursive: true });
  folder = mkdtempSync('node_modules/.cache/soak-');
  expect(spawnSync(process.execPath, ['--import', 'tsx', 'bench/soak/bundle.ts', folder]).status).toBe(0);
});
afterAll(() => rmSync(folder, { recursive: true }));

function soak(...args) {
  return spawnSync(process.execPath, ['--expose-gc', `${folder}/main.js`, ...args], { encoding: 'utf8' });
}

test('a short soak finds no NaN, nothing through a track and no leak', () => {
  const { status, stdout, stderr } = soak('--short', '--parts', 'drive,switches', '--json');
  expect(status, stderr).toBe(0);
  const [drive, switches] = JSON.parse(stdout).parts;
  expect(drive.checks).toHaveLength(4);
  for (const { figures } of drive.checks) {
    expect(figures.steps).toBeGreaterThan(60 * 120);
    expect(figures['top speed, m/s']).toBeGreaterThan(25);
  }
  expect(switches.checks.map(({ name }) => name)).toEqual(['solver', 'track', 'model', 'twin off']);
}, 300_000);

test('every reader meets a few mutations with a result or a clear refusal, and keeps its limit', () => {
  const { status, stdout, stderr } = soak('--short', '--parts', 'fuzz,limits', '--json');
  expect(status, stdout + stderr).toBe(0);
  const [fuzz, limits] = JSON.parse(stdout).parts;
  expect([fuzz.checks.length, limits.checks.length]).toEqual([19, 19]);
  for (const { name, figures } of fuzz.checks) {
    expect(Math.min(figures.Accepted, figures.Refused), name).toBeGreaterThan(0);
  }
}, 300_000);

test('an unknown part is refused by name', () => {
  const { status, stderr } = soak('--parts', 'drive,swim');
  expect(status).toBe(2);
  expect(stderr).toMatch(/--parts.*swim/);
});

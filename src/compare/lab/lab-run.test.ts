import { expect, test, vi } from 'vitest';
import { createWorld } from '../../physics/create-world.js';
import type { SolverName } from '../../physics/world.js';
import { EXPERIMENTS } from './experiments.js';
import { runToCsv, runToJson, scoresToCsv } from './export.js';
import { LabRun } from './lab-run.js';
import { closerSolver, score, scoreboard, sweep, SWEEP_RATES } from './scoreboard.js';
import { makeSettings } from './settings.js';

/** Headless worlds that count how many of them are still standing. */
function countedWorlds() {
  const live = new Set();
  const makeWorld = async (solver: SolverName) => {
    const world = await createWorld({ solver });
    const dispose = world.dispose.bind(world);
    live.add(world);
    vi.spyOn(world, 'dispose').mockImplementation(() => live.delete(world) && dispose());
    return world;
  };
  return { live, makeWorld };
}

test.each(EXPERIMENTS)('$name gives both solvers the same scene', async ({ name }) => {
  const run = await LabRun.create(makeSettings(name));
  const [custom, havok] = Object.values(run.sides).map(({ world }) => ({
    gravity: world.gravity,
    bodies: world.snapshot().bodies.map(({ definition, properties }) => ({ definition, properties })),
  }));
  expect(havok).toEqual(custom);
  expect(run.sides.havok.samples[0].observed).toBeCloseTo(run.sides.custom.samples[0].observed, 2);
  run.dispose();
});

test('a run steps both solvers together, ends on time, and matches the score', async () => {
  const settings = makeSettings('incline', {}, 45);
  const run = await LabRun.create(settings);
  for (let i = 0; i < 100; i++) run.step();
  expect([run.done, run.time]).toEqual([true, 2]);
  expect(run.sides.havok.world.time).toBeCloseTo(2, 9);

  const { exact, custom, havok } = await score(settings);
  const { samples } = JSON.parse(runToJson(run));
  expect(samples).toHaveLength(91);
  expect(samples[90]).toEqual({
    time: 2,
    exact,
    custom,
    havok,
    customError: custom - exact,
    havokError: havok - exact,
  });
  const lines = runToCsv(run).trimEnd().split('\r\n');
  expect([lines[0], lines[91]]).toEqual([Object.keys(samples[90]).join(), Object.values(samples[90]).join()]);
  run.dispose();
});

test('the verdict follows the results and not the names', async () => {
  const swapped = (solver: SolverName) => createWorld({ solver: solver === 'custom' ? 'havok' : 'custom' });
  expect((await score(makeSettings('flight'))).closer).toBe('custom');
  expect((await score(makeSettings('flight'), { makeWorld: swapped })).closer).toBe('havok');
  expect([closerSolver(1, 1.5, 0.5), closerSolver(1.5, 1, 0.5), closerSolver(2, 1, 0.5)]).toEqual([
    'tie',
    'tie',
    'havok',
  ]);
});

test('a sweep shows the error of Havok in flight falling with the step', async () => {
  const scores = await sweep(makeSettings('flight'));
  expect(scores.map(({ rate }) => rate)).toEqual(SWEEP_RATES);
  scores.slice(1).forEach(({ havokError }, i) => expect(havokError).toBeLessThan(scores[i].havokError));
});

test('a scoreboard reports progress, stops when asked, and leaves no world behind', async () => {
  const { live, makeWorld } = countedWorlds();
  const stop = new AbortController();
  const seen: string[] = [];
  const list = ['flight', 'slip', 'bounce'].map((name) => makeSettings(name, {}, 30));
  const running = scoreboard(list, {
    makeWorld,
    signal: stop.signal,
    onProgress({ done, total, score: { name } }) {
      seen.push(`${done}/${total} ${name}`);
      if (done === 2) stop.abort(new Error('stopped'));
    },
  });
  await expect(running).rejects.toThrow('stopped');
  expect(seen).toEqual(['1/3 flight', '2/3 slip']);
  expect(live.size).toBe(0);
});

test('a run frees its first world if the second cannot be made', async () => {
  const { live, makeWorld } = countedWorlds();
  const failing = (solver: SolverName) => (solver === 'havok' ? Promise.reject(new Error('no')) : makeWorld(solver));
  await expect(LabRun.create(makeSettings('flight'), { makeWorld: failing })).rejects.toThrow('no');
  expect(live.size).toBe(0);
});

test('CSV quotes a cell that holds a comma or a quote', async () => {
  const result = { ...(await score(makeSettings('flight'))), label: 'a, "b"' };
  expect(scoresToCsv([result])).toContain('\r\nflight,120,"a, ""b""",m,');
});

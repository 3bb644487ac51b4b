import { expect, onTestFinished, test, vi } from 'vitest';
import { createWorld } from '../../physics/create-world.js';
import type { SolverName } from '../../physics/world.js';
import { EXPERIMENTS, findExperiment } from './experiments.js';
import { runToCsv, runToJson, scoresToCsv } from './export.js';
import { atSweepRates, closerSolver, score, scoreboard, scoreWithoutHavok, SWEEP_RATES } from './scoreboard.js';
import { makeSettings } from './settings.js';
import type { LabSettings } from './settings.js';
import { SolverRun } from './solver-run.js';

async function startBoth(settings: LabSettings) {
  const setup = findExperiment(settings.experiment).setup(settings.values);
  const start = async (solver: SolverName) => {
    const run = SolverRun.start(await createWorld({ solver }), setup, settings.rate);
    onTestFinished(() => run.world.dispose());
    return run;
  };
  return { settings, sides: { custom: await start('custom'), havok: await start('havok') } };
}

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
  const run = await startBoth(makeSettings(name));
  const [custom, havok] = Object.values(run.sides).map(({ world }) => ({
    gravity: world.gravity,
    joints: world.snapshot().joints?.map(({ definition }) => definition),
    bodies: world.snapshot().bodies.map(({ definition, properties }) => ({ definition, properties })),
  }));
  expect(havok).toEqual(custom);
  expect(run.sides.havok.samples[0].observed).toBeCloseTo(run.sides.custom.samples[0].observed, 2);
});

test('a run ends on time, matches the score, and is exported with or without Havok', async () => {
  const settings = makeSettings('incline', {}, 45);
  const run = await startBoth(settings);
  for (const side of Object.values(run.sides)) while (!side.done) side.step();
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

  const alone = { settings, sides: { custom: run.sides.custom } };
  expect(JSON.parse(runToJson(alone)).samples[90]).toEqual({ time: 2, exact, custom, customError: custom - exact });
  expect(runToCsv(alone)).toContain(`\r\n2,${exact},${custom},,${custom - exact},\r\n`);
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
  const scores = await scoreboard(atSweepRates(makeSettings('flight')));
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

test('a score without Havok makes no Havok world, and leaves its cells empty', async () => {
  const makeWorld = vi.fn((solver: SolverName) => createWorld({ solver }));
  const result = await scoreWithoutHavok(makeSettings('flight'), { makeWorld });
  expect(makeWorld.mock.calls).toEqual([['custom']]);
  expect(scoresToCsv([result])).toContain(`,${result.custom},,${result.customError},,${result.tolerance},,`);
});

test.each(['head-on', 'glancing'])('the collision headline counts the %s pair', async (pair) => {
  const { sides } = await startBoth(makeSettings('collision', { pair }));
  while (!sides.custom.done) sides.custom.step();
  const struck = sides.custom.rig.bodies[pair === 'head-on' ? 1 : 3];
  struck.applyImpulse([0.25, 0, 0]);
  expect(sides.custom.headline()).toBeCloseTo(0.25, 9);
  expect(sides.custom.rig.observe(2)).toBeCloseTo(0.95 * 5 * (pair === 'head-on' ? 1 : 0.75) + 0.25, 9);
});

test('text stays text in CSV, and a negative number stays a number', async () => {
  const result = { ...(await score(makeSettings('flight'))), exact: -2 };
  for (const [label, cell] of [
    ['a, "b"', '"a, ""b"""'],
    ['a\nb', '"a\nb"'],
    ['a;=1', '"a;=1"'],
    ['\t=1', `"'\t=1"`],
    ...['=1+1', '+1', '-1', '@A1', ' =1'].map((formula) => [formula, `'${formula}`]),
  ]) {
    expect(scoresToCsv([{ ...result, label }])).toContain(`\r\nflight,120,${cell},m,-2,`);
  }
});

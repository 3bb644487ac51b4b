/** Each of the soak's checks is given the fault that it looks for. */
import { expect, onTestFinished, test, vi } from 'vitest';
import { DriveRun } from '../../src/drive/run/drive-run.js';
import { Random } from '../../src/core/math/random.js';
import * as vec3 from '../../src/core/math/vec3.js';
import { builtInTrack } from '../../src/track/built-in.js';
import { HEAP_SLACK, leaks } from './census.js';
import { Crossings } from './crossings.js';
import { pageChecks } from './page.js';
import { formatPart, runPart } from './report.js';
import { RideWatch } from './ride-watch.js';

const loop = builtInTrack('loop');

async function watchedBall() {
  const run = await DriveRun.create({ track: loop, vehicle: 'ball' });
  onTestFinished(() => run.dispose());
  return { run, watch: new RideWatch(run) };
}

test('a segment crosses a square just when it meets its plane inside it, on the diagonal too', () => {
  const positions = Float64Array.of(-5, 4, -5, 5, 4, -5, 5, 4, 5, -5, 4, 5);
  const square = new Crossings([{ positions, indices: Uint32Array.of(0, 1, 2, 0, 2, 3) }]);
  const random = new Random(1);
  for (let i = 0; i < 500; i++) {
    const x = random.range(-8, 8);
    const spot = [x, 4, i % 2 ? x : random.range(-8, 8)] as const;
    const way = random.direction();
    const along = (distance) => vec3.addScaled(spot, way, distance);
    expect(square.between(along(-3), along(2)) !== null).toBe(Math.abs(x) < 5 && Math.abs(spot[2]) < 5);
    expect(square.between(along(0.01), along(2))).toBeNull();
  }
});

test('a ball that falls through the road is caught once, and a respawn is not', async () => {
  const { run, watch } = await watchedBall();
  for (let i = 0; i < 30; i++) watch.step({});
  expect(watch.through).toEqual([]);
  const { world } = run.leader;
  for (const body of world.bodies) if (body.motion === 'static') world.removeBody(body);
  while (run.leader.respawns === 0) watch.step({});
  // Half a metre takes √(2 · 0.5 / 9.8) s, which is 38 or 39 steps.
  expect(watch.through).toEqual([expect.stringMatching(/^step 6[89]: "ball" went through the track/)]);
});

test('a NaN is caught with its step', async () => {
  const { run, watch } = await watchedBall();
  watch.step({});
  vi.spyOn(run, 'step').mockImplementation(() => {});
  vi.spyOn(run.leader.body, 'angularVelocity', 'get').mockReturnValue([0, NaN, 0]);
  watch.step({});
  expect(watch.notFinite).toEqual(['step 1: the state of "ball" is not finite']);
});

test('each kind of growth is a leak', () => {
  const before = { heapBytes: 5e7, wasmBytes: 2e7, counts: { shapes: 3 } };
  expect(leaks(before, { ...before, heapBytes: 5e7 + HEAP_SLACK })).toEqual([]);
  expect(leaks(before, { heapBytes: 5.2e7, wasmBytes: 2.1e7, counts: { shapes: 4 } })).toEqual([
    'shapes went from 3 to 4',
    'the heap grew by 2000 kB',
    "Havok's memory grew by 1000 kB",
  ]);
});

test('a browser test that fails or is skipped has not passed', () => {
  const annotations = [{ type: 'heap growth', description: '7 kB in 50' }, { type: 'skip' }];
  const spec = (title, status, errors = []) => ({
    title,
    tests: [{ status, annotations, results: [{ duration: 0, errors }] }],
  });
  const inner = { specs: [spec('b', 'unexpected', [{ message: 'a key\nstuck' }]), spec('c', 'skipped')] };
  const report = { suites: [{ specs: [spec('a', 'expected')], suites: [inner] }], errors: [{ message: 'no server' }] };
  expect(pageChecks(report).map(({ failures }) => failures)).toEqual([[], ['a key stuck'], ['skipped'], ['no server']]);
  expect(pageChecks(report)[0].figures).toEqual({ seconds: 0, 'heap growth': '7 kB in 50' });
});

test('a part that throws fails, keeps its checks, and says how to repeat it', async () => {
  async function* run() {
    yield { name: 'first', figures: { steps: 5 }, failures: [] };
    throw new Error('gave way');
  }
  const result = await runPart({ name: 'drive', title: 'Driving', run }, { seed: 7, short: false }, () => {});
  expect(result.passed).toBe(false);
  expect(formatPart(result)).toMatch(
    /first +5 +passed[^]*gave way\nTo repeat it: npm run soak -- --parts drive --seed 7\n/,
  );
});

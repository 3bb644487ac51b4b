import { expect, test } from 'vitest';
import { compareScene } from './comparison.js';
import { bodyGeometry } from './measures/body-geometry.js';
import { DivergenceWatch } from './measures/divergence.js';
import { ObservedRun } from './measures/observed-run.js';
import { SceneRun } from './scene-run.js';
import { box, FLOOR, sceneFrom, sphere } from './test-scenes.js';
import { judge } from './verdict.js';

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test('the solvers agree on a throw, for exactly the time asked, and the clock is the one given', async () => {
  const scene = await sceneFrom([
    FLOOR,
    { name: 'Ball', shape: sphere(0.5), translation: [0, 20, 0], motion: { linearVelocity: [3, 0, 0] } },
  ]);
  const shares: number[] = [];
  let clock = 0;
  const report = await compareScene(structuredClone(scene), {
    seconds: 1.01,
    now: () => (clock += 3),
    onProgress: (share) => void shares.push(share),
  });
  const state = { velocity: near([3, -9.8 * 1.01, 0], 3) };
  expect(report).toMatchObject({
    seconds: 1.01,
    firstDivergence: null,
    finerRunsPart: null,
    bodies: [{ node: 1, name: 'Ball', custom: state, havok: state }],
  });
  expect(report.solvers.havok.stepTime.typical).toBe(3);
  expect(report.verdict).toMatchObject({
    favours: null,
    chaoticAfter: null,
    text: expect.stringContaining('agree for all 1.01 s'),
  });
  expect([shares.length, shares.at(-1)]).toEqual([61, 1]);
  expect(JSON.parse(JSON.stringify(report)).solvers).toEqual(report.solvers);
});

test('a step is timed to less than a tick of a coarse clock', async () => {
  const scene = await sceneFrom([{ shape: sphere(0.5), motion: {} }]);
  let readings = 0;
  // It ticks once between every two readings, and once more in every other step.
  const now = () => readings + Math.floor((readings++ + 7) / 8);
  const { solvers } = await compareScene(scene, { seconds: 1, now });
  expect(solvers.custom.stepTime.typical).toBeCloseTo(1.5, 1);
});

test('a double pendulum is chaotic', async () => {
  const limits = [{ linearAxes: [0, 1, 2], max: 0 }];
  const link = (x, child) => ({ shape: box(0.3, 0.03, 0.03), translation: [x, 0, 0], motion: {}, children: child });
  const scene = await sceneFrom([
    { joint: { connectedNode: 2, limits } },
    link(0.15, [2, 3]),
    { translation: [-0.15, 0, 0] },
    { translation: [0.15, 0, 0], joint: { connectedNode: 5, limits } },
    link(0.45, [5]),
    { translation: [-0.15, 0, 0] },
  ]);
  const { verdict, firstDivergence } = await compareScene(scene, { seconds: 15, now: () => 0 });
  expect(firstDivergence?.cause.type).toBe('joint');
  expect(verdict.text).toContain('chaotic');
});

test('a divergence is laid to the contact that began it', async () => {
  const watched = async (restitution) => {
    const ball = {
      name: 'Ball',
      shape: sphere(0.5),
      translation: [0, 5.4, 0],
      motion: {},
      material: { restitution, restitutionCombine: 'maximum' },
    };
    const run = await SceneRun.create(
      await sceneFrom([FLOOR, { ...ball, name: 'Idle', translation: [5, 0.5, 0] }, ball]),
      'custom',
    );
    return new ObservedRun(run, run.bodies.map(bodyGeometry));
  };
  const runs = [await watched(0.5), await watched(0.6)] as const;
  const watch = new DivergenceWatch(runs);
  while (!watch.found && runs[0].time < 3) {
    for (const each of runs) {
      each.run.step(1 / 60);
      each.read();
    }
    watch.observe(1 / 60);
  }
  for (const { run } of runs) run.dispose();
  // It lands after 1 s, and the two then part at 0.98 m/s.
  expect(watch.found).toMatchObject({
    body: { name: 'Ball' },
    time: expect.closeTo(1.18, 1),
    cause: { type: 'contact', body: { name: 'Floor' }, time: expect.closeTo(1, 1) },
  });
});

test('a divergence is laid to a joint that moves a body without giving it speed', async () => {
  const scene = await sceneFrom([
    { name: 'Hook', joint: { connectedNode: 1, limits: [{ linearAxes: [0, 1, 2], max: 0 }] } },
    { shape: box(), translation: [5, 0, 0], motion: {} },
  ]);
  const { firstDivergence } = await compareScene(scene, { seconds: 0.2, now: () => 0 });
  expect(firstDivergence?.cause).toMatchObject({ type: 'joint', joint: { name: 'Hook' } });
});

const body = { index: 0, node: 0, name: 'Crate' };
const parting = (time) => ({ time, body, distance: 1, cause: { type: 'flight', time } });
const NONE = { count: 0, first: [] };
const SOUND = {
  stepTime: { typical: 1 },
  deepestOverlap: null,
  worstJointError: {},
  explosion: null,
  tunnelled: NONE,
  partsFromFinerRun: null,
};

test.each([
  [{ explosion: { time: 1, body } }, { stepTime: { typical: 9 } }, 'neither explodes'],
  [
    { tunnelled: { count: 1, first: [{ time: 1, body, through: body }] } },
    { partsFromFinerRun: parting(1) },
    'pass through',
  ],
  [
    { partsFromFinerRun: parting(1) },
    { partsFromFinerRun: parting(3), deepestOverlap: { depth: 1 } },
    'finer run for 3 s',
  ],
  [{ deepestOverlap: { depth: 0.02 } }, { stepTime: { typical: 9 } }, 'against 20 mm'],
  [{ stepTime: { typical: 2 } }, {}, '1 ms, against 2 ms'],
])('the verdict goes against whichever solver has %j', (worse, better, reason) => {
  for (const [loser, winner] of [
    ['custom', 'havok'],
    ['havok', 'custom'],
  ]) {
    const solvers = { [loser]: { ...SOUND, ...worse }, [winner]: { ...SOUND, ...better } };
    expect(judge({ seconds: 5, firstDivergence: parting(1), finerRunsPart: null, solvers } as any)).toMatchObject({
      favours: winner,
      text: expect.stringContaining(reason),
    });
  }
});

test('solvers that agree to the end are not told apart by their finer runs', () => {
  const solvers = { custom: SOUND, havok: { ...SOUND, partsFromFinerRun: parting(1) } };
  expect(judge({ seconds: 5, firstDivergence: null, finerRunsPart: parting(1), solvers } as any).favours).toBeNull();
});

test.each([
  [1, 'the step changes what Havok does'],
  [3, 'they differ in their physics'],
])('finer runs that part at 2 s, where Havok left its own at %d s, show that %s', (time, meaning) => {
  const solvers = { custom: SOUND, havok: { ...SOUND, partsFromFinerRun: parting(time) } };
  const findings = { seconds: 5, firstDivergence: parting(1), finerRunsPart: parting(2), solvers };
  expect(judge(findings as any).text).toContain(meaning);
});

/** Each fault is put into a run by hand, so that these hold however good the solvers become. */
import { describe, expect, test } from 'vitest';
import { SOLVERS } from '../../../physics/world.js';
import { SceneRun } from '../scene-run.js';
import { box, FLOOR, sceneFrom, sphere } from '../test-scenes.js';
import { bodyGeometry } from './body-geometry.js';
import { Obstacles } from './obstacles.js';
import { ObservedRun } from './observed-run.js';
import { RunMeasures } from './run-measures.js';

const DT = 1 / 60;
const BALL = { name: 'Ball', shape: sphere(0.5), translation: [0, 0.5, 0], motion: { mass: 2 } };
const SOUND = { explosion: null, tunnelled: { count: 0 } };

describe.each(SOLVERS)('on %s', (solver) => {
  /** `meddle` is called after the tenth step, before it is measured. */
  async function measure(seconds, nodes, meddle = (_bodies) => {}) {
    const run = await SceneRun.create(await sceneFrom(nodes), solver);
    const observed = new ObservedRun(run, run.bodies.map(bodyGeometry));
    const obstacles = await Obstacles.create(observed.geometry);
    const measures = new RunMeasures(observed, obstacles);
    for (let step = 1; step <= seconds / DT; step++) {
      run.step(DT);
      if (step === 10) meddle(run.bodies);
      observed.read();
      measures.observe(DT, step === 1 ? 50 : step === 5 ? 9 : 2);
    }
    run.dispose();
    obstacles.dispose();
    return measures.report();
  }

  test('a ball at rest has no fault, and falls asleep', async () => {
    const report = await measure(3, [FLOOR, BALL]);
    expect(report).toMatchObject({ ...SOUND, leftWorld: { count: 0 }, stepTime: { first: 50, worst: 9, typical: 2 } });
    expect(report.energyGained).toBeLessThan(0.01);
    expect(report.asleepAt).toBeLessThan(2);
  });

  test.each([
    [1, false],
    [8, true],
  ])('a speed of %d from nowhere is energy gained', async (speed, explodes) => {
    const report = await measure(0.5, [FLOOR, BALL], ([, ball]) => ball.setVelocity([0, speed, 0]));
    expect(report.energyGained / (speed * speed)).toBeCloseTo(1, 1);
    expect(report.explosion?.body.name).toBe(explodes ? 'Ball' : undefined);
  });

  test('a body that is lifted and not thrown gains energy, but has not exploded', async () => {
    const report = await measure(0.3, [FLOOR, BALL], ([, ball]) => ball.setPose([0, 1.5, 0]));
    expect(report.energyGained / (2 * 9.8)).toBeCloseTo(1, 1);
    expect(report.explosion).toBeNull();
  });

  test('a hard bounce, a blow that is passed on and a kinematic bat are no explosions', async () => {
    const material = { restitution: 1, restitutionCombine: 'maximum' };
    const flying = (x, z, motion) => ({
      ...BALL,
      material,
      translation: [x, 5, z],
      motion: { gravityFactor: 0, ...motion },
    });
    const report = await measure(1.5, [
      FLOOR,
      { ...BALL, material, translation: [0, 3, 0], motion: { linearVelocity: [0, -20, 0] } },
      flying(-5, 5, { mass: 100, linearVelocity: [20, 0, 0] }),
      flying(0, 5, { mass: 1 }),
      flying(-5, 9, { isKinematic: true, linearVelocity: [10, 0, 0] }),
      flying(0, 9, { mass: 1 }),
    ]);
    expect(report).toMatchObject(SOUND);
  });

  test('no speed that a motor asks for or a spinning bat gives is an explosion, and one far beyond is', async () => {
    const drives = [{ type: 'linear', mode: 'force', axis: 0, velocityTarget: 180, damping: 100 }];
    const sled = [{ joint: { connectedNode: 1, drives } }, BALL];
    const bat = { shape: box(8, 1, 1), motion: { isKinematic: true, angularVelocity: [0, 60, 0] } };
    const struck = await measure(0.2, [bat, { ...BALL, translation: [0, 0, -3.5] }]);
    expect([(await measure(0.5, sled)).explosion, struck.explosion]).toEqual([null, null]);
    const thrown = await measure(0.5, sled, ([ball]) => ball.setVelocity([0, 2000, 0]));
    expect(thrown.explosion?.body.name).toBe('Ball');
  });

  test.each([
    ['a box', FLOOR, BALL],
    [
      'triangles',
      { name: 'Floor', geometry: { node: 0 }, mesh: 0, scale: [40, 1, 40], translation: [0, -0.5, 0] },
      { ...BALL, shape: undefined, geometry: { node: 1 }, mesh: 0 },
    ],
  ])('a body that ends up under a floor of %s has passed through it, and leaves the world', async (_, floor, ball) => {
    const report = await measure(1.5, [floor, ball], ([, body]) => body.setPose([0, -2, 0]));
    expect(report.tunnelled.first).toMatchObject([
      { body: { name: 'Ball', node: 1 }, through: { name: 'Floor' }, time: expect.closeTo(10 * DT, 6) },
    ]);
    expect(report.leftWorld.count).toBe(1);
  });

  test('a blade that jumps past a ball at rest has passed through it', async () => {
    const blade = { name: 'Blade', shape: box(0.1, 1, 9), translation: [-3, 0.5, 0], motion: { isKinematic: true } };
    const report = await measure(0.5, [FLOOR, BALL, blade], ([, , body]) => body.setPose([3, 0.5, 0]));
    expect(report.tunnelled.first).toMatchObject([{ body: { name: 'Ball' }, through: { name: 'Blade' } }]);
  });

  test('what a filter or a joint lets through has not tunnelled, and what hangs has not left', async () => {
    const limits = [{ linearAxes: [0, 1, 2], max: 9 }];
    const report = await measure(2, [
      { ...FLOOR, filter: { collisionSystems: ['ground'] }, joint: { connectedNode: 2, limits } },
      { ...BALL, name: 'Spark', translation: [3, 1, 0], filter: { notCollideWithSystems: ['ground'] } },
      BALL,
      { name: 'Zone', shape: box(), translation: [3, -4, 0], trigger: true },
    ]);
    expect(report).toMatchObject({
      tunnelled: { count: 0 },
      leftWorld: { first: [{ body: { name: 'Spark' } }] },
      triggered: { first: [{ body: { name: 'Spark' }, trigger: { name: 'Zone' } }] },
    });
  });

  test('overlap and joint error are counted, but not what the scene began with', async () => {
    const limits = [{ linearAxes: [0, 1, 2], max: 0 }];
    const nodes = [
      FLOOR,
      { ...BALL, translation: [0, 0.3, 0] },
      { name: 'Hook', translation: [5, 5, 0], joint: { connectedNode: 3, limits } },
      { ...BALL, name: 'Lamp', translation: [5, 4.5, 0] },
    ];
    const authored = await measure(0.5, nodes);
    expect(authored.deepestOverlap?.depth ?? 0).toBeLessThan(0.01);
    const meddled = await measure(
      0.5,
      [FLOOR, BALL, nodes[2], { ...nodes[3], translation: [5, 5, 0] }],
      ([, ball, lamp]) => {
        ball.setPose([0, 0.3, 0]);
        lamp.setPose([5, 4.7, 0]);
      },
    );
    expect(meddled.deepestOverlap).toMatchObject({ body: { name: 'Ball' }, other: { name: 'Floor' } });
    expect(meddled.deepestOverlap!.depth).toBeGreaterThan(0.1);
    expect(meddled.worstJointError.linear).toMatchObject({ joint: { name: 'Hook' }, error: expect.closeTo(0.3, 2) });
  });
});

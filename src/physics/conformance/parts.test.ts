import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import { COMBINES } from '../shape.js';
import { SOLVERS } from '../world.js';
import { addBall, addCube, addFloor, box, expectNear, G, openWorld, record, run, sheet, sphere } from './fixtures.js';

const SLAB = box(0.5, 0.1, 0.5);
const COMBINED = { geometricMean: 0.4, min: 0.2, max: 0.8, average: 0.5, multiply: 0.16 };

/** Three floors side by side, whose tops are the plane y = 0, at z = 0, 4 and 8. */
function addLanes(world, lanes, options = {}) {
  const children = lanes.map((lane, i) => ({ shape: box(30, 1, 2), position: [0, -1, 4 * i], ...lane }));
  return world.addBody({ shape: { type: 'compound', children }, motion: 'static', ...options });
}

/** The coefficients of friction that sliding bodies feel. */
function measureFriction(world, sliders) {
  run(world, 0.05);
  for (const slider of sliders) slider.setVelocity([8, 0, 0]);
  run(world, 0.5);
  return sliders.map((slider) => (8 - slider.velocity[0]) / (G * 0.5));
}

describe.each(SOLVERS)('materials and parts on %s', (solver) => {
  it.each(COMBINES)('a floor that combines by %s yields to a later mode', async (mode) => {
    const world = await openWorld(solver);
    addFloor(world, { friction: 0.2, frictionCombine: mode });
    const sliders = COMBINES.map((frictionCombine, i) =>
      addCube(world, [0, 0.1, 2 * i], { shape: SLAB, friction: 0.8, frictionCombine }),
    );
    const expected = COMBINES.map((_, i) => COMBINED[COMBINES[Math.max(i, COMBINES.indexOf(mode))]]);
    expectNear(measureFriction(world, sliders), expected, 0.01);
  });

  it('each of a thousand parts keeps its number, its place and its settings', async () => {
    const world = await openWorld(solver);
    const children = Array.from({ length: 1000 }, (_, i) => ({
      shape: box(0.9),
      position: [2 * (i % 40), -0.9, 2 * Math.floor(i / 40)],
      trigger: i === 41,
    }));
    world.addBody({ shape: { type: 'compound', children }, motion: 'static' });
    const found = children.map(({ position: [x, , z] }) => world.raycast([x, 1, z], [0, -1, 0], 2)?.part);
    expect(found).toEqual(children.map((_, i) => (i === 41 ? undefined : i)));
    const [held, falling] = [4, 2].map((x) => addBall(world, [x, 0.5, 2]));
    run(world, 0.5);
    expectNear([held.position[1], falling.position[1]], [0.5, 0.5 - G / 8], 0.03);
    expect([held, falling].map((ball) => world.contacts(ball).map(({ trigger }) => trigger))).toEqual([
      [false],
      [true],
    ]);
  });

  it('static friction holds what sliding friction would not stop', async () => {
    const world = await openWorld(solver, [0.5 * G, -G, 0]);
    const material = { friction: 0.3, staticFriction: 0.8 };
    addFloor(world, material);
    const [still, sliding] = [0, 2].map((speed) =>
      addCube(world, [0, 0.1, speed], { shape: SLAB, velocity: [speed, 0, 0], ...material }),
    );
    run(world, 1);
    expectNear([still.velocity[0], sliding.velocity[0]], [0, 2 + 0.2 * G], 0.05);
  });

  it('static friction follows friction until it is given', async () => {
    const world = await openWorld(solver);
    const body = addBall(world, [0, 0, 0], { friction: 0.2 });
    body.setProperties({ friction: 0.7 });
    expect(body.staticFriction).toBe(0.7);
    body.setProperties({ staticFriction: 0.7 });
    world.restore(structuredClone(world.snapshot()));
    body.setProperties({ friction: 0.1 });
    expect(body.staticFriction).toBe(0.7);
  });

  it("a part has its own material, or its enclosing child's, or the body's", async () => {
    const world = await openWorld(solver);
    const nested = { type: 'compound', children: [{ shape: box(30, 1, 2) }] };
    const lanes = addLanes(world, [{ friction: 0.1 }, { shape: nested, friction: 0.3 }, {}]);
    lanes.setProperties({ friction: 0.6 });
    const sliders = [0, 4, 8].map((z) => addCube(world, [0, 0.1, z], { shape: SLAB, friction: 1 }));
    expectNear(measureFriction(world, sliders), [0.1, 0.3, 0.6], 0.01);
  });

  it('a part has its own layers, and may be a trigger', async () => {
    const world = await openWorld(solver);
    addLanes(world, [{}, { layer: 2 }, { trigger: true }]);
    const balls = [0, 4, 8].map((z) => addBall(world, [0, 0.6, z], { mask: 1 }));
    const events = record(world);
    run(world, 1.2);
    expect(balls.map((ball) => ball.position[1] > 0)).toEqual([true, false, false]);
    const told = events.map(({ type, b, trigger }) => `${type} ${balls.indexOf(b)} ${trigger}`);
    expect(told.toSorted()).toEqual(['begin 0 false', 'begin 2 true', 'end 2 true']);
  });

  it('a dynamic body rests on its solid part, and senses with its trigger part', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const children = [{ shape: box(0.5) }, { shape: sphere(2), trigger: true }];
    const sensor = addCube(world, [0, 0.5, 0], { shape: { type: 'compound', children } });
    run(world, 0.2);
    expectNear([sensor.position[1], sensor.inertia[0]], [0.5, 1 / 6], 0.005);
    expect(world.contacts().map(({ trigger, impulse }) => [trigger, impulse > 0])).toEqual([
      [false, true],
      [true, false],
    ]);
  });

  it('a mesh that is a trigger reports what crosses it', async () => {
    const world = await openWorld(solver);
    world.addBody({ shape: sheet(3), motion: 'static', trigger: true });
    addBall(world, [0, 1, 0]);
    const events = record(world);
    run(world, 1);
    expect(events.map(({ type, trigger }) => `${type} ${trigger}`)).toEqual(['begin true', 'end true']);
  });

  it('a contact says how deep it is', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    addBall(world, [0, 0.4, 0]);
    world.step(1e-3);
    expectNear(world.contacts()[0].gap, -0.1, 0.02);
  });

  it('a query names the part and the triangle, and sees what its filter lets it', async () => {
    const world = await openWorld(solver);
    const mesh = { ...sheet(2, 1), indices: [0, 0, 1, 0, 2, 1, 0, 3, 2] };
    addLanes(world, [{ mask: 2 }, { shape: mesh }, { trigger: true }, { mask: 0 }]);
    const probe = (z, filter) => {
      const [from, down] = [
        [-1, 3, z + 1],
        [0, -1, 0],
      ];
      const hits = [
        world.raycast(from, down, 3.1, filter),
        world.sweep(box(0.1), from, quat.IDENTITY, down, 3.1, filter),
        world.closestPoint([-1, 0.2, z + 1], 0.3, filter),
        world.closestTo(sphere(0.1), [-1, 0.2, z + 1], quat.IDENTITY, 0.2, filter),
      ];
      return [...new Set(hits.map((hit) => hit && `${hit.part} ${hit.triangle}`))].join();
    };
    expect([probe(0), probe(4), probe(8), probe(12)]).toEqual(['0 undefined', '1 2', '', '3 undefined']);
    expect([probe(0, { layer: 2 }), probe(0, { layer: 1 }), probe(12, { layer: 1 })]).toEqual(['0 undefined', '', '']);
    expect(probe(8, { triggers: true })).toBe('2 undefined');
  });

  it('proximities are each part and each triangle within reach, nearest first', async () => {
    const world = await openWorld(solver);
    const corner = { type: 'mesh', positions: [0, 0, -9, 0, 0, 9, 9, 0, 0, 0, 9, 0], indices: [0, 1, 2, 0, 3, 1] };
    const children = [
      { shape: corner },
      { shape: box(1), position: [0, 0, 2] },
      { shape: box(1), position: [0, 0, -4] },
    ];
    world.addBody({ shape: { type: 'compound', children }, motion: 'static' });
    const hits = world.proximities(sphere(0.5), [0.7, 0.4, 0.2], quat.IDENTITY, 0.5);
    expect(hits.map(({ part, triangle }) => [part, triangle])).toEqual([
      [0, 0],
      [0, 1],
      [1, undefined],
    ]);
    expectNear(
      hits.flatMap(({ distance, normal }) => [distance, ...normal]),
      [-0.1, 0, 1, 0, 0.2, 1, 0, 0, 0.3, 0, 0, -1],
      1e-3,
    );
  });

  it.each([
    ['a turned box', box(0.5), Math.SQRT1_2],
    ['a turned capsule', { type: 'capsule', radius: 0.2, halfHeight: 1 }, 0.2 + Math.SQRT1_2],
    ['a turned cylinder', { type: 'cylinder', radius: 0.3, halfHeight: 1 }, 1.3 * Math.SQRT1_2],
    [
      'a compound',
      { type: 'compound', children: [{ shape: sphere(0.2), position: [-1, 0, 0] }, { shape: sphere(0.3) }] },
      0.2 + Math.SQRT1_2,
    ],
  ])('%s is swept onto a floor, and measured against it', async (_, shape, reach) => {
    const turn = quat.fromRotationVector([0, 0, Math.PI / 4]);
    for (const ground of [{}, { shape: sheet(20, 1) }]) {
      const world = await openWorld(solver);
      addFloor(world, ground);
      // Havok rounds the edges of boxes and cylinders.
      const hit = world.sweep(shape, [0, 3, 0], turn, [3, -4, 0], 9);
      expectNear([hit.distance, hit.point[1], ...hit.normal], [(3 - reach) / 0.8, 0, 0, 1, 0], 0.02);
      expect(world.sweep(shape, [0, 3, 0], turn, [0, -1, 0], 2.9 - reach)).toBeNull();
      expect(world.sweep(shape, [0, reach - 0.1, 0], turn, [0, 1, 0], 1).distance).toBe(0);
      for (const gap of [0.4, -0.1]) {
        const near = world.closestTo(shape, [0, reach + gap, 0], turn, 1);
        expectNear([near.distance, near.point[1], ...near.normal], [gap, 0, 0, 1, 0], 0.02);
      }
    }
  });
});

/** Stacks that are not built flush, and so must land before they can stand. */
import { expect, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { box, G, SOLIDS } from '../../conformance/fixtures.js';
import { createWorld } from '../../create-world.js';
import { addGround, expectWithin, mostGained, run } from './rig.js';

const DRUM = { type: 'cylinder', radius: 0.5, halfHeight: 0.5 };

it.each([
  ['box', 0.01, box(0.5)],
  ['box', 1, box(0.5)],
  ['drum', 0.1, DRUM],
])('ten tonnes that fall on a %s of 1 kg from %f m leave it in its place', async (_, drop, shape) => {
  const world = await createWorld();
  addGround(world, 'box');
  const light = world.addBody({ shape, mass: 1, position: [0, 0.5, 0] });
  const heavy = world.addBody({ shape: box(1), mass: 1e4, position: [0.1, 2 + drop, 0] });
  run(world, 3);
  expect(vec3.distance(light.position, [0, 0.5, 0])).toBeLessThan(1e-3);
  expect(vec3.distance(heavy.position, [0.1, 2, 0])).toBeLessThan(1e-3);
  expect(heavy.sleeping).toBe(true);
});

it.each([
  [0.01, 0, 0.002],
  [0.05, 0, 0.002],
  [0.01, 0.2, 0.06],
])('a pyramid of 30 rows with gaps of %f m and restitution %f lands, and sleeps', async (gap, restitution, metres) => {
  const [world, shape] = [await createWorld(), box(0.5)];
  addGround(world, 'box');
  const places = Array.from({ length: 30 }, (_, row) =>
    Array.from({ length: 30 - row }, (_, i) => [(i + row / 2 - 15) * 1.02, row + 0.5, 0]),
  ).flat();
  const bodies = places.map(([x, y]) => world.addBody({ shape, position: [x, y + (y + 0.5) * gap, 0], restitution }));
  run(world, 3);
  expect(Math.max(...bodies.map((body, i) => vec3.distance(body.position, places[i])))).toBeLessThan(metres);
  expect(bodies.filter((body) => !body.sleeping)).toEqual([]);
});

it('a column of twenty drums lands upright', async () => {
  const world = await createWorld();
  addGround(world, 'box');
  const drums = Array.from({ length: 20 }, (_, i) =>
    world.addBody({ shape: DRUM, position: [0.02 * (i % 3), 0.55 + 1.05 * i, 0], canSleep: false }),
  );
  run(world, 5);
  expect(vec3.distance(drums[19].position, [0.02, 19.5, 0])).toBeLessThan(5e-3);
});

it('ten tonnes on a kilogram do not creep while they are kept awake', async () => {
  const world = await createWorld();
  addGround(world, 'box');
  const light = world.addBody({ shape: box(0.5), mass: 1, position: [0, 0.5, 0], canSleep: false });
  world.addBody({ shape: box(0.5), mass: 1e4, position: [0.1, 1.5, 0] });
  run(world, 10);
  expect(vec3.distance(light.position, [0, 0.5, 0])).toBeLessThan(1e-4);
});

const ABOUT_Y = [0, 0, 0, 0, 1, 0, 0, 0, 0];

it('a crate that cannot tilt slides straight to a stop', async () => {
  const world = await createWorld();
  addGround(world, 'box', { friction: 0.5 });
  const crate = world.addBody({
    shape: box(0.5),
    position: [0, 0.5, 0],
    inertia: ABOUT_Y,
    velocity: [7, 0, 0],
    friction: 0.5,
  });
  run(world, 2);
  expect(vec3.distance(crate.position, [49 / G, 0.5, 0])).toBeLessThan(0.01);
  expect(crate.rotation[1]).toBeCloseTo(0, 3);
});

it('ten tonnes land on a column of bodies that turn about one axis only', async () => {
  const world = await createWorld();
  addGround(world, 'box');
  const column = [1, 1, 1, 1, 1e4].map((mass, i) =>
    world.addBody({
      shape: box(0.5),
      mass,
      position: [0.05 * i, 0.51 + 1.01 * i, 0],
      inertia: [0, 0, 0, 0, 0, 0, 0, 0, mass / 6],
    }),
  );
  run(world, 2);
  expect(vec3.distance(column[4].position, [0.2, 4.5, 0])).toBeLessThan(1e-3);
});

const SQUARE = [-20, 0, -20, 20, 0, -20, 20, 0, 20, -20, 0, 20];

it.each([
  ['box', box(20, 0, 20)],
  ['hull', { type: 'hull', points: SQUARE }],
  ['mesh that faces up', { type: 'mesh', positions: SQUARE, indices: [0, 2, 1, 0, 3, 2] }],
  ['mesh that faces down', { type: 'mesh', positions: SQUARE, indices: [0, 1, 2, 0, 2, 3] }],
])('a body that is made with its middle in a flat %s comes out on top', async (_, shape) => {
  const world = await createWorld();
  world.addBody({ shape, motion: 'static' });
  const bodies = Object.values(SOLIDS).map((solid, i) => world.addBody({ shape: solid, position: [3 * i - 9, 0, 1] }));
  run(world, 1);
  for (const body of bodies) expect(body.position[1]).toBeGreaterThan(0.05);
});

it('a loosely laid block of 250 crates of 1 kg to 1 tonne settles, and stands', () =>
  expectWithin(1, { metres: 0.5 }, (world, random) => {
    addGround(world, 'box');
    const crates = Array.from({ length: 250 }, (_, i) => {
      const layer = Math.floor(i / 25);
      const position = [((i % 5) + 0.3 * (layer % 2)) * 1.03, (layer + 0.5) * 1.01, (Math.floor(i / 5) % 5) * 1.03];
      const rotation = quat.fromAxisAngle(random.direction(), random.range(0, 0.01));
      return { position, body: world.addBody({ shape: box(0.5), position, rotation, mass: 10 ** random.range(0, 3) }) };
    });
    run(world, 1.5);
    return { metres: Math.max(...crates.map(({ body, position }) => vec3.distance(body.position, position))) };
  }));

it.each([
  [8, 1, 0, 0.2],
  [8, 25, 0, 0.2],
  [8, 1000, 0.2, 0.9],
  [25, 3, 0.5, 0.5],
])(
  'a column of %i boxes, up to %i times as heavy as one another, lands askew with no gain',
  (count, ratio, friction, restitution) =>
    expectWithin(20, { gain: 0.04 }, (world, random) => {
      addGround(world, 'box');
      const column = Array.from({ length: count }, (_, i) =>
        world.addBody({
          shape: box(0.15),
          mass: ratio ** random.next(),
          position: [random.range(0, 0.02), 0.2 + 0.33 * i, random.range(0, 0.02)],
          rotation: quat.fromAxisAngle(vec3.X, random.range(0, 0.04)),
          friction,
          restitution,
        }),
      );
      return { gain: mostGained(world, column, 1.5) };
    }),
);

import { afterEach, describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { boxRoom, coarseTwist, cube, noisyHills, rideLevel, stairs } from './test-levels.js';
import { disposeRigs, FLOOR, Rig, rideBend, slab } from './test-rig.js';

const CORNERS = { maxCorner: 1.6 };
const lowestUp = ({ samples }) => Math.min(...samples.map(({ up }) => up[1]));
const highest = ({ samples }) => Math.max(...samples.map(({ position }) => position[1]));

function expectClean(ride, pace = 0.95) {
  expect({ hits: ride.hits, airborne: ride.airborne }).toEqual({ hits: 0, airborne: 0 });
  expect(ride.pace).toBeGreaterThan(pace);
}

afterEach(disposeRigs);

describe.each(SOLVERS)('at 60 Hz on %s', (solver) => {
  describe.each([
    ['a room of six boxes', boxRoom(16)],
    ['a cube', cube(12)],
  ])('%s', (_, level) => {
    // The last heads straight for a point where three faces meet.
    it.each([
      [10, 0],
      [40, 0.4],
      [40, Math.PI / 4],
    ])('is ridden all round at %d m/s and %f rad', async (speed, heading) => {
      const ride = await rideLevel(solver, { level, speed, heading, distance: speed > 10 ? 90 : 35, tuning: CORNERS });
      expectClean(ride, 0.85);
      expect(lowestUp(ride)).toBeLessThan(-0.9);
    });
  });

  it.each([40, 84])('clears the edges of a cube at 30 Hz and %d m/s, wherever the steps fall', async (speed) => {
    for (const heading of [0, 0.3, 0.6]) {
      const run = { level: cube(24), speed, rate: 30, heading, distance: 70, tuning: CORNERS };
      expectClean(await rideLevel(solver, run));
    }
  });

  it('leaves a corner at the angle at which it came', async () => {
    const ride = await rideLevel(solver, {
      level: boxRoom(60),
      speed: 40,
      heading: 0.6,
      distance: 48,
      tuning: CORNERS,
    });
    const [x, y] = ride.samples.at(-1).velocity;
    expect(Math.abs(Math.atan2(x, y) - 0.6)).toBeLessThan(0.06);
  });

  it('rides up a wall that it grazes, and stays level beside one', async () => {
    const level = [FLOOR, slab([4, 20, 0], [1, 20, 300])];
    const grazing = await rideLevel(solver, { level, speed: 40, heading: 0.08, distance: 70, tuning: CORNERS });
    expectClean(grazing);
    expect(grazing.samples.at(-1).up[0]).toBeLessThan(-0.99);
    expect(
      lowestUp(await rideLevel(solver, { level, speed: 40, position: [1.5, 1, 0], distance: 20, tuning: CORNERS })),
    ).toBeGreaterThan(0.999);
  });

  it('goes over a low wall, and round a thin slab', async () => {
    const over = await rideLevel(solver, {
      level: [FLOOR, slab([0, 0.75, 30], [50, 0.75, 20])],
      speed: 15,
      heading: 0.3,
      distance: 20,
      tuning: CORNERS,
    });
    expectClean(over);
    expect(over.samples.at(-1).position[1]).toBeCloseTo(2.5, 1);
    const round = await rideLevel(solver, {
      level: [slab([0, -0.15, 0], [9, 0.15, 6])],
      speed: 12,
      distance: 15,
      tuning: CORNERS,
    });
    expectClean(round);
    expect(round.samples.at(-1).position[1]).toBeCloseTo(-1.3, 1);
  });

  it.each([1.2, 20])('by default is stopped by a square wall of %d m', async (height) => {
    const level = [FLOOR, slab([0, height / 2, 20], [50, height / 2, 10])];
    const { position } = (await rideLevel(solver, { level, speed: 20, distance: 25 })).samples.at(-1);
    expect(position[1]).toBeCloseTo(1, 1);
    expect(position[2]).toBeLessThan(9);
  });

  it('by default is launched by a square edge', async () => {
    const { attached, position, up } = (
      await rideLevel(solver, { level: cube(12), speed: 20, distance: 16 })
    ).samples.at(-1);
    expect([attached, position[2] > 15, up[1] > 0.99]).toEqual([false, true, true]);
  });

  it.each([
    ['boxes', 10, 0, {}],
    ['mesh', 40, 0.5, {}],
    ['boxes', 50, -0.58, CORNERS],
  ])('takes stairs of %s as a ramp at %d m/s and %f rad, with %j', async (made, speed, heading, tuning) => {
    const level = stairs(0.18, 0.3, 30, made);
    const ride = await rideLevel(solver, {
      level,
      speed,
      heading,
      tuning,
      position: [0, 1, -9],
      distance: 56 / Math.cos(heading),
    });
    expectClean(ride);
    const halfway = ride.samples.find(({ position }) => position[2] > 4);
    expect(vec3.distance(halfway.up, vec3.normalize([0, 0.3, -0.18]))).toBeLessThan(0.12);
    expect(highest(ride)).toBeLessThan(30 * 0.18 + 1.4);
    expect(ride.samples.at(-1).position[1]).toBeCloseTo(1, 0);
  });

  it.each([9, 24, 35])('climbs stairs of open treads at %d m/s', async (speed) => {
    const treads = Array.from({ length: 25 }, (_, i) => slab([0, 0.18 * i + 0.16, 5.13 + 0.3 * i], [1, 0.02, 0.13]));
    const ride = await rideLevel(solver, {
      level: [FLOOR, ...treads, slab([0, 4.48, 32.5], [5, 0.02, 20])],
      speed,
      distance: 22,
    });
    expectClean(ride);
    expect(ride.samples.at(-1).position[1]).toBeCloseTo(5.5, 1);
  });

  it('crosses the inside of an L, where going over the edge would ram the other arm', async () => {
    const level = [slab([0, -4, 0], [14, 4, 4]), slab([0, -4, 0], [4, 4, 14])];
    const ride = await rideLevel(solver, {
      level,
      speed: 30,
      position: [10, 1, -2],
      heading: -2,
      distance: 11,
      tuning: CORNERS,
    });
    expect([ride.hits, ride.pace > 0.95]).toEqual([0, true]);
  });

  it.each([
    [200, 80, 1],
    [100, 40, 1],
    [100, 40, -1],
  ] as const)(
    'keeps unsteered to the middle of a road one quad across that twists once in %d m, at %d m/s (hand %d)',
    async (length, speed, hand) => {
      const level = coarseTwist(length, 16, 5, hand);
      const ride = await rideLevel(solver, { level, speed, position: [0, 1, -10], distance: length + 10 });
      expectClean(ride);
      expect(lowestUp(ride)).toBeLessThan(-0.95);
      expect(Math.max(...ride.samples.map(({ position: [x, y] }) => Math.hypot(x, y)))).toBeLessThan(4);
    },
  );

  it.each([1, 0.25])(
    'is not carried further out with each turn of that road by steering %f for its middle',
    async (steered) => {
      const level = coarseTwist(100, 16, 5, -1, 3);
      const ride = await rideLevel(solver, { level, speed: 40, position: [2, 1, -10], distance: 300, steered });
      expectClean(ride);
      expect(Math.max(...ride.samples.map(({ position: [x, y] }) => Math.hypot(x, y)))).toBeLessThan(3);
    },
  );

  // The first facet rises by 26°, and the second falls by as much.
  it.each([
    [1, 1.5],
    [4, 1.5],
    [5, 1],
  ])('rides that road when it is put down level and at speed, %d m along and %d m up', async (z, y) => {
    const level = coarseTwist(100, 16, 5, -1);
    expectClean(await rideLevel(solver, { level, speed: 40, position: [0, y, z], distance: 100 }));
  });

  it('does not take the gaps between planks for an edge, with all four rays down them at once', async () => {
    const planks = Array.from({ length: 9 }, (_, i) => slab([0, -0.1 - 0.06 * (i + 1), i + 0.5], [2, 0.1, 0.45]));
    const level = [slab([0, -1, -10.1], [9, 1, 10]), ...planks];
    const ride = await rideLevel(solver, { level, speed: 4, position: [0, 1, -2], distance: 8, tuning: CORNERS });
    expect([ride.hits, lowestUp(ride) > 0.95]).toEqual([0, true]);
  });

  it('turns on rough ground as far as on a floor', async () => {
    const headings = [];
    for (const level of [[FLOOR], noisyHills(2, 0.3, 3)]) {
      const rig = await Rig.create(solver, level, { position: [0, 1, -10], velocity: [0, 0, 30], topSpeed: 30 });
      rig.run(1, { throttle: 1 }, 1 / 60);
      rig.run(0.3, { throttle: 1, steer: 1 }, 1 / 60);
      const { velocity } = rig.run(0.5, { throttle: 1 }, 1 / 60).at(-1);
      headings.push(Math.atan2(velocity[0], velocity[2]));
    }
    expect(headings[0]).toBeLessThan(-0.6);
    expect(Math.abs(headings[1] - headings[0])).toBeLessThan(0.1);
  });

  it.each([2, 5])('clears hills with ±0.5 m of noise every %d m at 80 m/s (seed 3)', async (cell) => {
    expectClean(
      await rideLevel(solver, {
        level: noisyHills(cell, 0.5, 3),
        speed: 80,
        position: [0, 1, -10],
        distance: 250,
        steered: true,
      }),
    );
  });

  it.each([60, 30])('holds its height in a loop of 10 m under boost at %d Hz', async (rate) => {
    for (const phase of [0, 0.9, 1.9]) {
      const ride = await rideBend(solver, {
        radius: 10,
        side: 'inside',
        angle: Math.PI,
        facet: 1,
        speed: 84,
        phase,
        dt: 1 / rate,
      });
      expect(ride).toMatchObject({ alwaysAttached: true, touched: false });
      expect(ride.error).toBeLessThan(0.1);
    }
  });

  it.each([0, 0.02])('parks where four tiles meet %f m apart, over a cellar', async (gap) => {
    const tiles = [-1, 1].flatMap((x) =>
      [-1, 1].map((z) => slab([x * (5 + gap / 2), -0.25, z * (5 + gap / 2)], [5, 0.25, 5])),
    );
    const rig = await Rig.create(solver, [...tiles, slab([0, -2, 0], [9, 0.5, 9])]);
    for (const { position } of rig.run(1, {}, 1 / 60)) expect(position[1]).toBeCloseTo(1, 2);
  });

  it('takes a wider fillet when it rides low', async () => {
    const tuning = { ...CORNERS, rideHeight: 0.5 };
    expectClean(
      await rideLevel(solver, {
        level: boxRoom(20),
        speed: 15,
        heading: 0.4,
        position: [0, 0.5, 0],
        distance: 20,
        tuning,
      }),
    );
  });

  it('rides with a hull of another size', async () => {
    const rig = await Rig.create(solver, boxRoom(4), {
      hullSize: [0.3, 0.06, 0.55],
      rideHeight: 0.25,
      topSpeed: 8,
      velocity: [0, 0, 8],
      tuning: CORNERS,
    });
    expect(quat.unrotate(rig.board.body.rotation, rig.board.rays[0].origin)[2]).toBeCloseTo(0.25, 6);
    const samples = rig.run(1.5, { throttle: 1 }, 1 / 60);
    expect(samples.every(({ attached, touching }) => attached && !touching)).toBe(true);
    expect(lowestUp({ samples })).toBeLessThan(-0.99);
  });
});

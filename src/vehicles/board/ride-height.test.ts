import { afterEach, describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { profileRoad, tube, twistedRoad } from './test-meshes.js';
import { disposeRigs, FLOOR, Rig, rideBend, slab, summarise, UPSIDE_DOWN } from './test-rig.js';
import { TUNING_PRESETS } from './tuning-presets.js';

const SIDES = ['inside', 'outside'];
const HALF_TURN = { angle: Math.PI, facet: 0.5, phase: 0 };
const fixed = (shape) => ({ shape, motion: 'static' });
const overFloor = (position) => position[1];

function expectHeld(ride, tolerance, speed) {
  expect(ride).toMatchObject({ alwaysAttached: true, touched: false });
  expect(ride.error).toBeLessThan(tolerance);
  expect(ride.meanSpeed).toBeGreaterThan(0.85 * speed);
}

afterEach(disposeRigs);

describe.each(SOLVERS)('ride height on %s', (solver) => {
  it.each([1 / 120, 1 / 30, 1 / 144])('settles from 0.5 m too high within 0.5 s, at a step of %f s', async (dt) => {
    const rig = await Rig.create(solver, [FLOOR], { position: [0, 1.5, 0] });
    const samples = rig.run(2, {}, dt);
    const late = samples.filter((sample) => sample.time > 0.499);
    expect(summarise(late, overFloor).error).toBeLessThan(0.01);
    expect(Math.min(...samples.map((sample) => sample.position[1]))).toBeGreaterThan(1 - 0.02 * 0.5);
  });

  describe.each(SIDES)('%s a bend', (side) => {
    it.each([
      [15, 60, 0.1],
      [8, 40, 0.15],
      [8, 80, 0.6],
    ])('holds a radius of %d m at %d m/s within %d m', async (radius, speed, tolerance) => {
      for (const phase of [0, 0.13, 0.29, 0.41]) {
        expectHeld(await rideBend(solver, { ...HALF_TURN, radius, side, speed, phase }), tolerance, speed);
      }
    });

    it('holds radii and speeds in between within 15% (seed 7)', async () => {
      const random = new Random(7);
      for (let i = 0; i < 8; i++) {
        const [radius, speed] = [random.range(8, 15), random.range(40, 60)];
        const bend = { radius, speed, side, facet: 0.5, angle: random.range(1, Math.PI), phase: random.range(0, 1) };
        expectHeld(await rideBend(solver, bend), 0.15, speed);
      }
    });

    it('rides facets of 3 m', async () => {
      expectHeld(await rideBend(solver, { ...HALF_TURN, radius: 15, side, speed: 50, facet: 3 }), 0.3, 50);
    });

    it('rides at steps that vary from 1/144 to 1/30 s (seed 3)', async () => {
      const random = new Random(3);
      const dt = () => random.range(1 / 144, 1 / 30);
      expectHeld(await rideBend(solver, { ...HALF_TURN, radius: 15, side, speed: 60, dt }), 0.3, 60);
    });

    it.each([0, 30, 60, 90])('rides a tube at %d° to its axis', async (degrees) => {
      const { shape, heightOf } = tube(6, 110, 0.5);
      const heading = [Math.sin((degrees * Math.PI) / 180), 0, Math.cos((degrees * Math.PI) / 180)];
      const rig = await Rig.create(solver, [fixed(shape)], {
        position: [0, side === 'inside' ? -5 : 7, 0],
        rotation: quat.facing(heading, vec3.Y),
        velocity: vec3.scale(heading, 40),
        topSpeed: 40,
      });
      expectHeld(summarise(rig.run(2, { throttle: 1 }), heightOf), 0.1, 40);
    });
  });

  it('parks on a ceiling for a minute', async () => {
    const ceiling = fixed(profileRoad(Array.from({ length: 21 }, (_, i) => [i / 2 - 5, 10])));
    const rig = await Rig.create(solver, [ceiling], { position: [0, 9, 0], rotation: UPSIDE_DOWN });
    const drifts = rig.run(60, {}, 1 / 30).map((sample) => vec3.distance(sample.position, [0, 9, 0]));
    expect(Math.max(...drifts)).toBeLessThan(0.05);
  });

  it('parks on the wall of a tube', async () => {
    const up = vec3.normalize([-1, -0.3, 0]);
    const position = vec3.scale(up, -5);
    const rotation = quat.facing(vec3.reject([0, 1, 1], up), up);
    const rig = await Rig.create(solver, [fixed(tube(6, 20, 0.5).shape)], { position, rotation });
    expect(vec3.distance(rig.run(5).at(-1).position, position)).toBeLessThan(0.05);
  });

  it('follows a twist on to its underside, keeping its line unsteered', async () => {
    const { shape, heightOf } = twistedRoad(40, 0.5);
    const rig = await Rig.create(solver, [fixed(shape)], { position: [0, 1, -10], velocity: [0, 0, 40], topSpeed: 40 });
    const samples = rig.run(1.6, { throttle: 1 });
    expectHeld(summarise(samples, heightOf), 0.15, 40);
    expect(samples.at(-1).up[1]).toBeLessThan(-0.99);
    expect(Math.abs(samples.at(-1).position[0])).toBeLessThan(1);
  });

  it.each([0.3, -0.3])('stays level on a road edge, with its centre %d m inside it', async (inside) => {
    const road = slab([inside - 5, -1, 0], [5, 1, 100]);
    const rig = await Rig.create(solver, [road], { position: [0, 1.3, 0], velocity: [0, 0, 30], topSpeed: 30 });
    rig.run(0.5, { throttle: 1 });
    const samples = rig.run(1, { throttle: 1 });
    expect(rig.board.rays.filter((ray) => ray.hit)).toHaveLength(inside > 0 ? 3 : 1);
    expectHeld(summarise(samples, overFloor), 0.01, 30);
    expect(samples.at(-1).up[1]).toBeGreaterThan(0.9999);
  });

  it.each([5, 60])('crosses creases of 30° at %d m/s', async (speed) => {
    const rise = 6 * Math.tan(Math.PI / 6);
    const road = profileRoad([
      [-9, 0],
      [0, 0],
      [6, rise],
      [12, rise],
      [18, 0],
      [60, 0],
    ]);
    const options = { position: [0, 1, -4], velocity: [0, 0, speed], topSpeed: speed };
    const rig = await Rig.create(solver, [fixed(road)], options);
    const samples = rig.run(30 / speed, { throttle: 1 });
    const nearest = (position) => rig.world.closestPoint(position, 5, { ignore: rig.board.body }).distance;
    expectHeld(summarise(samples, nearest), 0.35, speed);
  });

  it('takes a kerb without being launched', async () => {
    const kerb = slab([0, 0, 50], [5, 0.4, 45]);
    const rig = await Rig.create(solver, [FLOOR, kerb], { velocity: [0, 0, 60] });
    const samples = rig.run(1, { throttle: 1 });
    expect(samples.every((sample) => sample.attached && !sample.touching)).toBe(true);
    expect(Math.max(...samples.map((sample) => sample.position[1]))).toBeLessThan(1.45);
    expect(samples.at(-1).position[1]).toBeCloseTo(1.4, 1);
  });

  it('is carried by a platform that sets off, rises and turns', async () => {
    const rig = await Rig.create(solver, [{ ...slab([0, -1, 0], [9, 1, 9]), motion: 'kinematic' }], {
      position: [4, 1, 0],
    });
    const [platform] = rig.world.bodies;
    rig.run(0.1);
    platform.setVelocity([5, 2, 0]);
    platform.setAngularVelocity([0.4, 0.8, 0]);
    rig.run(4);
    const { position, rotation } = rig.board.body;
    const onPlatform = quat.unrotate(platform.rotation, vec3.sub(position, platform.position));
    expect(vec3.distance(onPlatform, [4, 2, 0])).toBeLessThan(0.1);
    expect(quat.angleBetween(rotation, platform.rotation)).toBeLessThan(0.05);
  });

  it('keeps bouncing on an undamped spring, and cannot hold a crest', async () => {
    const { tuning } = TUNING_PRESETS.undamped;
    const rig = await Rig.create(solver, [FLOOR], { position: [0, 1.5, 0], tuning });
    rig.run(3);
    expect(summarise(rig.run(1), overFloor).error).toBeGreaterThan(0.4);
    const crest = await rideBend(solver, { ...HALF_TURN, radius: 15, side: 'outside', speed: 40, tuning });
    expect(crest.alwaysAttached).toBe(false);
  });
});

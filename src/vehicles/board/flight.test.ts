import { afterEach, describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { profileRoad } from './test-meshes.js';
import { disposeRigs, DT, FLOOR, Rig, slab, UPSIDE_DOWN } from './test-rig.js';

const G = 9.8;
const touched = (samples) => samples.some((sample) => sample.touching);
const heights = (samples) => samples.map((sample) => sample.position[1]);
const hardest = (samples) =>
  Math.max(...samples.slice(1).map((sample, i) => vec3.distance(sample.velocity, samples[i].velocity) / DT));

function expectRidingFloor(rig) {
  expect(rig.board.attached).toBe(true);
  expect(rig.board.respawns).toBe(0);
  expect(rig.board.body.position[1]).toBeCloseTo(1, 1);
  expect(quat.rotate(rig.board.body.rotation, vec3.Y)[1]).toBeGreaterThan(0.999);
}

afterEach(disposeRigs);

describe.each(SOLVERS)('flight on %s', (solver) => {
  it.each([8, 20])('jumps a gap of %d m upside down', async (gap) => {
    const ceilings = [slab([0, 51, -20], [5, 1, 20]), slab([0, 51, gap + 50], [5, 1, 50])];
    const options = { position: [0, 49, -10], rotation: UPSIDE_DOWN, velocity: [0, 0, 40], topSpeed: 40 };
    const rig = await Rig.create(solver, ceilings, options);
    const samples = rig.run(1.6, { throttle: 1 });
    expect(samples.some((sample) => !sample.attached)).toBe(true);
    expect(touched(samples)).toBe(false);
    expect(rig.board.attached).toBe(true);
    expect(samples.at(-1).position[1]).toBeCloseTo(49, 1);
    expect(samples.at(-1).up[1]).toBeLessThan(-0.999);
  });

  it('runs off a ceiling, falls, rights itself and lands facing the same way', async () => {
    const options = { position: [0, 29, -5], rotation: UPSIDE_DOWN, velocity: [0, 0, 20] };
    const rig = await Rig.create(solver, [FLOOR, slab([0, 31, -20], [5, 1, 20])], options);
    expect(touched(rig.run(5.5))).toBe(false);
    expectRidingFloor(rig);
    expect(rig.board.forwardSpeed).toBeGreaterThan(0.99 * rig.board.speed);
  });

  it('falls at g', async () => {
    const rig = await Rig.create(solver, [], { position: [0, 50, 0] });
    expect(rig.board.attached).toBe(false);
    expect(rig.run(1).at(-1).velocity[1]).toBeCloseTo(-G, 2);
  });

  it.each([4, 10, 30, 100])('lands from %d m at under 7 g, without dipping', async (height) => {
    const rig = await Rig.create(solver, [FLOOR], { position: [0, height, 0] });
    const samples = rig.run(1.5 * Math.sqrt((2 * height) / G) + 0.5);
    expect(touched(samples)).toBe(false);
    expect(Math.min(...heights(samples))).toBeGreaterThan(0.95);
    expect(hardest(samples)).toBeLessThan(7 * G);
    expectRidingFloor(rig);
  });

  it('lands on a slope of 35°', async () => {
    const rotation = quat.fromAxisAngle(vec3.X, 0.61);
    const rig = await Rig.create(solver, [{ ...FLOOR, rotation }], { position: [0, 20, 0] });
    const samples = rig.run(3);
    expect(touched(samples)).toBe(false);
    expect(vec3.dot(samples.at(-1).up, quat.rotate(rotation, vec3.Y))).toBeGreaterThan(0.999);
    expect(rig.board.rideHeight).toBeCloseTo(1, 1);
  });

  it('is launched by a ramp, though its rays still reach the ground beyond', async () => {
    const ramp = {
      shape: profileRoad([
        [0, 0],
        [6, 1.5],
      ]),
      motion: 'static',
    };
    const rig = await Rig.create(solver, [FLOOR, ramp], { position: [0, 1, -9], velocity: [0, 0, 40], topSpeed: 40 });
    const samples = rig.run(4, { throttle: 1 });
    const climb = 40 * Math.sin(Math.atan(0.25));
    const apex = Math.max(...heights(samples));
    expect(apex).toBeGreaterThan(2.5 + (climb * climb) / (2 * G));
    expect(apex).toBeLessThan(2.5 + (climb * climb) / (2 * rig.board.tuning.gapPull));
    expect(touched(samples)).toBe(false);
    expectRidingFloor(rig);
  });

  it('gets up from lying on its back', async () => {
    const rig = await Rig.create(solver, [FLOOR], { position: [0, 0.16, 0], rotation: UPSIDE_DOWN });
    rig.run(2.4);
    expectRidingFloor(rig);
  });

  it('is left to finish a long jump over nothing', async () => {
    const rig = await Rig.create(solver, [slab([0, -1, 200], [5, 1, 90])], {
      position: [0, 5, 0],
      velocity: [0, 20, 30],
    });
    expect(touched(rig.run(5.5))).toBe(false);
    expectRidingFloor(rig);
  });

  it('is given up when it is wedged on its back', async () => {
    const rig = await Rig.create(solver, [FLOOR, slab([0, 1.32, 0], [0.3, 1, 0.8])]);
    rig.board.respawn([0, 0.16, 0], UPSIDE_DOWN);
    rig.board.findRespawn = () => ({ position: [20, 1, 0], rotation: quat.IDENTITY });
    rig.run(6);
    expect(rig.board).toMatchObject({ respawns: 2, attached: true });
  });

  describe('off the end of the world', () => {
    const pier = slab([0, -1, 0], [5, 1, 60]);
    const start = { velocity: [0, 0, 20], topSpeed: 20 };

    it('comes back at rest, short of the edge', async () => {
      const rig = await Rig.create(solver, [pier], start);
      for (let i = 0; i < 900 && rig.board.respawns === 0; i++) rig.step({ throttle: 1 }, DT);
      expect(rig.world.time).toBeCloseTo(61 / 20 + rig.board.tuning.lostTime, 1);
      expect(rig.board).toMatchObject({ respawns: 1, attached: true, speed: 0 });
      const [, y, z] = rig.board.body.position;
      expect(y).toBeCloseTo(1, 2);
      expect(z).toBeGreaterThan(20);
      expect(z).toBeLessThan(50);
    });

    it('goes where its rule says', async () => {
      const findRespawn = () => ({ position: [2, 1, -30], rotation: quat.IDENTITY });
      const rig = await Rig.create(solver, [pier], { ...start, findRespawn });
      rig.run(4, { throttle: 1 });
      rig.run(2);
      expect(vec3.distance(rig.board.body.position, [2, 1, -30])).toBeLessThan(0.01);
    });

    it('falls on if its rule gives no place', async () => {
      const rig = await Rig.create(solver, [pier], { ...start, findRespawn: () => null });
      expect(rig.run(7, { throttle: 1 }).at(-1).position[1]).toBeLessThan(-50);
      expect(rig.board.respawns).toBe(0);
    });
  });
});

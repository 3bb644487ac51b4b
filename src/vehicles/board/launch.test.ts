import { afterEach, describe, expect, it } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { noisyHills } from './test-levels.js';
import { disposeRigs, FLOOR, Rig, slab, UPSIDE_DOWN } from './test-rig.js';

const DT = 1 / 60;
const heights = (samples) => samples.map(({ position }) => position[1]);
const touched = (samples) => samples.some(({ touching }) => touching);

afterEach(disposeRigs);

describe.each(SOLVERS)('on %s', (solver) => {
  it('an impulse of 20 m/s upward throws it v² / 2g high, and it lands', async () => {
    const rig = await Rig.create(solver, [FLOOR]);
    rig.run(0.1, {}, DT);
    rig.board.body.applyImpulse([0, 20 * rig.board.body.mass, 0]);
    const samples = rig.run(5.5, {}, DT);
    expect(Math.max(...heights(samples)) - 1).toBeCloseTo(400 / (2 * 9.8), 0);
    expect([touched(samples), rig.board.attached, rig.board.respawns]).toEqual([false, true, 0]);
  });

  it.each<[vec3.Vec3]>([[[0, 3, 0]], [[25, 8, 0]]])('a knock of %j m/s leaves it on the surface', async (knock) => {
    const rig = await Rig.create(solver, [FLOOR]);
    rig.run(0.1, {}, DT);
    rig.board.body.applyImpulse(vec3.scale(knock, rig.board.body.mass));
    expect(rig.run(0.5, {}, DT).every(({ attached }) => attached)).toBe(true);
  });

  it('a jump clears a wall of 2 m and lands without dipping, once for each press', async () => {
    const rig = await Rig.create(solver, [FLOOR, slab([0, 1, 21], [9, 1, 0.5])], {
      velocity: [0, 0, 30],
      topSpeed: 30,
    });
    const samples = rig.run(2.5, { throttle: 1, jump: true }, DT);
    expect(touched(samples)).toBe(false);
    expect(Math.max(...heights(samples)) - 1).toBeCloseTo(2.5, 0);
    expect(Math.min(...heights(samples))).toBeGreaterThan(0.95);
    expect(samples.slice(-40).every(({ attached, velocity }) => attached && velocity[2] > 29.5)).toBe(true);
  });

  it('a jump from a ceiling comes back to it', async () => {
    const rig = await Rig.create(solver, [FLOOR], {
      position: [0, -3, 0],
      rotation: UPSIDE_DOWN,
      tuning: { jumpHeight: 4 },
    });
    const samples = [rig.step({ jump: 1 }, DT), ...rig.run(2.5, {}, DT)];
    expect(Math.min(...heights(samples))).toBeCloseTo(-7, 0);
    expect(samples.at(-1).position[1]).toBeCloseTo(-3, 1);
  });

  it('a jump over rough ground at 60 m/s lands with no hit (seed 2)', async () => {
    const rig = await Rig.create(solver, noisyHills(2, 0.5, 2), { position: [0, 1, -5], velocity: [0, 0, 60] });
    const samples = rig.run(3, { throttle: 1, jump: 1 }, DT);
    expect([touched(samples), rig.board.attached]).toEqual([false, true]);
    expect(rig.board.speed).toBeGreaterThan(55);
  });
});

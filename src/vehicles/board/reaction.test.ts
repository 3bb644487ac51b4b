import { afterEach, describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { createHoverBoard } from './hover-board.js';
import { disposeRigs, FLOOR, Rig, slab } from './test-rig.js';

const DT = 1 / 60;
const loose = (position, halfExtents, mass, rest = {}) => ({
  shape: { type: 'box', halfExtents },
  position,
  mass,
  ...rest,
});
const touched = (samples) => samples.some(({ touching }) => touching);

afterEach(disposeRigs);

describe.each(SOLVERS)('on %s', (solver) => {
  it('a raft of 200 kg on ice takes the opposite of the board’s momentum', async () => {
    const rig = await Rig.create(solver, [FLOOR, loose([0, 0.2, 0], [4, 0.2, 8], 200, { friction: 0 })], {
      position: [0, 1.4, 0],
    });
    rig.run(0.4, { throttle: 1 }, DT);
    const [raft, { velocity, position }] = [rig.world.bodies[1], rig.board.body];
    expect(position[1]).toBeCloseTo(1.4, 1);
    expect(velocity[2]).toBeGreaterThan(8);
    expect((-200 * raft.velocity[2]) / (100 * velocity[2])).toBeCloseTo(1, 1);
  });

  it('a weightless raft of 200 kg falls with the board at a third of g', async () => {
    const rig = await Rig.create(solver, [loose([0, -0.2, 0], [4, 0.2, 4], 200, { gravityScale: 0 })]);
    rig.run(1, {}, DT);
    expect(rig.world.bodies[0].velocity[1]).toBeCloseTo(-9.8 / 3, 0);
    expect(rig.board.rideHeight).toBeCloseTo(1, 1);
  });

  it.each([200, 2000])('it rides up a see-saw of %d kg, tips it and rides off', async (mass) => {
    const tilt = Math.asin(0.6 / 6);
    const rotation = quat.fromAxisAngle(vec3.X, -tilt);
    const plank = loose(vec3.add([0, 0.61, -0.05], quat.rotate(rotation, [0, 0.1, 0])), [1.5, 0.1, 6], mass, {
      rotation,
      friction: 1,
    });
    const fulcrum = { ...slab([0, 0.3, 0], [2, 0.3, 0.02]), friction: 1 };
    const rig = await Rig.create(solver, [{ ...FLOOR, friction: 1 }, fulcrum, plank], {
      position: [0, 1, -9],
      velocity: [0, 0, 3],
      topSpeed: 3,
    });
    let tipped = 0;
    const samples = Array.from({ length: 400 }, () => {
      tipped = Math.max(tipped, quat.rotate(rig.world.bodies[2].rotation, vec3.Y)[2]);
      return rig.step({ throttle: 1 }, DT);
    });
    expect(touched(samples)).toBe(false);
    expect(Math.max(...samples.map(({ position }) => position[1]))).toBeGreaterThan(1.6);
    expect(tipped).toBeGreaterThan(0.5 * tilt);
    expect(samples.at(-1).position[2]).toBeGreaterThan(8);
  });

  it('loose planks of 10 kg side by side are ground, and one alone is a prop', async () => {
    const plank = (z) => loose([0, 0.2, z], [1.5, 0.2, 0.22], 10, { friction: 1 });
    const floor = { ...FLOOR, friction: 1 };
    const deck = await Rig.create(solver, [floor, ...[-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2].map(plank)]);
    const samples = deck.run(1.5, {}, DT);
    expect(samples.at(-1).position[1]).toBeCloseTo(1.4, 1);
    expect(vec3.distance(samples.at(-1).position, [0, 1.4, 0])).toBeLessThan(0.1);
    const single = await Rig.create(solver, [floor, plank(0)]);
    expect(single.run(0.5, {}, DT).at(-1).position[1]).toBeCloseTo(1, 2);
  });

  it.each([40, 70])('a stack of light crates that it rams at %d m/s is no ramp', async (speed) => {
    const crates = [0, 1, 2].flatMap((row) =>
      [0, 1, 2].slice(row).map((i) => loose([1.04 * (i - row / 2 - 1), row + 0.5, 0], [0.5, 0.5, 0.5], 4)),
    );
    for (const x of [-1.2, -0.6, 0]) {
      const options = { position: [x, 1, -12], velocity: [0, 0, speed], topSpeed: speed };
      const samples = (await Rig.create(solver, [FLOOR, ...crates], options)).run(0.8, { throttle: 1 }, DT);
      expect(touched(samples)).toBe(true);
      expect(Math.max(...samples.map(({ position }) => position[1]))).toBeLessThan(1.3);
    }
  });

  it('it flies off the end of a raft, even if it rides round edges', async () => {
    const rig = await Rig.create(solver, [loose([0, -0.2, 0], [4, 0.2, 4], 900, { gravityScale: 0 })], {
      velocity: [0, 0, 12],
      tuning: { maxCorner: 1.6 },
    });
    const { attached, up } = rig.run(0.7, {}, DT).at(-1);
    expect([attached, up[1] > 0.95]).toEqual([false, true]);
  });

  it('another board is never ground, however large', async () => {
    const rig = await Rig.create(solver, [FLOOR], { rideHeight: 2, position: [0, 2, 0] });
    createHoverBoard(rig.world, { hullSize: [6, 0.2, 6], position: [0, 0.4, 0] });
    expect(rig.run(0.5, {}, DT).at(-1).position[1]).toBeCloseTo(2, 2);
  });
});

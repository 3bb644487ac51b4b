import { afterEach, describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { disposeRigs, FLOOR, Rig, slab, UPSIDE_DOWN } from './test-rig.js';
import { DEFAULT_TUNING } from './tuning.js';

const slipOf = (board) => Math.acos(Math.min(1, board.forwardSpeed / board.speed));
const crate = (position, half, mass) => ({ shape: { type: 'box', halfExtents: [half, half, half] }, position, mass });

afterEach(disposeRigs);

describe.each(SOLVERS)('driving on %s', (solver) => {
  const onFloor = (speed = 0) => Rig.create(solver, [FLOOR], { velocity: [0, 0, speed] });

  it.each([1, 0.5, 0.1, 0.02])('settles at its share of top speed with a throttle of %d', async (throttle) => {
    const rig = await onFloor();
    rig.run(4, { throttle });
    expect(rig.board.forwardSpeed / (60 * throttle)).toBeCloseTo(1, 1);
  });

  it('passes 25 m/s within a second', async () => {
    expect((await onFloor()).run(1, { throttle: 1 }).at(-1).velocity[2]).toBeGreaterThan(25);
  });

  it('coasts to a stop', async () => {
    const rig = await onFloor(10);
    expect(rig.run(0.5).at(-1).velocity[2]).toBeGreaterThan(7);
    rig.run(3);
    expect(rig.board.speed).toBeLessThan(1e-3);
  });

  it('brakes to a stop within v² / 2a, and stays there even against the throttle', async () => {
    const rig = await onFloor(60);
    const { position } = rig.run(1.5, { throttle: 1, brake: true }).at(-1);
    expect(position[2]).toBeCloseTo((60 * 60) / (2 * DEFAULT_TUNING.braking), -0.3);
    expect(rig.board.speed).toBeLessThan(1e-3);
  });

  it('brakes and then reverses on a negative throttle', async () => {
    const rig = await onFloor(30);
    expect(rig.run(0.25, { throttle: -1 }).at(-1).velocity[2]).toBeCloseTo(30 - DEFAULT_TUNING.braking / 4, 1);
    rig.run(3, { throttle: -1 });
    expect(rig.board.forwardSpeed).toBeCloseTo(-60 * DEFAULT_TUNING.reverseShare, 1);
  });

  it('boosts past top speed, and eases back', async () => {
    const rig = await onFloor(60);
    rig.run(2, { throttle: 1, boost: true });
    expect(rig.board.speed).toBeCloseTo(60 * DEFAULT_TUNING.boostFactor, 0);
    rig.run(2.5, { throttle: 1 });
    expect(rig.board.speed).toBeCloseTo(60, 0);
  });

  it('steers to its own right, on a floor and on a ceiling', async () => {
    const input = { throttle: 1, steer: 1 };
    expect((await onFloor(20)).run(0.5, input).at(-1).position[0]).toBeLessThan(-1);
    const hanging = await Rig.create(solver, [FLOOR], { position: [0, -3, 0], rotation: UPSIDE_DOWN });
    expect(hanging.run(1, input).at(-1).position[0]).toBeGreaterThan(1);
  });

  it('holds a radius under 40 m at 60 m/s, at the yaw rate it states', async () => {
    const rig = await onFloor(60);
    const xs = rig.run(3, { throttle: 1, steer: -1 }).map((sample) => sample.position[0]);
    expect(Math.max(...xs) / 2).toBeLessThan(40);
    expect(rig.board.speed).toBeGreaterThan(59);
    expect(rig.board.body.angularVelocity[1]).toBeCloseTo(rig.board.maxYawRate(60), 1);
  });

  it('makes a small correction from a tap of a key', async () => {
    const rig = await onFloor(60);
    rig.run(0.05, { throttle: 1, steer: -1 });
    expect(rig.board.body.angularVelocity[1]).toBeLessThan(0.4 * rig.board.maxYawRate(60));
    const { velocity } = rig.run(1, { throttle: 1 }).at(-1);
    expect(Math.atan2(velocity[0], velocity[2])).toBeCloseTo(0.05 * rig.board.maxYawRate(60), 2);
  });

  it('grips a sideways slide away', async () => {
    const rig = await Rig.create(solver, [FLOOR], { velocity: [20, 0, 0] });
    const { position } = rig.run(1).at(-1);
    expect(rig.board.speed).toBeLessThan(0.01);
    expect(position[0]).toBeLessThan(20 / DEFAULT_TUNING.grip);
  });

  it('slides wide in a drift, and recovers', async () => {
    const rig = await onFloor(50);
    rig.run(1, { throttle: 1, steer: 1 });
    expect(slipOf(rig.board)).toBeLessThan(0.16);
    rig.run(1, { throttle: 1, steer: 1, drift: true });
    expect(slipOf(rig.board)).toBeGreaterThan(0.5);
    expect(rig.board.speed).toBeGreaterThan(45);
    rig.run(0.7, { throttle: 1 });
    expect(slipOf(rig.board)).toBeLessThan(0.01);
  });

  it('knocks a crate away and rides on', async () => {
    const rig = await Rig.create(solver, [FLOOR, crate([0.3, 0.6, 10], 0.6, 15)], { velocity: [0, 0, 30] });
    const samples = rig.run(1, { throttle: 0.5 });
    expect(rig.world.bodies[1].position[2]).toBeGreaterThan(15);
    expect(samples.every((sample) => sample.attached)).toBe(true);
    expect(rig.board.forwardSpeed).toBeGreaterThan(25);
  });

  it('does not ride up on a loose prop that passes under its rays', async () => {
    const rig = await Rig.create(solver, [FLOOR, crate([0, 0.35, 3], 0.35, 5)], { velocity: [0, 0, 6] });
    const samples = rig.run(1, { throttle: 0.1 });
    expect(Math.max(...samples.map((sample) => Math.abs(sample.position[1] - 1)))).toBeLessThan(0.01);
  });

  it('is stopped by a wall, and stays upright', async () => {
    const rig = await Rig.create(solver, [FLOOR, slab([0, 5, 21], [50, 5, 1])], { velocity: [0, 0, 60] });
    const samples = rig.run(2, { throttle: 1 });
    expect(Math.max(...samples.map((sample) => sample.position[2]))).toBeLessThan(20);
    expect(samples.at(-1).up[1]).toBeGreaterThan(0.99);
    expect(rig.board.attached).toBe(true);
  });

  it('glances off a wall and keeps most of its speed', async () => {
    const heading = vec3.normalize([0.25, 0, 1]);
    const options = { rotation: quat.facing(heading, vec3.Y), velocity: vec3.scale(heading, 60) };
    const rig = await Rig.create(solver, [FLOOR, slab([6, 2, 0], [1, 2, 300])], options);
    const samples = rig.run(1.5, { throttle: 1 });
    expect(samples.some((sample) => sample.touching)).toBe(true);
    expect(Math.min(...samples.map((sample) => sample.velocity[2]))).toBeGreaterThan(45);
  });
});

it('pulls away although rounding leaves a backward creep at a standstill', async () => {
  const rig = await Rig.create('custom', [FLOOR], { position: [0, 1, 0] });
  rig.board.body.applyImpulse([0, 0, -1e-12]);
  const { velocity } = rig.step({ throttle: 1 }, 1 / 60);
  expect(velocity[2]).toBeCloseTo(rig.board.tuning.acceleration / 60, 3);
});

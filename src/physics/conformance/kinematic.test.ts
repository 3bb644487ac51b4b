import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../world.js';
import { addBall, addCube, addFloor, box, expectNear, openWorld, run, sheet, WEIGHTLESS } from './fixtures.js';

describe.each(SOLVERS)('kinematic bodies on %s', (solver) => {
  it.each([2, 0.01])('keep a speed of %f, through gravity and static bodies', async (speed) => {
    const world = await openWorld(solver);
    addFloor(world);
    const motion = { velocity: [speed, 0, 0], angularVelocity: [0, speed / 4, 0] };
    const cube = addCube(world, [0, 0, 0], { motion: 'kinematic', ...motion });
    run(world, 5);
    expectNear(cube.position, [5 * speed, 0, 0], 1e-3 * speed);
    expectNear(quat.toRotationVector(cube.rotation), [0, (5 * speed) / 4, 0], 1e-3 * speed);
    expectNear(cube.velocity, motion.velocity, 1e-6);
    expect(world.contacts()).toEqual([]);
  });

  it('keep turning however slowly, and moving at a quarter of a metre in four steps', async () => {
    const world = await openWorld(solver);
    const dial = addCube(world, [0, 0, 9], { motion: 'kinematic', angularVelocity: [0, 0.02, 0] });
    const lift = addCube(world, [0, 0, 0], { motion: 'kinematic', velocity: [0, 7.5, 0] });
    run(world, 5);
    expectNear(quat.toRotationVector(dial.rotation), [0, 0.1, 0], 1e-4);
    expectNear(lift.position, [0, 37.5, 0], 1e-3);
  });

  it.each([
    ['box', { type: 'box', halfExtents: [9, 0.5, 9] }],
    ['mesh', sheet(9, 0.5)],
  ])('a %s lift carries a ball that had fallen asleep', async (_, shape) => {
    const world = await openWorld(solver);
    const lift = world.addBody({ shape, motion: 'kinematic' });
    const ball = addBall(world, [1, 1, 0]);
    run(world, 3);
    expect([ball.sleeping, world.contacts().length]).toEqual([true, 1]);
    lift.setVelocity([0, 1, 0]);
    run(world, 2);
    expectNear(lift.position, [0, 2, 0], 1e-3);
    expectNear(ball.position, [1, 3, 0], 0.01);
  });

  it('a belt takes a box along, and a ball at 2/7 of its speed', async () => {
    const world = await openWorld(solver);
    addFloor(world, { motion: 'kinematic', velocity: [3.5, 0, 0] });
    const ball = addBall(world, [0, 0.5, 0]);
    const cube = addCube(world, [0, 0.5, 5]);
    run(world, 3);
    expectNear(ball.velocity, [1, 0, 0], 0.01);
    expectNear(cube.velocity, [3.5, 0, 0], 0.01);
  });

  it('a turntable carries a box round', async () => {
    const world = await openWorld(solver);
    addFloor(world, { shape: box(5, 1, 5), motion: 'kinematic', angularVelocity: [0, 0.5, 0] });
    const cube = addCube(world, [2, 0.5, 0], { velocity: [0, 0, -1], angularVelocity: [0, 0.5, 0] });
    run(world, 2);
    expectNear(cube.position, quat.rotate(quat.fromAxisAngle(vec3.Y, 1), [2, 0.5, 0]), 0.03);
  });

  it('push any mass aside', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const ram = addCube(world, [-2, 0, 0], { motion: 'kinematic', velocity: [2, 0, 0] });
    const ball = addBall(world, [0, 0, 0], { mass: 1e5 });
    run(world, 1);
    expectNear(ram.velocity, [2, 0, 0], 1e-6);
    expectNear(ball.velocity, [2, 0, 0], 0.05);
  });
});

import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import { SOLVERS } from '../world.js';
import { addBall, addCube, DT, expectNear, openWorld, run, WEIGHTLESS } from './fixtures.js';

describe.each(SOLVERS)('impulses and forces on %s', (solver) => {
  it('an impulse changes velocity at once, and moves the body v dt', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const ball = addBall(world, [0, 0, 0], { mass: 2 });
    ball.applyImpulse([20, 0, 0]);
    ball.applyImpulse([4, 0, 6]);
    expectNear(ball.velocity, [12, 0, 3], 1e-6);
    world.step(DT);
    expectNear(ball.position, [12 * DT, 0, 3 * DT], 1e-6);
  });

  it.each([1 / 60, 1 / 120])('a force acts evenly across one step of %f s, and then ends', async (dt) => {
    const world = await openWorld(solver, WEIGHTLESS);
    const ball = addBall(world, [0, 0, 0], { mass: 2 });
    ball.applyForce([2000, 0, 0]);
    ball.applyForce([400, 0, 0]);
    expect(ball.velocity).toEqual([0, 0, 0]);
    world.step(dt);
    expectNear(ball.velocity, [1200 * dt, 0, 0], 1e-5);
    expectNear(ball.position, [(1200 * dt * dt) / 2, 0, 0], 1e-6);
    world.step(dt);
    expectNear(ball.velocity, [1200 * dt, 0, 0], 1e-5);
  });

  it('a steady force and torque give a t²/2', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const ball = addBall(world, [0, 0, 0], { velocity: [1, 0, 0], angularVelocity: [0, 1, 0] });
    run(world, 1, () => {
      ball.applyForce([6, 0, 0]);
      ball.applyTorque([0, 0.2, 0]);
    });
    expectNear(ball.position, [1 + 6 / 2, 0, 0], 1e-3);
    // I = 2/5 m r² = 0.1, so the spin gains 2 rad/s².
    expectNear(ball.angularVelocity, [0, 3, 0], 1e-3);
    expectNear(quat.toRotationVector(ball.rotation), [0, 1 + 2 / 2, 0], 2e-3);
  });

  it('an impulse or a force off centre also spins the body', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const struck = addBall(world, [5, 0, 0]);
    const pushed = addBall(world, [-5, 0, 0]);
    struck.applyImpulse([1, 0, 0], [5, 0.2, 0]);
    pushed.applyForce([1 / DT, 0, 0], [-5, 0.2, 0]);
    expectNear(struck.velocityAt([5, -0.5, 0]), [0, 0, 0], 1e-6);
    world.step(DT);
    for (const ball of [struck, pushed]) {
      expectNear(ball.velocity, [1, 0, 0], 1e-5);
      expectNear(ball.angularVelocity, [0, 0, -0.2 / 0.1], 1e-3);
    }
  });

  it.each(['static', 'kinematic'])('a %s body ignores both', async (motion) => {
    const world = await openWorld(solver);
    const cube = addCube(world, [0, 1, 0], { motion });
    cube.applyImpulse([5, 0, 0], [0, 2, 0]);
    cube.applyForce([500, 0, 0]);
    run(world, 0.2);
    expectNear([...cube.position, ...cube.velocity, ...cube.angularVelocity], [0, 1, 0, 0, 0, 0, 0, 0, 0], 0);
  });
});

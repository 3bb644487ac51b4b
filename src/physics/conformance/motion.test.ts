import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../world.js';
import { addBall, expectNear, G, openWorld, run, WEIGHTLESS } from './fixtures.js';

describe.each(SOLVERS)('motion on %s', (solver) => {
  it('follows a parabola', async () => {
    const world = await openWorld(solver);
    const ball = addBall(world, [1, 2, 3], { velocity: [4, 12, -2] });
    run(world, 1);
    expectNear(ball.velocity, [4, 12 - G, -2], 1e-3);
    // A first-order integrator in four substeps is off by g t dt / 8, which is 10.2 mm.
    expectNear(ball.position, [5, 14 - G / 2, 1], 0.011);
    expectNear(world.time, 1, 1e-12);
  });

  it('turns at its angular velocity, about an axis in world space', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const start = quat.fromAxisAngle(vec3.X, 0.7);
    const ball = addBall(world, [0, 0, 0], { rotation: start, angularVelocity: [0, 2, 1] });
    run(world, 1);
    expectNear(quat.angleBetween(ball.rotation, quat.multiply(quat.fromRotationVector([0, 2, 1]), start)), 0, 2e-3);
    expectNear(ball.angularVelocity, [0, 2, 1], 1e-3);
  });

  it('caps neither speed nor spin', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const ball = addBall(world, [0, 0, 0], { velocity: [1500, 0, 0], angularVelocity: [0, 300, 0] });
    run(world, 0.1);
    expectNear(ball.position, [150, 0, 0], 0.01);
    expectNear(ball.angularVelocity, [0, 300, 0], 0.1);
  });

  it('feels its share of gravity, as it is now', async () => {
    const world = await openWorld(solver);
    const balls = [0, 0.5, -1].map((gravityScale, i) => addBall(world, [3 * i, 0, 0], { gravityScale }));
    run(world, 1);
    balls.forEach((ball) => expectNear(ball.velocity, [0, -G * ball.gravityScale, 0], 0.02));
    balls[0].setProperties({ gravityScale: 2 });
    world.setGravity([0, 0, 3]);
    run(world, 1);
    expectNear(balls[0].velocity, [0, 0, 6], 0.02);
  });

  it('loses speed and spin exponentially to damping', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const motion = { velocity: [10, 0, 0], angularVelocity: [0, 10, 0] };
    const ball = addBall(world, [0, 0, 0], { ...motion, linearDamping: 1, angularDamping: 0.5 });
    run(world, 1);
    expectNear(ball.velocity, [10 / Math.E, 0, 0], 0.03);
    expectNear(ball.angularVelocity, [0, 10 / Math.sqrt(Math.E), 0], 0.03);
  });

  it('takes steps of any length', async () => {
    const world = await openWorld(solver);
    const ball = addBall(world, [0, 0, 0], { velocity: [3, 0, 0] });
    for (const dt of [1 / 30, 1 / 1000, 0.25, 1 / 120]) world.step(dt);
    expectNear(ball.velocity, [3, -G * world.time, 0], 1e-3);
    expectNear(ball.position[0], 3 * world.time, 1e-4);
  });

  it('keeps its velocity when it is moved', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const ball = addBall(world, [0, 0, 0], { velocity: [1, 2, 3], angularVelocity: [0, 0, 2] });
    run(world, 0.5);
    const rotation = quat.fromAxisAngle(vec3.X, 1);
    ball.setPose([10, 0, 0], rotation);
    expectNear(ball.position, [10, 0, 0], 1e-12);
    expectNear(ball.rotation, rotation, 1e-12);
    run(world, 1);
    expectNear(ball.position, [11, 2, 3], 1e-3);
    expectNear(ball.angularVelocity, [0, 0, 2], 1e-3);
  });

  it('hands out copies of its state', async () => {
    const world = await openWorld(solver);
    const position = [1, 2, 3];
    const ball = addBall(world, position);
    position.fill(9);
    for (const vector of [ball.position, ball.rotation, ball.velocity, ball.angularVelocity]) vector.fill(9);
    expect(ball).toMatchObject({ position: [1, 2, 3], rotation: [0, 0, 0, 1], velocity: [0, 0, 0] });
    expect(ball.angularVelocity).toEqual([0, 0, 0]);
  });
});

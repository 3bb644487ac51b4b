import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../world.js';
import { addBall, box, boxCorners, DT, expectNear, openWorld, run, sphere, WEIGHTLESS } from './fixtures.js';

const DUMBBELL = {
  type: 'compound',
  children: [
    { shape: sphere(0.5), position: [1, 0, 0] },
    { shape: sphere(0.5), position: [3, 0, 0] },
  ],
};

describe.each(SOLVERS)('mass on %s', (solver) => {
  it('follows from volume and density', async () => {
    const world = await openWorld(solver);
    expectNear(world.addBody({ shape: box(0.5, 1, 2) }).mass, 8000, 1e-9);
    expectNear(world.addBody({ shape: sphere(3), density: 2 }).mass, 72 * Math.PI, 1e-9);
  });

  // Moments of a 3 kg body about its own axes.
  it.each([
    ['a solid ball', sphere(0.5), [0.3, 0.3, 0.3]],
    ['a hollow ball', { ...sphere(0.5), hollow: true }, [0.5, 0.5, 0.5]],
    ['a box', box(1, 2, 3), [13, 10, 5]],
    ['a hull', { type: 'hull', points: boxCorners(1, 2, 3) }, [13, 10, 5]],
    ['a compound', DUMBBELL, [0.3, 3.3, 3.3]],
  ])('%s, turned, answers an angular impulse with its inertia', async (_, shape, moments) => {
    const world = await openWorld(solver, WEIGHTLESS);
    const rotation = quat.fromRotationVector([0.3, -0.9, 0.5]);
    const body = world.addBody({ shape, mass: 3, rotation });
    body.applyAngularImpulse(quat.rotate(rotation, [moments[0], 2 * moments[1], -moments[2]]));
    expectNear(body.angularVelocity, quat.rotate(rotation, [1, 2, -1]), 1e-5);
  });

  it('a body turns about its centre of mass', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const body = world.addBody({ shape: DUMBBELL, angularVelocity: [0, 0, Math.PI / 2] });
    expectNear(body.centerOfMass, [2, 0, 0], 1e-12);
    run(world, 1);
    expectNear(body.position, [2, -2, 0], 2e-3);
    expectNear(body.velocity, [0, 0, 0], 1e-5);
  });

  it('a collision uses the whole inertia tensor, off its principal axes', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const tilt = quat.fromAxisAngle(vec3.Y, 0.6);
    const shape = { type: 'compound', children: [{ shape: box(1.5, 0.2, 0.8), rotation: tilt }] };
    const plank = world.addBody({ shape, mass: 3, friction: 0 });
    const ball = addBall(world, [0.5, 0.71, 0.2], { velocity: [0, -2, 0] });
    run(world, 2 * DT);
    const impulse = vec3.scale(plank.velocity, 3);
    expectNear(ball.velocity[1] + impulse[1], -2, 1e-3);
    expect(impulse[1]).toBeLessThan(-1);
    const moments = [0.2 * 0.2 + 0.8 * 0.8, 1.5 * 1.5 + 0.8 * 0.8, 1.5 * 1.5 + 0.2 * 0.2];
    const spin = quat.unrotate(tilt, vec3.cross([0.5, 0.2, 0.2], impulse)).map((value, i) => value / moments[i]);
    expectNear(plank.angularVelocity, quat.rotate(tilt, spin), 0.02);
  });
});

import { describe, it } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../world.js';
import {
  addBall,
  addCube,
  addFloor,
  DT,
  expectNear,
  G,
  openWorld,
  run,
  SOLIDS,
  WEIGHTLESS,
  sphere,
} from './fixtures.js';

/** Gravity that makes a level floor a slope, falling toward +X. */
const slope = (tangent) => vec3.scale(vec3.normalize([tangent, -1, 0]), G);

describe.each(SOLVERS)('friction on %s', (solver) => {
  it.each([
    [0.2, 0.9],
    [0.9, 0.2],
  ])('a floor of %f and a box of %f slide by the smaller', async (floor, friction) => {
    const world = await openWorld(solver);
    addFloor(world, { friction: floor });
    const cube = addCube(world, [0, 0.5, 0], { friction, velocity: [5, 0, 0] });
    run(world, 1);
    expectNear(cube.velocity[0], 5 - 0.2 * G, 0.04);
    run(world, 2);
    expectNear(cube.position[0], 25 / (2 * 0.2 * G), 0.1);
  });

  it('a box holds on a slope up to tan θ = μ, and slides beyond', async () => {
    const world = await openWorld(solver, slope(0.45));
    addFloor(world);
    const cube = addCube(world, [0, 0.5, 0]);
    run(world, 2);
    expectNear(cube.position[0], 0, 0.01);
    world.setGravity(slope(0.7));
    run(world, 1);
    expectNear(cube.velocity[0], world.gravity[0] + 0.5 * world.gravity[1], 0.04);
  });

  it.each([
    [false, 5 / 7],
    [true, 3 / 5],
  ])('a ball (hollow: %s) rolls with its share of the acceleration and of the sliding speed', async (hollow, share) => {
    const shape = { ...sphere(0.5), hollow };
    const hill = await openWorld(solver, slope(0.3));
    const level = await openWorld(solver);
    const [rolling, sliding] = [hill, level].map((world) => {
      addFloor(world);
      const ball = addBall(world, [0, 0.5, 0], { shape, velocity: [world === level ? 7 : 0, 0, 0] });
      run(world, 2);
      return ball;
    });
    expectNear(rolling.position[0], 2 * share * hill.gravity[0], 0.02);
    expectNear(sliding.velocity[0], 7 * share, 0.02);
    expectNear(sliding.angularVelocity, [0, 0, (-7 * share) / 0.5], 0.04);
  });

  it.each(['floor', 'box'])('a change to the friction of the %s acts on a contact that exists', async (which) => {
    const world = await openWorld(solver, slope(0.3));
    const floor = addFloor(world);
    const cube = addCube(world, [0, 0.5, 0]);
    run(world, 3);
    (which === 'floor' ? floor : cube).setProperties({ friction: 0 });
    run(world, 1);
    expectNear(cube.velocity[0], world.gravity[0], 0.05);
  });

  it('a compound has the friction that it is given', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const body = world.addBody({ shape: SOLIDS.compound, position: [0, 0.5, 0], velocity: [3, 0, 0], friction: 0.1 });
    run(world, 1);
    expectNear(body.velocity[0], 3 - 0.1 * G, 0.03);
  });
});

describe.each(SOLVERS)('restitution on %s', (solver) => {
  it.each([
    [0.8, 0.1],
    [0.1, 0.8],
    [0.5, 0.5],
    [0, 0],
  ])('a floor of %f and a ball of %f rebound to e² h by the larger', async (floor, restitution) => {
    const world = await openWorld(solver);
    addFloor(world, { restitution: floor });
    const ball = addBall(world, [0, 2.5, 0], { restitution });
    run(world, Math.sqrt(4 / G) + 3 * DT);
    let peak = 0;
    run(world, 1, () => (peak = Math.max(peak, ball.position[1] - 0.5)));
    const e = Math.max(floor, restitution);
    expectNear(peak, 2 * e * e, 0.005 + 0.05 * 2 * e * e);
  });

  it('equal elastic balls exchange their velocities', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const cue = addBall(world, [-2, 0, 0], { restitution: 1, velocity: [5, 0, 0] });
    const object = addBall(world, [0, 0, 0]);
    run(world, 0.5);
    expectNear([cue.velocity[0], object.velocity[0]], [0, 5], 0.1);
  });
});

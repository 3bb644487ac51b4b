import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../world.js';
import {
  addBall,
  addCube,
  addFloor,
  box,
  expectNear,
  G,
  openWorld,
  run,
  sheet,
  SOLIDS,
  SURFACES,
  WEIGHTLESS,
} from './fixtures.js';

const pairs = (lower) => Object.keys(SOLIDS).flatMap((a) => Object.keys(lower).map((b) => [a, b]));

describe.each(SOLVERS)('shapes on %s', (solver) => {
  it.each(pairs(SURFACES))('a %s lands on a static %s', async (upper, lower) => {
    const world = await openWorld(solver);
    const base = world.addBody({ shape: SURFACES[lower], motion: 'static' });
    const body = world.addBody({ shape: SOLIDS[upper], position: [0, 1.05, 0] });
    // Some of these balance on a point, so they are not left there for long.
    run(world, 0.35);
    expectNear(body.position[1], 1, 0.006);
    expectNear(body.velocity[1], 0, 0.03);
    expect(world.contacts().map(({ a, b }) => [a.id, b.id])).toEqual([[base.id, body.id]]);
  });

  it.each(pairs(SOLIDS))('a %s that strikes a free %s shares its momentum', async (upper, lower) => {
    const world = await openWorld(solver, WEIGHTLESS);
    const target = world.addBody({ shape: SOLIDS[lower], mass: 3 });
    const body = world.addBody({ shape: SOLIDS[upper], mass: 1, position: [0, 1.5, 0], velocity: [0, -4, 0] });
    run(world, 0.2);
    // Havok's contacts hold an inverse mass in 8 bits, so the 3 N s that change hands are good to 1 part in 256.
    expectNear(vec3.addScaled(body.velocity, target.velocity, 3), [0, -4, 0], 3 / 256);
    expectNear(target.velocity, [0, -1, 0], 0.05);
  });

  it.each(Object.keys(SOLIDS))('a %s dropped askew comes to lie on a mesh', async (name) => {
    const world = await openWorld(solver);
    world.addBody({ shape: sheet(30), motion: 'static' });
    const rotation = quat.fromRotationVector([0.5, 0.2, 0.3]);
    const body = world.addBody({ shape: SOLIDS[name], position: [0, 1.5, 0], rotation, angularDamping: 2 });
    run(world, 5);
    expectNear(body.velocity, [0, 0, 0], 0.1);
    expectNear(world.closestPoint(world.contacts(body)[0].point, 1, { ignore: body })?.distance, 0, 0.01);
    expect(body.position[1]).toBeGreaterThan(0.29);
  });

  it.each([1, -1])('a mesh is solid from side %i', async (side) => {
    const world = await openWorld(solver, [0, -G * side, 0]);
    world.addBody({ shape: sheet(5), motion: 'static' });
    const bodies = [addBall(world, [-2, 2 * side, 0]), addCube(world, [2, 2 * side, 0])];
    run(world, 2);
    for (const body of bodies) expectNear(body.position[1], 0.5 * side, 0.005);
  });

  it('a static compound may hold a turned mesh', async () => {
    const world = await openWorld(solver);
    const upsideDown = { shape: sheet(3, 1), position: [0, 3, 0], rotation: quat.fromAxisAngle(vec3.X, Math.PI) };
    world.addBody({ shape: { type: 'compound', children: [upsideDown, { shape: box(1) }] }, motion: 'static' });
    const ball = addBall(world, [1, 3, 0]);
    run(world, 1);
    expectNear(ball.position, [1, 2.5, 0], 0.005);
  });

  it('a stack of five boxes stands', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const stack = [0.5, 1.5, 2.5, 3.5, 4.5].map((y) => addCube(world, [0, y, 0]));
    run(world, 5);
    stack.forEach((cube, i) => expectNear(cube.position, [0, i + 0.5, 0], 0.02));
  });
});

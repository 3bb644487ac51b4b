import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../world.js';
import {
  addBall,
  addCube,
  addFloor,
  box,
  DT,
  expectNear,
  openWorld,
  run,
  sheet,
  SOLIDS,
  SURFACES,
  WEIGHTLESS,
} from './fixtures.js';

const DOWN = [0, -1, 0];

describe.each(SOLVERS)('ray casts on %s', (solver) => {
  it.each(Object.keys(SURFACES))('hit a turned %s, before any step', async (name) => {
    const world = await openWorld(solver);
    const rotation = quat.fromRotationVector([0.4, 1, -0.8]);
    const body = world.addBody({ shape: SURFACES[name], motion: 'static', position: [1, 2, 3], rotation });
    const up = quat.rotate(rotation, vec3.Y);
    const hit = world.raycast(vec3.addScaled(body.position, up, 4), vec3.scale(up, -7), 10);
    expect(hit?.body).toBe(body);
    expectNear(hit.distance, 3.5, 1e-4);
    expectNear(hit.point, vec3.addScaled(body.position, up, 0.5), 1e-4);
    expectNear(hit.normal, up, 1e-3);
  });

  it('meet a sphere off centre where Pythagoras says', async () => {
    const world = await openWorld(solver);
    addBall(world, [0, 0, 0]);
    const hit = world.raycast([0.3, 2, 0], DOWN, 10);
    expectNear(hit?.distance, 1.6, 1e-4);
    expectNear(hit.normal, [0.6, 0.8, 0], 1e-3);
    expect(world.raycast([0.51, 2, 0], DOWN, 10)).toBeNull();
  });

  it.each([1, -1])('hit a mesh from side %i, with the normal toward the origin', async (side) => {
    const world = await openWorld(solver);
    world.addBody({ shape: sheet(9), motion: 'static' });
    const hit = world.raycast([0, 4 * side, 1], [3, -4 * side, 0], 10);
    expectNear(hit?.distance, 5, 1e-4);
    expectNear(hit.normal, [0, side, 0], 1e-5);
  });

  it('do not slip between two triangles', async () => {
    const world = await openWorld(solver);
    world.addBody({ shape: sheet(9), motion: 'static' });
    for (let t = -8; t < 8; t += 0.37) expectNear(world.raycast([t, 1, t], DOWN, 2)?.distance, 1, 1e-5);
  });

  it('reach as far as they are told, Infinity included', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    addBall(world, [9, 0.5, 0]);
    expect(world.raycast([0, 3, 0], DOWN, 2.99)).toBeNull();
    expect(world.raycast([0, 3, 0], DOWN, 0)).toBeNull();
    expect(world.raycast([0, 3, 0], vec3.Y, Infinity)).toBeNull();
    expectNear(world.raycast([0, 3, 0], DOWN, 3.01)?.distance, 3, 1e-4);
    expectNear(world.raycast([0, 3.123, 0], DOWN, Infinity)?.distance, 3.123, 1e-4);
    expectNear(world.raycast([9.3, 3, 0], DOWN, Infinity)?.distance, 2.1, 1e-4);
  });

  it('find the nearest body that is not ignored', async () => {
    const world = await openWorld(solver);
    const [low, high, middle] = [0, 4, 2].map((y) => addCube(world, [0, y, 0]));
    expect(world.raycast([0, 9, 0], DOWN, 20)?.body).toBe(high);
    expect(world.raycast([0, 9, 0], DOWN, 20, { ignore: high })?.body).toBe(middle);
    expect(world.raycast([0, -9, 0], vec3.Y, 20, { ignore: high })?.body).toBe(low);
  });

  it.each(['sphere', 'box', 'capsule', 'hull'])('pass out of a %s that they start in', async (name) => {
    const world = await openWorld(solver);
    const floor = addFloor(world);
    world.addBody({ shape: SOLIDS[name], position: [0, 2, 0] });
    expect(world.raycast([0, 2.1, 0], DOWN, 9)?.body).toBe(floor);
  });

  it.each(['static', 'kinematic', 'dynamic'])('see a %s body at its new pose at once', async (motion) => {
    const world = await openWorld(solver, WEIGHTLESS);
    const body = world.addBody({ shape: box(2, 0.5, 0.5), motion });
    world.step(DT);
    body.setPose([30, 0, 0], quat.fromAxisAngle(vec3.Z, Math.PI / 2));
    expect(world.raycast([0, 5, 0], DOWN, 9)).toBeNull();
    expectNear(world.raycast([30, 5, 0], DOWN, 9)?.distance, 3, 1e-4);
  });

  it('see a fast body where the step left it', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const ball = addBall(world, [0, 0, 0], { velocity: [240, 0, 0] });
    run(world, 3 * DT);
    expect(world.raycast([6, 5, 0], DOWN, 9)?.body).toBe(ball);
    expect(world.raycast([4, 5, 0], DOWN, 9)).toBeNull();
  });
});

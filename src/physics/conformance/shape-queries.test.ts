import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../world.js';
import { addBall, addFloor, box, expectNear, openWorld, sheet, SOLIDS, sphere, SURFACES } from './fixtures.js';

const DOWN = [0, -1, 0];

describe.each(SOLVERS)('sphere sweeps on %s', (solver) => {
  it.each(Object.keys(SURFACES))('stop one radius short of a %s', async (name) => {
    const world = await openWorld(solver);
    const body = world.addBody({ shape: SURFACES[name], motion: 'static' });
    const hit = world.sweepSphere([0, 4, 0], 0.25, DOWN, 10);
    expect(hit?.body).toBe(body);
    expectNear(hit.distance, 3.25, 1e-3);
    expectNear(hit.point, [0, 0.5, 0], 1e-3);
    expectNear(hit.normal, vec3.Y, 1e-3);
    expectNear(world.sweepSphere([0, 4, 0], 0.25, DOWN, Infinity)?.distance, 3.25, 1e-3);
    expect(world.sweepSphere([0, 4, 0], 0.25, DOWN, 3.2)).toBeNull();
    expect(world.sweepSphere([0, 4, 0], 0.25, DOWN, 10, { ignore: body })).toBeNull();
  });

  it('catch the rim of a mesh that a ray would miss, from below', async () => {
    const world = await openWorld(solver);
    world.addBody({ shape: sheet(1), motion: 'static' });
    const hit = world.sweepSphere([1.3, -2, 0], 0.5, vec3.Y, 10);
    expectNear(hit?.distance, 1.6, 2e-3);
    expectNear(hit.point, [1, 0, 0], 2e-3);
    expectNear(hit.normal, [0.6, -0.8, 0], 5e-3);
  });

  it.each([1, -1])('travel 0 from an overlap, heading %i', async (heading) => {
    const world = await openWorld(solver);
    addFloor(world);
    const hit = world.sweepSphere([0, 0.3, 0], 0.5, [0, heading, 0], 10);
    expect(hit?.distance).toBe(0);
    expectNear(hit.normal, vec3.Y, 1e-3);
  });
});

describe.each(SOLVERS)('overlaps on %s', (solver) => {
  const pairs = Object.keys(SOLIDS).flatMap((a) => Object.keys(SURFACES).map((b) => [a, b]));
  it.each(pairs)('a %s finds a %s that it dips into, and not one that it clears', async (probe, name) => {
    const world = await openWorld(solver);
    const body = world.addBody({ shape: SURFACES[name], motion: 'static' });
    expect(world.overlap(SOLIDS[probe], [0, 0.99, 0])).toEqual([body]);
    expect(world.overlap(SOLIDS[probe], [0, 1.01, 0])).toEqual([]);
  });

  it('turn with the probe', async () => {
    const world = await openWorld(solver);
    const ball = addBall(world, [0, 3, 0]);
    expect(world.overlap(box(3, 0.1, 0.1), [0, 0, 0])).toEqual([]);
    expect(world.overlap(box(3, 0.1, 0.1), [0, 0, 0], quat.fromAxisAngle(vec3.Z, Math.PI / 2))).toEqual([ball]);
  });

  it('list hundreds of bodies in order of id', async () => {
    const world = await openWorld(solver);
    for (let i = 0; i < 400; i++) addBall(world, [2 * (i % 20) - 19, 0, 2 * Math.floor(i / 20) - 19]);
    const [, ...inside] = world.bodies.filter((ball) => vec3.length(ball.position) < 17.6);
    const ignore = world.bodies.find((ball) => vec3.length(ball.position) < 17.6);
    const found = world.overlap(sphere(17.1), [0, 0, 0], undefined, { ignore });
    expect(found.map((ball) => ball.id)).toEqual(inside.map((ball) => ball.id));
    expect(found.length).toBeGreaterThan(200);
  });
});

describe.each(SOLVERS)('closest points on %s', (solver) => {
  it.each(Object.keys(SURFACES))('lie on a %s, within reach', async (name) => {
    const world = await openWorld(solver);
    const body = world.addBody({ shape: SURFACES[name], motion: 'static' });
    const hit = world.closestPoint([0, 2, 0], Infinity);
    expect(hit?.body).toBe(body);
    expectNear([hit.distance, ...hit.point, ...hit.normal], [1.5, 0, 0.5, 0, 0, 1, 0], 1e-3);
    expect(world.closestPoint([0, 2, 0], 1.49)).toBeNull();
  });

  it.each(['sphere', 'box', 'capsule', 'hull'])('have a negative distance inside a %s', async (name) => {
    const world = await openWorld(solver);
    world.addBody({ shape: SOLIDS[name], motion: 'static' });
    const hit = world.closestPoint([0, 0.4, 0], 1);
    expectNear([hit?.distance, ...hit.point, ...hit.normal], [-0.1, 0, 0.5, 0, 0, 1, 0], 1e-3);
  });

  it('are on the nearest of several bodies, and on the back of a mesh', async () => {
    const world = await openWorld(solver);
    const ball = addBall(world, [0, -3, 0]);
    const mesh = world.addBody({ shape: sheet(2), motion: 'static' });
    const hit = world.closestPoint([0.5, -1, 0], 9);
    expect(hit?.body).toBe(mesh);
    expectNear([hit.distance, ...hit.normal], [1, 0, -1, 0], 1e-4);
    expect(world.closestPoint([0.5, -1, 0], 9, { ignore: mesh })?.body).toBe(ball);
  });
});

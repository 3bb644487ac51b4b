import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../world.js';
import { expectNear, openWorld, run } from './fixtures.js';

/** From each solver of release 0.1.0, through JSON: a ball that lies on a mesh, inside a trigger. */
const SAMPLES = JSON.parse(readFileSync(new URL('snapshots-0.1.0.json', import.meta.url), 'utf8'));

describe.each(SOLVERS)('snapshots of the first release on %s', (solver) => {
  it.each(SOLVERS)('one that %s made goes on, with the defaults of what came later', async (maker) => {
    const world = await openWorld(solver);
    world.restore(SAMPLES[maker]);
    run(world, 0.2);
    const [ground, , ball] = world.bodies;
    expect([ground.staticFriction, ground.frictionCombine, ball.name, ball.mass]).toEqual([0.25, 'min', 'ball', 2]);
    expectNear(ball.position, [0, 0.5, 0], 1e-3);
    expect(world.contacts().map(({ trigger }) => trigger)).toEqual([false, true]);
    expect(world.joints).toEqual([]);
  });
});

import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import { DT, openWorld, sphere, WEIGHTLESS } from '../../conformance/fixtures.js';
import type { Body } from '../../world.js';

/** In metres. Balls that overlap by this much as a step begins cannot be missed. */
const CLEAR_OVERLAP = 0.02;

const radiusOf = ({ shape }: Body) => (shape.type === 'sphere' ? shape.radius : NaN);

describe('the broad phase', () => {
  it.each([1, 2, 3])('misses no pair while bodies come, fly, jump and go, seed %i', async (seed) => {
    const random = new Random(seed);
    const world = await openWorld('custom', WEIGHTLESS);
    let overlaps = 0;
    for (let step = 0; step < 150; step++) {
      while (world.bodies.length < 50) {
        // Triggers stop nothing, so every overlap with one lasts and is reported.
        const motion = random.pick(['dynamic', 'static', 'kinematic'] as const);
        const velocity = motion === 'static' ? vec3.ZERO : random.inCube(random.pick([0, 3, 40]));
        const shape = sphere(random.pick([0.1, 0.5, 2]));
        world.addBody({ shape, motion, trigger: motion !== 'dynamic', position: random.inCube(4), velocity });
      }
      random.pick(world.bodies).setPose(random.inCube(4));
      const expected = world.bodies.flatMap((a) =>
        world.bodies
          .filter((b) => a.id < b.id && a.trigger !== b.trigger)
          .filter((b) => vec3.distance(a.position, b.position) < radiusOf(a) + radiusOf(b) - CLEAR_OVERLAP)
          .map((b) => `${a.id} ${b.id}`),
      );
      world.step(DT);
      const found = new Set(world.contacts().map(({ a, b }) => `${a.id} ${b.id}`));
      expect(expected.filter((pair) => !found.has(pair))).toEqual([]);
      overlaps += expected.length;
      world.removeBody(random.pick(world.bodies));
    }
    expect(overlaps).toBeGreaterThan(1000);
  });
});

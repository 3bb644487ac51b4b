import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import {
  box,
  boxCorners,
  DT,
  expectNear,
  openWorld,
  run,
  SOLIDS,
  sphere,
  WEIGHTLESS,
} from '../../conformance/fixtures.js';
import type { Shape } from '../../shape.js';
import type { BodyOptions } from '../../world.js';
import { facesOf, level, meshOf } from './fixtures.js';

const SEED = 3;
const BLOCK = { type: 'hull', points: boxCorners(0.8, 0.6, 0.7) } as const;

/** The velocity just after a weightless body first strikes `obstacle`. */
async function rebound(obstacle: Shape, options: BodyOptions & { velocity: Vec3 }) {
  const world = await openWorld('custom', WEIGHTLESS);
  world.addBody({ shape: obstacle, motion: 'static' });
  const body = world.addBody({ ...options, friction: 0 });
  while (world.time < 1 && vec3.distance(body.velocity, options.velocity) < 1e-6) world.step(DT);
  return body.velocity;
}

describe('a mesh', () => {
  it.each(['box', 'hull', 'capsule'] as const)(
    `of a block turns a %s back as the solid block does, and not off the inside of its faces, seed ${SEED}`,
    async (kind) => {
      const mesh = meshOf(facesOf(BLOCK.points));
      const random = new Random(SEED);
      let unlike = 0;
      for (let trial = 0; trial < 40; trial++) {
        const position = vec3.scale(random.direction(), 2.5);
        const velocity = vec3.scale(vec3.normalize(vec3.sub(random.inCube(0.8), position)), 3);
        const options = { shape: SOLIDS[kind], position, velocity, rotation: random.rotation() };
        if (vec3.distance(await rebound(mesh, options), await rebound(BLOCK, options)) > 0.15) unlike++;
      }
      // A blow within a centimetre of a corner may also meet a face that ends there.
      expect(unlike).toBeLessThanOrEqual(1);
    },
  );

  it.each([
    ['ball', sphere(0.3)],
    ['box', box(0.3)],
  ])('stops a %s at the rim of a platform that has a narrow bridge from the middle of that rim', async (_, shape) => {
    const platform = meshOf([level(-5, 0, -5, 5), level(0, 5, -0.5, 0.5)]);
    for (const z of [-3, 3]) {
      expectNear(await rebound(platform, { shape, position: [1, 0.001, z], velocity: [-3, 0, 0] }), vec3.ZERO, 0.02);
    }
  });

  it.each([
    ['ball', sphere(0.3)],
    ['box', box(0.3)],
  ])('lets a %s slide from that bridge on to the platform without a bump', async (_, shape) => {
    const world = await openWorld('custom');
    world.addBody({ shape: meshOf([level(-5, 0, -5, 5), level(0, 5, -0.5, 0.5)]), motion: 'static' });
    const body = world.addBody({ shape, position: [2, 0.3, 0], velocity: [-4, 0, 0], friction: 0 });
    run(world, 1, () => expectNear(body.velocity, [-4, 0, 0], 1e-3));
    expect(body.position[0]).toBeLessThan(-1.9);
  });
});

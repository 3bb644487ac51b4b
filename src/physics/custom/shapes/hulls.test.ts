import { describe, expect, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { box, expectNear, openWorld } from '../../conformance/fixtures.js';
import { convexHull } from '../../convex-hull.js';
import { addGround, GROUNDS, run } from '../exactness/rig.js';
import { prism } from './fixtures.js';

const SEED = 9;

const ring = (i: number, radius: number, y: number): Vec3 => [radius * Math.cos(i / 16), y, radius * Math.sin(i / 16)];
const POINTS: Record<string, (i: number, random: Random) => Vec3> = {
  ball: (_, random) => random.direction(),
  cylinder: (i) => ring(i >> 1, 1, i & 1),
  'cone with points all over its base': (i, random) => (i ? ring(i, random.pick([1, random.next()]), 0) : vec3.Y),
  'ball on a grid': (_, random) =>
    vec3.read(
      random.direction().map((value) => Math.round(8 * value) / 8),
      0,
    ),
};

it.each(Object.keys(POINTS))(`the hull of a %s meets a wall with its farthest corner, seed ${SEED}`, async (name) => {
  const random = new Random(SEED);
  const shape = {
    type: 'hull',
    points: Array.from({ length: 600 }, (_, i) => POINTS[name](i, random)).flat(),
  } as const;
  const { vertices, faces } = convexHull(shape);
  const world = await openWorld('custom');
  world.addBody({ shape, motion: 'static' });
  for (let trial = 0; trial < 100; trial++) {
    // Square to a face, from either side, a climb finds neighbours that are as high as one another.
    const [a, b, c] = random.pick(faces).map((corner) => vertices[corner]);
    const normal = vec3.scale(vec3.normalize(vec3.cross(vec3.sub(b, a), vec3.sub(c, a))), random.pick([-1, 1]));
    const hit = world.closestTo(box(9, 1, 9), vec3.scale(normal, 5), quat.between(vec3.Y, normal), 9);
    expectNear(hit?.distance, 4 - Math.max(...vertices.map((vertex) => vec3.dot(vertex, normal))), 2e-5);
  }
});

describe.each(GROUNDS)(`on %s ground, seed ${SEED}`, (ground) => {
  it.each([
    ['a drum of 16 sides', 16, 0.4, 0.5, 0],
    ['a coin of 64 sides with 1 µm of noise', 64, 0.012, 0.001, 1e-6],
    ['a plate of 64 sides with 1 µm of noise', 64, 0.5, 0.01, 1e-6],
  ])('%s, modelled at a slant and saved with six decimals, lies still', async (_, sides, radius, half, noise) => {
    const random = new Random(SEED);
    const world = await openWorld('custom');
    addGround(world, ground);
    const slant = random.rotation();
    const points = prism(sides, radius, half)
      .flatMap((corner) => quat.rotate(slant, corner))
      .map((value) => Number((value + random.range(-noise, noise)).toFixed(6)));
    const rotation = quat.multiply(quat.fromAxisAngle(vec3.X, 0.1), quat.inverse(slant));
    const body = world.addBody({ shape: { type: 'hull', points }, position: [0, half + radius / 2, 0], rotation });
    run(world, 3);
    expect(body.sleeping).toBe(true);
    expectNear(body.position[1], half, Math.min(6e-4, half / 10));
  });
});

it('a flat base that lands off centre on a large sphere is not spun deep into it', async () => {
  const world = await openWorld('custom');
  world.addBody({ shape: { type: 'sphere', radius: 10 }, position: [0, -9, 0], motion: 'static' });
  const points = [0, 0.5, 0, 0, 0, 0.5, -0.5, 0, -0.5, 0.5, 0, -0.5];
  world.addBody({ shape: { type: 'hull', points }, position: [0, 3, 0] });
  run(world, 2, () => expect(world.contacts()[0]?.gap ?? 0).toBeGreaterThan(-0.02));
});

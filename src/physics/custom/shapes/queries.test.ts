import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import * as quat from '../../../core/math/quat.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { box, boxCorners, expectNear, openWorld } from '../../conformance/fixtures.js';
import { heightFieldMesh } from '../../height-field.js';
import { dot, gapAlong, KINDS, LAYOUTS, meshOf, specimen, trueGap } from './fixtures.js';
import type { Solid } from './fixtures.js';

const SEED = 5;
/** In metres. */
const NEAR = 1e-6;
const REACH = 8;

describe.each(LAYOUTS)(`queries among %s pieces 10 km out, seed ${SEED}`, (layout) => {
  /** One body of each kind, and a compound of one of each kind. */
  async function scatter() {
    const random = new Random(SEED);
    const world = await openWorld('custom');
    const some = (kind: (typeof KINDS)[number]) => specimen(random, kind, layout, [1e4, 0, -1e4], 2.5);
    const groups = [...KINDS.map((kind) => [some(kind)]), KINDS.map(some)];
    for (const group of groups) {
      const children = group.map(({ shape, position, rotation }) => ({ shape, position, rotation }));
      world.addBody({
        motion: 'static',
        ...(group.length > 1 ? { shape: { type: 'compound', children } } : children[0]),
      });
    }
    const gapsTo = (solid: Solid) =>
      groups.map((group) => Math.min(...group.map((piece) => trueGap(solid, piece).gap)));
    return { random, world, some, groups, gapsTo };
  }

  it.each([0, 0.25])('stop a sphere of radius %f at the first surface', async (radius) => {
    const { random, world, some, groups, gapsTo } = await scatter();
    let hits = 0;
    for (let trial = 0; trial < 30; trial++) {
      const from = some('sphere').position;
      if (Math.min(...gapsTo(dot(from, radius))) < NEAR) continue;
      const toCorner = vec3.normalize(vec3.sub(random.pick(random.pick(groups.flat()).corners), from));
      const direction = random.pick([toCorner, random.direction(), vec3.X, vec3.negate(vec3.Y)]);
      const hit = radius ? world.sweepSphere(from, radius, direction, REACH) : world.raycast(from, direction, REACH);
      const end = vec3.addScaled(from, direction, hit?.distance ?? REACH);
      expect(Math.min(...gapsTo({ corners: [from, end], radius }))).toBeGreaterThan(-NEAR);
      if (!hit) continue;
      hits++;
      expectNear(gapsTo(dot(hit.point))[hit.body.id - 1], 0, NEAR);
      expectNear(vec3.addScaled(hit.point, hit.normal, radius), end, NEAR);
      const tangents = groups[hit.body.id - 1].map((piece) => Math.abs(gapAlong(dot(hit.point), piece, hit.normal)));
      expect(Math.min(...tangents)).toBeLessThan(10 * NEAR);
    }
    expect(hits).toBeGreaterThan(3);
  });

  it('find the nearest surface, from outside and inside', async () => {
    const { world, some, gapsTo } = await scatter();
    for (let trial = 0; trial < 30; trial++) {
      const from = some('sphere').position;
      const gaps = gapsTo(dot(from));
      const hit = world.closestPoint(from, REACH)!;
      expectNear([hit.distance, hit.distance], [Math.min(...gaps), gaps[hit.body.id - 1]], NEAR);
      expectNear(vec3.addScaled(hit.point, hit.normal, hit.distance), from, NEAR);
    }
  });

  it('list the bodies that a shape overlaps', async () => {
    const { world, some, gapsTo } = await scatter();
    for (let trial = 0; trial < 12; trial++) {
      const probe = some(KINDS[trial % 4]);
      const found = world.overlap(probe.shape, probe.position, probe.rotation).map((body) => body.id - 1);
      const wrong = gapsTo(probe).filter((gap, i) => Math.abs(gap) > NEAR && gap < 0 !== found.includes(i));
      expect(wrong).toEqual([]);
    }
  });
});

describe('a ray down a joint', () => {
  it.each([
    ['boxes', box(0.35)],
    ['hulls', { type: 'hull', points: boxCorners(0.35) }],
  ] as const)(`hits flush 0.7 m %s, level or turned, seed ${SEED}`, async (_, shape) => {
    for (const rotation of [quat.IDENTITY, new Random(SEED).rotation()]) {
      const world = await openWorld('custom');
      const at = (x: number, y: number, z: number) => quat.rotate(rotation, [0.7 * x, y, 0.7 * z]);
      for (let i = 0; i < 144; i++) {
        world.addBody({ shape, motion: 'static', rotation, position: at(i % 12, -0.35, Math.floor(i / 12)) });
      }
      for (let i = 0; i < 23 * 23; i++) {
        const hit = world.raycast(at((i % 23) / 2, 2, Math.floor(i / 23) / 2), at(0, -1, 0), 5);
        expectNear(hit ? [hit.distance, ...hit.normal] : undefined, [2, ...at(0, 1, 0)], 1e-9);
      }
    }
  });

  it(`hits a height field at its samples and edges, and names a triangle that is there, seed ${SEED}`, async () => {
    const random = new Random(SEED);
    const heights = Array.from({ length: 9 * 7 }, () => random.range(3, 4));
    const shape = { type: 'heightField', heights, columns: 9, rows: 7, cellSize: [0.7, 0.3] } as const;
    const { positions, indices } = heightFieldMesh(shape);
    const cornersOf = (index: number) => [0, 1, 2].map((k) => vec3.read(positions, 3 * indices[3 * index + k]));
    const world = await openWorld('custom');
    world.addBody({ shape, motion: 'static' });
    for (let index = 0; index < indices.length / 3; index++) {
      const [a, b, c] = cornersOf(index);
      for (const point of [a, vec3.lerp(a, b, 0.5), vec3.lerp(b, c, 0.3), vec3.lerp(vec3.lerp(a, b, 0.5), c, 0.3)]) {
        const hit = world.raycast([point[0], 9, point[2]], [0, -1, 0], 20);
        expectNear(hit?.point, point, 1e-9);
        expectNear(trueGap(dot(point), { corners: cornersOf(hit!.triangle!), radius: 0 }).gap, 0, 1e-8);
      }
    }
  });
});

const PLACES: Record<string, (random: Random) => Vec3> = {
  scattered: (random) => random.inCube(5),
  'on a grid': (random) => [random.below(5), random.below(5), random.below(5)],
  coincident: () => [1, 2, 3],
  'in two heaps 20 km apart': (random) => vec3.addScaled(random.inCube(3), [1e4, -1e4, 1e4], random.pick([-1, 1])),
  'ever closer together': (random) => [1000 / Math.pow(2, random.below(100)), 0, 0],
};

it.each(Object.keys(PLACES))(`a mesh of triangles %s gives what brute force does, seed ${SEED}`, async (name) => {
  const random = new Random(SEED);
  const triangles = Array.from({ length: 80 }, () => {
    const [middle, u, v] = [PLACES[name](random), random.inCube(1), random.inCube(1)];
    return [u, v, vec3.negate(vec3.add(u, v))].map((spoke) => vec3.add(middle, spoke));
  });
  const world = await openWorld('custom');
  world.addBody({ shape: meshOf(triangles), motion: 'static' });
  const gapsTo = (solid: Solid) => triangles.map((corners) => trueGap(solid, { corners, radius: 0 }).gap);
  for (let trial = 0; trial < 12; trial++) {
    const [target, radius] = [PLACES[name](random), random.pick([0, 0.3])];
    const direction = random.pick([random.direction(), vec3.X, vec3.negate(vec3.Y)]);
    const from = vec3.addScaled(target, direction, -12);
    const gaps = gapsTo(dot(from));
    const nearest = world.closestPoint(from, 1e5)!;
    expectNear([nearest.distance, gaps[nearest.triangle!]], [Math.min(...gaps), Math.min(...gaps)], NEAR);
    if (nearest.distance < radius) continue;
    const hit = radius ? world.sweepSphere(from, radius, direction, 20) : world.raycast(from, direction, 20);
    const end = vec3.addScaled(from, direction, hit?.distance ?? 20);
    expect(Math.min(...gapsTo({ corners: [from, end], radius }))).toBeGreaterThan(-NEAR);
    if (hit) expectNear(gapsTo(dot(end, radius))[hit.triangle!], 0, NEAR);
  }
});

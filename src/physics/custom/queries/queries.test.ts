import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import { expectNear, openWorld } from '../../conformance/fixtures.js';
import { dot, gapAlong, KINDS, LAYOUTS, specimen, trueGap } from '../geometry/fixtures.js';
import type { Solid } from '../geometry/fixtures.js';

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

import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import { box, expectNear, openWorld, WEIGHTLESS } from '../../conformance/fixtures.js';
import { dot, gapAlong, KINDS, moved, randomPair, specimen, trueGap } from './fixtures.js';
import type { Kind } from './fixtures.js';

const SEED = 31;
const TRIALS = 16;
/** In metres. */
const NEAR = 1e-6;
const SLOP = 5e-4;
const PAIRS = KINDS.filter((kind) => kind !== 'triangle').flatMap((a) => KINDS.map((b): [Kind, Kind] => [a, b]));

const posed = ({ shape, position, rotation }) => ({ shape, position, rotation });

describe.each(PAIRS)(`a %s and a %s, seed ${SEED}`, (kindA, kindB) => {
  it('have the gap, normal and nearest point that brute force finds, also 10 km out and in overlap', async () => {
    const random = new Random(SEED);
    const world = await openWorld('custom');
    for (let trial = 0; trial < TRIALS; trial++) {
      const [a, b] = randomPair(random, kindA, kindB, trial % 4 === 0 ? [1e4, 0, -1e4] : vec3.ZERO);
      const body = world.addBody({ ...posed(b), motion: 'static' });
      const { distance, normal, point } = world.closestTo(a.shape, a.position, a.rotation, 10)!;
      const { gap } = trueGap(a, b);
      expectNear([distance, gapAlong(a, b, normal), trueGap(dot(point), b).gap], [gap, gap, 0], 10 * NEAR);
      world.removeBody(body);
    }
  });

  it('are swept to their first touch, or else clear each other all the way', async () => {
    const random = new Random(SEED);
    const world = await openWorld('custom');
    for (let trial = 0; trial < TRIALS / 4; trial++) {
      const a = specimen(random, kindA, 'turned', vec3.scale(random.direction(), 5), 0);
      const b = specimen(random, kindB, 'turned', vec3.ZERO, 0);
      const direction = vec3.normalize(vec3.sub(random.inCube(1.2), a.position));
      const body = world.addBody({ ...posed(b), motion: 'static' });
      const hit = world.sweep(a.shape, a.position, a.rotation, direction, 10);
      const end = moved(a, vec3.scale(direction, hit?.distance ?? 10));
      const path = { radius: a.radius, corners: [...a.corners, ...end.corners] };
      // A plane with the whole path on one side and B on the other proves that nothing was met earlier.
      expect(hit ? gapAlong(path, b, hit.normal) : trueGap(path, b).gap).toBeGreaterThan(-NEAR);
      if (hit) expectNear(trueGap(end, b).gap, 0, NEAR);
      world.removeBody(body);
    }
  });

  it('that overlap a little report that depth, at a place where they meet', async () => {
    const random = new Random(SEED);
    const world = await openWorld('custom', WEIGHTLESS);
    for (let trial = 0; trial < TRIALS / 2; trial++) {
      const [apart, b] = randomPair(random, kindA, kindB, trial % 4 === 0 ? [1e4, 0, -1e4] : vec3.ZERO);
      const start = trueGap(apart, b);
      const a = moved(apart, vec3.scale(start.normal, -start.gap - random.pick([1e-5, 3e-4])));
      const { gap } = trueGap(a, b);
      if (gap > 0) continue;
      const bodies = [a, b].map((piece, i) =>
        world.addBody({ ...posed(piece), mass: 1, motion: i * (trial % 2) ? 'static' : 'dynamic' }),
      );
      world.step(1e-4);
      const [contact] = world.contacts();
      expectNear(contact?.gap, gap, SLOP);
      expectNear(
        [a, b].map((piece) => trueGap(dot(contact.point), piece).gap),
        [0, 0],
        0.02,
      );
      for (const body of bodies) world.removeBody(body);
    }
  });
});

it.each([1.0002, 1.5, 3])('a box that comes rim to rim from %f m along the diagonal is stopped', async (start) => {
  const world = await openWorld('custom', WEIGHTLESS);
  world.addBody({ shape: box(0.5), motion: 'static' });
  const body = world.addBody({ shape: box(0.5), position: [start, start, 0], velocity: [-300, -300, 0] });
  world.step(1 / 60);
  expect(Math.hypot(body.velocity[0] + 300, body.velocity[1] + 300)).toBeGreaterThan(50);
});

it.each(['sphere', 'capsule', 'box', 'hull'] as const)(
  `a %s that passes 2 mm from a corner at speed flies on untouched, seed ${SEED}`,
  async (kind) => {
    const random = new Random(SEED);
    for (const obstacle of KINDS) {
      const world = await openWorld('custom', WEIGHTLESS);
      const b = specimen(random, obstacle, 'turned', vec3.ZERO, 0);
      const far = specimen(random, kind, 'turned', vec3.scale(random.direction(), 5), 0);
      const { gap, normal } = trueGap(far, b);
      const velocity = vec3.scale(vec3.normalize(vec3.cross(normal, random.direction())), random.range(10, 200));
      const a = moved(far, vec3.addScaled(vec3.scale(normal, 0.002 - gap), velocity, -random.range(0.02, 0.04)));
      world.addBody({ ...posed(b), motion: 'static' });
      const body = world.addBody({ ...posed(a), velocity });
      for (let step = 0; step < 4; step++) world.step(1 / 60);
      expectNear(body.velocity, velocity, 1e-9);
    }
  },
);

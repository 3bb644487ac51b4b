import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import { expectNear } from '../../conformance/fixtures.js';
import type { Part } from '../bodies/part.js';
import { findPoints } from '../narrow/convex-contact.js';
import { Manifold, MAX_POINTS, Touch } from '../narrow/manifold.js';
import { SLOP } from '../tolerances.js';
import { separate, sweep } from './distance.js';
import { convexOf, dot, gapAlong, KINDS, moved, randomPair, specimen, trueGap } from './fixtures.js';
import type { Kind, Solid } from './fixtures.js';
import { Separation } from './separation.js';
import { Vector } from './vector.js';

const SEED = 31;
const TRIALS = 30;
/** In metres: the solver lifts overlapping cores 0.01 mm apart to find their points. */
const NEAR = 3e-5;
/** In metres: two boxes prefer a face to a slightly better axis. */
const BOX_BIAS = 2.1e-4;
const PAIRS = KINDS.filter((kind) => kind !== 'triangle').flatMap((a) => KINDS.map((b): [Kind, Kind] => [a, b]));

const core = (solid: Solid) => ({ ...solid, radius: 0 });

describe.each(PAIRS)(`a %s and a %s, seed ${SEED}`, (kindA, kindB) => {
  const areBoxes = kindA === 'box' && kindB === 'box';

  it('have the gap, normal and contact points that brute force finds, also 10 km out', () => {
    const random = new Random(SEED);
    for (let trial = 0; trial < TRIALS; trial++) {
      const [a, b] = randomPair(random, kindA, kindB, trial % 4 === 0 ? [1e4, 0, -1e4] : vec3.ZERO);
      const part = { convex: convexOf(a) } as Part;
      const manifold = new Manifold(part);
      manifold.piece = convexOf(b);
      separate(part.convex, manifold.piece, manifold);
      const { gap } = trueGap(a, b);
      const normal = manifold.normal.toVec3();
      expectNear(gapAlong(a, b, normal), manifold.gap, NEAR);
      // Boxes that are apart get a lower bound, and no points until their outlines overlap.
      if (areBoxes && gap > -BOX_BIAS) continue;
      expectNear(manifold.gap, gap, areBoxes ? BOX_BIAS : NEAR);

      manifold.reach = Math.max(gap, 0) + 0.02;
      expect(findPoints(part, manifold)).toBe(true);
      expect(manifold.count).toBeLessThanOrEqual(MAX_POINTS);
      const heights = Array.from({ length: manifold.count }, (_, i) => {
        const onA = vec3.read(manifold.points, i * Touch.Size + Touch.OnA);
        const onB = vec3.read(manifold.points, i * Touch.Size + Touch.OnB);
        // Two boxes' points stray by their gap at most. Capsules within 6° of each other touch along a line.
        const stray = kindA === 'capsule' && kindB === kindA ? 0.1 : 1e-4 + (areBoxes ? vec3.distance(onA, onB) : 0);
        expectNear(trueGap(dot(vec3.addScaled(onA, normal, a.radius)), core(a)).gap, 0, stray);
        expectNear(trueGap(dot(vec3.addScaled(onB, normal, -b.radius)), core(b)).gap, 0, stray);
        expectNear(vec3.reject(vec3.sub(onA, onB), normal), vec3.ZERO, NEAR);
        return vec3.dot(vec3.sub(onA, onB), normal);
      });
      expectNear(Math.min(...heights), gap, SLOP);
    }
  });

  it('are swept to their first touch, or else clear each other all the way', () => {
    const random = new Random(SEED);
    const out = new Separation();
    for (let trial = 0; trial < TRIALS / 5; trial++) {
      const a = specimen(random, kindA, 'turned', vec3.scale(random.direction(), 5), 0);
      const b = specimen(random, kindB, 'turned', vec3.ZERO, 0);
      const motion = vec3.scale(vec3.sub(random.inCube(1.2), a.position), 2);
      const [pieceA, pieceB] = [convexOf(a), convexOf(b)];
      separate(pieceA, pieceB, out);
      const hits = sweep(pieceA, pieceB, new Vector().from(motion), out);
      const end = moved(a, vec3.scale(motion, hits ? out.time : 1));
      const path = { radius: a.radius, corners: [...a.corners, ...end.corners] };
      // A plane with the whole path on one side and B on the other proves that nothing was met earlier.
      expect(hits ? gapAlong(path, b, out.normal.toVec3()) : trueGap(path, b).gap).toBeGreaterThan(-NEAR);
      if (hits) expectNear(trueGap(end, b).gap, 0, areBoxes ? BOX_BIAS : NEAR);
    }
  });
});

describe.each([
  ['box', 'triangle'],
  ['hull', 'hull'],
  ['capsule', 'hull'],
] as const)(`a %s that overlaps a %s, seed ${SEED}`, (kindA, kindB) => {
  it('leaves by the shortest way where that lies across two edges, and not by the nearest face', () => {
    const random = new Random(SEED);
    const out = new Separation();
    for (let trial = 0; trial < 2 * TRIALS; trial++) {
      const [a, b] = [kindA, kindB].map((kind) => specimen(random, kind, 'turned', vec3.ZERO, 0.3));
      separate(convexOf(a), convexOf(b), out);
      expectNear(out.gap, trueGap(a, b).gap, NEAR);
    }
  });
});

/**
 * The separating axis test for two boxes. Along an axis n their gap is |n·t| - Σ hᵢ |n·eᵢ|, over the half extents h and
 * edges e of both, with t between their centres. The widest gap lies along a face normal or across two edges.
 */
import type { Convex } from './convex.js';
import type { Separation } from './separation.js';
import { Vector } from './vector.js';

/** In metres. A later axis must win by this much, so that a resting pair keeps the same face from step to step. */
const AXIS_BIAS = 1e-4;
/** The squared sine below which two edges are parallel, and a face already covers the axis across them. */
const PARALLEL = 1e-6;

/** A's three edges in B's frame, one after another. */
const edges = new Float64Array(9);
const halfA = new Float64Array(3);
const halfB = new Float64Array(3);
const between = new Float64Array(3);
const scratch = new Vector();

/** Sets the normal, gap and `onFace` of `out`. Boxes that are apart may be farther apart than the gap says. */
export function boxToBox(a: Convex, b: Convex, shift: Vector, out: Separation): void {
  for (let i = 0; i < 3; i++) b.frame.unrotate(scratch.copy(a.frame.axis(i))).write(edges, 3 * i);
  b.frame.toLocal(scratch.copy(a.frame.origin).add(shift)).write(between, 0);
  a.half.write(halfA, 0);
  b.half.write(halfB, 0);

  let widest = -Infinity;
  let ofA = -1;
  let ofB = -1;
  for (let j = 0; j < 3; j++) {
    const reach = halfA[0] * Math.abs(edges[j]) + halfA[1] * Math.abs(edges[3 + j]) + halfA[2] * Math.abs(edges[6 + j]);
    const gap = Math.abs(between[j]) - halfB[j] - reach;
    if (gap > widest) {
      widest = gap;
      ofB = j;
    }
  }
  for (let i = 0; i < 3; i++) {
    const x = edges[3 * i];
    const y = edges[3 * i + 1];
    const z = edges[3 * i + 2];
    const reach = halfB[0] * Math.abs(x) + halfB[1] * Math.abs(y) + halfB[2] * Math.abs(z);
    const gap = Math.abs(between[0] * x + between[1] * y + between[2] * z) - halfA[i] - reach;
    if (gap > widest + AXIS_BIAS) {
      widest = gap;
      ofA = i;
      ofB = -1;
    }
  }
  for (let i = 0, i1 = 1, i2 = 2; i < 3; i1 = i2, i2 = i++) {
    for (let j = 0, j1 = 1, j2 = 2; j < 3; j1 = j2, j2 = j++) {
      const u = edges[3 * i + j1];
      const v = edges[3 * i + j2];
      const squaredSine = u * u + v * v;
      if (squaredSine < PARALLEL) continue;
      const reachA = halfA[i1] * Math.abs(edges[3 * i2 + j]) + halfA[i2] * Math.abs(edges[3 * i1 + j]);
      const reachB = halfB[j1] * Math.abs(v) + halfB[j2] * Math.abs(u);
      const gap = (Math.abs(between[j2] * u - between[j1] * v) - reachA - reachB) / Math.sqrt(squaredSine);
      if (gap > widest + AXIS_BIAS) {
        widest = gap;
        ofA = i;
        ofB = j;
      }
    }
  }

  const { normal } = out;
  if (ofA < 0) normal.copy(b.frame.axis(ofB));
  else if (ofB < 0) normal.copy(a.frame.axis(ofA));
  else normal.cross(a.frame.axis(ofA), b.frame.axis(ofB)).normalize();
  scratch.difference(a.frame.origin, b.frame.origin).add(shift);
  if (normal.x * scratch.x + normal.y * scratch.y + normal.z * scratch.z < 0) normal.negate();
  out.gap = widest;
  out.onFace = ofA < 0;
}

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

const scratch = new Vector();

/** Sets the normal, gap and `onFace` of `out`. Boxes that are apart may be farther apart than the gap says. */
export function boxToBox(a: Convex, b: Convex, shift: Vector, out: Separation): void {
  // All is worked out in B's frame, where A's edges are p, q and r.
  const { x: tx, y: ty, z: tz } = b.frame.toLocal(scratch.copy(a.frame.origin).add(shift));
  let { x: px, y: py, z: pz } = b.frame.unrotate(scratch.copy(a.frame.x));
  let { x: qx, y: qy, z: qz } = b.frame.unrotate(scratch.copy(a.frame.y));
  let rx = py * qz - pz * qy;
  let ry = pz * qx - px * qz;
  let rz = px * qy - py * qx;
  let { x: hp, y: hq, z: hr } = a.half;
  const { x: hx, y: hy, z: hz } = b.half;

  const gapX = Math.abs(tx) - hx - hp * Math.abs(px) - hq * Math.abs(qx) - hr * Math.abs(rx);
  const gapY = Math.abs(ty) - hy - hp * Math.abs(py) - hq * Math.abs(qy) - hr * Math.abs(ry);
  const gapZ = Math.abs(tz) - hz - hp * Math.abs(pz) - hq * Math.abs(qz) - hr * Math.abs(rz);
  let ofA = -1;
  let ofB = gapX >= gapY && gapX >= gapZ ? 0 : gapY >= gapZ ? 1 : 2;
  let widest = ofB === 0 ? gapX : ofB === 1 ? gapY : gapZ;
  let acrossA = -1;
  let acrossB = -1;
  // The widest gap across two edges, kept as gap × |gap| to spare nine square roots.
  let across = -Infinity;

  for (let i = 0; i < 3; i++) {
    const ax = Math.abs(px);
    const ay = Math.abs(py);
    const az = Math.abs(pz);
    const gap = Math.abs(tx * px + ty * py + tz * pz) - hp - hx * ax - hy * ay - hz * az;
    if (gap > widest + AXIS_BIAS) {
      widest = gap;
      ofA = i;
      ofB = -1;
    }
    const withX = Math.abs(tz * py - ty * pz) - hq * Math.abs(rx) - hr * Math.abs(qx) - hy * az - hz * ay;
    const withY = Math.abs(tx * pz - tz * px) - hq * Math.abs(ry) - hr * Math.abs(qy) - hz * ax - hx * az;
    const withZ = Math.abs(ty * px - tx * py) - hq * Math.abs(rz) - hr * Math.abs(qz) - hx * ay - hy * ax;
    for (let j = 0; j < 3; j++) {
      const scaled = j === 0 ? withX : j === 1 ? withY : withZ;
      const squaredSine = 1 - (j === 0 ? px * px : j === 1 ? py * py : pz * pz);
      if (squaredSine < PARALLEL || scaled * Math.abs(scaled) <= across * squaredSine) continue;
      across = (scaled * Math.abs(scaled)) / squaredSine;
      acrossA = i;
      acrossB = j;
    }
    // The next edge takes p's place.
    const x = px;
    const y = py;
    const z = pz;
    const h = hp;
    px = qx;
    py = qy;
    pz = qz;
    hp = hq;
    qx = rx;
    qy = ry;
    qz = rz;
    hq = hr;
    rx = x;
    ry = y;
    rz = z;
    hr = h;
  }
  const edgeGap = across < 0 ? -Math.sqrt(-across) : Math.sqrt(across);
  if (edgeGap > widest + AXIS_BIAS) {
    widest = edgeGap;
    ofA = acrossA;
    ofB = acrossB;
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

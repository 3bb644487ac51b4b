/**
 * The separating axis test for two boxes. Along a unit axis n, with t from B's centre to A's, their gap is
 *
 *     |n · t| − Σ aᵢ |n · Aᵢ| − Σ bⱼ |n · Bⱼ|.
 *
 * The widest of fifteen axes (six faces, and nine pairs of edges) is their depth, or a lower bound on their distance.
 */
import { greater } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { Box, greatestOf } from '../../shapes/box';
import { Separation } from './separation';
import { ShapePair } from './shape-pair';

/** In slops. A's face must be better than B's by this much, and two edges better again, so that the choice holds still. */
const BIAS: f64 = 0.1;
/** Edges that are parallel to within this squared sine have no axis of their own. */
const PARALLEL: f64 = 1e-6;

export function separateBoxes(pair: ShapePair, t: Vec3, out: Separation): void {
  const a = changetype<Box>(pair.a).half;
  const b = changetype<Box>(pair.b).half;
  const pose = pair.pose;
  const bias = BIAS * pair.slop;
  const normal = out.normal;

  let x = abs(t.x) - b.x - (a.x * abs(pose.xx) + a.y * abs(pose.yx) + a.z * abs(pose.zx));
  let y = abs(t.y) - b.y - (a.x * abs(pose.xy) + a.y * abs(pose.yy) + a.z * abs(pose.zy));
  let z = abs(t.z) - b.z - (a.x * abs(pose.xz) + a.y * abs(pose.yz) + a.z * abs(pose.zz));
  let best = greater(x, greater(y, z));
  normal.setAxis(greatestOf(x, y, z), 1);
  out.isOnFace = true;

  x = gapAlong(pose.axis(0), t, b) - a.x;
  y = gapAlong(pose.axis(1), t, b) - a.y;
  z = gapAlong(pose.axis(2), t, b) - a.z;
  if (greater(x, greater(y, z)) > best + bias) {
    best = greater(x, greater(y, z));
    normal.copy(pose.axis(greatestOf(x, y, z)));
    out.isOnFace = false;
  }

  // Each of A's edges e is crossed with all three of B's, which are the frame's axes. Then Aᵢ · (e × Bⱼ) is ± a
  // coordinate of A's third axis, and t · (e × Bⱼ) is a coordinate of t × e.
  let bar = best + bias;
  for (let i = 0, j = 1, k = 2; i < 3 && best <= pair.limit; j = k, k = i++) {
    const e = pose.axis(i);
    const u = pose.axis(j);
    const v = pose.axis(k);
    const halfU = a.component(j);
    const halfV = a.component(k);
    x = abs(t.y * e.z - t.z * e.y) - b.y * abs(e.z) - b.z * abs(e.y) - halfU * abs(v.x) - halfV * abs(u.x);
    y = abs(t.z * e.x - t.x * e.z) - b.z * abs(e.x) - b.x * abs(e.z) - halfU * abs(v.y) - halfV * abs(u.y);
    z = abs(t.x * e.y - t.y * e.x) - b.x * abs(e.y) - b.y * abs(e.x) - halfU * abs(v.z) - halfV * abs(u.z);
    x = overSine(x, e.x);
    y = overSine(y, e.y);
    z = overSine(z, e.z);
    if (greater(x, greater(y, z)) <= bar) continue;
    bar = best = greater(x, greater(y, z));
    normal.cross(e, vec3().setAxis(greatestOf(x, y, z), 1)).normalize();
    out.isOnFace = false;
  }
  normal.scale(copysign(1.0, normal.dot(t)));
  out.distance = best;
}

/**
 * From A's centre to B.
 * @inline
 */
function gapAlong(axis: Vec3, t: Vec3, b: Vec3): f64 {
  return abs(axis.dot(t)) - (b.x * abs(axis.x) + b.y * abs(axis.y) + b.z * abs(axis.z));
}

/** @inline */
function overSine(gap: f64, cosine: f64): f64 {
  const squared = 1 - cosine * cosine;
  return squared > PARALLEL ? gap / sqrt(squared) : -Infinity;
}

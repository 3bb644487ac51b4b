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

  const x = abs(t.x) - b.x - (a.x * abs(pose.xx) + a.y * abs(pose.yx) + a.z * abs(pose.zx));
  const y = abs(t.y) - b.y - (a.x * abs(pose.xy) + a.y * abs(pose.yy) + a.z * abs(pose.zy));
  const z = abs(t.z) - b.z - (a.x * abs(pose.xz) + a.y * abs(pose.yz) + a.z * abs(pose.zz));
  const u = gapAlong(pose.axis(0), t, b) - a.x;
  const v = gapAlong(pose.axis(1), t, b) - a.y;
  const w = gapAlong(pose.axis(2), t, b) - a.z;
  const ofB = greater(x, greater(y, z));
  const ofA = greater(u, greater(v, w));

  // Edges are compared by their gaps' signed squares, which need no root. Each carries its number in its last bits.
  const first = edgeGaps(pose.axis(0), pose.axis(1), pose.axis(2), a.y, a.z, t, b, 0);
  const second = edgeGaps(pose.axis(1), pose.axis(2), pose.axis(0), a.z, a.x, t, b, 4);
  const third = edgeGaps(pose.axis(2), pose.axis(0), pose.axis(1), a.x, a.y, t, b, 8);
  const widest = f64x2.pmax(f64x2.pmax(first, second), third);
  const square = greater(f64x2.extract_lane(widest, 0), f64x2.extract_lane(widest, 1));
  const ofEdges = copysign(sqrt(abs(square)), square);

  const isA = ofA > ofB + bias;
  out.distance = isA ? ofA : ofB;
  out.isOnFace = !isA;
  if (ofEdges > out.distance + bias) {
    const number = i32(reinterpret<i64>(square));
    normal.cross(pose.axis((number >> 2) & 3), vec3().setAxis(number & 3, 1)).normalize();
    out.distance = ofEdges;
    out.isOnFace = false;
  } else if (isA) {
    normal.copy(pose.axis(greatestOf(u, v, w)));
  } else {
    normal.setAxis(greatestOf(x, y, z), 1);
  }
  normal.scale(copysign(1.0, normal.dot(t)));
}

/**
 * From A's centre to B.
 * @inline
 */
function gapAlong(axis: Vec3, t: Vec3, b: Vec3): f64 {
  return abs(axis.dot(t)) - (b.x * abs(axis.x) + b.y * abs(axis.y) + b.z * abs(axis.z));
}

/**
 * A's edge e is crossed with all three of B's, which are the frame's axes. Then Aᵢ · (e × Bⱼ) is ± a coordinate of A's
 * third axis, and t · (e × Bⱼ) is a coordinate of t × e.
 * @inline
 */
function edgeGaps(e: Vec3, u: Vec3, v: Vec3, halfU: f64, halfV: f64, t: Vec3, b: Vec3, number: i64): v128 {
  const x = abs(t.y * e.z - t.z * e.y) - b.y * abs(e.z) - b.z * abs(e.y) - halfU * abs(v.x) - halfV * abs(u.x);
  const y = abs(t.z * e.x - t.x * e.z) - b.z * abs(e.x) - b.x * abs(e.z) - halfU * abs(v.y) - halfV * abs(u.y);
  const z = abs(t.x * e.y - t.y * e.x) - b.x * abs(e.y) - b.y * abs(e.x) - halfU * abs(v.z) - halfV * abs(u.z);
  const xy = overSine(f64x2(x, y), v128.load(changetype<usize>(e)), i64x2(number, number + 1));
  return f64x2.pmax(xy, overSine(f64x2.splat(z), f64x2.splat(e.z), i64x2.splat(number + 2)));
}

/** @inline */
function overSine(gap: v128, cosine: v128, number: v128): v128 {
  const squaredSine = f64x2.sub(f64x2.splat(1), f64x2.mul(cosine, cosine));
  const square = f64x2.div(f64x2.mul(gap, f64x2.abs(gap)), squaredSine);
  const kept = v128.bitselect(square, f64x2.splat(-f64.MAX_VALUE), f64x2.gt(squaredSine, f64x2.splat(PARALLEL)));
  return v128.or(v128.and(kept, i64x2.splat(~15)), number);
}

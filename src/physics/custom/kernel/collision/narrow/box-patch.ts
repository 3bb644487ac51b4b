/**
 * What `patch.ts` does, for two boxes and with no branch in the clipping. A's face is c + α e + β f, with α and β
 * within ±1. Seen along the normal, B's face is a rectangle in the coordinates u and v. The corners of the patch are
 * the ends of A's four edges, cut to that rectangle, and the rectangle's corners that lie within A's face.
 */
import { Vec3, vec3 } from '../../math/vec3';
import { Box, greatestOf, lastAxis, nextAxis } from '../../shapes/box';
import { ContactPair } from './contact-pair';
import { ContactPlane, ContactSet } from './contact-set';
import { OUTLINE_SLACK } from './patch';

/** Twelve places, four at a time: the starts of the edges, their ends, and the rectangle's corners. */
const ROW_BYTES: usize = 48;

/** Adds the points of a plane whose normal and shift are set. */
export function addBoxPatch(pair: ContactPair, plane: ContactPlane, set: ContactSet): void {
  const pose = pair.pose;
  const a = changetype<Box>(pair.a).half;
  const b = changetype<Box>(pair.b).half;
  plane.level = abs(plane.x) * b.x + abs(plane.y) * b.y + abs(plane.z) * b.z;

  const local = pose.unrotate(plane, vec3());
  const i = greatestOf(abs(local.x), abs(local.y), abs(local.z));
  const c = vec3()
    .copy(pose.origin)
    .addScaled(pose.axis(i), -copysign(a.component(i), local.component(i)));
  const e = vec3()
    .copy(pose.axis(nextAxis(i)))
    .scale(a.component(nextAxis(i)));
  const f = vec3()
    .copy(pose.axis(lastAxis(i)))
    .scale(a.component(lastAxis(i)));

  // The same three as (u, v, height above B's face along the normal), where A will be when they meet.
  const w = greatestOf(abs(plane.x), abs(plane.y), abs(plane.z));
  const middle = vec3().copy(c).add(plane.shift);
  middle.setComponent(w, middle.component(w) - copysign(b.component(w), plane.component(w)));
  const seenC = seenAlong(plane, w, middle, vec3());
  const seenE = seenAlong(plane, w, e, vec3());
  const seenF = seenAlong(plane, w, f, vec3());

  const slack = OUTLINE_SLACK * pair.slop;
  const places = memory.data(2 * i32(ROW_BYTES), 16);
  let lanes = clipSquare(
    seenC,
    seenE,
    seenF,
    b.component(nextAxis(w)) + slack,
    b.component(lastAxis(w)) + slack,
    places,
  );
  const gapOfC = seenC.z - pair.radiusA - plane.dot(plane.shift);
  const spare = splat(pair.reach(plane) - gapOfC);
  for (let at: usize = 0; at < ROW_BYTES; at += 16) {
    const rise = mix(v128.load(places + at), seenE.z, v128.load(places + at, ROW_BYTES), seenF.z);
    lanes &= ~(i32x4.bitmask(f32x4.gt(rise, spare)) << i32(at >> 2));
  }
  c.addScaled(plane, -pair.radiusA);
  for (; lanes !== 0; lanes &= lanes - 1) {
    const place = places + usize(ctz(lanes) << 2);
    const alpha = f64(load<f32>(place));
    const beta = f64(load<f32>(place, ROW_BYTES));
    const point = set.addPoint(plane, gapOfC + alpha * seenE.z + beta * seenF.z);
    point.set(c.x + alpha * e.x + beta * f.x, c.y + alpha * e.y + beta * f.y, c.z + alpha * e.z + beta * f.z);
  }
}

/**
 * Writes a row of α and a row of β, and gives a bit for each place that is a corner of the patch.
 * @inline
 */
function clipSquare(c: Vec3, e: Vec3, f: Vec3, halfU: f64, halfV: f64, places: usize): i32 {
  const alpha = f32x4(1, -1, -1, 1);
  const beta = f32x4(1, 1, -1, -1);
  const alphaStep = f32x4(-2, 0, 2, 0);
  const betaStep = f32x4(0, -2, 0, 2);
  const one = f32x4.splat(1);
  const lowU = splat(-halfU - c.x);
  const highU = splat(halfU - c.x);
  const lowV = splat(-halfV - c.y);
  const highV = splat(halfV - c.y);

  // The slab test, on four edges at once (Liang and Barsky).
  const startU = mix(alpha, e.x, beta, f.x);
  const startV = mix(alpha, e.y, beta, f.y);
  const paceU = f32x4.div(one, mix(alphaStep, e.x, betaStep, f.x));
  const paceV = f32x4.div(one, mix(alphaStep, e.y, betaStep, f.y));
  const u0 = f32x4.mul(f32x4.sub(lowU, startU), paceU);
  const u1 = f32x4.mul(f32x4.sub(highU, startU), paceU);
  const v0 = f32x4.mul(f32x4.sub(lowV, startV), paceV);
  const v1 = f32x4.mul(f32x4.sub(highV, startV), paceV);
  const enter = f32x4.pmax(f32x4.pmax(f32x4.splat(0), f32x4.pmin(u0, u1)), f32x4.pmin(v0, v1));
  const leave = f32x4.pmin(f32x4.pmin(one, f32x4.pmax(u0, u1)), f32x4.pmax(v0, v1));
  v128.store(places, f32x4.add(alpha, f32x4.mul(enter, alphaStep)));
  v128.store(places, f32x4.add(beta, f32x4.mul(enter, betaStep)), ROW_BYTES);
  v128.store(places, f32x4.add(alpha, f32x4.mul(leave, alphaStep)), 16);
  v128.store(places, f32x4.add(beta, f32x4.mul(leave, betaStep)), ROW_BYTES + 16);
  const starts = i32x4.bitmask(f32x4.le(enter, leave));
  const ends = starts & i32x4.bitmask(f32x4.lt(leave, one));

  // Cramer's rule gives α and β at the rectangle's corners.
  const u = v128.shuffle<f32>(lowU, highU, 0, 4, 4, 0);
  const v = v128.shuffle<f32>(lowV, highV, 0, 0, 4, 4);
  const share = 1 / (e.x * f.y - e.y * f.x);
  const cornerAlpha = mix(u, f.y * share, v, -f.x * share);
  const cornerBeta = mix(v, e.x * share, u, -e.y * share);
  v128.store(places, cornerAlpha, 32);
  v128.store(places, cornerBeta, ROW_BYTES + 32);
  const corners = i32x4.bitmask(v128.and(f32x4.lt(f32x4.abs(cornerAlpha), one), f32x4.lt(f32x4.abs(cornerBeta), one)));
  return starts | (ends << 4) | (corners << 8);
}

/** @inline */
function seenAlong(normal: Vec3, w: i32, point: Vec3, out: Vec3): Vec3 {
  const height = point.component(w) / normal.component(w);
  const u = point.component(nextAxis(w)) - height * normal.component(nextAxis(w));
  return out.set(u, point.component(lastAxis(w)) - height * normal.component(lastAxis(w)), height);
}

/** @inline */
function mix(p: v128, s: f64, q: v128, t: f64): v128 {
  return f32x4.add(f32x4.mul(p, splat(s)), f32x4.mul(q, splat(t)));
}

/** @inline */
function splat(value: f64): v128 {
  return f32x4.splat(f32(value));
}

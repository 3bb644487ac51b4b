/** How any convex piece stands to any other, now or at the moment when a straight motion brings them together. */
import { SAME_DIRECTION } from '../tolerances.js';
import { boxToBox } from './box-axes.js';
import { pointToConvex } from './closest-point.js';
import { Core } from './convex.js';
import type { Convex } from './convex.js';
import { coreDistance } from './gjk.js';
import { corePenetration } from './penetration.js';
import type { Separation } from './separation.js';
import { Vector } from './vector.js';

/** In metres. Between cores nearer than this, the direction of the distance is not to be trusted. */
const CORES_TOUCH = 1e-6;
/** In metres. A sweep ends this near to the surface. */
const ARRIVED = 1e-9;
/** A square hit takes one round and a glancing one a few. A graze halves its distance each round. */
const MAX_SWEEP_ROUNDS = 40;

const center = new Vector();

/** Measures the pieces where they stand. */
export function separate(a: Convex, b: Convex, out: Separation): void {
  out.time = 0;
  out.shift.set(0, 0, 0);
  measure(a, b, out);
}

/**
 * Carries on from `separate`, moving A by up to `motion`, and says whether it meets B. The gap is a convex function of
 * time, so Newton's method, t += gap / closing speed, comes up to the first touch and never passes it.
 */
export function sweep(a: Convex, b: Convex, motion: Vector, out: Separation): boolean {
  const { normal, shift } = out;
  for (let round = 0; round < MAX_SWEEP_ROUNDS && out.gap > ARRIVED; round++) {
    const closing = -(motion.x * normal.x + motion.y * normal.y + motion.z * normal.z);
    if (closing * (1 - out.time) < out.gap - ARRIVED) return false;
    out.time += out.gap / closing;
    shift.x = motion.x * out.time;
    shift.y = motion.y * out.time;
    shift.z = motion.z * out.time;
    measure(a, b, out);
  }
  return true;
}

function measure(a: Convex, b: Convex, out: Separation): void {
  if (a.core === Core.Point) {
    pointToConvex(center.copy(a.frame.origin).add(out.shift), b, out);
    out.gap -= a.radius;
  } else if (b.core === Core.Point) {
    pointToConvex(center.difference(b.frame.origin, out.shift), a, out);
    out.gap -= b.radius;
    b.farthest(out.normal.negate(), out.point);
    out.onFace = false;
  } else if (a.core === Core.Box && b.core === Core.Box) {
    boxToBox(a, b, out.shift, out);
  } else {
    measureAny(a, b, out);
  }
}

function measureAny(a: Convex, b: Convex, out: Separation): void {
  if (!coreDistance(a, b, out.shift, out) || out.gap < CORES_TOUCH) corePenetration(a, b, out.shift, out);
  out.gap -= a.radius + b.radius;
  out.point.addScaled(out.normal, b.radius);
  const { planes } = b.placed();
  const { x, y, z } = out.normal;
  out.onFace = false;
  for (let i = 0; i < planes.length && !out.onFace; i += 4) {
    out.onFace = planes[i] * x + planes[i + 1] * y + planes[i + 2] * z > SAME_DIRECTION;
  }
}

/**
 * The way out for cores that touch or overlap, where a distance has no direction. Start from the best face of either,
 * lift A just clear along it, and ask for the distance from there: its direction is a shorter way out, until none is.
 */
import { Core } from './convex.js';
import type { Convex } from './convex.js';
import { coreDistance } from './gjk.js';
import { Separation } from './separation.js';
import { Vector } from './vector.js';

/** In metres. How far clear A is lifted: far above rounding, and far below any feature. */
const CLEARANCE = 1e-5;
/** In metres. A new direction must be this much shorter, so that a face is kept over a rounded copy of it. */
const LEAST_GAIN = 1e-7;
const MAX_ROUNDS = 12;

const lifted = new Separation();
const lift = new Vector();
const direction = new Vector();
const corner = new Vector();
const lowest = new Vector();

/** Sets the normal, gap and point of `out` for the cores alone, with A moved by `shift`. */
export function corePenetration(a: Convex, b: Convex, shift: Vector, out: Separation): void {
  out.gap = -Infinity;
  if (a.core === Core.Segment && b.core === Core.Segment) {
    out.normal.cross(a.frame.y, b.frame.y);
    if (out.normal.length() < CLEARANCE) out.normal.perpendicular(b.frame.y);
    out.normal.normalize();
    out.gap = 0;
  }
  tryFaces(b, a, shift, false, out);
  tryFaces(a, b, lift.copy(shift).negate(), true, out);
  if (a.core === Core.Segment && b.core === Core.Triangle) tryAcrossEdges(a, b, shift, out);

  out.point.copy(b.frame.origin);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    lift.copy(shift).addScaled(out.normal, CLEARANCE - out.gap);
    if (!coreDistance(a, b, lift, lifted)) return;
    out.point.copy(lifted.point);
    if (!tryDirection(a, b, shift, lifted.normal, out)) return;
  }
}

/** Keeps the face of `solid` that leaves the widest gap to `other`, which is moved by `shift`. */
function tryFaces(solid: Convex, other: Convex, shift: Vector, solidIsA: boolean, out: Separation): void {
  const { planes } = solid.placed();
  const { vertices } = other.placed();
  const center = other.frame.origin;
  for (let i = 0; i < planes.length; i += 4) {
    const { x, y, z } = direction.read(planes, i);
    const level = planes[i + 3] - x * shift.x - y * shift.y - z * shift.z;
    // No corner of a piece is lowest if it stands higher than the centre, which rules out most faces at once.
    if (x * center.x + y * center.y + z * center.z - level <= out.gap) continue;
    corner.read(vertices, other.support(direction.negate()));
    const gap = x * corner.x + y * corner.y + z * corner.z - level;
    if (gap <= out.gap + LEAST_GAIN) continue;
    out.gap = gap;
    out.normal.copy(direction);
    if (!solidIsA) out.normal.negate();
  }
}

/** A segment through a triangle near its rim leaves sideways, and no face points that way. */
function tryAcrossEdges(segment: Convex, triangle: Convex, shift: Vector, out: Separation): void {
  const { vertices } = triangle.placed();
  for (let i = 0; i < 9; i += 3) {
    lift.read(vertices, (i + 3) % 9).subtract(corner.read(vertices, i));
    lift.cross(lift, segment.frame.y).normalize();
    tryDirection(segment, triangle, shift, lift, out);
    tryDirection(segment, triangle, shift, lift.negate(), out);
  }
}

function tryDirection(a: Convex, b: Convex, shift: Vector, normal: Vector, out: Separation): boolean {
  lowest.read(a.placed().vertices, a.support(direction.copy(normal).negate())).add(shift);
  lowest.subtract(corner.read(b.placed().vertices, b.support(normal)));
  const gap = lowest.x * normal.x + lowest.y * normal.y + lowest.z * normal.z;
  if (gap <= out.gap + LEAST_GAIN) return false;
  out.gap = gap;
  out.normal.copy(normal);
  return true;
}

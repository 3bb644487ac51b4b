/**
 * The way out for cores that touch or overlap, where a distance has no direction. The shortest lies along the normal
 * of a face, or across an edge of each. With A lifted just clear along it, the distance gives the point where they part.
 */
import { Core } from './convex.js';
import type { Convex } from './convex.js';
import { LEAST_GAIN, tryEdges } from './edge-axes.js';
import { coreDistance } from './gjk.js';
import { Separation } from './separation.js';
import { Vector } from './vector.js';

/** In metres. How far clear A is lifted: far above rounding, and far below any feature. */
const CLEARANCE = 1e-5;

const lifted = new Separation();
const lift = new Vector();
const direction = new Vector();
const corner = new Vector();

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
  tryEdges(a, b, shift, out);
  lift.copy(shift).addScaled(out.normal, CLEARANCE - out.gap);
  out.point.copy(coreDistance(a, b, lift, lifted) ? lifted.point : b.frame.origin);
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

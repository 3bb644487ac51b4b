/**
 * What `clipping.ts` does, for two boxes. In the reference's frame its outline is a rectangle along the axes, so each
 * cut is a comparison of one coordinate. Where two edges cross, a height above the face times the cosine between the
 * face and the normal is their gap.
 */
import type { Convex } from '../geometry/convex.js';
import { Vector } from '../geometry/vector.js';
import { OUTLINE_SLACK } from './clipping.js';
import type { Manifold } from './manifold.js';

/** Each of four cuts adds at most one corner to four. */
const CAPACITY = 3 * 8;

/** Two buffers of corners, in the reference's frame, that the cuts go back and forth between. */
const corners = new Float64Array(2 * CAPACITY);
const half = new Float64Array(3);
const facing = new Float64Array(3);
const center = new Vector();
const side1 = new Vector();
const side2 = new Vector();
const point = new Vector();
const foot = new Vector();

export function clipBoxes(a: Convex, manifold: Manifold): void {
  const { piece: b, normal, shift } = manifold;
  let axis = squarestAxis(b, normal);
  let cosine = facing[axis];
  const axisOfA = manifold.onFace ? 0 : squarestAxis(a, normal);
  const onB = manifold.onFace || Math.abs(cosine) >= Math.abs(facing[axisOfA]);
  if (!onB) {
    axis = axisOfA;
    cosine = -facing[axis];
  }
  const reference = onB ? b : a;

  writeIncidentFace(onB ? a : b, reference, manifold, onB);
  reference.half.write(half, 0);
  let from = 0;
  let end = 12;
  for (let cuts = 0; cuts < 4; cuts++) {
    const cutEnd = cut(from, end, (axis + 1 + (cuts >> 1)) % 3, cuts & 1 ? -1 : 1);
    if (cutEnd < 0) continue;
    from = CAPACITY - from;
    end = cutEnd;
  }

  const { x, y, z } = normal;
  const reach = manifold.reach + x * shift.x + y * shift.y + z * shift.z;
  manifold.count = 0;
  for (let at = from; at < end; at += 3) {
    const gap = cosine * corners[at + axis] - Math.abs(cosine) * half[axis];
    if (gap > reach) continue;
    reference.frame.toWorld(point.read(corners, at));
    const along = onB ? -gap : gap;
    foot.x = point.x + x * along;
    foot.y = point.y + y * along;
    foot.z = point.z + z * along;
    if (onB) manifold.addPoint(point.subtract(shift), foot);
    else manifold.addPoint(foot, point.add(shift));
  }
  manifold.reduce();
}

/** Leaves the direction, in the box's frame, in `facing`. */
function squarestAxis(box: Convex, direction: Vector): number {
  box.frame.unrotate(point.copy(direction)).write(facing, 0);
  const x = Math.abs(point.x);
  const y = Math.abs(point.y);
  const z = Math.abs(point.z);
  return x >= y && x >= z ? 0 : y >= z ? 1 : 2;
}

function writeIncidentFace(incident: Convex, reference: Convex, { normal, shift }: Manifold, onB: boolean): void {
  const axis = squarestAxis(incident, normal);
  const { frame } = incident;
  incident.half.write(half, 0);
  const depth = facing[axis] > 0 === onB ? -half[axis] : half[axis];
  const direction = onB ? 1 : -1;
  const across = frame.axis(axis);
  center.x = frame.origin.x + across.x * depth + shift.x * direction;
  center.y = frame.origin.y + across.y * depth + shift.y * direction;
  center.z = frame.origin.z + across.z * depth + shift.z * direction;
  reference.frame.toLocal(center);
  reference.frame.unrotate(side1.copy(frame.axis((axis + 1) % 3)));
  reference.frame.unrotate(side2.copy(frame.axis((axis + 2) % 3)));
  for (let corner = 0; corner < 4; corner++) {
    const u = corner === 0 || corner === 3 ? half[(axis + 1) % 3] : -half[(axis + 1) % 3];
    const v = corner < 2 ? half[(axis + 2) % 3] : -half[(axis + 2) % 3];
    corners[3 * corner] = center.x + u * side1.x + v * side2.x;
    corners[3 * corner + 1] = center.y + u * side1.y + v * side2.y;
    corners[3 * corner + 2] = center.z + u * side1.z + v * side2.z;
  }
}

/** Cuts at one face of the reference, into the other buffer. Returns where the corners end, or -1 if none is outside. */
function cut(from: number, end: number, axis: number, sign: number): number {
  const level = half[axis] + OUTLINE_SLACK;
  let outside = from;
  while (outside < end && sign * corners[outside + axis] <= level) outside += 3;
  if (outside === end) return -1;

  let out = CAPACITY - from;
  let last = end - 3;
  let lastDepth = level - sign * corners[last + axis];
  for (let at = from; at < end; last = at, at += 3) {
    const depth = level - sign * corners[at + axis];
    if (depth >= 0 !== lastDepth >= 0) {
      const share = lastDepth / (lastDepth - depth);
      corners[out++] = corners[last] + share * (corners[at] - corners[last]);
      corners[out++] = corners[last + 1] + share * (corners[at + 1] - corners[last + 1]);
      corners[out++] = corners[last + 2] + share * (corners[at + 2] - corners[last + 2]);
    }
    if (depth >= 0) {
      corners[out++] = corners[at];
      corners[out++] = corners[at + 1];
      corners[out++] = corners[at + 2];
    }
    lastDepth = depth;
  }
  return out;
}

/**
 * Contact between a part and one convex piece. A contact is a plane that A may not cross during the step, so it is
 * made before the two touch. The plane is taken where A's path meets B: taken at the start, it would stop a body
 * that passes a corner, and give a glancing blow the wrong normal.
 */
import type { Part } from '../bodies/part.js';
import { Core } from '../geometry/convex.js';
import type { Convex } from '../geometry/convex.js';
import { separate, sweep } from '../geometry/distance.js';
import { Vector } from '../geometry/vector.js';
import { SLOP } from '../tolerances.js';
import { clipBoxes } from './box-clipping.js';
import { clip } from './clipping.js';
import { Touch } from './manifold.js';
import type { Manifold } from './manifold.js';

const motion = new Vector();
const onA = new Vector();

/** Finds the plane of contact, and says whether the two could touch in this step. */
export function findPlane(part: Part, manifold: Manifold): boolean {
  const { normal, piece, other } = manifold;
  separate(part.convex, piece, manifold);
  setReach(part, manifold);
  manifold.startGap = manifold.gap;
  if (manifold.gap > manifold.reach) return false;
  manifold.hits = manifold.gap <= SLOP;
  if (manifold.hits) return true;

  const { x, y, z } = motion.difference(part.body.motion, other.body.motion);
  // Flat sides that creep together keep their normal, and measuring them again is costly.
  if (part.convex.core !== Core.Point && x * x + y * y + z * z < part.margin * part.margin) return true;
  manifold.hits = sweep(part.convex, piece, motion, manifold);
  if (manifold.time === 0) return true;
  setReach(part, manifold);
  // The plane of a near miss is kept for a body in a crowd, which may be pushed on to it. On a level it is a ghost.
  return manifold.hits || (other.body.isDynamic && x * normal.x + y * normal.y + z * normal.z < 0);
}

/** Either body may be stopped by something else, so each one's own advance along the normal counts. */
export function setReach(part: Part, manifold: Manifold): void {
  const { x, y, z } = manifold.normal;
  const a = part.body.motion;
  const b = manifold.other.body.motion;
  const advanceA = -(a.x * x + a.y * y + a.z * z);
  const advanceB = b.x * x + b.y * y + b.z * z;
  manifold.reach = part.slack + manifold.other.slack + (advanceA > 0 ? advanceA : 0) + (advanceB > 0 ? advanceB : 0);
}

/** Finds the points on the plane, and says whether there are any. */
export function findPoints(part: Part, manifold: Manifold): boolean {
  const a = part.convex;
  const b = manifold.piece;
  manifold.count = 0;
  if (a.core === Core.Box && b.core === Core.Box) {
    clipBoxes(a, manifold);
    if (manifold.count === 0 && manifold.hits && pressOn(part, manifold)) clipBoxes(a, manifold);
    return manifold.count > 0;
  }
  if (a.core !== Core.Point && b.core !== Core.Point) {
    clip(a, manifold);
    if (holdsNearest(manifold)) return true;
  }
  addNearest(manifold);
  manifold.reduce();
  return true;
}

/** Replaces the plane with the one that has `normal`, and finds its points. */
export function turnPlane(a: Convex, manifold: Manifold, normal: Vector): boolean {
  manifold.normal.copy(normal);
  manifold.onFace = true;
  manifold.count = 0;
  if (manifold.piece.core !== Core.Point) clip(a, manifold);
  return manifold.count > 0;
}

export function mayTouch(part: Part, manifold: Manifold): boolean {
  return findPlane(part, manifold) && findPoints(part, manifold);
}

/** Whether a part overlaps a trigger at some time in the step. */
export function entersTrigger(part: Part, manifold: Manifold): boolean {
  const { piece, other, normal, point } = manifold;
  separate(part.convex, piece, manifold);
  if (!sweep(part.convex, piece, motion.difference(part.body.motion, other.body.motion), manifold)) return false;
  part.convex.farthest(onA.copy(normal).negate(), point);
  return true;
}

/** Boxes that meet rim to rim have no patch in common until A has gone a little further, if it is going to. */
function pressOn(part: Part, manifold: Manifold): boolean {
  manifold.gap = Math.max(manifold.gap, 0) + SLOP;
  return sweep(part.convex, manifold.piece, motion.difference(part.body.motion, manifold.other.body.motion), manifold);
}

function addNearest(manifold: Manifold): void {
  const { point, normal, gap, shift } = manifold;
  onA.x = point.x + normal.x * gap - shift.x;
  onA.y = point.y + normal.y * gap - shift.y;
  onA.z = point.z + normal.z * gap - shift.z;
  manifold.addPoint(onA, point);
}

/** A patch can miss the nearest point, where a corner or a rounded end meets an edge. */
function holdsNearest({ points, count, normal: { x, y, z }, gap, shift }: Manifold): boolean {
  const nearest = gap - (x * shift.x + y * shift.y + z * shift.z) + SLOP / 2;
  for (let a = 0, b = Touch.OnB; a < count * Touch.Size; a += Touch.Size, b += Touch.Size) {
    const height =
      x * (points[a] - points[b]) + y * (points[a + 1] - points[b + 1]) + z * (points[a + 2] - points[b + 2]);
    if (height <= nearest) return true;
  }
  return false;
}

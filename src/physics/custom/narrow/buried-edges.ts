/**
 * A level is built from pieces, and where they lie flush, each one's edges are buried by the next. A body that is held
 * above one piece's plane cannot reach another piece that lies wholly beneath that plane, whatever its edges say.
 */
import type { Part } from '../bodies/part.js';
import { Core } from '../geometry/convex.js';
import { Vector } from '../geometry/vector.js';
import { SAME_DIRECTION, SLOP } from '../tolerances.js';
import { turnPlane } from './convex-contact.js';
import { Touch } from './manifold.js';
import type { Manifold, ManifoldList } from './manifold.js';

/** In metres. A flat-sided body that dips deeper than this below a plane is tipping past it, and not held above it. */
export const HELD_ABOVE = 0.01;

const top = new Vector();

/** Thins out a part's manifolds with pieces that it cannot move. Those that are dropped are left with no points. */
export function rejectBuriedEdges(part: Part, list: ManifoldList): void {
  const { items, count } = list;
  sortByArrival(list);
  for (let later = 1; later < count; later++) {
    const manifold = items[later];
    for (let i = 0; i < later && manifold.count > 0; i++) if (items[i].count > 0) bury(part, items[i], manifold);
  }
}

function sortByArrival({ items, count }: ManifoldList): void {
  for (let i = 1; i < count; i++) {
    const manifold = items[i];
    let place = i;
    for (; place > 0 && arrivesBefore(manifold, items[place - 1]); place--) items[place] = items[place - 1];
    items[place] = manifold;
  }
}

function arrivesBefore(a: Manifold, b: Manifold): boolean {
  if (a.hits !== b.hits) return a.hits;
  if (a.hits && a.time !== b.time) return a.time < b.time;
  // Sunk in by the slop, a box is less deep in the side of the next tile than in the top of its own.
  if (a.hits && a.count !== b.count) return a.count > b.count;
  return a.startGap < b.startGap;
}

function bury(part: Part, cover: Manifold, manifold: Manifold): void {
  const isRound = part.convex.core === Core.Point;
  const { x, y, z } = cover.normal;
  let isParallel = x * manifold.normal.x + y * manifold.normal.y + z * manifold.normal.z > SAME_DIRECTION;
  if (isRound) {
    const isEdge = !manifold.onFace;
    if ((isParallel || isEdge) && liesBeneath(manifold, cover)) manifold.count = 0;
    else if (isEdge && manifold.hits && isThrough(cover, manifold)) manifold.count = 0;
    return;
  }
  if (!isParallel && cover.onFace && cover.startGap > -HELD_ABOVE && liesBeneath(manifold, cover)) {
    isParallel = turnPlane(part.convex, manifold, cover.normal);
  }
  if (isParallel && manifold.other === cover.other) {
    cover.absorb(manifold);
    manifold.count = 0;
  }
}

/** Whether a manifold's piece stays beneath the plane of another through the step. */
function liesBeneath({ piece, other }: Manifold, cover: Manifold): boolean {
  const { normal, points } = cover;
  const { x, y, z } = normal;
  const own = other.body.motion;
  const covers = cover.other.body.motion;
  const rise = x * (own.x - covers.x) + y * (own.y - covers.y) + z * (own.z - covers.z);
  piece.farthest(normal, top);
  const height =
    x * (top.x - points[Touch.OnB]) + y * (top.y - points[Touch.OnB + 1]) + z * (top.z - points[Touch.OnB + 2]);
  return height + Math.max(rise, 0) <= SLOP;
}

/** Whether a ball would have to pass through `cover` to get to where it meets a later piece, as on a hollow curve. */
function isThrough({ hits, points, normal: { x, y, z } }: Manifold, { shift }: Manifold): boolean {
  const gap =
    x * (points[0] + shift.x - points[Touch.OnB]) +
    y * (points[1] + shift.y - points[Touch.OnB + 1]) +
    z * (points[2] + shift.z - points[Touch.OnB + 2]);
  return hits && gap < -SLOP && x * shift.x + y * shift.y + z * shift.z < -SLOP;
}

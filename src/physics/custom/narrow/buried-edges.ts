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
    // On a hollow curve a straight path would have to pass through the cover to reach the later edge.
    const { shift } = manifold;
    const { points: p } = cover;
    const rise = x * shift.x + y * shift.y + z * shift.z;
    const gap = x * (p[0] - p[Touch.OnB]) + y * (p[1] - p[Touch.OnB + 1]) + z * (p[2] - p[Touch.OnB + 2]);
    const isThrough = gap + rise < -SLOP && rise < -SLOP && cover.hits && manifold.hits;
    if ((isEdge && isThrough) || ((isParallel || isEdge) && liesBeneath(manifold, cover))) manifold.count = 0;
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

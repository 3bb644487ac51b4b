/** When a unit of a group may stop short of the goal. */
import { hypot } from '../../core/math/elementary.js';
import { CELL } from './clearance.js';
import type { Party } from './party.js';
import { DETOUR_AFTER, STEERING_INTERVAL, STUCK_AFTER } from './patience.js';
import type { Routes } from './routes.js';
import type { Space } from './space.js';
import { givesWay, type Walker } from './walker.js';

/** The share of a group's radius within which a unit stops even in a narrow place. Farther out it presses on. */
const CORE = 0.4;
/** Game units. What is this near counts as touching a unit. */
export const FEELER = CELL / 2;

/** Whether others have taken the ground at the goal. If they only shut the unit out, its party is told to fall back. */
export function hasFoundPlace(walker: Walker, party: Party, now: number, routes: Routes, space: Space): boolean {
  // In a packed lane even the first of a group may never get on to the very spot.
  if (party.size > 1 && walker.remaining <= 3 * walker.half && walker.sinceProgress > DETOUR_AFTER) return true;
  if (walker.metMate && (now - party.progressAt) * walker.speed > STUCK_AFTER) return true;
  if (party.area > 0 && (walker.metMate || walker.separates)) {
    const radius = party.restingRadius;
    if (walker.remaining <= CORE * radius + 2 * walker.half) return true;
    if (walker.remaining <= radius && routes.isOpenToEnd(walker)) return true;
    if (walker.metMate && walker.sinceProgress > STEERING_INTERVAL) party.shutOut ??= walker;
  }
  return walker.metStander && walker.remaining <= 4 * walker.half + STUCK_AFTER && touchesUnitOnGoal(walker, space);
}

function touchesUnitOnGoal(walker: Walker, space: Space): boolean {
  const [east, north] = [walker.endX - walker.x, walker.endY - walker.y];
  const share = Math.min(1, FEELER / hypot(east, north));
  return space.near
    .slice(0, space.gather(walker.endX, walker.endY, space.extent(walker)))
    .some(
      (other) =>
        !givesWay(other, walker) &&
        space.covers(other, walker, east, north) &&
        space.covers(other, walker, east * share, north * share),
    );
}

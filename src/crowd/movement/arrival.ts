/** When a unit of a group may stop short of the goal. */
import { hypot } from '../../core/math/elementary.js';
import { CELL } from './clearance.js';
import type { Group } from './group.js';
import { DETOUR_AFTER, STEERING_INTERVAL, STUCK_AFTER } from './timeouts.js';
import type { Routes } from './routes.js';
import type { CollisionGrid } from './collision-grid.js';
import { givesWay, type Agent } from './agent.js';

/** The share of a group's radius within which a unit stops even in a narrow place. Farther out it walks on. */
const CORE = 0.4;
/** Game units. What is this near counts as touching a unit. */
export const FEELER = CELL / 2;

/** Whether others have taken the ground at the goal. If they only shut the unit out, its group is told to fall back. */
export function hasFoundPlace(agent: Agent, group: Group, now: number, routes: Routes, grid: CollisionGrid): boolean {
  // In a packed lane even the first of a group may never get on to the very spot.
  if (group.size > 1 && agent.remaining <= 3 * agent.half && agent.sinceProgress > DETOUR_AFTER) return true;
  if (agent.metArrived && (now - group.progressAt) * agent.speed > STUCK_AFTER) return true;
  if (group.area > 0 && (agent.metArrived || agent.separates)) {
    const radius = group.restingRadius;
    if (agent.remaining <= CORE * radius + 2 * agent.half) return true;
    if (agent.remaining <= radius && routes.isOpenToEnd(agent)) return true;
    if (agent.metArrived && agent.sinceProgress > STEERING_INTERVAL) group.shutOut ??= agent;
  }
  return agent.metStationary && agent.remaining <= 4 * agent.half + STUCK_AFTER && touchesUnitOnGoal(agent, grid);
}

function touchesUnitOnGoal(agent: Agent, grid: CollisionGrid): boolean {
  const [east, north] = [agent.endX - agent.x, agent.endY - agent.y];
  const share = Math.min(1, FEELER / hypot(east, north));
  return grid.near
    .slice(0, grid.gather(agent.endX, agent.endY, grid.extent(agent)))
    .some(
      (other) =>
        !givesWay(other, agent) &&
        grid.covers(other, agent, east, north) &&
        grid.covers(other, agent, east * share, north * share),
    );
}

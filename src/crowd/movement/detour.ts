/** A search near one unit for a way round units that stand still. Its estimate is the distance along the unit's route. */
import { hypot } from '../../core/math/elementary.js';
import { OpenList } from '../paths/open-list.js';
import { CELL } from './clearance.js';
import { type FlowField, STEP_X, STEP_Y } from './flow-field.js';
import type { Point } from './mover.js';

import type { CollisionGrid } from './collision-grid.js';
import { givesWay, type Agent } from './agent.js';

/** Game units. A place this much nearer the goal is taken to be past the obstacle. */
const GAIN = 12 * CELL;
/** Places looked at by a first search. Each failure doubles it, up to `MAX_DOUBLINGS` times. */
const FIRST_LIMIT = 256;
export const MAX_DOUBLINGS = 6;
/** Places are keyed by their steps from the start, which are fewer than half of this. */
const SPAN = 1 << 15;

interface Place extends Point {
  readonly estimate: number;
  cost: number;
  parent?: Place;
  done: boolean;
}

export interface Detour {
  /** Last point first. Empty if no place is nearer the goal than the unit is. */
  readonly points: Point[];
  /** The places looked at. */
  readonly work: number;
}

export function findDetour(agent: Agent, field: FlowField, grid: CollisionGrid): Detour {
  const { clearance } = field;
  // Gaps of exactly its size lie on the map's grid between walls, and in line with the unit between other units.
  const own = clearance.nodeAt(agent.x, agent.y);
  const onGrid = agent.failures % 2 === 1 && own >= 0;
  const startX = onGrid ? clearance.xOf(own) : agent.x;
  const startY = onGrid ? clearance.yOf(own) : agent.y;
  const places = new Map<number, Place | null>();

  function isTaken(x: number, y: number): boolean {
    const count = grid.gather(x, y, grid.extent(agent));
    for (let i = 0; i < count; i++) {
      const other = grid.near[i];
      if (!givesWay(other, agent) && grid.covers(other, agent, x - agent.x, y - agent.y)) return true;
    }
    return false;
  }

  function placeAt(key: number): Place | null {
    let place = places.get(key);
    if (place !== undefined) return place;
    const x = startX + ((key % SPAN) - SPAN / 2) * CELL;
    const y = startY + (Math.floor(key / SPAN) - SPAN / 2) * CELL;
    const free = clearance.isClear(x, y, x, y) && !isTaken(x, y);
    place = free ? { x, y, estimate: field.distance(clearance.nodeAt(x, y)), cost: Infinity, done: false } : null;
    places.set(key, place);
    return place;
  }

  const startKey = (SPAN / 2) * (SPAN + 1);
  const start = placeAt(startKey);
  if (!start) return { points: [], work: 1 };
  start.cost = 0;
  let best = start;
  const open = new OpenList();
  open.push(startKey, 0);
  const limit = FIRST_LIMIT << Math.min(agent.failures, MAX_DOUBLINGS);
  while (open.size > 0 && places.size < limit && best.estimate > Math.max(0, start.estimate - GAIN)) {
    const key = open.pop();
    const place = places.get(key)!;
    if (place.done) continue;
    place.done = true;
    if (place.estimate < best.estimate) best = place;
    for (let step = 0; step < 8; step++) {
      const [across, up] = [STEP_X[step], STEP_Y[step]];
      const next = placeAt(key + across + up * SPAN);
      const cost = place.cost + CELL * hypot(across, up);
      if (!next || cost >= next.cost || !placeAt(key + across) || !placeAt(key + up * SPAN)) continue;
      // A small circle can lie between two free places.
      if (grid.shape === 'circles' && isTaken((place.x + next.x) / 2, (place.y + next.y) / 2)) continue;
      next.cost = cost;
      next.parent = place;
      open.push(key + across + up * SPAN, cost + next.estimate);
    }
  }

  const points: Point[] = [];
  if (best !== start) {
    for (let place: Place | undefined = best; place; place = place.parent) points.push({ x: place.x, y: place.y });
  }
  return { points, work: places.size };
}

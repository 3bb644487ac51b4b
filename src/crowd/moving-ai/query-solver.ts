import { PathFinder } from '../paths/path-finder.js';
import { landGrid, TERRAIN, waterGrid } from './map-reader.js';
import type { MovingAiMap } from './map-reader.js';
import type { PathQuery } from './scenario-reader.js';

/** Gives the length of the shortest path, or null if there is none. */
export type QuerySolver = (query: PathQuery) => number | null;

/** A path keeps to the element that it starts in: land or water. */
export function querySolver(map: MovingAiMap): QuerySolver {
  const land = new PathFinder(landGrid(map));
  const water = map.terrain.includes(TERRAIN.water) ? new PathFinder(waterGrid(map)) : null;
  for (const finder of [land, water]) finder?.prepare();
  return ({ startX, startY, goalX, goalY }) =>
    (water?.isWalkable(startX, startY) ? water : land).distance(startX, startY, goalX, goalY);
}

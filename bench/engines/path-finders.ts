/** Each path finder behind one call. All of them build the path, not just its length. */
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import pathfinding from 'pathfinding';
import type { GridNode } from 'pathfinding';
import type { PathQuery } from '../../src/crowd/moving-ai/scenario-reader.js';
import { PathFinder } from '../../src/crowd/paths/path-finder.js';
import type { WalkableGrid } from '../../src/crowd/paths/walkable-grid.js';

/** Gives the length of the path. */
export type PathSearch = (query: PathQuery) => number;

function ours(grid: WalkableGrid): PathSearch {
  const finder = new PathFinder(grid);
  finder.prepare();
  return ({ startX, startY, goalX, goalY }) => finder.findPath(startX, startY, goalX, goalY)?.length ?? Infinity;
}

/** Its manual clones the grid for each query. Clearing only the nodes that a search took is far cheaper for it. */
function jumpPoints({ width, height, cells }: WalkableGrid): PathSearch {
  const row = (y: number): number[] => Array.from(cells.subarray(y * width, (y + 1) * width), (open) => (open ? 0 : 1));
  const grid = new pathfinding.Grid(Array.from({ length: height }, (_, y) => row(y)));
  const finder = pathfinding.JumpPointFinder({
    heuristic: pathfinding.Heuristic.octile,
    diagonalMovement: pathfinding.DiagonalMovement.OnlyWhenNoObstacles,
  });
  const taken: GridNode[] = [];
  const nodeAt = grid.getNodeAt.bind(grid);
  grid.getNodeAt = (x, y) => taken[taken.push(nodeAt(x, y)) - 1];
  return ({ startX, startY, goalX, goalY }) => {
    const path = finder.findPath(startX, startY, goalX, goalY, grid);
    for (const node of taken) {
      node.opened = node.closed = false;
      node.h = node.parent = undefined;
    }
    taken.length = 0;
    return pathfinding.Util.pathLength(path);
  };
}

function fourDirections({ width, height, cells }: WalkableGrid): PathSearch {
  const blocked = cells.map((open) => (open ? 0 : 1));
  const planner = createPlanner(ndarray(blocked, [height, width]));
  return ({ startX, startY, goalX, goalY }) => planner.search(startY, startX, goalY, goalX, []);
}

export const PATH_FINDERS: Readonly<Record<string, (grid: WalkableGrid) => PathSearch>> = {
  ours,
  pathfinding: jumpPoints,
  'l1-path-finder': fourDirections,
};

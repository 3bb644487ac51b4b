/** Shortest paths for a square of any size and pathing type, on the map as it is now. Units play no part. */
import { hypot } from '../../core/math/elementary.js';
import { clamp } from '../../core/math/scalar.js';
import type { Point } from '../movement/mover.js';
import { PathFinder } from '../paths/path-finder.js';
import { CELL_SIZE } from '../rules/flags.js';
import { squareRule, TOUCH } from '../rules/sizes.js';
import { PATHING_MASKS, type PathingType } from '../rules/types.js';
import type { CrowdPath } from '../library/contract.js';
import type { CrowdWorld } from './crowd-world.js';

/** Cells, along x or y. A start nearer than this to a place where the square fits steps onto it, as a unit does. */
const START_SLACK = 1;

export class PathQuery {
  /** A finder's cell is walkable where the square fits with that cell at its lower left. */
  private readonly finders = new Map<string, { finder: PathFinder; version: number }>();

  constructor(private readonly world: CrowdWorld) {}

  /** Between true positions. Null if the start is well inside closed cells. */
  find(from: Point, to: Point, collisionSize: number, pathing: PathingType): CrowdPath | null {
    const { world } = this;
    const { side, shift } = squareRule(collisionSize);
    const mask = PATHING_MASKS[pathing];
    const finder = this.finderFor(mask, side / CELL_SIZE);
    const cellOf = (at: number): number => (at + shift - side / 2) / CELL_SIZE;
    const positionOf = (cell: number): number => cell * CELL_SIZE + side / 2 - shift;
    const nearestCell = ({ x, y }: Point): [number, number] => [
      clamp(Math.round(cellOf(x)), 0, world.columns - 1),
      clamp(Math.round(cellOf(y)), 0, world.rows - 1),
    ];

    const start = finder.nearestWalkable(...nearestCell(from));
    if (!start || Math.max(Math.abs(start.x - cellOf(from.x)), Math.abs(start.y - cellOf(from.y))) >= START_SLACK)
      return null;
    const path = finder.findPath(start.x, start.y, ...nearestCell(to))!;
    const fitsAt = (x: number, y: number): boolean =>
      (world.blockedUnder(x + shift, y + shift, side - 2 * TOUCH) & mask) === 0;
    const reached = path.reached && fitsAt(to.x, to.y);
    // Within a cell, the way by the grid leads out and back. The two other corners show that none is cut.
    const near = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) < CELL_SIZE;
    const direct = reached && near && fitsAt(from.x, to.y) && fitsAt(to.x, from.y);
    const turns = direct ? [] : path.waypoints.map(({ x, y }) => ({ x: positionOf(x), y: positionOf(y) }));

    const points = [from];
    let length = 0;
    for (const point of reached ? [...turns, to] : turns) {
      const [east, north] = [point.x - points.at(-1)!.x, point.y - points.at(-1)!.y];
      if (east === 0 && north === 0) continue;
      length += hypot(east, north);
      points.push(point);
    }
    return { points, length, reached };
  }

  private finderFor(mask: number, cells: number): PathFinder {
    const { world } = this;
    const { columns, rows, version } = world;
    const fits = (column: number, row: number): boolean =>
      (world.blockedUnder((column + cells / 2) * CELL_SIZE, (row + cells / 2) * CELL_SIZE, cells * CELL_SIZE) &
        mask) ===
      0;
    const key = `${mask} ${cells}`;
    const known = this.finders.get(key);
    const changed = known && world.changedCellsSince(known.version);
    if (!known || !changed) {
      const open = world.blocked.map((_, cell) => Number(fits(cell % columns, Math.floor(cell / columns))));
      const finder = new PathFinder({ width: columns, height: rows, cells: open });
      this.finders.set(key, { finder, version });
      return finder;
    }
    for (const cell of changed) {
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      for (let y = Math.max(row - cells + 1, 0); y <= row; y++) {
        for (let x = Math.max(column - cells + 1, 0); x <= column; x++) known.finder.setWalkable(x, y, fits(x, y));
      }
    }
    known.version = version;
    return known.finder;
  }
}

import { InputError } from '../../core/input-error.js';
import { JumpSearch } from './jump-search.js';
import { JumpTable } from './jump-table.js';
import { Landmarks } from './landmarks.js';
import { nearestCell } from './nearest-cell.js';
import { Regions } from './regions.js';
import { BorderedGrid } from './walkable-grid.js';
import type { Cell, WalkableGrid } from './walkable-grid.js';
import { waypointsOf } from './waypoints.js';

export interface Path {
  /** The start, each turn, and the end. One leads to the next in a straight or exactly diagonal line. */
  readonly waypoints: readonly Cell[];
  /** In cells. A diagonal step is √2. */
  readonly length: number;
  /** False where the goal cannot be reached, and the path ends at the nearest cell that can. */
  readonly reached: boolean;
}

/** A search is over before the next begins, so all finders share one working memory. */
const search = new JumpSearch();

/** Shortest paths in eight directions that cut no corner. It keeps its own copy of the grid, and follows edits to it. */
export class PathFinder {
  readonly width: number;
  readonly height: number;
  private readonly grid: BorderedGrid;
  private readonly table: JumpTable;
  private readonly regions: Regions;
  private landmarks: Landmarks | null = null;

  constructor(grid: WalkableGrid) {
    this.grid = new BorderedGrid(grid);
    this.width = grid.width;
    this.height = grid.height;
    this.table = new JumpTable(this.grid);
    this.regions = new Regions(this.grid);
  }

  /** False off the grid. */
  isWalkable(x: number, y: number): boolean {
    return this.grid.contains(x, y) && this.grid.open[this.grid.index(x, y)] === 1;
  }

  /** Takes constant time. The next query pays once for all the edits before it. */
  setWalkable(x: number, y: number, walkable: boolean): void {
    if (!this.grid.contains(x, y))
      throw new InputError(`(${x}, ${y}) is no cell of a ${this.width} x ${this.height} grid`);
    if (this.isWalkable(x, y) === walkable) return;
    const cell = this.grid.index(x, y);
    this.grid.open[cell] = walkable ? 1 : 0;
    this.table.noteEdit(x, y);
    this.regions.noteEdit(cell);
    this.landmarks = null;
  }

  /** For many queries on a grid that stays as it is: fills the tables now, and measures landmarks, which an edit drops. */
  prepare(): void {
    this.regions.refresh();
    this.table.refresh();
    this.landmarks ??= new Landmarks(this.grid, this.regions);
  }

  /** Whether a path exists, told without a search. */
  connected(startX: number, startY: number, goalX: number, goalY: number): boolean {
    if (!this.isWalkable(startX, startY) || !this.isWalkable(goalX, goalY)) return false;
    const { grid, regions } = this;
    regions.refresh();
    return regions.of(grid.index(startX, startY)) === regions.of(grid.index(goalX, goalY));
  }

  /** The walkable cell nearest to (x, y) in a straight line, or null if the grid has none. */
  nearestWalkable(x: number, y: number): Cell | null {
    checkWhole(x, y);
    return nearestCell(this.grid, x, y, { x, y }, (cell) => this.grid.open[cell] === 1);
  }

  /** The cell nearest to the goal that can be reached from the start, or null if the start is not walkable. */
  nearestReachable(startX: number, startY: number, goalX: number, goalY: number): Cell | null {
    checkWhole(startX, startY);
    checkWhole(goalX, goalY);
    if (!this.isWalkable(startX, startY)) return null;
    if (this.connected(startX, startY, goalX, goalY)) return { x: goalX, y: goalY };
    const { grid, regions } = this;
    regions.refresh();
    const region = regions.of(grid.index(startX, startY));
    return nearestCell(grid, goalX, goalY, { x: startX, y: startY }, (cell) => regions.of(cell) === region);
  }

  /** The length of the shortest path, or null if there is none. */
  distance(startX: number, startY: number, goalX: number, goalY: number): number | null {
    checkWhole(startX, startY);
    checkWhole(goalX, goalY);
    if (!this.connected(startX, startY, goalX, goalY)) return null;
    return this.solve(this.grid.index(startX, startY), this.grid.index(goalX, goalY), null);
  }

  /** The shortest path to the goal, or else to the nearest reachable cell. Null if the start is not walkable. */
  findPath(startX: number, startY: number, goalX: number, goalY: number): Path | null {
    const end = this.nearestReachable(startX, startY, goalX, goalY);
    if (!end) return null;
    const cells: number[] = [];
    const length = this.solve(this.grid.index(startX, startY), this.grid.index(end.x, end.y), cells);
    return { waypoints: waypointsOf(this.grid, cells), length, reached: end.x === goalX && end.y === goalY };
  }

  /** The length between connected cells. Fills an empty `cells` with the ends of the path's legs. */
  private solve(start: number, goal: number, cells: number[] | null): number {
    this.table.refresh();
    return search.run(this.grid, this.table.jumps, this.landmarks, start, goal, cells);
  }
}

function checkWhole(x: number, y: number): void {
  if (!Number.isSafeInteger(x) || !Number.isSafeInteger(y)) {
    throw new InputError(`a cell has whole coordinates, but this is (${x}, ${y})`);
  }
}

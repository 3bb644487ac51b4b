/** Where a square of one size fits. A node is a place of the square on the grid, named by its lower left cell. */
import { hypot } from '../../core/math/elementary.js';
import { CELL_SIZE } from '../rules/flags.js';
import { TOUCH } from '../rules/sizes.js';
import type { Point } from './mover.js';

export const CELL = CELL_SIZE;
const TOUCH_IN_CELLS = TOUCH / CELL;

/** The map without its units. */
export interface Ground {
  readonly columns: number;
  readonly rows: number;
  /** The closed flags of each cell as bits, row by row from the south. */
  readonly blocked: Uint8Array;
}

export interface ClearanceChange {
  /** Nodes. */
  readonly opened: number[];
  readonly closed: number[];
  /** The regions that are made of more than one earlier one. */
  readonly joined: Set<number>;
}

/** The weight of the walk, against the distance left, among places that are about as near to a target. */
const WALK_WEIGHT = 0.25;

export class Clearance {
  /** Nodes in a row. A closed border lies round the map, so a neighbour needs no range check. */
  readonly stride: number;
  /** Of each node: 0 if the square does not fit, otherwise a number shared by all nodes that it can walk between. */
  readonly regions: Int32Array;
  private readonly half: number;

  constructor(
    private readonly ground: Ground,
    private readonly flags: number,
    private readonly cells: number,
  ) {
    this.stride = ground.columns + 2;
    this.regions = new Int32Array(this.stride * (ground.rows + 2));
    this.half = (cells * CELL) / 2;
    this.label();
  }

  /** Follows a change to these cells of the ground, or to any if `null`. The regions' numbers may change. */
  update(changedCells: readonly number[] | null): ClearanceChange {
    const { regions, stride } = this;
    const change: ClearanceChange = { opened: [], closed: [], joined: new Set() };
    if (changedCells && !changedCells.some((cell) => this.isStaleAt(cell))) return change;
    const before = regions.slice();
    this.label();
    for (let node = 0; node < regions.length; node++) {
      if ((regions[node] === 0) !== (before[node] === 0)) (before[node] ? change.closed : change.opened).push(node);
    }
    const origins = new Map<number, number>();
    for (const node of change.opened) {
      for (const step of [1, -1, stride, -stride]) {
        const origin = before[node + step];
        if (origin === 0 || regions[node + step] === 0) continue;
        if ((origins.get(regions[node]) ?? origin) !== origin) change.joined.add(regions[node]);
        origins.set(regions[node], origin);
      }
    }
    return change;
  }

  /** Of the square's centre. */
  xOf(node: number): number {
    return ((node % this.stride) - 1) * CELL + this.half;
  }

  yOf(node: number): number {
    return (Math.floor(node / this.stride) - 1) * CELL + this.half;
  }

  /** The open node for a square with this centre, or -1 if it is more than a node away from any. */
  nodeAt(x: number, y: number): number {
    const column = Math.round((x - this.half) / CELL);
    const row = Math.round((y - this.half) / CELL);
    if (this.regionAt(column, row) !== 0) return (row + 1) * this.stride + column + 1;
    let best = -1;
    let least = Infinity;
    for (let j = row - 1; j <= row + 1; j++) {
      for (let i = column - 1; i <= column + 1; i++) {
        if (this.regionAt(i, j) === 0) continue;
        const node = (j + 1) * this.stride + i + 1;
        const distance = hypot(this.xOf(node) - x, this.yOf(node) - y);
        if (distance < least) [best, least] = [node, distance];
      }
    }
    return best;
  }

  /** The node of a region that is nearest to `goal`. With `from`, the side that faces it is preferred. */
  nearest(region: number, goal: Point, from?: Point): number {
    const { columns, rows } = this.ground;
    const column = Math.max(0, Math.min(columns - 1, Math.round((goal.x - this.half) / CELL)));
    const row = Math.max(0, Math.min(rows - 1, Math.round((goal.y - this.half) / CELL)));
    const direct = from ? hypot(from.x - goal.x, from.y - goal.y) : 0;
    let best = -1;
    let least = Infinity;
    for (let ring = 0; ring < Math.max(columns, rows); ring++) {
      if ((ring - 1) * CELL * (from ? 1 - WALK_WEIGHT : 1) > least) break;
      for (let j = Math.max(0, row - ring); j <= Math.min(rows - 1, row + ring); j++) {
        const step = Math.abs(j - row) === ring ? 1 : 2 * ring;
        for (let i = column - ring; i <= column + ring; i += step) {
          if (this.regionAt(i, j) !== region) continue;
          const [x, y] = [i * CELL + this.half, j * CELL + this.half];
          const walk = from ? hypot(x - from.x, y - from.y) - direct : 0;
          const score = hypot(x - goal.x, y - goal.y) + WALK_WEIGHT * walk;
          if (score < least) [best, least] = [(j + 1) * this.stride + i + 1, score];
        }
      }
    }
    return best;
  }

  /** Whether the square can slide straight from one centre to another. Between nodes it needs all those around it. */
  isClear(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const forward = fromX <= toX;
    const west = ((forward ? fromX : toX) - this.half) / CELL;
    const east = ((forward ? toX : fromX) - this.half) / CELL;
    const first = ((forward ? fromY : toY) - this.half) / CELL;
    const last = ((forward ? toY : fromY) - this.half) / CELL;
    const upright = east - west < TOUCH_IN_CELLS;
    const slope = upright ? 0 : (last - first) / (east - west);
    for (let i = Math.floor(west + TOUCH_IN_CELLS); i < east + 1 - TOUCH_IN_CELLS; i++) {
      const enters = first + slope * (Math.max(west, i - 1) - west);
      const leaves = upright ? last : first + slope * (Math.min(east, i + 1) - west);
      const top = Math.max(enters, leaves) + 1 - TOUCH_IN_CELLS;
      for (let j = Math.floor(Math.min(enters, leaves) + TOUCH_IN_CELLS); j < top; j++) {
        if (this.regionAt(i, j) === 0) return false;
      }
    }
    return true;
  }

  private label(): void {
    const { stride, flags, cells } = this;
    const { columns, rows, blocked } = this.ground;
    const regions = this.regions.fill(0);
    // The largest square at a node is one more than the least of those to its east, north and north-east.
    const largest = new Uint8Array(regions.length);
    for (let row = rows - 1; row >= 0; row--) {
      for (let column = columns - 1; column >= 0; column--) {
        if (blocked[row * columns + column] & flags) continue;
        const node = (row + 1) * stride + column + 1;
        largest[node] = Math.min(
          cells,
          1 + Math.min(largest[node + 1], largest[node + stride], largest[node + stride + 1]),
        );
      }
    }
    // No corner is cut, so diagonal steps join nothing that straight ones do not.
    const steps = [1, -1, stride, -stride];
    const pending: number[] = [];
    for (let seed = 0; seed < regions.length; seed++) {
      if (largest[seed] < cells || regions[seed] !== 0) continue;
      regions[seed] = seed;
      for (let node: number | undefined = seed; node !== undefined; node = pending.pop()) {
        for (let side = 0; side < 4; side++) {
          const next = node + steps[side];
          if (largest[next] < cells || regions[next] !== 0) continue;
          regions[next] = seed;
          pending.push(next);
        }
      }
    }
  }

  /** Whether any square over this cell now fits where it did not, or the reverse. */
  private isStaleAt(cell: number): boolean {
    const { columns } = this.ground;
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    for (let j = Math.max(0, row - this.cells + 1); j <= row; j++) {
      for (let i = Math.max(0, column - this.cells + 1); i <= column; i++) {
        if (this.fitsAt(i, j) !== (this.regionAt(i, j) !== 0)) return true;
      }
    }
    return false;
  }

  private fitsAt(column: number, row: number): boolean {
    const { columns, rows, blocked } = this.ground;
    if (column + this.cells > columns || row + this.cells > rows) return false;
    for (let j = row; j < row + this.cells; j++) {
      for (let i = column; i < column + this.cells; i++) if (blocked[j * columns + i] & this.flags) return false;
    }
    return true;
  }

  private regionAt(column: number, row: number): number {
    if (column < 0 || row < 0 || column >= this.ground.columns || row >= this.ground.rows) return 0;
    return this.regions[(row + 1) * this.stride + column + 1];
  }
}

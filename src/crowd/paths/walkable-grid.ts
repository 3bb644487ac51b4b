/** What a search runs on. Coordinates are whole cells. */
import { checkWholeNumber, refuse } from '../../core/checks.js';

/** In cells. A finder for a grid this size holds about 60 MB. */
export const MAX_GRID_SIDE = 2048;

export interface WalkableGrid {
  readonly width: number;
  readonly height: number;
  /** Cell (x, y) is at `y * width + x`. Zero is blocked, and anything else is walkable. */
  readonly cells: Uint8Array;
}

export interface Cell {
  readonly x: number;
  readonly y: number;
}

/**
 * Steps cost whole numbers, so that equal routes tie exactly. 8119 / 5741 is a convergent of √2: it ranks two routes
 * as √2 does unless their counts of diagonal steps differ by 5,741 or more.
 */
export const STRAIGHT_COST = 5741;
export const DIAGONAL_COST = 8119;
/** Of equal totals, the node nearer the goal goes first. No estimate times this reaches one unit of cost. */
export const TIE_BREAK = 1 / 0x800000000;

/** In cells, of a route with this cost and this many diagonal steps. */
export function lengthOf(cost: number, diagonals: number): number {
  return (cost - diagonals * DIAGONAL_COST) / STRAIGHT_COST + diagonals * Math.SQRT2;
}

/** The cost of going so far along x and along y on an empty grid: the octile distance. */
export function octileCost(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const along = Math.abs(dy);
  return STRAIGHT_COST * Math.max(across, along) + (DIAGONAL_COST - STRAIGHT_COST) * Math.min(across, along);
}

/** A copy of a grid inside a blocked border, so that no step needs a bounds check. A cell is named by its index. */
export class BorderedGrid {
  readonly width: number;
  readonly height: number;
  readonly stride: number;
  /** 1 where walkable, else 0. */
  readonly open: Uint8Array;

  constructor({ width, height, cells }: WalkableGrid) {
    checkWholeNumber('width', width, 1, MAX_GRID_SIDE);
    checkWholeNumber('height', height, 1, MAX_GRID_SIDE);
    if (cells.length !== width * height) refuse('cells.length', `${width * height}`, cells.length);
    this.width = width;
    this.height = height;
    this.stride = width + 2;
    this.open = new Uint8Array(this.stride * (height + 2));
    for (let y = 0; y < height; y++) {
      const row = this.index(0, y);
      for (let x = 0; x < width; x++) this.open[row + x] = cells[y * width + x] === 0 ? 0 : 1;
    }
  }

  contains(x: number, y: number): boolean {
    return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  index(x: number, y: number): number {
    return ((y + 1) * this.stride + x + 1) | 0;
  }

  x(index: number): number {
    return (index % this.stride) - 1;
  }

  y(index: number): number {
    return ((index / this.stride) | 0) - 1;
  }

  diagonalsBetween(from: number, to: number): number {
    const rows = this.y(to) - this.y(from);
    return Math.min(Math.abs(to - from - rows * this.stride), Math.abs(rows));
  }
}

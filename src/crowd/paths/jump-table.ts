import type { BorderedGrid } from './walkable-grid.js';

/** Directions, in the order of a cell's four entries. */
export const PLUS_X = 0;
export const MINUS_X = 1;
export const PLUS_Y = 2;
export const MINUS_Y = 3;

/**
 * How far a straight run goes from each cell. A run stops at a jump point: a cell just past the end of a wall at its
 * side, the only place where a shortest path needs to turn. An edit spoils three rows and three columns, no more.
 */
export class JumpTable {
  /** At `4 * cell + direction`: n > 0 for a jump point n steps away, or -n where a wall ends the run after n steps. */
  readonly jumps: Int16Array;
  private readonly staleRows: Uint8Array;
  private readonly staleColumns: Uint8Array;
  private stale = true;

  constructor(private readonly grid: BorderedGrid) {
    this.jumps = new Int16Array(4 * grid.open.length);
    this.staleRows = new Uint8Array(grid.height).fill(1);
    this.staleColumns = new Uint8Array(grid.width).fill(1);
  }

  noteEdit(x: number, y: number): void {
    this.staleRows.fill(1, Math.max(y - 1, 0), y + 2);
    this.staleColumns.fill(1, Math.max(x - 1, 0), x + 2);
    this.stale = true;
  }

  refresh(): void {
    if (!this.stale) return;
    const { grid } = this;
    const { width, height, stride } = grid;
    for (let y = 0; y < height; y++) {
      if (!this.staleRows[y]) continue;
      this.sweep(grid.index(width - 1, y), width, PLUS_X, 1, stride);
      this.sweep(grid.index(0, y), width, MINUS_X, -1, stride);
    }
    for (let x = 0; x < width; x++) {
      if (!this.staleColumns[x]) continue;
      this.sweep(grid.index(x, height - 1), height, PLUS_Y, stride, 1);
      this.sweep(grid.index(x, 0), height, MINUS_Y, -stride, 1);
    }
    this.staleRows.fill(0);
    this.staleColumns.fill(0);
    this.stale = false;
  }

  /** Fills one line backwards from its far end, each entry from the one ahead of it. */
  private sweep(last: number, count: number, direction: number, step: number, side: number): void {
    const { open } = this.grid;
    let jump = 0;
    for (let i = 0, cell = last; i < count; i++, cell -= step) {
      const next = cell + step;
      if (!open[next]) jump = 0;
      else if (open[next + side] > open[cell + side] || open[next - side] > open[cell - side]) jump = 1;
      else jump += jump > 0 ? 1 : -1;
      this.jumps[4 * cell + direction] = jump;
    }
  }
}

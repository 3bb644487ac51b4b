import type { BorderedGrid } from './walkable-grid.js';

/**
 * The cells diagonally off a convex corner of a wall (Uras, Koenig and Hernández's subgoals). Some shortest path is taut
 * round these: between one and the next, it is as short as on an empty grid.
 */
export class Corners {
  /** The cell of each corner. */
  readonly cells: readonly number[];
  /** The corner at each cell, or -1. */
  readonly ofCell: Int32Array;
  /** At `4 * cell + side`: n > 0 for a corner n steps away, or -n where a wall ends the run after n steps. */
  private readonly runs: Int16Array;
  /** Two steps along x, then two along y. */
  private readonly steps: readonly number[];

  constructor(readonly grid: BorderedGrid) {
    const { open, stride } = grid;
    const cells: number[] = [];
    this.cells = cells;
    this.steps = [1, -1, stride, -stride];
    this.ofCell = new Int32Array(open.length).fill(-1);
    for (let cell = 0; cell < open.length; cell++) {
      if (open[cell] && this.isCorner(cell)) this.ofCell[cell] = cells.push(cell) - 1;
    }
    this.runs = new Int16Array(4 * open.length);
    for (let side = 0; side < 4; side++) this.sweep(side);
  }

  /**
   * Writes the cells of the corners in plain sight of a cell, and returns their count. In plain sight, every way that is
   * shortest on an empty grid is open and passes no other corner. So it is mutual.
   */
  inSight(cell: number, found: Int32Array): number {
    const { runs, steps, ofCell } = this;
    const { open } = this.grid;
    let count = 0;
    for (let side = 0; side < 4; side++) {
      if (runs[4 * cell + side] > 0) found[count++] = cell + runs[4 * cell + side] * steps[side];
    }
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const sideX = quadrant & 1;
      const sideY = 2 + (quadrant >> 1);
      const stepX = steps[sideX];
      const stepY = steps[sideY];
      // Each run off the diagonal sees no further than the runs before it.
      let reachX = clearSteps(runs[4 * cell + sideX]);
      let reachY = clearSteps(runs[4 * cell + sideY]);
      for (let at = cell; open[at + stepX] & open[at + stepY] & open[at + stepX + stepY];) {
        at += stepX + stepY;
        if (ofCell[at] >= 0) {
          found[count++] = at;
          break;
        }
        const runX = runs[4 * at + sideX];
        const runY = runs[4 * at + sideY];
        if (runX > 0 && runX <= reachX) found[count++] = at + runX * stepX;
        if (runY > 0 && runY <= reachY) found[count++] = at + runY * stepY;
        reachX = Math.min(reachX, clearSteps(runX));
        reachY = Math.min(reachY, clearSteps(runY));
      }
    }
    return count;
  }

  /** Room for any answer of `inSight`: a row or a column holds at most four corners in sight. */
  newSightList(): Int32Array {
    return new Int32Array(4 * (this.grid.width + this.grid.height));
  }

  private isCorner(cell: number): boolean {
    const { open, stride } = this.grid;
    for (let beside = cell - stride; beside <= cell + stride; beside += 2 * stride) {
      if (open[beside] && (open[cell + 1] > open[beside + 1] || open[cell - 1] > open[beside - 1])) return true;
    }
    return false;
  }

  /** Fills each run from the one ahead of it. */
  private sweep(side: number): void {
    const { runs, ofCell } = this;
    const { open } = this.grid;
    const step = this.steps[side];
    for (let i = 0; i < open.length; i++) {
      const cell = step < 0 ? i : open.length - 1 - i;
      if (!open[cell] || !open[cell + step]) continue;
      const ahead = runs[4 * (cell + step) + side];
      runs[4 * cell + side] = ofCell[cell + step] >= 0 ? 1 : ahead + (ahead > 0 ? 1 : -1);
    }
  }
}

/** How many steps of a run come before its wall or corner. */
function clearSteps(run: number): number {
  return run > 0 ? run - 1 : 0 - run;
}

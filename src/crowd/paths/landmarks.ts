import type { Regions } from './regions.js';
import { DIAGONAL_COST, STRAIGHT_COST } from './walkable-grid.js';
import type { BorderedGrid } from './walkable-grid.js';

const MAX_LANDMARKS = 30;
/** In cells. A smaller region is searched at once, and a map may have a million of them. */
const MIN_REGION = 64;
/** Cells times landmarks. It bounds the table to 32 MB, and the time to fill it. */
const MAX_ENTRIES = 8_000_000;
/** Costs are capped to fit 32 bits. A capped cost still gives a lower bound. */
const FAR = 0x3fffffff;

/**
 * Exact costs from a few far-flung cells L. By the triangle inequality, cost(a, b) >= |cost(L, a) - cost(L, b)|, a bound
 * that knows about walls. It is for the grid as it was when they were measured.
 */
export class Landmarks {
  private readonly count: number;
  /** At `count * cell + landmark`. Regions are disjoint, so each has landmarks of its own in the same slots. */
  private readonly costs: Int32Array;

  constructor(grid: BorderedGrid, regions: Regions) {
    const size = grid.open.length;
    this.count = Math.min(MAX_LANDMARKS, Math.floor(MAX_ENTRIES / size));
    this.costs = new Int32Array(this.count * size);

    const flood = new Flood(grid);
    const toNearest = new Int32Array(size).fill(FAR);
    for (const cells of largeRegions(regions, size)) {
      let landmark = cells[0];
      for (let slot = 0; slot < this.count; slot++) {
        landmark = this.record(slot, cells, flood.from(landmark, cells), toNearest);
      }
    }
  }

  /** The least that a path between two cells of one region can cost. */
  bound(from: number, to: number): number {
    const { costs, count } = this;
    let most = 0;
    for (let a = count * from, b = count * to, end = a + count; a < end; a++, b++) {
      most = Math.max(most, Math.abs(costs[a] - costs[b]));
    }
    return most;
  }

  /** Stores one landmark's costs, and returns the cell furthest from all landmarks so far, which is the next. */
  private record(slot: number, cells: readonly number[], costs: Int32Array, toNearest: Int32Array): number {
    let furthest = cells[0];
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      this.costs[this.count * cell + slot] = costs[cell];
      toNearest[cell] = Math.min(toNearest[cell], costs[cell]);
      if (toNearest[cell] > toNearest[furthest]) furthest = cell;
    }
    return furthest;
  }
}

/** The cells of each. */
function largeRegions(regions: Regions, size: number): Iterable<number[]> {
  const sizes = new Int32Array(size + 1);
  for (let cell = 0; cell < size; cell++) sizes[regions.of(cell)]++;
  const members = new Map<number, number[]>();
  for (let cell = 0; cell < size; cell++) {
    const region = regions.of(cell);
    if (region !== 0 && sizes[region] >= MIN_REGION && !members.get(region)?.push(cell)) members.set(region, [cell]);
  }
  return members.values();
}

/** Dijkstra's search with no heap: with two step costs, a queue for each stays sorted by itself. */
class Flood {
  private readonly costs: Int32Array;
  /** A cell enters each queue at most once, as a later step of the same kind cannot be cheaper. */
  private readonly straight: Int32Array;
  private readonly diagonal: Int32Array;

  constructor(private readonly grid: BorderedGrid) {
    this.costs = new Int32Array(grid.open.length);
    this.straight = new Int32Array(2 * grid.open.length);
    this.diagonal = new Int32Array(2 * grid.open.length);
  }

  /** Blocked cells keep a cost of 0, which no step improves. */
  from(source: number, region: readonly number[]): Int32Array {
    const { costs, straight, diagonal } = this;
    const { open, stride } = this.grid;
    for (let i = 0; i < region.length; i++) costs[region[i]] = FAR;
    costs[source] = 0;
    // Each entry is a cost, then its cell.
    straight[0] = 0;
    straight[1] = source;
    let straightHead = 0;
    let straightTail = 2;
    let diagonalHead = 0;
    let diagonalTail = 0;
    while (straightHead < straightTail || diagonalHead < diagonalTail) {
      let cell: number;
      if (
        diagonalHead === diagonalTail ||
        (straightHead < straightTail && straight[straightHead] <= diagonal[diagonalHead])
      ) {
        cell = straight[straightHead + 1];
        straightHead += 2;
      } else {
        cell = diagonal[diagonalHead + 1];
        diagonalHead += 2;
        if (diagonal[diagonalHead - 2] > costs[cell]) continue;
      }
      const byStraight = costs[cell] + STRAIGHT_COST;
      const byDiagonal = costs[cell] + DIAGONAL_COST;
      straightTail = this.reach(straight, straightTail, cell + 1, byStraight);
      straightTail = this.reach(straight, straightTail, cell - 1, byStraight);
      for (let beside = cell - stride; beside <= cell + stride; beside += 2 * stride) {
        if (!open[beside]) continue;
        straightTail = this.reach(straight, straightTail, beside, byStraight);
        if (open[cell + 1]) diagonalTail = this.reach(diagonal, diagonalTail, beside + 1, byDiagonal);
        if (open[cell - 1]) diagonalTail = this.reach(diagonal, diagonalTail, beside - 1, byDiagonal);
      }
    }
    return costs;
  }

  /** Queues the cell if this cost improves on its own. Returns the queue's new tail. */
  private reach(queue: Int32Array, tail: number, cell: number, cost: number): number {
    if (cost >= this.costs[cell]) return tail;
    this.costs[cell] = queue[tail] = cost;
    queue[tail + 1] = cell;
    return tail + 2;
  }
}

import type { Corners } from './corners.js';
import { Links } from './links.js';

/** An edge's fields. Its cost is a double over the first two words. */
export const EDGE_WORDS = 4;
export const TARGET = 2;
export const LINK = 3;
/** Spare edges in a node's list, so that most shortcuts fit without moving it. */
const SPARE_EDGES = 2;

/** Corners and the links between them, as lists of edges that can grow and shrink. Each link is an edge at both ends. */
export class CornerGraph {
  readonly links = new Links();
  /** A node's edges are the `degrees[node]` from `firsts[node]` on. */
  readonly firsts: Int32Array;
  readonly degrees: Int32Array;
  /** Both view one buffer, which `connect` may replace. */
  words: Int32Array;
  costs: Float64Array;
  private readonly capacities: Int32Array;
  private used = 0;

  constructor(readonly corners: Corners) {
    const count = corners.cells.length;
    this.firsts = new Int32Array(count);
    this.degrees = new Int32Array(count);
    this.capacities = new Int32Array(count);
    this.words = new Int32Array(EDGE_WORDS * 4 * SPARE_EDGES * count);
    this.costs = new Float64Array(this.words.buffer);
  }

  /** Links all corners in plain sight of each other. Gives up, with false, past `mostLinks`. */
  linkInSight(mostLinks: number): boolean {
    const { corners, links } = this;
    const { cells, ofCell, grid } = corners;
    const found = corners.newSightList();
    for (let node = 0; node < cells.length; node++) {
      const cell = cells[node];
      const count = corners.inSight(cell, found);
      this.move(node, count + SPARE_EDGES);
      // Earlier nodes have their lists by now.
      for (let i = 0; i < count; i++) {
        if (found[i] > cell) continue;
        const link = links.addLeg(cell, found[i], grid.diagonalsBetween(cell, found[i]));
        const cost = grid.openCost(cell, found[i]);
        this.append(node, ofCell[found[i]], cost, link);
        this.append(ofCell[found[i]], node, cost, link);
      }
      if (links.count > mostLinks) return false;
    }
    return true;
  }

  /** Adds an edge, in place of any between the same nodes. */
  connect(node: number, target: number, cost: number, link: number): void {
    this.disconnect(node, target);
    this.append(node, target, cost, link);
  }

  /** Drops the edge from `node` to `target`, and leaves the one back. */
  disconnect(node: number, target: number): void {
    const { words } = this;
    const first = EDGE_WORDS * this.firsts[node];
    const last = first + EDGE_WORDS * (this.degrees[node] - 1);
    for (let at = first; at <= last; at += EDGE_WORDS) {
      if (words[at + TARGET] !== target) continue;
      for (let i = 0; i < EDGE_WORDS; i++) words[at + i] = words[last + i];
      this.degrees[node]--;
      return;
    }
  }

  private append(node: number, target: number, cost: number, link: number): void {
    if (this.degrees[node] === this.capacities[node]) this.move(node, 2 * this.degrees[node] + SPARE_EDGES);
    const edge = this.firsts[node] + this.degrees[node]++;
    this.costs[2 * edge] = cost;
    this.words[EDGE_WORDS * edge + TARGET] = target;
    this.words[EDGE_WORDS * edge + LINK] = link;
  }

  /** Moves a node's list to fresh room at the end. */
  private move(node: number, capacity: number): void {
    if (EDGE_WORDS * (this.used + capacity) > this.words.length) {
      const old = this.words;
      this.words = new Int32Array(2 * EDGE_WORDS * (this.used + capacity));
      this.words.set(old);
      this.costs = new Float64Array(this.words.buffer);
    }
    const first = EDGE_WORDS * this.firsts[node];
    const length = EDGE_WORDS * this.degrees[node];
    if (length > 0) this.words.copyWithin(EDGE_WORDS * this.used, first, first + length);
    this.firsts[node] = this.used;
    this.capacities[node] = capacity;
    this.used += capacity;
  }
}

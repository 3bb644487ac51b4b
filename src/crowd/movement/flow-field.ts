/**
 * The way to one goal from anywhere, shared by a group. It is A* from the goal towards the first unit that asks, and is
 * resumed for each node asked about later (Silver's Reverse Resumable A*), so it covers only what the group needs.
 */
import { OpenList } from '../paths/open-list.js';
import { CELL, type Clearance } from './clearance.js';

/** Whole costs make equal routes tie exactly. 99 / 70 is the root of two to one part in 20,000. */
const STRAIGHT = 70;
const DIAGONAL = 99;
export const STEP_X = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y = [0, 1, 0, -1, 1, 1, -1, -1];

/** An entry is the cost, above a bit that says it is final, above the step that led here. 0 is a node not yet seen. */
const STEP_BITS = 7;
const SEEN = 8;
const FINAL = 16;
const COST_SHIFT = 5;
/** Entries come in pages of 2^6 nodes, made on demand, so a short walk on a large map takes little memory. */
const PAGE_SHIFT = 6;
const PAGE = 1 << PAGE_SHIFT;

export class FlowField {
  /** Where each page starts in `entries`. The first page stays empty, and stands for all that are not made. */
  private readonly pages: Int32Array;
  private entries = new Int32Array(16 * PAGE);
  private used = PAGE;
  private readonly open = new OpenList();
  private readonly aimColumn: number;
  private readonly aimRow: number;

  constructor(
    readonly clearance: Clearance,
    readonly goal: number,
    aim: number,
  ) {
    this.pages = new Int32Array((clearance.regions.length >> PAGE_SHIFT) + 1);
    this.aimColumn = aim % clearance.stride;
    this.aimRow = Math.floor(aim / clearance.stride);
    this.write(goal, SEEN);
    this.open.push(goal, 0);
  }

  /** The length of the shortest way from an open node, in game units. Infinite from another region. */
  distance(node: number): number {
    const { regions } = this.clearance;
    if (regions[node] !== regions[this.goal]) return Infinity;
    while (!(this.read(node) & FINAL)) this.expand(this.open.pop());
    return ((this.read(node) >>> COST_SHIFT) * CELL) / STRAIGHT;
  }

  /** The node after one whose distance is known. The goal leads to itself. */
  next(node: number): number {
    if (node === this.goal) return node;
    const step = this.read(node) & STEP_BITS;
    return node - STEP_X[step] - STEP_Y[step] * this.clearance.stride;
  }

  /** Whether the search has looked at a node. If not, it stands just as it would with the node opened or closed. */
  dependsOn(node: number): boolean {
    const { stride } = this.clearance;
    return (
      node === this.goal || STEP_X.some((across, step) => this.read(node + across + STEP_Y[step] * stride) & FINAL)
    );
  }

  private expand(node: number): void {
    const entry = this.read(node);
    if (entry & FINAL) return;
    this.write(node, entry | FINAL);
    const { regions, stride } = this.clearance;
    const east = (node % stride) - this.aimColumn;
    const north = Math.floor(node / stride) - this.aimRow;
    for (let step = 0; step < 8; step++) {
      const across = STEP_X[step];
      const up = STEP_Y[step] * stride;
      const next = node + across + up;
      if (regions[next] === 0 || regions[node + across] === 0 || regions[node + up] === 0) continue;
      const cost = (entry >>> COST_SHIFT) + (step < 4 ? STRAIGHT : DIAGONAL);
      const known = this.read(next);
      if (known !== 0 && known >>> COST_SHIFT <= cost) continue;
      this.write(next, (cost << COST_SHIFT) | SEEN | step);
      const wide = Math.abs(east + across);
      const high = Math.abs(north + STEP_Y[step]);
      this.open.push(next, cost + STRAIGHT * Math.max(wide, high) + (DIAGONAL - STRAIGHT) * Math.min(wide, high));
    }
  }

  private read(node: number): number {
    return this.entries[this.pages[node >> PAGE_SHIFT] + (node & (PAGE - 1))];
  }

  private write(node: number, entry: number): void {
    if (this.pages[node >> PAGE_SHIFT] === 0) {
      if (this.used === this.entries.length) {
        const grown = new Int32Array(2 * this.used);
        grown.set(this.entries);
        this.entries = grown;
      }
      this.pages[node >> PAGE_SHIFT] = this.used;
      this.used += PAGE;
    }
    this.entries[this.pages[node >> PAGE_SHIFT] + (node & (PAGE - 1))] = entry;
  }
}

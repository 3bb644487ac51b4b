/**
 * A shortest path climbs the hierarchy from both ends, and may cross the core between. So the search lists every way up
 * from each, and then runs A* through the core until nothing can beat the best meeting.
 */
import { EDGE_WORDS, LINK, TARGET } from './corner-graph.js';
import type { Hierarchy } from './hierarchy.js';
import { Labels, ROOT } from './labels.js';
import { Landmarks } from './landmarks.js';
import { OpenList } from './open-list.js';
import { lengthOf, TIE_BREAK } from './walkable-grid.js';

export class HierarchySearch {
  private readonly landmarks: Landmarks;
  private readonly queue = new OpenList();
  private readonly fromStart: Labels;
  private readonly fromGoal: Labels;
  /** Lower bounds on the cost to the goal, of the core's nodes that `fromStart` has reached. */
  private readonly estimates: Float64Array;
  private readonly inSight: Int32Array;
  /** The cost of the best path so far, and the node where its two halves meet. */
  private best = Infinity;
  private meeting = ROOT;

  constructor(private readonly hierarchy: Hierarchy) {
    const nodes = hierarchy.cells.length;
    this.landmarks = new Landmarks(hierarchy);
    this.fromStart = new Labels(nodes);
    this.fromGoal = new Labels(nodes);
    this.estimates = new Float64Array(hierarchy.coreSize);
    this.inSight = hierarchy.corners.newSightList();
  }

  /** The length of the shortest path between connected cells. Fills an empty `cells` with the ends of its legs. */
  run(start: number, goal: number, cells: number[] | null): number {
    const { hierarchy, fromStart, fromGoal } = this;
    const { grid } = hierarchy.corners;
    if (grid.isClearLeg(start, goal)) {
      cells?.push(start, goal);
      return lengthOf(grid.openCost(start, goal), grid.diagonalsBetween(start, goal));
    }
    this.climb(fromStart, start);
    this.climb(fromGoal, goal);
    this.best = Infinity;
    for (let i = 0; i < fromGoal.count; i++) this.meetAt(fromGoal.reached[i]);
    this.crossCore(goal);
    if (this.best === Infinity) throw new Error('No path within one region');

    const { meeting } = this;
    const links: number[] = [];
    const first = hierarchy.cells[fromStart.trace(meeting, links)];
    links.reverse();
    const last = hierarchy.cells[fromGoal.trace(meeting, links)];

    let diagonals = grid.diagonalsBetween(start, first) + grid.diagonalsBetween(last, goal);
    cells?.push(start, first);
    for (const link of links) {
      diagonals += hierarchy.links.diagonals(link);
      if (cells) hierarchy.links.unfold(link, cells);
    }
    cells?.push(goal);
    return lengthOf(this.best, diagonals);
  }

  /** Labels every way up from a cell, by way of the corners in its sight unless it is one itself. */
  private climb(labels: Labels, cell: number): void {
    const { queue, inSight } = this;
    const { firsts, words, costs, coreSize, corners, nodeOfCorner } = this.hierarchy;
    labels.clear();
    queue.size = 0;
    inSight[0] = cell;
    const count = corners.ofCell[cell] >= 0 ? 1 : corners.inSight(cell, inSight);
    for (let i = 0; i < count; i++) {
      const node = nodeOfCorner[corners.ofCell[inSight[i]]];
      const cost = corners.grid.openCost(cell, inSight[i]);
      labels.set(node, cost, ROOT, ROOT);
      if (node >= coreSize) queue.push(node, cost);
    }
    while (queue.size > 0) {
      const spent = queue.leastKey();
      const node = queue.pop();
      if (spent > labels.costs[2 * node]) continue;
      for (let edge = firsts[node], end = firsts[node + 1]; edge < end; edge++) {
        const target = words[EDGE_WORDS * edge + TARGET];
        const cost = spent + costs[2 * edge];
        if (cost >= labels.costs[2 * target]) continue;
        labels.set(target, cost, node, words[EDGE_WORDS * edge + LINK]);
        if (target >= coreSize) queue.push(target, cost);
      }
    }
  }

  private meetAt(node: number): void {
    const cost = this.fromStart.costs[2 * node] + this.fromGoal.costs[2 * node];
    if (cost >= this.best) return;
    this.best = cost;
    this.meeting = node;
  }

  private crossCore(goal: number): void {
    const { queue, estimates, landmarks, fromStart: labels } = this;
    const { firsts, words, costs, coreSize } = this.hierarchy;
    if (!landmarks.aim(labels, this.fromGoal, goal)) return;
    for (let i = 0; i < labels.count; i++) {
      const node = labels.reached[i];
      if (node >= coreSize) continue;
      estimates[node] = landmarks.bound(node) * (1 + TIE_BREAK);
      queue.push(node, labels.costs[2 * node] + estimates[node]);
    }
    while (queue.size > 0 && queue.leastKey() < this.best) {
      const key = queue.leastKey();
      const node = queue.pop();
      const spent = labels.costs[2 * node];
      if (key > spent + estimates[node]) continue;
      this.meetAt(node);
      for (let edge = firsts[node], end = firsts[node + 1]; edge < end; edge++) {
        const target = words[EDGE_WORDS * edge + TARGET];
        const cost = spent + costs[2 * edge];
        const known = labels.costs[2 * target];
        if (cost >= known) continue;
        if (known === Infinity) estimates[target] = landmarks.bound(target) * (1 + TIE_BREAK);
        labels.set(target, cost, node, words[EDGE_WORDS * edge + LINK]);
        queue.push(target, cost + estimates[target]);
      }
    }
  }
}

import { EDGE_WORDS, TARGET } from './corner-graph.js';
import type { Hierarchy } from './hierarchy.js';
import type { Labels } from './labels.js';
import { OpenList } from './open-list.js';
import { octileCost } from './walkable-grid.js';

const MOST_LANDMARKS = 32;
/** How many of them a query consults. */
const CHOSEN_LANDMARKS = 6;
/** Edges of the core times landmarks. It bounds the time to fill the table, to about 0.3 s. */
const MOST_EFFORT = 7_000_000;
/** Costs are capped to fit 32 bits. A capped cost still gives a lower bound. */
const FAR = 0x3fffffff;

/**
 * Exact costs from a few far-flung nodes L to the whole core. By the triangle inequality,
 * cost(a, b) >= |cost(L, a) - cost(L, b)|, a bound that knows about walls.
 */
export class Landmarks {
  private readonly count: number;
  private readonly coreSize: number;
  /** At `coreSize * landmark + node`. Parts of the core that no edge joins have their own landmarks in the same slots. */
  private readonly costs: Int32Array;
  /** The x and y of each node. */
  private readonly places: Int16Array;
  /** For the query at hand: each landmark's bound, where the chosen ones start in `costs`, and their costs to the goal. */
  private readonly merits: Int32Array;
  private readonly offsets: Int32Array;
  private readonly goalCosts: Int32Array;
  private goalX = 0;
  private goalY = 0;

  constructor(private readonly hierarchy: Hierarchy) {
    const { coreSize, firsts, cells } = hierarchy;
    const { grid } = hierarchy.corners;
    this.coreSize = coreSize;
    this.count = Math.min(MOST_LANDMARKS, Math.floor(MOST_EFFORT / (firsts[coreSize] + 1)));
    this.costs = new Int32Array(this.count * coreSize);
    this.places = new Int16Array(2 * coreSize).map((_, i) => (i & 1 ? grid.y(cells[i >> 1]) : grid.x(cells[i >> 1])));
    this.merits = new Int32Array(this.count);
    this.offsets = new Int32Array(Math.min(CHOSEN_LANDMARKS, this.count));
    this.goalCosts = new Int32Array(this.offsets.length);

    const costs = new Float64Array(coreSize).fill(Infinity);
    const toNearest = new Float64Array(coreSize).fill(Infinity);
    const queue = new OpenList();
    for (let seed = 0; seed < coreSize; seed++) {
      if (toNearest[seed] < Infinity) continue;
      for (let slot = 0, landmark = seed; slot < this.count; slot++) {
        landmark = this.record(slot, flood(hierarchy, landmark, costs, queue), costs, toNearest);
      }
    }
  }

  /** Chooses the landmarks that suit a query, from the ways up from its ends. False if either stays below the core. */
  aim(fromStart: Labels, fromGoal: Labels, goal: number): boolean {
    const { costs, coreSize, count, merits, offsets, goalCosts } = this;
    const first = fromStart.cheapestBelow(coreSize);
    const last = fromGoal.cheapestBelow(coreSize);
    if (first < 0 || last < 0) return false;
    this.goalX = this.hierarchy.corners.grid.x(goal);
    this.goalY = this.hierarchy.corners.grid.y(goal);
    for (let i = 0; i < count; i++) merits[i] = Math.abs(costs[coreSize * i + first] - costs[coreSize * i + last]);
    for (let slot = 0; slot < offsets.length; slot++) {
      let best = 0;
      for (let i = 1; i < count; i++) if (merits[i] > merits[best]) best = i;
      merits[best] = -1;
      offsets[slot] = coreSize * best;
    }
    // A landmark's shortest path to the goal leaves the core by one of the goal's ways up.
    goalCosts.fill(FAR);
    for (let way = 0; way < fromGoal.count; way++) {
      const node = fromGoal.reached[way];
      if (node >= coreSize) continue;
      for (let i = 0; i < offsets.length; i++) {
        const cost = costs[offsets[i] + node] + fromGoal.costs[2 * node];
        if (cost < goalCosts[i]) goalCosts[i] = cost;
      }
    }
    return true;
  }

  /** A lower bound on the cost from a node of the core to the goal: the octile distance, or a landmark's if higher. */
  bound(node: number): number {
    const { costs, offsets, goalCosts, places } = this;
    let bound = octileCost(places[2 * node] - this.goalX, places[2 * node + 1] - this.goalY) | 0;
    for (let i = 0; i < offsets.length; i++) {
      // max(bound, |gap|) by sign masks: branches here are unpredictable, and this loop is the hottest.
      const gap = (costs[offsets[i] + node] - goalCosts[i]) | 0;
      const shortfall = (bound - ((gap ^ (gap >> 31)) - (gap >> 31))) | 0;
      bound = (bound - (shortfall & (shortfall >> 31))) | 0;
    }
    return bound;
  }

  /**
   * Moves one landmark's costs to the table, and returns the next landmark: far from all so far, and near the map's rim,
   * as a bound is tight only from behind an end of the query.
   */
  private record(slot: number, nodes: readonly number[], costs: Float64Array, toNearest: Float64Array): number {
    const { places } = this;
    const { width, height } = this.hierarchy.corners.grid;
    let next = nodes[0];
    let highest = 0;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      this.costs[this.coreSize * slot + node] = Math.min(costs[node], FAR);
      toNearest[node] = Math.min(toNearest[node], costs[node]);
      costs[node] = Infinity;
      const outward = Math.max(Math.abs(places[2 * node] / width - 0.5), Math.abs(places[2 * node + 1] / height - 0.5));
      const score = toNearest[node] * outward * outward * outward;
      if (score <= highest) continue;
      highest = score;
      next = node;
    }
    return next;
  }
}

/** Dijkstra's search, into costs that start at Infinity. Returns the nodes it reached. */
function flood(hierarchy: Hierarchy, source: number, costs: Float64Array, queue: OpenList): number[] {
  const { firsts, words, costs: edgeCosts } = hierarchy;
  const reached: number[] = [];
  costs[source] = 0;
  queue.push(source, 0);
  while (queue.size > 0) {
    const key = queue.leastKey();
    const node = queue.pop();
    if (key > costs[node]) continue;
    reached.push(node);
    for (let edge = firsts[node], end = firsts[node + 1]; edge < end; edge++) {
      const target = words[EDGE_WORDS * edge + TARGET];
      const cost = key + edgeCosts[2 * edge];
      if (cost >= costs[target]) continue;
      costs[target] = cost;
      queue.push(target, cost);
    }
  }
  return reached;
}

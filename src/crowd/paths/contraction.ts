/**
 * Takes nodes out of a graph and keeps all costs between the rest, by shortcuts (Geisberger's contraction hierarchies).
 * A node that is taken out keeps its own edges, which all lead up to nodes taken out later or never. Those are the core.
 */
import { EDGE_WORDS, LINK, TARGET } from './corner-graph.js';
import type { CornerGraph } from './corner-graph.js';

/** The cheap nodes go first: a round takes out nodes of at most so many edges, and no two that touch. */
const DEGREE_LIMITS = [2, 4, 6, 8, 12, 16];
/** The limit rises after a round that takes out less than this share of the nodes. It also bounds the count of rounds. */
const LEAST_SHARE = 0.1;
/** Edges looked at, in all. It bounds the time, to about 0.2 s, without reading a clock. */
const MOST_EFFORT = 12_000_000;

/** Returns the nodes of the core. */
export function contract(graph: CornerGraph): number[] {
  const contraction = new Contraction(graph);
  let core = Array.from(graph.degrees.keys());
  for (const limit of DEGREE_LIMITS) {
    for (let before = Infinity; core.length < (1 - LEAST_SHARE) * before;) {
      before = core.length;
      core = contraction.round(core, limit);
    }
  }
  return core;
}

class Contraction {
  private effort = 0;
  private rounds = 0;
  /** The last round in which a node lost a neighbour. */
  private readonly touched: Int32Array;
  /** The last round in which a node was tried. One that had to stay is not tried again until it loses a neighbour. */
  private readonly tried: Int32Array;
  /** The cost of the edge to each node from the one being tried as a shortcut's origin, else Infinity. */
  private readonly direct: Float64Array;
  /** Pairs of places in a node's list of edges. */
  private readonly shortcuts: Int32Array;

  constructor(private readonly graph: CornerGraph) {
    this.touched = new Int32Array(graph.degrees.length);
    this.tried = new Int32Array(graph.degrees.length);
    this.direct = new Float64Array(graph.degrees.length).fill(Infinity);
    const degree = Math.max(...DEGREE_LIMITS);
    this.shortcuts = new Int32Array(degree * degree);
  }

  /** Returns the nodes that stay. */
  round(nodes: readonly number[], degreeLimit: number): number[] {
    const { touched, tried } = this;
    const { degrees } = this.graph;
    const staying: number[] = [];
    this.rounds++;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      const fresh = touched[node] >= tried[node] && touched[node] < this.rounds;
      const due = fresh && degrees[node] <= degreeLimit && this.effort < MOST_EFFORT;
      if (due) tried[node] = this.rounds;
      const count = due ? this.findShortcuts(node) : -1;
      if (count < 0) staying.push(node);
      else this.takeOut(node, count);
    }
    return staying;
  }

  /** Lists the pairs of neighbours that need the node between them. Returns their count, or -1 if they outnumber its edges. */
  private findShortcuts(node: number): number {
    const { direct, shortcuts } = this;
    const { words, costs, firsts, degrees } = this.graph;
    const first = firsts[node];
    const end = first + degrees[node];
    let count = 0;
    for (let a = first; a < end - 1; a++) {
      const origin = words[EDGE_WORDS * a + TARGET];
      const from = firsts[origin];
      const to = from + degrees[origin];
      for (let edge = from; edge < to; edge++) direct[words[EDGE_WORDS * edge + TARGET]] = costs[2 * edge];
      direct[node] = Infinity;
      for (let b = a + 1; b < end; b++) {
        if (this.hasDetour(words[EDGE_WORDS * b + TARGET], costs[2 * a] + costs[2 * b])) continue;
        shortcuts[2 * count] = a;
        shortcuts[2 * count++ + 1] = b;
      }
      for (let edge = from; edge < to; edge++) direct[words[EDGE_WORDS * edge + TARGET]] = Infinity;
      this.effort += 2 * degrees[origin];
      if (count > degrees[node]) return -1;
    }
    return count;
  }

  /** Whether one or two other edges lead from the origin to `target` for no more. Missing a longer detour does no harm. */
  private hasDetour(target: number, cost: number): boolean {
    const { direct } = this;
    if (direct[target] <= cost) return true;
    const { words, costs, firsts, degrees } = this.graph;
    this.effort += degrees[target];
    for (let edge = firsts[target], end = edge + degrees[target]; edge < end; edge++) {
      if (direct[words[EDGE_WORDS * edge + TARGET]] + costs[2 * edge] <= cost) return true;
    }
    return false;
  }

  private takeOut(node: number, shortcutCount: number): void {
    const { graph, shortcuts } = this;
    const { words, costs, firsts, degrees, links } = graph;
    const { cells } = graph.corners;
    for (let edge = firsts[node], end = edge + degrees[node]; edge < end; edge++) {
      const neighbour = words[EDGE_WORDS * edge + TARGET];
      graph.disconnect(neighbour, node);
      this.touched[neighbour] = this.rounds;
    }
    for (let i = 0; i < shortcutCount; i++) {
      const a = shortcuts[2 * i];
      const b = shortcuts[2 * i + 1];
      const origin = words[EDGE_WORDS * a + TARGET];
      const end = words[EDGE_WORDS * b + TARGET];
      const link = links.addShortcut(
        cells[origin],
        cells[end],
        words[EDGE_WORDS * a + LINK],
        words[EDGE_WORDS * b + LINK],
      );
      graph.connect(origin, end, costs[2 * a] + costs[2 * b], link);
      graph.connect(end, origin, costs[2 * a] + costs[2 * b], link);
    }
  }
}

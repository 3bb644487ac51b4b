import { contract } from './contraction.js';
import { CornerGraph, EDGE_WORDS, TARGET } from './corner-graph.js';
import { Corners } from './corners.js';
import type { Links } from './links.js';
import type { BorderedGrid } from './walkable-grid.js';

/** Links between corners in plain sight. It bounds the memory, and the time to find them. */
const MOST_LEGS = 1_000_000;

/** The contracted graph of a grid's corners, packed for searching. The core's nodes come first, so they lie together. */
export interface Hierarchy {
  readonly corners: Corners;
  readonly links: Links;
  readonly coreSize: number;
  readonly nodeOfCorner: Int32Array;
  /** The cell of each node. */
  readonly cells: Int32Array;
  /** A node's edges are from `firsts[node]` up to `firsts[node + 1]`, laid out as in `CornerGraph`. */
  readonly firsts: Int32Array;
  readonly words: Int32Array;
  readonly costs: Float64Array;
}

/** The grid must not change afterwards. Null if it has too many corners. */
export function buildHierarchy(grid: BorderedGrid): Hierarchy | null {
  const corners = new Corners(grid);
  if (corners.cells.length > MOST_LEGS / 2) return null;
  const graph = new CornerGraph(corners);
  return graph.linkInSight(MOST_LEGS) ? pack(graph, contract(graph)) : null;
}

function pack(graph: CornerGraph, core: readonly number[]): Hierarchy {
  const { corners, links, degrees } = graph;
  const count = degrees.length;
  const nodeOfCorner = new Int32Array(count).fill(-1);
  core.forEach((corner, node) => (nodeOfCorner[corner] = node));
  const cells = new Int32Array(count);
  const firsts = new Int32Array(count + 1);
  for (let corner = 0, next = core.length; corner < count; corner++) {
    if (nodeOfCorner[corner] < 0) nodeOfCorner[corner] = next++;
    cells[nodeOfCorner[corner]] = corners.cells[corner];
    firsts[nodeOfCorner[corner] + 1] = degrees[corner];
  }
  for (let node = 0; node < count; node++) firsts[node + 1] += firsts[node];

  const words = new Int32Array(EDGE_WORDS * firsts[count]);
  for (let corner = 0; corner < count; corner++) {
    const from = EDGE_WORDS * graph.firsts[corner];
    const to = EDGE_WORDS * firsts[nodeOfCorner[corner]];
    for (let i = 0; i < EDGE_WORDS * degrees[corner]; i++) words[to + i] = graph.words[from + i];
  }
  for (let at = TARGET; at < words.length; at += EDGE_WORDS) words[at] = nodeOfCorner[words[at]];
  const costs = new Float64Array(words.buffer);
  return { corners, links, coreSize: core.length, nodeOfCorner, cells, firsts, words, costs };
}

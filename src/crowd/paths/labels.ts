/** The parent of a node in plain sight of where the search began. */
export const ROOT = -1;
/** The fields of a node's label, after its cost. */
const LABEL_WORDS = 4;
const PARENT = 2;
const BY_LINK = 3;

/** The cheapest known way to each node from one end. */
export class Labels {
  readonly words: Int32Array;
  /** At `2 * node`. Infinity where no way is known. */
  readonly costs: Float64Array;
  readonly reached: Int32Array;
  count = 0;

  constructor(nodes: number) {
    this.costs = new Float64Array(2 * nodes).fill(Infinity);
    this.words = new Int32Array(this.costs.buffer);
    this.reached = new Int32Array(nodes);
  }

  clear(): void {
    while (this.count > 0) this.costs[2 * this.reached[--this.count]] = Infinity;
  }

  set(node: number, cost: number, parent: number, link: number): void {
    if (this.costs[2 * node] === Infinity) this.reached[this.count++] = node;
    this.costs[2 * node] = cost;
    this.words[LABEL_WORDS * node + PARENT] = parent;
    this.words[LABEL_WORDS * node + BY_LINK] = link;
  }

  /** The cheapest node reached among the first `limit`, or -1. */
  cheapestBelow(limit: number): number {
    const { costs, reached } = this;
    let cheapest = -1;
    for (let i = 0; i < this.count; i++) {
      if (reached[i] < limit && (cheapest < 0 || costs[2 * reached[i]] < costs[2 * cheapest])) cheapest = reached[i];
    }
    return cheapest;
  }

  /** Appends the links from a node back to the first of its way, and returns that one. */
  trace(node: number, links: number[]): number {
    const { words } = this;
    for (; words[LABEL_WORDS * node + PARENT] !== ROOT; node = words[LABEL_WORDS * node + PARENT]) {
      links.push(words[LABEL_WORDS * node + BY_LINK]);
    }
    return node;
  }
}

import type { IntList } from './int-list.js';
import { buildNodes, joinChildren, Node } from './tree-build.js';

/** Single precision has 24 bits. Boxes grow by this share as they are stored, so that rounding never shrinks one. */
const ROUND_OUTWARD = 2.4e-7;
/** Wear is counted in box tests. A rebuild costs about this many for each item, and is made when it would have paid. */
const REBUILD_COST = 24;
/** The wear of one moved box, which loosens the nodes above it. */
const MOVE_WEAR = 4;
const ABSENT = -1;

/**
 * A bounding-volume tree over numbered boxes, each given as min x, y, z and max x, y, z.
 * Nodes lie in depth-first order. A new item stands after the tree as a root of its own until the next rebuild.
 */
export class BoxTree {
  bounds = new Float32Array(0);
  /** The same memory as `bounds`. */
  links = new Int32Array(0);
  /** Where the last node ends. */
  end = 0;
  /** For each node, where its parent starts. */
  private parents = new Int32Array(0);
  /** For each item, where its leaf starts. */
  private leaves = new Int32Array(0);
  private count = 0;
  private loose = 0;
  private wear = 0;

  /** Adds or moves an item. */
  set(item: number, box: Float64Array, at: number): void {
    const leaf = item < this.leaves.length && this.leaves[item] !== ABSENT ? this.leaves[item] : this.addLeaf(item);
    for (let axis = 0; axis < 3; axis++) {
      const low = box[at + axis];
      const high = box[at + 3 + axis];
      this.bounds[leaf + axis] = low - (1 + Math.abs(low)) * ROUND_OUTWARD;
      this.bounds[leaf + Node.Max + axis] = high + (1 + Math.abs(high)) * ROUND_OUTWARD;
    }
    this.refitAbove(leaf);
  }

  remove(item: number): void {
    const leaf = this.leaves[item];
    this.bounds.fill(Infinity, leaf, leaf + Node.Max).fill(-Infinity, leaf + Node.Max, leaf + Node.Next);
    this.links[leaf + Node.Item] = ABSENT;
    this.leaves[item] = ABSENT;
    this.count--;
    this.refitAbove(leaf);
  }

  /** Appends to `found` the items whose boxes meet `box`. */
  collect(box: Float64Array, at: number, found: IntList): void {
    this.tidy();
    const { bounds, links, end } = this;
    const minX = box[at];
    const minY = box[at + 1];
    const minZ = box[at + 2];
    const maxX = box[at + 3];
    const maxY = box[at + 4];
    const maxZ = box[at + 5];
    for (let node = 0; node < end;) {
      const meets =
        bounds[node] <= maxX &&
        bounds[node + 3] >= minX &&
        bounds[node + 2] <= maxZ &&
        bounds[node + 5] >= minZ &&
        bounds[node + 1] <= maxY &&
        bounds[node + 4] >= minY;
      if (meets && links[node + Node.Item] >= 0) found.push(links[node + Node.Item]);
      node = meets ? node + Node.Size : links[node + Node.Next];
    }
  }

  /** Comes before each search. */
  tidy(): void {
    this.wear += this.loose;
    if (this.wear > REBUILD_COST * this.count || 2 * this.loose > this.count) this.rebuild();
  }

  private rebuild(): void {
    this.end = buildNodes(this.bounds, this.links, this.end, this.parents, this.leaves);
    this.loose = this.wear = 0;
  }

  private addLeaf(item: number): number {
    if (item >= this.leaves.length) {
      const leaves = new Int32Array(2 * item + 2).fill(ABSENT);
      leaves.set(this.leaves);
      this.leaves = leaves;
    }
    this.count++;
    this.loose++;
    this.reserve(Math.max(this.end / Node.Size + 1, 2 * this.count));
    const leaf = this.end;
    this.end += Node.Size;
    this.links[leaf + Node.Next] = this.end;
    this.links[leaf + Node.Item] = item;
    this.parents[leaf / Node.Size] = ABSENT;
    this.leaves[item] = leaf;
    return leaf;
  }

  private reserve(nodes: number): void {
    if (nodes <= this.parents.length) return;
    const capacity = Math.ceil(1.5 * nodes);
    const links = new Int32Array(capacity * Node.Size);
    const parents = new Int32Array(capacity);
    links.set(this.links);
    parents.set(this.parents);
    this.links = links;
    this.bounds = new Float32Array(links.buffer);
    this.parents = parents;
  }

  private refitAbove(leaf: number): void {
    const { bounds, links, parents } = this;
    let node = parents[leaf / Node.Size];
    while (node !== ABSENT && joinChildren(bounds, links, node)) node = parents[node / Node.Size];
    this.wear += MOVE_WEAR;
  }
}

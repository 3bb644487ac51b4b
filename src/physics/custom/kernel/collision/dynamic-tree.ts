/**
 * A BVH of colliders' fat boxes, with four children to a node so that one SIMD test serves them all. A box that moves
 * only enlarges its ancestors, and the tree is built afresh after as many changes as it has leaves, so a change costs
 * O(log n) in the long run.
 */
import { List } from '../memory/list';
import { create } from '../memory/records';
import { Bounds, bounds, greatestLane } from './bounds';
import { Collider } from './collider';

/** Four lows along X, then Y and Z, four highs likewise, four children, and the proxy of the slot that holds the node. */
export const NODE_BYTES: usize = 128;
export const HIGHS: usize = 48;
export const CHILDREN: usize = 96;
const PARENT: usize = 112;
/** A child is 0 if there is none, a collider's address, or a node's number times two plus this. */
export const IS_NODE: u32 = 1;
/** No leaf is deeper, so that a walk needs a stack of no more than three times as many entries. */
export const MAX_DEPTH = 48;
/** Below this depth a node's leaves are halved by count, which bounds the depth whatever their places. */
const SPATIAL_DEPTH = 24;
/** A leaf is large if it is longer than this share of the scene. */
const LARGE_SHARE: f64 = 0.25;
const NO_PROXY = -1;

@unmanaged
export class DynamicTree {
  nodes: List<u8>;
  /** Those that are not in the tree yet. Each one's proxy is −2 less its place here. */
  pending: List<Collider>;
  /** While building: each leaf's centre, times two, with its collider in the fourth lane. */
  leaves: List<v128>;
  leafCount: i32;
  changes: i32;

  static create(): DynamicTree {
    const tree = create<DynamicTree>();
    tree.nodes = create<List<u8>>();
    tree.pending = create<List<Collider>>();
    tree.leaves = create<List<v128>>();
    tree.addNode(NO_PROXY);
    return tree;
  }

  @inline node(index: i32): usize {
    return this.nodes.data + usize(index) * NODE_BYTES;
  }

  /** A proxy is a node's number times four, plus a lane. */
  @inline slot(proxy: i32): usize {
    return this.node(proxy >> 2) + (usize(proxy & 3) << 2);
  }

  add(collider: Collider): void {
    collider.proxy = -2 - this.pending.length;
    this.pending.push(collider);
  }

  remove(collider: Collider): void {
    if (collider.proxy < 0) {
      const last = this.pending.pop();
      last.proxy = collider.proxy;
      if (last !== collider) this.pending.put(-2 - last.proxy, last);
      return;
    }
    clearSlot(this.slot(collider.proxy));
    this.leafCount--;
    this.changes++;
  }

  /** Takes in a collider's new fat box. */
  move(collider: Collider): void {
    if (collider.proxy < 0) return;
    this.setLeaf(collider.proxy, collider);
    this.enlargeAncestors(collider.proxy);
    this.changes++;
  }

  /** Comes before any walk. */
  @inline refresh(): void {
    if (this.pending.length > 0 || this.changes > this.leafCount + 4) this.update();
  }

  update(): void {
    const pending = this.pending;
    // An insertion spoils the tree more than a move does.
    this.changes += 4 * pending.length;
    while (pending.length > 0 && this.changes <= this.leafCount && this.insert(pending.at(pending.length - 1))) {
      pending.pop();
    }
    if (pending.length > 0 || this.changes > this.leafCount) this.rebuild();
  }

  addNode(parent: i32): i32 {
    const index = this.nodes.length / i32(NODE_BYTES);
    this.nodes.resize(this.nodes.length + i32(NODE_BYTES));
    for (let lane = 0; lane < 4; lane++) clearSlot(this.slot(4 * index + lane));
    store<i32>(this.node(index), parent, PARENT);
    return index;
  }

  setLeaf(proxy: i32, collider: Collider): void {
    const slot = this.slot(proxy);
    const box = collider.fatBounds;
    for (let axis = 0; axis < 3; axis++) {
      store<f32>(slot + (usize(axis) << 4), box.lowAlong(axis));
      store<f32>(slot + (usize(axis) << 4), box.highAlong(axis), HIGHS);
    }
    store<Collider>(slot, collider, CHILDREN);
    collider.proxy = proxy;
  }

  enlargeAncestors(proxy: i32): void {
    let parent = load<i32>(this.node(proxy >> 2), PARENT);
    while (parent !== NO_PROXY && enlarge(this.slot(parent), this.slot(proxy))) {
      parent = load<i32>(this.node(parent >> 2), PARENT);
    }
  }

  /** Goes down by the nearest child to a free slot or a leaf. Gives up where that is too deep. */
  insert(collider: Collider): bool {
    let index = 0;
    for (let depth = 1; depth < MAX_DEPTH; depth++) {
      let proxy = this.bestSlot(index, collider.fatBounds);
      const child = load<u32>(this.slot(proxy), CHILDREN);
      if (child & IS_NODE) {
        index = i32(child >> 1);
        continue;
      }
      if (child !== 0) {
        index = this.addNode(proxy);
        store<u32>(this.slot(proxy), 2 * index + IS_NODE, CHILDREN);
        this.setLeaf(4 * index, changetype<Collider>(child));
        proxy = 4 * index + 1;
      }
      this.setLeaf(proxy, collider);
      this.enlargeAncestors(proxy);
      this.leafCount++;
      return true;
    }
    return false;
  }

  bestSlot(index: i32, box: Bounds): i32 {
    let best = 4 * index;
    let least = Infinity;
    for (let proxy = 4 * index; proxy < 4 * index + 4; proxy++) {
      const slot = this.slot(proxy);
      if (load<u32>(slot, CHILDREN) === 0) return proxy;
      let distance: f64 = 0;
      for (let axis = 0; axis < 3; axis++) {
        const at = slot + (usize(axis) << 4);
        distance += abs(load<f32>(at) - box.lowAlong(axis)) + abs(load<f32>(at, HIGHS) - box.highAlong(axis));
      }
      if (distance < least) best = proxy;
      least = min(least, distance);
    }
    return best;
  }

  rebuild(): void {
    const leaves = this.leaves;
    leaves.clear();
    for (let proxy = 0, end = 4 * (this.nodes.length / i32(NODE_BYTES)); proxy < end; proxy++) {
      const child = load<u32>(this.slot(proxy), CHILDREN);
      if (child !== 0 && !(child & IS_NODE)) leaves.push(leafOf(changetype<Collider>(child)));
    }
    while (this.pending.length > 0) leaves.push(leafOf(this.pending.pop()));
    this.leafCount = leaves.length;
    this.changes = 0;
    this.nodes.clear();
    this.build(NO_PROXY, 0, leaves.length, 0);
  }

  /** Makes a node of some leaves by halving them twice, and gives its box to the slot above. */
  build(parent: i32, from: i32, to: i32, depth: i32): void {
    const index = this.addNode(parent);
    if (to - from <= 4) {
      for (let i = from; i < to; i++) this.buildChild(4 * index + i - from, i, i + 1, depth);
    } else {
      const large = depth === 0 ? this.splitOffLarge(to) : from;
      const middle = this.split(large, to, depth);
      const first = large > from ? large : this.split(from, middle, depth);
      const third = this.split(middle, to, depth);
      this.buildChild(4 * index, from, first, depth);
      this.buildChild(4 * index + 1, first, middle, depth);
      this.buildChild(4 * index + 2, middle, third, depth);
      this.buildChild(4 * index + 3, third, to, depth);
    }
    if (parent === NO_PROXY) return;
    for (let lane = 0; lane < 4; lane++) enlarge(this.slot(parent), this.slot(4 * index + lane));
    store<u32>(this.slot(parent), 2 * index + IS_NODE, CHILDREN);
  }

  @inline buildChild(proxy: i32, from: i32, to: i32, depth: i32): void {
    if (to - from > 1) this.build(proxy, from, to, depth + 1);
    else if (to > from) this.setLeaf(proxy, changetype<Collider>(i32x4.extract_lane(this.leaves.at(from), 3)));
  }

  /** Puts first the few leaves that span much of the scene, such as the ground, or they would swell a whole branch. */
  splitOffLarge(count: i32): i32 {
    const leaves = this.leaves;
    const least = (LARGE_SHARE * greatestLane(this.centersOf(0, count).sides)) / 2;
    let large = 0;
    for (let i = 0; i < count; i++) {
      const leaf = leaves.at(i);
      if (greatestLane(changetype<Collider>(i32x4.extract_lane(leaf, 3)).fatBounds.sides) <= least) continue;
      leaves.put(i, leaves.at(large));
      leaves.put(large++, leaf);
    }
    return 4 * large <= count ? large : 0;
  }

  /** Parts leaves at the middle of the longest side of their centres' box, and gives the first of the second part. */
  split(from: i32, to: i32, depth: i32): i32 {
    const half = (from + to) >> 1;
    if (to - from <= 2 || depth >= SPATIAL_DEPTH) return half;
    const leaves = this.leaves;
    const centers = this.centersOf(from, to);
    const x = f32x4.extract_lane(centers.sides, 0);
    const y = f32x4.extract_lane(centers.sides, 1);
    const z = f32x4.extract_lane(centers.sides, 2);
    const axis = x >= y && x >= z ? 1 : y >= z ? 2 : 4;
    const plane = f32x4.mul(f32x4.add(centers.low, centers.high), f32x4.splat(0.5));
    let middle = from;
    for (let i = from; i < to; i++) {
      const leaf = leaves.at(i);
      leaves.put(i, leaves.at(middle));
      leaves.put(middle, leaf);
      middle += i32((i32x4.bitmask(f32x4.lt(leaf, plane)) & axis) !== 0);
    }
    return middle === from || middle === to ? half : middle;
  }

  @inline centersOf(from: i32, to: i32): Bounds {
    let low = this.leaves.at(from);
    let high = low;
    for (let i = from + 1; i < to; i++) {
      low = f32x4.pmin(low, this.leaves.at(i));
      high = f32x4.pmax(high, this.leaves.at(i));
    }
    // The fourth lane is an address, which as a number may be subnormal and slow to add.
    const numbers = i32x4(-1, -1, -1, 0);
    return bounds().set(v128.and(low, numbers), v128.and(high, numbers));
  }

  /** Adds to `found` each collider whose fat box overlaps a box. */
  query(box: Bounds, found: List<Collider>): void {
    const lowX = f32x4.splat(box.lowAlong(0));
    const lowY = f32x4.splat(box.lowAlong(1));
    const lowZ = f32x4.splat(box.lowAlong(2));
    const highX = f32x4.splat(box.highAlong(0));
    const highY = f32x4.splat(box.highAlong(1));
    const highZ = f32x4.splat(box.highAlong(2));
    const stack = memory.data(16 * MAX_DEPTH, 4);
    store<i32>(stack, 0);
    for (let top = stack + 4; top > stack;) {
      top -= 4;
      const node = this.node(load<i32>(top));
      const x = v128.and(f32x4.le(v128.load(node), highX), f32x4.ge(v128.load(node, HIGHS), lowX));
      const y = v128.and(f32x4.le(v128.load(node, 16), highY), f32x4.ge(v128.load(node, HIGHS + 16), lowY));
      const z = v128.and(f32x4.le(v128.load(node, 32), highZ), f32x4.ge(v128.load(node, HIGHS + 32), lowZ));
      for (let lanes = i32x4.bitmask(v128.and(x, v128.and(y, z))); lanes !== 0; lanes &= lanes - 1) {
        const child = load<u32>(node + (usize(ctz(lanes)) << 2), CHILDREN);
        if (child & IS_NODE) {
          store<u32>(top, child >> 1);
          top += 4;
        } else if (child !== 0) {
          found.push(changetype<Collider>(child));
        }
      }
    }
  }
}

function clearSlot(slot: usize): void {
  for (let axis: usize = 0; axis < HIGHS; axis += 16) {
    store<f32>(slot + axis, f32.MAX_VALUE);
    store<f32>(slot + axis, -f32.MAX_VALUE, HIGHS);
  }
  store<u32>(slot, 0, CHILDREN);
}

/** Makes one slot's box hold another's, and says whether it had to grow. */
function enlarge(slot: usize, inner: usize): bool {
  let grew = 0;
  for (let axis: usize = 0; axis < HIGHS; axis += 16) {
    const low = v128.load32_zero(slot + axis);
    const high = v128.load32_zero(slot + axis, HIGHS);
    const innerLow = v128.load32_zero(inner + axis);
    const innerHigh = v128.load32_zero(inner + axis, HIGHS);
    grew |= i32x4.bitmask(v128.or(f32x4.lt(innerLow, low), f32x4.gt(innerHigh, high)));
    store<f32>(slot + axis, f32x4.extract_lane(f32x4.pmin(low, innerLow), 0));
    store<f32>(slot + axis, f32x4.extract_lane(f32x4.pmax(high, innerHigh), 0), HIGHS);
  }
  return grew !== 0;
}

function leafOf(collider: Collider): v128 {
  const box = collider.fatBounds;
  return i32x4.replace_lane(f32x4.add(box.low, box.high), 3, changetype<i32>(collider));
}

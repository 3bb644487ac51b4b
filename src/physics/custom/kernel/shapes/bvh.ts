/** A bounding volume hierarchy of triangles, with four children to a node, so that SIMD tests them all at once. */
import { Aabb, aabb } from '../math/aabb';
import { Vec3, vec3 } from '../math/vec3';
import { List } from '../memory/list';
import { create, destroy } from '../memory/records';
import { greatestOf } from './box';
import { triangle } from './triangle';
import { TriangleShape } from './triangle-shape';
import { loadTriangle } from './triangles';

/** A node is seven rows of four lanes: the children's low x, y, z and high x, y, z as f32, and then their links. */
export const NODE_BYTES: usize = 112;
export const HIGH_ROWS: usize = 48;
export const LINK_ROW: usize = 96;
/** A link is a node's number, or the complement of a leaf: (its first place in the order) << 3 | (its size). */
export const LEAF_BITS = 3;
const LEAF_SIZE = 4;
/** Deeper nodes are split by count and not by place, which bounds the depth whatever the mesh. */
const MAX_SPATIAL_DEPTH = 24;
/** A walk has at most three children waiting at each level. Splitting by count takes at most 16 more levels. */
export const MAX_WAITING = 3 * (MAX_SPATIAL_DEPTH + 16) + 4;
/** A triangle that is narrower than this share of its length has no normal to speak of. */
const LEAST_WIDTH: f64 = 1e-12;

/** While the tree is built, an item is 16 bytes: three times a triangle's centroid as f32, and its number. */
const ITEM_BYTES: usize = 16;

/** Gives a shape whose triangles can be loaded its tree and its extents. */
export function buildBvh(shape: TriangleShape): void {
  const items = heap.alloc(usize(shape.triangleCount) * ITEM_BYTES);
  const count = listItems(shape, items);
  const nodes = create<List<u32>>();
  nodes.reserve((count / 8 + 1) * i32(NODE_BYTES / 4));
  const bounds = aabb();
  buildNode(shape, nodes, items, 0, count, 0, bounds);
  shape.nodes = nodes.data;
  destroy(nodes);
  shape.order = heap.alloc(4 * usize(count));
  for (let i = 0; i < count; i++) store<i32>(shape.order + 4 * usize(i), triangleAt(items, i));
  heap.free(items);
  for (let axis = 0; axis < 3; axis++) {
    shape.half.setComponent(axis, max(0, max(-bounds.low.component(axis), bounds.high.component(axis))));
  }
}

function listItems(shape: TriangleShape, items: usize): i32 {
  let count = 0;
  let farthest: f64 = 0;
  for (let index = 0; index < shape.triangleCount; index++) {
    const loaded = loadTriangle(shape, index, triangle());
    const a = loaded.corner(0);
    const b = loaded.corner(1);
    const c = loaded.corner(2);
    const least = LEAST_WIDTH * (vec3().difference(b, a).lengthSquared() + vec3().difference(c, a).lengthSquared());
    if (loaded.findArea().lengthSquared() <= least * least) continue;
    farthest = max(max(farthest, a.lengthSquared()), max(b.lengthSquared(), c.lengthSquared()));
    const sum = vec3().copy(a).add(b).add(c);
    const item = itemAt(items, count++);
    v128.store(item, f32x4(f32(sum.x), f32(sum.y), f32(sum.z), 0));
    store<i32>(item, index, 12);
  }
  shape.outerRadius = sqrt(farthest);
  return count;
}

/** Splits a range of items in four, sets `bounds` round them all, and gives the new node's number. */
function buildNode(
  shape: TriangleShape,
  nodes: List<u32>,
  items: usize,
  from: i32,
  to: i32,
  depth: i32,
  bounds: Aabb,
): i32 {
  const start = usize(nodes.length) * 4;
  nodes.resize(nodes.length + i32(NODE_BYTES / 4));
  const middle = split(items, from, to, depth);
  const early = split(items, from, middle, depth);
  const late = split(items, middle, to, depth);
  for (let lane = 0; lane < 4; lane++) {
    const first = lane === 0 ? from : lane === 1 ? early : lane === 2 ? middle : late;
    const end = lane === 0 ? early : lane === 1 ? middle : lane === 2 ? late : to;
    let link = ~((first << LEAF_BITS) | (end - first));
    if (end - first > LEAF_SIZE) link = buildNode(shape, nodes, items, first, end, depth + 1, bounds);
    else encloseTriangles(shape, items, first, end, bounds);
    const at = nodes.data + start + 4 * usize(lane);
    for (let row = 0; row < 6; row++) store<f32>(at + 16 * usize(row), f32(bounds.low.component(row)));
    store<i32>(at, link, LINK_ROW);
  }
  encloseChildren(nodes.data + start, bounds);
  return i32(start / NODE_BYTES);
}

/** Parts the items at the middle of their longest side, and gives the place where the second part starts. */
function split(items: usize, from: i32, to: i32, depth: i32): i32 {
  if (to - from <= LEAF_SIZE) return to;
  if (depth >= MAX_SPATIAL_DEPTH) return (from + to) >> 1;
  // The fourth lane is masked, as a small integer read as a float is slow to compare.
  const mask = i32x4(-1, -1, -1, 0);
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  for (let i = from; i < to; i++) {
    const item = v128.and(v128.load(itemAt(items, i)), mask);
    low = f32x4.pmin(low, item);
    high = f32x4.pmax(high, item);
  }
  const size = toVec3(f32x4.sub(high, low), vec3());
  const axis = greatestOf(size.x, size.y, size.z);
  const middle = f32(toVec3(low, vec3()).component(axis) + size.component(axis) / 2);
  let place = from;
  for (let i = from; i < to; i++) {
    const item = v128.load(itemAt(items, i));
    const isLow = load<f32>(itemAt(items, i) + 4 * usize(axis)) < middle;
    v128.store(itemAt(items, i), v128.load(itemAt(items, place)));
    v128.store(itemAt(items, place), item);
    place += i32(isLow);
  }
  return place === from || place === to ? (from + to) >> 1 : place;
}

function encloseTriangles(shape: TriangleShape, items: usize, from: i32, to: i32, out: Aabb): void {
  out.empty();
  for (let i = from; i < to; i++) {
    const loaded = loadTriangle(shape, triangleAt(items, i), triangle());
    for (let k = 0; k < 3; k++) out.enclose(loaded.corner(k));
  }
}

function encloseChildren(node: usize, out: Aabb): void {
  for (let axis = 0; axis < 3; axis++) {
    const row = node + 16 * usize(axis);
    let low: f32 = Infinity;
    let high: f32 = -Infinity;
    for (let lane: usize = 0; lane < 16; lane += 4) {
      low = min(low, load<f32>(row + lane));
      high = max(high, load<f32>(row + lane, HIGH_ROWS));
    }
    out.low.setComponent(axis, low);
    out.high.setComponent(axis, high);
  }
}

/** @inline */
function toVec3(lanes: v128, out: Vec3): Vec3 {
  return out.set(f32x4.extract_lane(lanes, 0), f32x4.extract_lane(lanes, 1), f32x4.extract_lane(lanes, 2));
}

/** @inline */
function itemAt(items: usize, index: i32): usize {
  return items + usize(index) * ITEM_BYTES;
}

/** @inline */
function triangleAt(items: usize, index: i32): i32 {
  return load<i32>(itemAt(items, index), 12);
}

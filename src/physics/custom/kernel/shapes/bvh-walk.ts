import { Aabb } from '../math/aabb';
import { Vec3 } from '../math/vec3';
import { HIGH_ROWS, LEAF_BITS, LINK_ROW, MAX_WAITING, NODE_BYTES } from './bvh';
import { TriangleShape } from './triangle-shape';

/** The tree is in single precision, so a query is widened by this share of its coordinates, which covers the rounding. */
const ROUNDING: f64 = 1e-6;
/** Stands for 1 / 0, and unlike infinity can be multiplied by 0. */
const HUGE: f64 = 1e30;

/**
 * Goes through the triangles that a box may meet, nearest leaves first. The box either moves along a path, and
 * distances are multiples of that path, or stands still, and they are lengths. A ray is a moving box of no size.
 */
@unmanaged
export class BvhWalk {
  nodes: usize;
  order: usize;
  /** What is left of the present leaf. */
  place: i32;
  end: i32;
  waiting: i32;
  isMoving: bool;

  /** Three rows each of the box's low corner, its high corner and 1 / path follow the record, and then the stack. */
  @inline private row(index: i32): usize {
    return changetype<usize>(this) + 32 + 16 * usize(index);
  }

  /** A link, and the least distance of anything beneath it. */
  @inline private entry(index: i32): usize {
    return this.row(9) + 8 * usize(index);
  }

  around(shape: TriangleShape, box: Aabb): BvhWalk {
    this.nodes = shape.nodes;
    this.order = shape.order;
    this.place = this.end = 0;
    this.waiting = 1;
    this.isMoving = false;
    store<u64>(this.entry(0), 0);
    for (let axis = 0; axis < 3; axis++) {
      const low = box.low.component(axis);
      const high = box.high.component(axis);
      const pad = ROUNDING * (abs(low) + abs(high) + shape.outerRadius);
      v128.store(this.row(axis), f32x4.splat(f32(low - pad)));
      v128.store(this.row(3 + axis), f32x4.splat(f32(high + pad)));
    }
    return this;
  }

  along(shape: TriangleShape, box: Aabb, path: Vec3): BvhWalk {
    this.around(shape, box).isMoving = true;
    for (let axis = 0; axis < 3; axis++) {
      const speed = path.component(axis);
      v128.store(this.row(6 + axis), f32x4.splat(f32(abs(speed) > 1 / HUGE ? 1 / speed : HUGE)));
    }
    return this;
  }

  /** The number of the next triangle that may be within `limit`, or -1. */
  @inline next(limit: f64): i32 {
    if (this.place === this.end && !this.findLeaf(f32(limit * (1 + ROUNDING)))) return -1;
    return load<i32>(this.order + 4 * usize(this.place++));
  }

  private findLeaf(limit: f32): bool {
    let waiting = this.waiting;
    while (waiting > 0) {
      const entry = this.entry(--waiting);
      if (load<f32>(entry, 4) > limit) continue;
      const link = load<i32>(entry);
      if (link >= 0) {
        waiting = this.pushChildren(this.nodes + usize(link) * NODE_BYTES, limit, waiting);
        continue;
      }
      this.place = ~link >> LEAF_BITS;
      this.end = this.place + (~link & ((1 << LEAF_BITS) - 1));
      this.waiting = waiting;
      if (this.end > this.place) return true;
    }
    this.waiting = 0;
    return false;
  }

  /** Puts the nearest on top, and gives the new height of the stack. */
  @inline private pushChildren(node: usize, limit: f32, bottom: i32): i32 {
    const distances = memory.data(16, 16);
    const near = this.isMoving ? this.timesOfEntry(node) : this.distancesTo(node);
    v128.store(distances, near);
    const isFilled = f32x4.le(v128.load(node), v128.load(node, HIGH_ROWS));
    let top = bottom;
    for (let lanes = i32x4.bitmask(v128.and(isFilled, f32x4.le(near, f32x4.splat(limit)))); lanes; lanes &= lanes - 1) {
      const lane = usize(4 * ctz(lanes));
      const distance = load<f32>(distances + lane);
      let entry = this.entry(top++);
      for (; entry > this.entry(bottom) && load<f32>(entry - 4) < distance; entry -= 8) {
        store<u64>(entry, load<u64>(entry - 8));
      }
      store<i32>(entry, load<i32>(node + lane, LINK_ROW));
      store<f32>(entry, distance, 4);
    }
    return top;
  }

  /** The slab test. A child that is missed gets NaN, which is within no limit. */
  @inline private timesOfEntry(node: usize): v128 {
    const x0 = f32x4.mul(this.toLow(node, 0), v128.load(this.row(6)));
    const y0 = f32x4.mul(this.toLow(node, 1), v128.load(this.row(7)));
    const z0 = f32x4.mul(this.toLow(node, 2), v128.load(this.row(8)));
    const x1 = f32x4.mul(this.toHigh(node, 0), v128.load(this.row(6)));
    const y1 = f32x4.mul(this.toHigh(node, 1), v128.load(this.row(7)));
    const z1 = f32x4.mul(this.toHigh(node, 2), v128.load(this.row(8)));
    const enterXy = f32x4.pmax(f32x4.pmin(x0, x1), f32x4.pmin(y0, y1));
    const enter = f32x4.pmax(enterXy, f32x4.pmax(f32x4.pmin(z0, z1), f32x4.splat(0)));
    const leave = f32x4.pmin(f32x4.pmin(f32x4.pmax(x0, x1), f32x4.pmax(y0, y1)), f32x4.pmax(z0, z1));
    return v128.or(enter, f32x4.gt(enter, leave));
  }

  @inline private distancesTo(node: usize): v128 {
    let sum = f32x4.splat(0);
    for (let axis = 0; axis < 3; axis++) {
      const gap = f32x4.pmax(f32x4.pmax(this.toLow(node, axis), f32x4.neg(this.toHigh(node, axis))), f32x4.splat(0));
      sum = f32x4.add(sum, f32x4.mul(gap, gap));
    }
    return f32x4.sqrt(sum);
  }

  /** From the box's high side to the children's low sides. */
  @inline private toLow(node: usize, axis: i32): v128 {
    return f32x4.sub(v128.load(node + 16 * usize(axis)), v128.load(this.row(3 + axis)));
  }

  @inline private toHigh(node: usize, axis: i32): v128 {
    return f32x4.sub(v128.load(node + 16 * usize(axis), HIGH_ROWS), v128.load(this.row(axis)));
  }
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function bvhWalk(): BvhWalk {
  return changetype<BvhWalk>(memory.data(32 + 9 * 16 + 8 * MAX_WAITING, 16));
}

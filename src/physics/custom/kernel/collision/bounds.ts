import { Aabb } from '../math/aabb';
import { Vec3 } from '../math/vec3';

/** Single precision rounds by under this share, so a box that is widened by it still holds the true one. */
const ROUNDING: f32 = 2.4e-7;

/** An axis-aligned box as the broad phase has it: in single precision, with 0 in each fourth lane. */
@unmanaged
export class Bounds {
  low: v128;
  high: v128;

  @inline set(low: v128, high: v128): Bounds {
    this.low = low;
    this.high = high;
    return this;
  }

  @inline copy(other: Bounds): Bounds {
    return this.set(other.low, other.high);
  }

  /** Becomes a box that overlaps none. */
  @inline empty(): Bounds {
    return this.set(f32x4(Infinity, Infinity, Infinity, 0), f32x4(-Infinity, -Infinity, -Infinity, 0));
  }

  @inline around(box: Aabb): Bounds {
    return this.set(lanesOf(box.low), lanesOf(box.high)).widen();
  }

  @inline expand(margin: f64): Bounds {
    const by = v128.and(f32x4.splat(f32(margin)), i32x4(-1, -1, -1, 0));
    return this.set(f32x4.sub(this.low, by), f32x4.add(this.high, by));
  }

  /** Grows to hold itself at every point of a displacement. */
  @inline sweep(by: v128): Bounds {
    const zero = f32x4.splat(0);
    return this.set(f32x4.add(this.low, f32x4.pmin(by, zero)), f32x4.add(this.high, f32x4.pmax(by, zero)));
  }

  /** Makes up for rounding. */
  @inline widen(): Bounds {
    const share = f32x4.splat(ROUNDING);
    return this.set(
      f32x4.sub(this.low, f32x4.mul(f32x4.abs(this.low), share)),
      f32x4.add(this.high, f32x4.mul(f32x4.abs(this.high), share)),
    );
  }

  @inline lowAlong(axis: i32): f32 {
    return load<f32>(changetype<usize>(this) + usize(axis << 2));
  }

  @inline highAlong(axis: i32): f32 {
    return load<f32>(changetype<usize>(this) + usize(axis << 2), 16);
  }

  @inline get sides(): v128 {
    return f32x4.sub(this.high, this.low);
  }

  @inline overlaps(other: Bounds): bool {
    return !v128.any_true(v128.or(f32x4.gt(this.low, other.high), f32x4.gt(other.low, this.high)));
  }

  @inline contains(other: Bounds): bool {
    return !v128.any_true(v128.or(f32x4.gt(this.low, other.low), f32x4.gt(other.high, this.high)));
  }
}

/** @inline */
export function lanesOf(v: Vec3): v128 {
  const at = changetype<usize>(v);
  return f32x4.shuffle(
    f32x4.demote_f64x2_zero(v128.load(at)),
    f32x4.demote_f64x2_zero(v128.load64_zero(at, 16)),
    0,
    1,
    4,
    5,
  );
}

/** @inline */
export function greatestLane(v: v128): f32 {
  const half = f32x4.pmax(v, f32x4.shuffle(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(half, f32x4.shuffle(half, half, 1, 0, 3, 2)), 0);
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function bounds(): Bounds {
  return changetype<Bounds>(memory.data(32, 16));
}

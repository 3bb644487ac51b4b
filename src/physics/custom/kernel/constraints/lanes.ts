/**
 * The contact solver is written once, over a type V of lanes, and compiled twice. V is `f64` for a small island, which
 * is solved to the last digits. It is `v128` for a large one: four contacts at once, in single precision.
 */

/** @inline */
export function laneCount<V>(): i32 {
  return isVector<V>() ? 4 : 1;
}

/**
 * The bytes of one lane's number.
 * @inline
 */
export function numberBytes<V>(): usize {
  return isVector<V>() ? 4 : 8;
}

/** @inline */
export function loadNumber<V>(address: usize, index: i32): f64 {
  if (isVector<V>()) return f64(load<f32>(address + (usize(index) << 2)));
  else return load<f64>(address + (usize(index) << 3));
}

/** @inline */
export function storeNumber<V>(address: usize, index: i32, value: f64): void {
  if (isVector<V>()) store<f32>(address + (usize(index) << 2), f32(value));
  else store<f64>(address + (usize(index) << 3), value);
}

/**
 * Two numbers that lie side by side, in double precision.
 * @inline
 */
export function loadPair<V>(address: usize, index: i32): v128 {
  if (isVector<V>()) return f64x2.promote_low_f32x4(v128.load64_zero(address + (usize(index) << 2)));
  else return v128.load(address + (usize(index) << 3));
}

/** @inline */
export function addToPair<V>(address: usize, index: i32, change: v128): void {
  const sum = f64x2.add(loadPair<V>(address, index), change);
  if (isVector<V>()) v128.store64_lane(address + (usize(index) << 2), f32x4.demote_f64x2_zero(sum), 0);
  else v128.store(address + (usize(index) << 3), sum);
}

/** @inline */
export function splat<V>(value: f64): V {
  if (isVector<V>()) return f32x4.splat(f32(value)) as V;
  else return value as V;
}

/** @inline */
export function add<V>(a: V, b: V): V {
  if (isVector<V>()) return f32x4.add(a as v128, b as v128) as V;
  else return ((a as f64) + (b as f64)) as V;
}

/** @inline */
export function sub<V>(a: V, b: V): V {
  if (isVector<V>()) return f32x4.sub(a as v128, b as v128) as V;
  else return ((a as f64) - (b as f64)) as V;
}

/** @inline */
export function mul<V>(a: V, b: V): V {
  if (isVector<V>()) return f32x4.mul(a as v128, b as v128) as V;
  else return ((a as f64) * (b as f64)) as V;
}

/** @inline */
export function div<V>(a: V, b: V): V {
  if (isVector<V>()) return f32x4.div(a as v128, b as v128) as V;
  else return ((a as f64) / (b as f64)) as V;
}

/** @inline */
export function neg<V>(a: V): V {
  if (isVector<V>()) return f32x4.neg(a as v128) as V;
  else return -(a as f64) as V;
}

/** @inline */
export function root<V>(a: V): V {
  if (isVector<V>()) return f32x4.sqrt(a as v128) as V;
  else return sqrt(a as f64) as V;
}

/**
 * Gives `a` where `b` is NaN, and so does `most`.
 * @inline
 */
export function least<V>(a: V, b: V): V {
  if (isVector<V>()) return f32x4.pmin(a as v128, b as v128) as V;
  else return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a as f64), f64x2.splat(b as f64)), 0) as V;
}

/** @inline */
export function most<V>(a: V, b: V): V {
  if (isVector<V>()) return f32x4.pmax(a as v128, b as v128) as V;
  else return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a as f64), f64x2.splat(b as f64)), 0) as V;
}

/**
 * a > b ? then : otherwise
 * @inline
 */
export function ifAbove<V>(a: V, b: V, then: V, otherwise: V): V {
  if (isVector<V>()) return v128.bitselect(then as v128, otherwise as v128, f32x4.gt(a as v128, b as v128)) as V;
  else return select<f64>(then as f64, otherwise as f64, (a as f64) > (b as f64)) as V;
}

/** @inline */
export function sumOfLanes<V>(a: V): f64 {
  if (isVector<V>()) {
    const v = a as v128;
    const first = f64(f32x4.extract_lane(v, 0)) + f64(f32x4.extract_lane(v, 1));
    return first + f64(f32x4.extract_lane(v, 2)) + f64(f32x4.extract_lane(v, 3));
  } else {
    return a as f64;
  }
}

/**
 * a + b c
 * @inline
 */
export function mulAdd<V>(a: V, b: V, c: V): V {
  return add<V>(a, mul<V>(b, c));
}

/**
 * a b − c d, which is one component of a cross product.
 * @inline
 */
export function det<V>(a: V, b: V, c: V, d: V): V {
  return sub<V>(mul<V>(a, b), mul<V>(c, d));
}

/**
 * 1 / a, or 0 where a is not positive.
 * @inline
 */
export function inverse<V>(a: V): V {
  return ifAbove<V>(a, splat<V>(0), div<V>(splat<V>(1), a), splat<V>(0));
}

/** A vector in each lane. Like `Vec3`, each operation writes into `this`. */
@unmanaged
export class Lanes3<V> {
  x: V;
  y: V;
  z: V;

  @inline set(x: V, y: V, z: V): Lanes3<V> {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  @inline addScaled(v: Lanes3<V>, s: V): Lanes3<V> {
    return this.set(mulAdd<V>(this.x, v.x, s), mulAdd<V>(this.y, v.y, s), mulAdd<V>(this.z, v.z, s));
  }

  @inline scaled(v: Lanes3<V>, s: V): Lanes3<V> {
    return this.set(mul<V>(v.x, s), mul<V>(v.y, s), mul<V>(v.z, s));
  }

  @inline sum(a: Lanes3<V>, b: Lanes3<V>): Lanes3<V> {
    return this.set(add<V>(a.x, b.x), add<V>(a.y, b.y), add<V>(a.z, b.z));
  }

  @inline difference(a: Lanes3<V>, b: Lanes3<V>): Lanes3<V> {
    return this.set(sub<V>(a.x, b.x), sub<V>(a.y, b.y), sub<V>(a.z, b.z));
  }

  @inline cross(a: Lanes3<V>, b: Lanes3<V>): Lanes3<V> {
    return this.set(det<V>(a.y, b.z, a.z, b.y), det<V>(a.z, b.x, a.x, b.z), det<V>(a.x, b.y, a.y, b.x));
  }

  @inline dot(v: Lanes3<V>): V {
    return this.along(v.x, v.y, v.z);
  }

  @inline along(x: V, y: V, z: V): V {
    return mulAdd<V>(mulAdd<V>(mul<V>(this.x, x), this.y, y), this.z, z);
  }
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function lanes3<V>(): Lanes3<V> {
  return changetype<Lanes3<V>>(memory.data(48, 16));
}

// WebAssembly's own `min` and `max` must pass NaN on and order the zeros, which takes branches. These take none.

/** @inline */
export function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** @inline */
export function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** @inline */
export function clamp(value: f64, low: f64, high: f64): f64 {
  return lesser(greater(value, low), high);
}

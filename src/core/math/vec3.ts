/** Vectors as plain immutable triples. Import as a namespace: `import * as vec3 from './vec3.js'`. */

export type Vec3 = readonly [x: number, y: number, z: number];

export const ZERO: Vec3 = [0, 0, 0];
export const X: Vec3 = [1, 0, 0];
export const Y: Vec3 = [0, 1, 0];
export const Z: Vec3 = [0, 0, 1];
export const AXES = [X, Y, Z] as const;

/** The vector that starts at `offset` in a flat array. */
export function read(values: ArrayLike<number>, offset: number): Vec3 {
  return [values[offset], values[offset + 1], values[offset + 2]];
}

/** The reverse of `read`. Over so few numbers, `values.set` is much slower. */
export function write(values: Float32Array, offset: number, a: Vec3): void {
  values[offset] = a[0];
  values[offset + 1] = a[1];
  values[offset + 2] = a[2];
}

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function sub(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Vec3, factor: number): Vec3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

/** a + b * factor */
export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function negate(a: Vec3): Vec3 {
  return [0 - a[0], 0 - a[1], 0 - a[2]];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

export function distance(a: Vec3, b: Vec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The unit vector along `a`, or `fallback` where `a` has no direction. */
export function normalize(a: Vec3, fallback: Vec3 = ZERO): Vec3 {
  const size = length(a);
  return size > 0 ? [a[0] / size, a[1] / size, a[2] / size] : fallback;
}

export function lerp(a: Vec3, b: Vec3, t: number): Vec3 {
  return addScaled(a, sub(b, a), t);
}

/** What is left of `a` in the plane across the unit vector `normal`. */
export function reject(a: Vec3, normal: Vec3): Vec3 {
  return addScaled(a, normal, -dot(a, normal));
}

/** Some unit vector at right angles to `a`. */
export function perpendicular(a: Vec3): Vec3 {
  return normalize(Math.abs(a[0]) > Math.abs(a[2]) ? [-a[1], a[0], 0] : [0, -a[2], a[1]], X);
}

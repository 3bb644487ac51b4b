import * as mat3 from '../core/math/mat3.js';
import type { Mat3 } from '../core/math/mat3.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';

/** p -> linear p + offset. In doubles, since Babylon's matrices are floats and lose 0.01 mm at 100 m. */
export interface Affine {
  readonly linear: Mat3;
  readonly offset: Vec3;
}

export const IDENTITY: Affine = { linear: mat3.diagonal([1, 1, 1]), offset: vec3.ZERO };

/** Scales, then turns, then moves. */
export function compose(offset: Vec3, rotation: Quat, scale: Vec3 = [1, 1, 1]): Affine {
  return { linear: mat3.multiply(mat3.fromQuat(rotation), mat3.diagonal(scale)), offset };
}

/** From the 16 numbers of a 4 x 4 matrix, column by column. */
export function fromColumns(m: ArrayLike<number>): Affine {
  return { linear: [m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10]], offset: vec3.read(m, 12) };
}

export function apply({ linear, offset }: Affine, point: Vec3): Vec3 {
  return vec3.add(mat3.apply(linear, point), offset);
}

export function multiply(outer: Affine, inner: Affine): Affine {
  return { linear: mat3.multiply(outer.linear, inner.linear), offset: apply(outer, inner.offset) };
}

export function inverse({ linear, offset }: Affine): Affine {
  const back = mat3.inverse(linear);
  return { linear: back, offset: vec3.negate(mat3.apply(back, offset)) };
}

/** By how much it multiplies a volume. */
export function determinant({ linear }: Affine): number {
  return vec3.dot(vec3.read(linear, 0), vec3.cross(vec3.read(linear, 3), vec3.read(linear, 6)));
}

export function mirrors(transform: Affine): boolean {
  return determinant(transform) < 0;
}

/** Where it takes the three unit vectors. */
export function axesOf({ linear }: Affine): Vec3[] {
  return vec3.AXES.map((axis) => mat3.apply(linear, axis));
}

/** The most that it stretches one of the three axes. */
export function greatestFactor(transform: Affine): number {
  return Math.max(...axesOf(transform).map((axis) => vec3.length(axis)));
}

/**
 * Its turn, less any scale and shear. A mirror is taken to be along the axis that leaves the least turn, so that a
 * scale of (1, -2, 3) is no turn at all.
 */
export function rotationOf(transform: Affine): Quat {
  const axes = axesOf(transform).map((axis, i) => vec3.normalize(axis, vec3.AXES[i]));
  if (mirrors(transform)) {
    const diagonal = axes.map((axis, i) => axis[i]);
    const mirrored = diagonal.indexOf(Math.min(...diagonal));
    axes[mirrored] = vec3.negate(axes[mirrored]);
  }
  const [x] = axes;
  const y = vec3.normalize(vec3.reject(axes[1], x), vec3.perpendicular(x));
  return quat.fromBasis(x, y, vec3.cross(x, y));
}

/** Factors that differ by less than this share are equal but for rounding. */
const EVEN = 1e-6;

/** Whether it scales some directions more than others. */
export function distorts({ linear }: Affine): boolean {
  const { values } = mat3.principalAxes(mat3.multiply(mat3.transpose(linear), linear));
  return Math.min(...values) < (1 - EVEN) * Math.max(...values);
}

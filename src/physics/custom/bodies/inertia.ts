import * as mat3 from '../../../core/math/mat3.js';
import type { Mat3 } from '../../../core/math/mat3.js';
import type { Frame } from '../geometry/frame.js';
import { Vector } from '../geometry/vector.js';

/** A tensor that differs from a multiple of the identity by less than this share is one. */
const ISOTROPY = 1e-12;

/** Offsets into the result of `localTensors`. */
export const enum Tensor {
  Inertia = 0,
  Inverse = 6,
}

const column = new Vector();

/** The same about every axis, like a ball's or a cube's. Such a body does not tumble. */
export function isIsotropic(inertia: Mat3): boolean {
  return inertia.every((value, i) => Math.abs(value - (i % 4 === 0 ? inertia[0] : 0)) <= ISOTROPY * inertia[0]);
}

/** The inertia and its inverse in the body's own frame, each as xx, yy, zz, xy, xz, yz. */
export function localTensors(inertia: Mat3): Float64Array {
  return Float64Array.from([inertia, mat3.inverse(inertia)].flatMap((m) => [m[0], m[4], m[8], m[1], m[2], m[5]]));
}

/** Writes R I⁻¹ Rᵀ, one column at a time. */
export function writeInverseInertia(tensors: Float64Array, frame: Frame, out: Float64Array, at: number): void {
  column.x = frame.x.x;
  column.y = frame.y.x;
  column.z = frame.z.x;
  frame.rotate(column.transform(tensors, Tensor.Inverse));
  out[at] = column.x;
  out[at + 3] = column.y;
  out[at + 4] = column.z;
  column.x = frame.x.y;
  column.y = frame.y.y;
  column.z = frame.z.y;
  frame.rotate(column.transform(tensors, Tensor.Inverse));
  out[at + 1] = column.y;
  out[at + 5] = column.z;
  column.x = frame.x.z;
  column.y = frame.y.z;
  column.z = frame.z.z;
  out[at + 2] = frame.rotate(column.transform(tensors, Tensor.Inverse)).z;
}

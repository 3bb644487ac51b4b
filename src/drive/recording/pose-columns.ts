/** Poses as whole numbers. */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';

/** Lengths are kept to the millimetre. */
export const PER_METRE = 1000;
/** For the parts of a quaternion. A turn is kept to about 0.02°, which is under a millimetre at a metre's reach. */
const PER_UNIT = 4096;
/** 2,000 km in millimetres. A body that falls for ever stops there, and does not wrap round. */
const MAX_WHOLE = 2e9;

export function whole(value: number, scale: number): number {
  return Math.round(clamp(value * scale, -MAX_WHOLE, MAX_WHOLE));
}

export function writeVector(row: Int32Array, at: number, vector: Vec3, scale: number): void {
  for (let i = 0; i < 3; i++) row[at + i] = whole(vector[i], scale);
}

export function readVector(row: Int32Array, at: number, scale: number): Vec3 {
  return [row[at] / scale, row[at + 1] / scale, row[at + 2] / scale];
}

/** q and -q are one rotation. The one nearer to what `row` holds is written over it, so that a column stays smooth. */
export function writeRotation(row: Int32Array, at: number, rotation: Quat): void {
  const agreement = rotation.reduce((sum, part, i) => sum + part * row[at + i], 0);
  for (let i = 0; i < 4; i++) row[at + i] = whole(rotation[i], agreement < 0 ? -PER_UNIT : PER_UNIT);
}

export function readRotation(row: Int32Array, at: number): Quat {
  const parts: Quat = [row[at], row[at + 1], row[at + 2], row[at + 3]];
  return parts.some((part) => part !== 0) ? quat.normalize(parts) : quat.IDENTITY;
}

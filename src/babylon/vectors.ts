/** Between Babylon's vectors and ours. No axis is flipped: the laws of motion are the same in a mirror. */
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import { checkRotation, checkVector, refuse } from '../core/checks.js';

export function toVector3(v: Vec3): Vector3 {
  return new Vector3(v[0], v[1], v[2]);
}

export function fromVector3({ x, y, z }: Vector3): Vec3 {
  return [x, y, z];
}

export function fromQuaternion({ x, y, z, w }: Quaternion): Quat {
  return [x, y, z, w];
}

export function checkVector3(field: string, value: Vector3): Vec3 {
  if (typeof value?.x !== 'number') refuse(field, 'a Vector3', value);
  return checkVector(field, fromVector3(value));
}

export function checkQuaternion(field: string, value: Quaternion): Quat {
  if (typeof value?.w !== 'number') refuse(field, 'a Quaternion', value);
  return checkRotation(field, fromQuaternion(value));
}

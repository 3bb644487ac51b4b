/** Arguments that the world would refuse, but to which Havok gives a meaning. */
import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { checkNonNegative, MAX_MAGNITUDE } from '../../core/checks.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { checkQuaternion } from '../vectors.js';

/** People write `Quaternion.Zero()` for no rotation. */
export function checkTurn(field: string, value: Quaternion): Quat {
  return isZero(value) ? quat.IDENTITY : checkQuaternion(field, value);
}

export function isZero(value: Quaternion): boolean {
  return value?.w === 0 && value.x === 0 && value.y === 0 && value.z === 0;
}

/** 0 or more. People write `Infinity` or `Number.MAX_VALUE` for as much as there can be. */
export function checkAmount(field: string, value: unknown): number {
  return checkNonNegative(field, typeof value === 'number' ? Math.min(value, MAX_MAGNITUDE) : value);
}

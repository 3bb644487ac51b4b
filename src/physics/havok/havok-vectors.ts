/**
 * Havok's bindings return arrays of boxed numbers. One that reaches our vector functions makes V8 box the numbers of
 * every array that they see from then on, on either solver. So each is copied as it comes out.
 */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';

export function fromHavokVector(vector: Vec3): Vec3 {
  return [vector[0], vector[1], vector[2]];
}

/** Single precision leaves it a little off unit length. */
export function fromHavokRotation(rotation: Quat): Quat {
  return quat.normalize([rotation[0], rotation[1], rotation[2], rotation[3]]);
}

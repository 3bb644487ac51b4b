/**
 * Havok's bindings return arrays of boxed numbers. One that reaches our vector functions makes V8 box the numbers of
 * every array that they see from then on, on either solver. So each is copied as it comes out.
 */
import type { Vec3 } from '../../core/math/vec3.js';

export function fromHavokVector(vector: Vec3): Vec3 {
  return [vector[0], vector[1], vector[2]];
}

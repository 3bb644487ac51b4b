/** The pieces of schema that stored formats share. */
import * as v from 'valibot';
import type { Vec3 } from '../math/vec3.js';

/** Both ends included. */
export function between(low: number, high: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(low), v.maxValue(high));
}

export function whole(low: number, high = Infinity): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(low), v.maxValue(high));
}

export function triple(item: v.GenericSchema<number>): v.GenericSchema<Vec3> {
  return v.strictTuple([item, item, item]);
}

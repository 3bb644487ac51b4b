/** A scale as people type it, in a field or in the address. */
import { parseDecimal } from '../../core/files/decimal.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { refuse } from '../../core/checks.js';

export const AXES = ['X', 'Y', 'Z'] as const;
export const UNSCALED: Vec3 = [1, 1, 1];
/** The least and the greatest size of a factor: enough to turn millimetres into metres and back, with room to spare. */
export const SCALE_RANGE = [1e-4, 1e4] as const;

export function withAxis(scale: Vec3, axis: number, value: number): Vec3 {
  return vec3.read(scale.with(axis, value), 0);
}

/** Takes a decimal comma and a typographic minus too. */
export function parseFactor(field: string, text: string): number {
  const plain = text.trim().replace(',', '.').replace('−', '-');
  const value = parseDecimal(plain);
  const [least, most] = SCALE_RANGE;
  if (Math.abs(value) >= least && Math.abs(value) <= most) return value;
  return refuse(field, `a number other than zero, from ${least} to ${most} in size`, text);
}

/** One factor for all axes, or three with commas between them. */
export function parseScale(text: string): Vec3 {
  const parts = text.split(',');
  if (parts.length !== 1 && parts.length !== 3) refuse('scale', 'one number or three, such as 2,1,-1', text);
  return vec3.read(
    AXES.map((axis, i) => parseFactor(`scale ${axis}`, parts[i % parts.length])),
    0,
  );
}

/** Checks on arguments. Each returns the value in its proper type, or throws an `InputError` that names the field. */
import * as quat from './math/quat.js';
import type { Quat } from './math/quat.js';
import type { Vec3 } from './math/vec3.js';
import { InputError } from './input-error.js';

/** No number may be larger. Havok works in single precision, where the cube of a much larger one overflows. */
export const MAX_MAGNITUDE = 1e12;
/** A direction or a quaternion this near to unit length is kept bit for bit, so that a pose survives being read and set again. */
const UNIT_TOLERANCE = 1e-14;
const MAX_QUOTED_LENGTH = 60;

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, MAX_QUOTED_LENGTH));
  if (isList(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function refuse(field: string, expected: string, value: unknown): never {
  throw new InputError(`${field} must be ${expected}, but is ${describe(value)}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function isUsable(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE;
}

export function checkFinite(field: string, value: unknown): number {
  if (isUsable(value)) return value;
  return refuse(field, Number.isFinite(value) ? `within ±${MAX_MAGNITUDE.toExponential()}` : 'a finite number', value);
}

export function checkPositive(field: string, value: unknown): number {
  const number = checkFinite(field, value);
  return number > 0 ? number : refuse(field, 'greater than 0', value);
}

export function checkNonNegative(field: string, value: unknown): number {
  const number = checkFinite(field, value);
  return number >= 0 ? number : refuse(field, '0 or more', value);
}

export function checkRange(field: string, value: unknown, low: number, high: number): number {
  const number = checkFinite(field, value);
  return number >= low && number <= high ? number : refuse(field, `from ${low} to ${high}`, value);
}

export function checkWholeNumber(field: string, value: number, low: number, high: number): number {
  if (Number.isInteger(value) && value >= low && value <= high) return value;
  return refuse(field, `a whole number from ${low} to ${high}`, value);
}

export function checkBoolean(field: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : refuse(field, 'true or false', value);
}

/** 32 bits, written signed or unsigned. Returns them unsigned. */
export function checkBits(field: string, value: unknown): number {
  const fits = typeof value === 'number' && (value >>> 0 === value || (value | 0) === value);
  return fits ? value >>> 0 : refuse(field, 'a whole number of 32 bits', value);
}

export function checkChoice<T extends string>(field: string, value: unknown, choices: readonly T[]): T {
  return choices.find((choice) => choice === value) ?? refuse(field, `one of ${choices.join(', ')}`, value);
}

export function checkObject(field: string, value: unknown): void {
  if (typeof value !== 'object' || value === null || isList(value)) refuse(field, 'an object', value);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkKeys(field: string, value: object, known: readonly string[]): void {
  checkObject(field, value);
  for (const key of Object.keys(value))
    if (!known.includes(key))
      throw new InputError(`${field} has no field "${key}"; its fields are ${known.join(', ')}`);
}

function checkEntry(field: string, list: ArrayLike<unknown>, index: number): number {
  const value = list[index];
  return isUsable(value) ? value : checkFinite(`${field}[${index}]`, value);
}

/** Returns a copy. */
export function checkNumbers(field: string, value: unknown): Float64Array {
  if (!isList(value)) return refuse(field, 'a flat list of numbers', value);
  const numbers = new Float64Array(value.length);
  for (let i = 0; i < numbers.length; i++) numbers[i] = checkEntry(field, value, i);
  return numbers;
}

/** Returns a copy. */
export function checkVector(field: string, value: unknown): Vec3 {
  if (!isList(value) || value.length !== 3) return refuse(field, 'three numbers [x, y, z]', value);
  return [checkEntry(field, value, 0), checkEntry(field, value, 1), checkEntry(field, value, 2)];
}

/** Like `checkVector`, for a vector that is used at once and not kept, so that a plain one need not be copied. */
export function borrowVector(field: string, value: unknown): Vec3 {
  return isPlainVector(value) ? value : checkVector(field, value);
}

function isPlainVector(value: unknown): value is Vec3 {
  if (!Array.isArray(value) || value.length !== 3) return false;
  for (let i = 0; i < 3; i++) {
    const entry: unknown = value[i];
    if (!(typeof entry === 'number' && Math.abs(entry) <= MAX_MAGNITUDE)) return false;
  }
  return true;
}

/** Returns a vector of unit length, which may be the one given. */
export function checkDirection(field: string, value: unknown): Vec3 {
  const v = borrowVector(field, value);
  const squared = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
  if (Math.abs(squared - 1) < UNIT_TOLERANCE) return v;
  const size = Math.sqrt(squared);
  if (size === 0) throw new InputError(`${field} must not be zero`);
  return [v[0] / size, v[1] / size, v[2] / size];
}

/** Returns a copy of unit length. */
export function checkRotation(field: string, value: unknown): Quat {
  if (!isList(value) || value.length !== 4) return refuse(field, 'a quaternion [x, y, z, w]', value);
  const x = checkEntry(field, value, 0);
  const y = checkEntry(field, value, 1);
  const z = checkEntry(field, value, 2);
  const w = checkEntry(field, value, 3);
  const squared = x * x + y * y + z * z + w * w;
  if (squared === 0) throw new InputError(`${field} must not be zero; no rotation is [0, 0, 0, 1]`);
  return Math.abs(squared - 1) < UNIT_TOLERANCE ? [x, y, z, w] : quat.normalize([x, y, z, w]);
}

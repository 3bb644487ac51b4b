/** Refusals of values that come from a caller, a form or a file. */
import { InputError } from '../../physics/input-error.js';

export function checkNumber(name: string, value: number, least = -Infinity): void {
  if (Number.isFinite(value) && value >= least) return;
  throw new InputError(`${name} must be a finite number${least > -Infinity ? ` from ${least}` : ''}, not ${value}`);
}

export function checkWholeNumber(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new InputError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}

export function checkWord(name: string, value: string, words: readonly string[]): void {
  if (words.includes(value)) return;
  throw new InputError(`${name} must be one of ${words.join(', ')}, not ${JSON.stringify(value)}`);
}

export function checkSwitch(name: string, value: unknown): void {
  if (typeof value !== 'boolean') throw new InputError(`${name} must be true or false, not ${JSON.stringify(value)}`);
}

/** Players are numbered from 0 to this. */
export const MAX_OWNER = 255;

export function checkPlace({ x, y, owner = 0 }: { x: number; y: number; owner?: number }): void {
  checkNumber('x', x);
  checkNumber('y', y);
  checkWholeNumber('owner', owner, 0, MAX_OWNER);
}

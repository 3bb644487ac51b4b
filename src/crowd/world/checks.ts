/** Refusals of values that come from a caller, a form or a file. */
import { checkFinite, checkObject, checkWholeNumber, refuse } from '../../core/checks.js';

export function checkNumber(name: string, value: number, least = -Infinity): void {
  if (Number.isFinite(value) && value >= least) return;
  refuse(name, `a finite number${least > -Infinity ? ` from ${least}` : ''}`, value);
}

/** Returns a copy. Other fields are allowed, so that a unit can serve as a point. */
export function checkPoint(name: string, point: { x: number; y: number }): { x: number; y: number } {
  checkObject(name, point);
  return { x: checkFinite(`${name}.x`, point.x), y: checkFinite(`${name}.y`, point.y) };
}

/** Players are numbered from 0 to this. */
export const MAX_OWNER = 255;

export function checkPlace({ x, y, owner = 0 }: { x: number; y: number; owner?: number }): void {
  checkNumber('x', x);
  checkNumber('y', y);
  checkWholeNumber('owner', owner, 0, MAX_OWNER);
}

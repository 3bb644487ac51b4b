import { isList } from '../core/checks.js';
import type { BodyDefinition } from './world.js';

/** Whether two pieces of plain data are equal all the way down. Lists may be of different kinds. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (isList(a) && isList(b)) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!sameData(a[i], b[i])) return false;
    return true;
  }
  const [first, second] = [a as Record<string, unknown>, b as Record<string, unknown>];
  let keys = 0;
  for (const key in first) {
    if (!sameData(first[key], second[key])) return false;
    keys++;
  }
  return keys === Object.keys(b).length;
}

/** Whether a solver could tell two definitions apart. It cannot after `structuredClone`, or in a world built alike. */
export function sameDefinition(a: BodyDefinition, b: BodyDefinition): boolean {
  return a === b || sameData({ ...a, massOptions: null }, { ...b, massOptions: null });
}

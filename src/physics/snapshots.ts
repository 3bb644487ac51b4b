import { checkProperties, checkState } from './body-options.js';
import * as checks from './checks.js';
import { SOLVERS } from './world.js';
import type { BodyDefinition, Snapshot } from './world.js';

/** Refuses what is no snapshot before any of it is applied. */
export function checkSnapshot(snapshot: Snapshot): void {
  checks.checkObject('snapshot', snapshot);
  checks.checkChoice('snapshot.solver', snapshot.solver, SOLVERS);
  checks.checkNonNegative('snapshot.time', snapshot.time);
  checks.checkPositive('snapshot.nextId', snapshot.nextId);
  checks.checkVector('snapshot.gravity', snapshot.gravity);
  if (!checks.isList(snapshot.bodies)) checks.refuse('snapshot.bodies', 'a list', snapshot.bodies);
  snapshot.bodies.forEach((saved, i) => {
    checks.checkObject(`snapshot.bodies[${i}]`, saved);
    checks.checkObject(`snapshot.bodies[${i}].definition`, saved.definition);
    checks.checkObject(`snapshot.bodies[${i}].properties`, saved.properties);
    checkProperties({}, saved.properties);
    checkState(saved);
  });
}

/** Whether two definitions describe the same body, as they do after `structuredClone` or in a world built alike. */
export function sameDefinition(a: BodyDefinition, b: BodyDefinition): boolean {
  return sameData(a, b);
}

function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  const left: ArrayLike<unknown> = checks.isList(a) ? a : Object.values(a);
  const right: ArrayLike<unknown> = checks.isList(b) ? b : Object.values(b);
  if (left.length !== right.length) return false;
  for (let i = 0; i < left.length; i++) if (!sameData(left[i], right[i])) return false;
  return true;
}

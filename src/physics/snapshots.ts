import { checkProperties } from './body-options.js';
import * as checks from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { checkShape, holdsMesh } from './shape-checks.js';
import { MOTIONS, SOLVERS } from './world.js';
import type { BodyDefinition, SavedBody, Snapshot } from './world.js';

/**
 * Refuses what is no snapshot before any of it is applied. A definition that `isInUse` has been checked already, and
 * going over its mesh again would cost a frame at each switch of solver.
 */
export function checkSnapshot(
  snapshot: Snapshot,
  isInUse: (definition: BodyDefinition) => boolean = () => false,
): void {
  checks.checkObject('snapshot', snapshot);
  checks.checkChoice('snapshot.solver', snapshot.solver, SOLVERS);
  checks.checkNonNegative('snapshot.time', snapshot.time);
  checkId('snapshot.nextId', snapshot.nextId, 0, Infinity);
  checks.checkVector('snapshot.gravity', snapshot.gravity);
  const bodies: unknown = snapshot.bodies;
  if (!Array.isArray(bodies)) checks.refuse('snapshot.bodies', 'a list', bodies);
  let lastId = 0;
  for (const [i, saved] of snapshot.bodies.entries()) {
    within(`snapshot.bodies[${i}]`, saved, () => {
      if (!isInUse(saved.definition)) within('definition', saved.definition, () => checkDefinition(saved.definition));
      checkSavedState(saved);
      lastId = checkId('definition.id', saved.definition.id, lastId, snapshot.nextId);
    });
  }
}

/** Runs checks on the fields of `value`, and puts `field` before the name in a refusal. */
function within(field: string, value: unknown, check: () => void): void {
  checks.checkObject(field, value);
  try {
    check();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${field}.${error.message}`) : error;
  }
}

function checkId(field: string, id: number, above: number, below: number): number {
  if (Number.isInteger(id) && id > above && id < below) return id;
  return checks.refuse(field, `a whole number above ${above}${below < Infinity ? ` and below ${below}` : ''}`, id);
}

function checkSavedState(saved: SavedBody): void {
  within('properties', saved.properties, () => checkProperties({}, saved.properties));
  checks.checkVector('position', saved.position);
  checks.checkRotation('rotation', saved.rotation);
  checks.checkVector('velocity', saved.velocity);
  checks.checkVector('angularVelocity', saved.angularVelocity);
}

function checkDefinition(definition: BodyDefinition): void {
  const shape = checkShape('shape', definition.shape);
  const dynamic = checks.checkChoice('motion', definition.motion, MOTIONS) === 'dynamic';
  if (dynamic && holdsMesh(shape)) checks.refuse('motion', 'static or kinematic for a mesh', definition.motion);
  if (typeof definition.name !== 'string') checks.refuse('name', 'text', definition.name);
  checks.checkVector('centerOfMass', definition.centerOfMass);
  checks.checkBoolean('canSleep', definition.canSleep);
  checks.checkBoolean('trigger', definition.trigger);
  checks.checkBits('layer', definition.layer);
  checks.checkBits('mask', definition.mask);
  // Mass and inertia are products of checked numbers, so they may pass the limit on a single one.
  const { mass, inertia } = definition;
  if (!Number.isFinite(mass) || (dynamic && mass <= 0)) checks.refuse('mass', 'finite, and above 0 if dynamic', mass);
  if (!Array.isArray(inertia) || inertia.length !== 9 || !inertia.every(Number.isFinite)) {
    checks.refuse('inertia', 'nine finite numbers', inertia);
  }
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

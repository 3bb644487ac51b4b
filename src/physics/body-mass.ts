/** A body's mass, centre of mass and inertia, from what was given and from its shape. */
import * as checks from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import * as mat3 from '../core/math/mat3.js';
import type { Mat3 } from '../core/math/mat3.js';
import * as vec3 from '../core/math/vec3.js';
import { LOCKED_MOMENT, massProperties } from './mass-properties.js';
import type { Shape } from './shape.js';
import type { BodyDefinition, MassOptions, Motion } from './world.js';

export const MASS_KEYS = ['mass', 'density', 'centerOfMass', 'inertia'];

/** Water's, in kg/m³. */
const DEFAULT_DENSITY = 1000;
/** In kilograms. The inverse of a smaller mass, times an impulse, overflows single precision. */
const MIN_MASS = 1e-15;
/** As a share of the trace: how far from symmetric a tensor may be, as one is that went through single precision. */
const ASYMMETRY = 1e-6;

type Mass = Pick<BodyDefinition, 'mass' | 'centerOfMass' | 'inertia'>;
const MASSLESS: Mass = { mass: 0, centerOfMass: vec3.ZERO, inertia: mat3.diagonal(vec3.ZERO) };

export function checkMassOptions(options: MassOptions, motion: Motion): MassOptions {
  const { mass = null, centerOfMass = null, inertia = null } = options;
  // A body that is not dynamic reports a mass of 0, and may be given that back.
  const isGiven = mass !== null && (motion === 'dynamic' || mass !== 0);
  return {
    mass: isGiven ? (mass === Infinity ? mass : checks.checkPositive('mass', mass)) : null,
    density: checks.checkPositive('density', options.density ?? DEFAULT_DENSITY),
    centerOfMass: centerOfMass === null ? null : checks.checkVector('centerOfMass', centerOfMass),
    inertia: inertia === null ? null : checkInertia(inertia),
  };
}

/** `given` has been checked, so an inertia in it is a tensor. */
export function resolveMass(shape: Shape, motion: Motion, given: MassOptions): Mass {
  if (motion !== 'dynamic') return MASSLESS;
  const { volume, center, unitInertia } = massProperties(shape);
  if (volume === 0 && !given.mass)
    throw new InputError('mass must be given for a dynamic body whose shape is flat or empty');
  if (given.mass === Infinity) {
    if (!given.inertia) throw new InputError('mass must be finite, unless an inertia is given');
    return { mass: Infinity, centerOfMass: given.centerOfMass ?? center, inertia: given.inertia };
  }
  const mass = checks.checkPositive('mass', given.mass ?? volume * (given.density ?? DEFAULT_DENSITY));
  if (mass < MIN_MASS) checks.refuse('mass', `at least ${MIN_MASS} kg`, mass);
  return { mass, centerOfMass: given.centerOfMass ?? center, inertia: given.inertia ?? mat3.scale(unitInertia, mass) };
}

/** Returns the tensor, with the row and the column of a locked axis cleared. */
export function checkInertia(given: unknown): Mat3 {
  const isNumbers = checks.isList(given) && [3, 9].includes(given.length) && Array.from(given).every(Number.isFinite);
  if (!isNumbers) return checks.refuse('inertia', 'three finite moments, or the nine numbers of a tensor', given);
  const numbers = Array.from(given, Number);
  const tensor = numbers.length === 3 ? mat3.diagonal(vec3.read(numbers, 0)) : numbers;
  const mirrored = mat3.transpose(tensor);
  if (tensor.some((value, i) => Math.abs(value - mirrored[i]) > ASYMMETRY * Math.abs(mat3.trace(tensor)))) {
    throw new InputError('inertia must be symmetric');
  }
  const cleared = tensor.map((value, i) => (isLocked(tensor, i) ? 0 : value));
  const rounding = LOCKED_MOMENT * Math.abs(mat3.trace(cleared));
  if (mat3.principalAxes(cleared).values.some((moment) => moment < -rounding)) {
    throw new InputError('inertia must not be negative about any axis');
  }
  return cleared;
}

function isLocked(inertia: Mat3, entry: number): boolean {
  return inertia[4 * Math.floor(entry / 3)] === 0 || inertia[4 * (entry % 3)] === 0;
}

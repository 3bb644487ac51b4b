/** Turns what a caller wrote into a complete, valid description of a body, the same for both solvers. */
import * as mat3 from '../core/math/mat3.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import * as checks from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { massProperties } from './mass-properties.js';
import { checkShape, holdsMesh } from './shape-checks.js';
import type { Shape } from './shape.js';
import { MOTIONS } from './world.js';
import type { BodyDefinition, BodyOptions, BodyProperties, BodyState, Motion, SavedBody } from './world.js';

export const ALL_LAYERS = 0xffffffff;
/** Water's, in kg/m³. */
const DEFAULT_DENSITY = 1000;
/** In kilograms. The inverse of a smaller mass, times an impulse, overflows single precision. */
const MIN_MASS = 1e-15;

const DEFAULT_PROPERTIES: BodyProperties = {
  friction: 0.5,
  restitution: 0,
  rollingResistance: 0,
  spinFriction: 0,
  linearDamping: 0,
  angularDamping: 0,
  gravityScale: 1,
};

export const PROPERTY_KEYS = Object.keys(DEFAULT_PROPERTIES);
const STATE_KEYS = ['position', 'rotation', 'velocity', 'angularVelocity'];
const DEFINITION_KEYS = ['shape', 'motion', 'mass', 'density', 'canSleep', 'layer', 'mask', 'trigger', 'name'];
const OPTION_KEYS = [...DEFINITION_KEYS, ...STATE_KEYS, ...PROPERTY_KEYS];

const MASSLESS = { mass: 0, centerOfMass: vec3.ZERO, inertia: mat3.diagonal(vec3.ZERO) };

export function describeBody(id: number, options: BodyOptions): SavedBody {
  checks.checkKeys('a body', options, OPTION_KEYS);
  const definition = checkDefinition(id, options);
  const state = checkState(options);
  if (definition.motion === 'static' && vec3.length(state.velocity) + vec3.length(state.angularVelocity) > 0) {
    throw new InputError('velocity and angularVelocity must be zero for a static body; make its motion kinematic');
  }
  return { definition, properties: checkProperties(options, DEFAULT_PROPERTIES), ...state };
}

export function checkState(state: Partial<BodyState>): BodyState {
  const { position = vec3.ZERO, rotation = quat.IDENTITY, velocity = vec3.ZERO, angularVelocity = vec3.ZERO } = state;
  return {
    position: checks.checkVector('position', position),
    rotation: checks.checkRotation('rotation', rotation),
    velocity: checks.checkVector('velocity', velocity),
    angularVelocity: checks.checkVector('angularVelocity', angularVelocity),
  };
}

export function checkProperties(changes: Partial<BodyProperties>, base: BodyProperties): BodyProperties {
  const nonNegative = (key: keyof BodyProperties): number => checks.checkNonNegative(key, changes[key] ?? base[key]);
  return {
    friction: nonNegative('friction'),
    restitution: checks.checkRange('restitution', changes.restitution ?? base.restitution, 0, 1),
    rollingResistance: nonNegative('rollingResistance'),
    spinFriction: nonNegative('spinFriction'),
    linearDamping: nonNegative('linearDamping'),
    angularDamping: nonNegative('angularDamping'),
    gravityScale: checks.checkFinite('gravityScale', changes.gravityScale ?? base.gravityScale),
  };
}

function checkDefinition(id: number, options: BodyOptions): BodyDefinition {
  const shape = checkShape('shape', options.shape);
  const motion = checks.checkChoice('motion', options.motion ?? 'dynamic', MOTIONS);
  const trigger = checks.checkBoolean('trigger', options.trigger ?? false);
  if (trigger && motion === 'dynamic') checks.refuse('motion', 'static or kinematic for a trigger', motion);
  if (trigger && holdsMesh(shape)) throw new InputError('shape must have an inside for a trigger, and a mesh has none');
  const name: unknown = options.name ?? `${shape.type} ${id}`;
  return {
    id,
    name: typeof name === 'string' ? name : checks.refuse('name', 'text', name),
    shape,
    motion,
    ...checkMass(shape, motion, options),
    canSleep: checks.checkBoolean('canSleep', options.canSleep ?? true),
    layer: checks.checkBits('layer', options.layer ?? 1),
    mask: checks.checkBits('mask', options.mask ?? ALL_LAYERS),
    trigger,
  };
}

function checkMass(shape: Shape, motion: Motion, options: BodyOptions): typeof MASSLESS {
  const density = checks.checkPositive('density', options.density ?? DEFAULT_DENSITY);
  if (motion !== 'dynamic') {
    checks.checkNonNegative('mass', options.mass ?? 0);
    return MASSLESS;
  }
  const { volume, center, unitInertia } = massProperties(shape);
  const mass = checks.checkPositive('mass', options.mass ?? volume * density);
  if (mass < MIN_MASS) checks.refuse('mass', `at least ${MIN_MASS} kg`, mass);
  return { mass, centerOfMass: center, inertia: mat3.scale(unitInertia, mass) };
}

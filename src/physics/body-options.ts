/** Turns what a caller wrote into a complete, valid description of a body, the same for both solvers. */
import * as checks from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { checkMassOptions, MASS_KEYS, resolveMass } from './body-mass.js';
import { checkShape } from './shape-checks.js';
import { COMBINES } from './shape.js';
import { MOTIONS } from './world.js';
import type { BodyDefinition, BodyOptions, BodyProperties, BodyState, SavedBody, SavedProperties } from './world.js';

export const ALL_LAYERS = 0xffffffff;

export const DEFAULT_PROPERTIES: BodyProperties = {
  friction: 0.5,
  staticFriction: 0.5,
  restitution: 0,
  frictionCombine: 'min',
  restitutionCombine: 'max',
  rollingResistance: 0,
  spinFriction: 0,
  linearDamping: 0,
  angularDamping: 0,
  gravityScale: 1,
};

export const PROPERTY_KEYS = Object.keys(DEFAULT_PROPERTIES);
const STATE_KEYS = ['position', 'rotation', 'velocity', 'angularVelocity'];
const DEFINITION_KEYS = ['shape', 'motion', ...MASS_KEYS, 'canSleep', 'layer', 'mask', 'trigger', 'name'];
const OPTION_KEYS = [...DEFINITION_KEYS, ...STATE_KEYS, ...PROPERTY_KEYS];

/** Those that were made here, and so need no second look when they come back in a snapshot. */
export const checkedDefinitions = new WeakSet<BodyDefinition>();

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

export function checkProperties(changes: Partial<BodyProperties>, base: SavedProperties): SavedProperties {
  const nonNegative = (key: keyof BodyProperties): number => checks.checkNonNegative(key, changes[key] ?? base[key]);
  const friction = nonNegative('friction');
  const ownStaticFriction = changes.staticFriction !== undefined || base.ownStaticFriction === true;
  const { frictionCombine = base.frictionCombine, restitutionCombine = base.restitutionCombine } = changes;
  return {
    friction,
    staticFriction: ownStaticFriction ? nonNegative('staticFriction') : friction,
    ownStaticFriction,
    restitution: checks.checkRange('restitution', changes.restitution ?? base.restitution, 0, 1),
    frictionCombine: checks.checkChoice('frictionCombine', frictionCombine, COMBINES),
    restitutionCombine: checks.checkChoice('restitutionCombine', restitutionCombine, COMBINES),
    rollingResistance: nonNegative('rollingResistance'),
    spinFriction: nonNegative('spinFriction'),
    linearDamping: nonNegative('linearDamping'),
    angularDamping: nonNegative('angularDamping'),
    gravityScale: checks.checkFinite('gravityScale', changes.gravityScale ?? base.gravityScale),
  };
}

/** The definition that takes the place of `base`. A change that is undefined changes nothing. */
export function changeDefinition(base: BodyDefinition, changes: Partial<BodyOptions>): BodyDefinition {
  const { id, name, shape, motion, canSleep, layer, mask, trigger, massOptions } = base;
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const mass = changes.density === undefined ? massOptions?.mass : null;
  const kept = { name, shape, motion, canSleep, layer, mask, trigger, ...massOptions, mass };
  return checkDefinition(id, { ...kept, ...Object.fromEntries(given) });
}

export function checkDefinition(id: number, options: BodyOptions): BodyDefinition {
  const shape = checkShape('shape', options.shape);
  const motion = checks.checkChoice('motion', options.motion ?? 'dynamic', MOTIONS);
  const name: unknown = options.name ?? `${shape.type} ${id}`;
  const massOptions = checkMassOptions(options, motion);
  const { mass, centerOfMass, inertia } = resolveMass(shape, motion, massOptions);
  const definition = {
    id,
    name: typeof name === 'string' ? name : checks.refuse('name', 'text', name),
    shape,
    motion,
    mass,
    centerOfMass,
    inertia,
    canSleep: checks.checkBoolean('canSleep', options.canSleep ?? true),
    layer: checks.checkBits('layer', options.layer ?? 1),
    mask: checks.checkBits('mask', options.mask ?? ALL_LAYERS),
    trigger: checks.checkBoolean('trigger', options.trigger ?? false),
    massOptions,
  };
  checkedDefinitions.add(definition);
  return definition;
}

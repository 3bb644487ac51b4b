/** Turns what a caller wrote into a complete, valid definition of a joint, the same for both solvers. */
import * as checks from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { toWorld } from '../core/math/pose.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { AXIS_KEYS, changeAxis, checkBound, checkLimits, FREE, isFree, LOCKED } from './axis-options.js';
import { localFrame, worldFrame } from './joint-coordinates.js';
import { JOINT_AXES, JOINT_TYPES } from './joint-definition.js';
import type {
  AxisDefinition,
  JointAxes,
  JointAxis,
  JointDefinition,
  JointFrame,
  JointType,
} from './joint-definition.js';
import type { AxisOptions, JointOptions, JointSettings } from './joint.js';
import type { Body } from './world.js';

const LINEAR = ['linearX', 'linearY', 'linearZ'] as const;
const ANGULAR = ['angularX', 'angularY', 'angularZ'] as const;

interface Kind {
  readonly locked: readonly JointAxis[];
  /** The axis that `limits`, `motor` and the like apply to. */
  readonly main?: JointAxis;
  readonly keys: readonly string[];
}

const KINDS: Readonly<Record<JointType, Kind>> = {
  fixed: { locked: [...LINEAR, ...ANGULAR], keys: [] },
  ball: { locked: LINEAR, keys: ['swing', 'twist', 'limitSpring', 'friction', 'spring'] },
  hinge: { locked: [...LINEAR, 'angularY', 'angularZ'], main: 'angularX', keys: AXIS_KEYS },
  slider: { locked: ['linearY', 'linearZ', ...ANGULAR], main: 'linearX', keys: AXIS_KEYS },
  distance: { locked: [], main: 'distance', keys: ['length', ...AXIS_KEYS] },
  sixDof: { locked: [], keys: [] },
};

const SETTING_KEYS = ['axes', 'frameA', 'frameB', 'collide', 'enabled', 'breakForce', 'breakTorque'];
const PLACING_KEYS = ['type', 'a', 'b', 'anchor', 'anchorB', 'axis', 'axisY', 'name'];
/** The sine of an angle. Two axes that are nearer than this to one line make no frame. */
const PARALLEL = 1e-6;

/** Those that a world has saved, and so need no second look when they come back in a snapshot. */
export const checkedJoints = new WeakSet<JointDefinition>();

/** `a` and `b` are the options' bodies, known to be in the world. */
export function describeJoint(id: number, options: JointOptions, a: Body, b: Body | null): JointDefinition {
  const type = checks.checkChoice('type', options.type, JOINT_TYPES);
  checks.checkKeys(`a ${type} joint`, options, [...PLACING_KEYS, ...KINDS[type].keys, ...SETTING_KEYS]);
  if (a === b) throw new InputError(`a and b must be two bodies, but both are "${a.name}"`);
  const name: unknown = options.name ?? `${type} joint ${id}`;
  const { frameA, frameB } = placeFrames(options, a, b);
  const length = vec3.distance(worldFrame(a, frameA).position, worldFrame(b, frameB).position);
  const axes: Partial<Record<JointAxis, AxisDefinition>> = {};
  for (const axis of KINDS[type].locked) axes[axis] = LOCKED;
  const isRod = type === 'distance' && !options.spring && !options.motor && !options.friction;
  if (isRod) axes.distance = { ...FREE, limits: [length, length] };
  const plain: JointDefinition = {
    id,
    name: typeof name === 'string' ? name : checks.refuse('name', 'text', name),
    type,
    a: a.id,
    b: b?.id ?? 0,
    frameA,
    frameB,
    axes,
    collide: false,
    enabled: true,
    breakForce: Infinity,
    breakTorque: Infinity,
    broken: false,
  };
  return applySettings(plain, options, length);
}

/** `length` is the present distance between the anchors. */
export function changeJoint(base: JointDefinition, changes: JointSettings, length: number): JointDefinition {
  checks.checkKeys(`a change to a ${base.type} joint`, changes, [...KINDS[base.type].keys, ...SETTING_KEYS]);
  return applySettings(base, changes, length);
}

export function breakJoint(base: JointDefinition): JointDefinition {
  return applySettings({ ...base, broken: true }, { enabled: false }, 0);
}

function applySettings(base: JointDefinition, settings: JointSettings, length: number): JointDefinition {
  const enabled = checks.checkBoolean('enabled', settings.enabled ?? base.enabled);
  return {
    id: base.id,
    name: base.name,
    type: base.type,
    a: base.a,
    b: base.b,
    frameA: changeFrame('frameA', base.frameA, settings.frameA),
    frameB: changeFrame('frameB', base.frameB, settings.frameB),
    axes: changeAxes(base, settings, length),
    collide: checks.checkBoolean('collide', settings.collide ?? base.collide),
    enabled,
    breakForce: checkBound('breakForce', settings.breakForce ?? base.breakForce),
    breakTorque: checkBound('breakTorque', settings.breakTorque ?? base.breakTorque),
    broken: base.broken && !enabled,
  };
}

function changeAxes({ type, axes: base }: JointDefinition, settings: JointSettings, length: number): JointAxes {
  const axes = { ...base };
  const change = (prefix: string, axis: JointAxis, changes: AxisOptions): void => {
    const next = changeAxis(prefix, axis, axes[axis] ?? FREE, changes, axis === 'distance' ? length : 0);
    if (isFree(next)) delete axes[axis];
    else axes[axis] = next;
  };
  const { main } = KINDS[type];
  if (settings.length !== undefined) change('', 'distance', lengthSettings(base.distance ?? FREE, settings));
  if (main) change('', main, settings);
  if (type === 'ball') for (const [axis, changes] of ballSettings(settings)) change('', axis, changes);
  if (settings.axes === undefined) return axes;
  checks.checkKeys('axes', settings.axes, JOINT_AXES);
  for (const axis of Object.keys(settings.axes) as JointAxis[]) {
    const given = settings.axes[axis];
    if (given === undefined) continue;
    if (typeof given === 'string') checks.checkChoice(`axes.${axis}`, given, ['locked', 'free']);
    else checks.checkKeys(`axes.${axis}`, given, AXIS_KEYS);
    change(`axes.${axis}.`, axis, typeof given !== 'string' ? given : given === 'locked' ? LOCKED : FREE);
  }
  return axes;
}

/** A length is the rest of a spring, or else the length of a rod or a rope. */
function lengthSettings(base: AxisDefinition, settings: JointSettings): AxisOptions {
  const length = checks.checkNonNegative('length', settings.length);
  const spring = settings.spring === undefined ? base.spring : settings.spring;
  if (spring) return { spring: { ...spring, rest: length } };
  const [low, high] = base.limits ?? [length, length];
  return { limits: [low === high ? length : Math.min(low, length), length] };
}

function ballSettings({ swing, twist, limitSpring, friction, spring }: JointSettings): [JointAxis, AxisOptions][] {
  const cone =
    swing === undefined || swing === null ? swing : ([0, checks.checkRange('swing', swing, 0, Math.PI)] as const);
  return [
    ...ANGULAR.map((axis): [JointAxis, AxisOptions] => [axis, { friction, spring }]),
    ['angularX', { limits: twist && checkLimits('twist', 'angularX', twist), limitSpring }],
    ['swing', { limits: cone, limitSpring }],
  ];
}

function changeFrame(field: string, base: JointFrame, changes: JointSettings['frameA']): JointFrame {
  if (changes === undefined) return base;
  checks.checkKeys(field, changes, ['position', 'rotation']);
  return {
    position: checks.checkVector(`${field}.position`, changes.position ?? base.position),
    rotation: checks.checkRotation(`${field}.rotation`, changes.rotation ?? base.rotation),
  };
}

/** A frame that is not given lies on the one that is. */
function placeFrames(options: JointOptions, a: Body, b: Body | null): { frameA: JointFrame; frameB: JointFrame } {
  if (options.frameA !== undefined || options.frameB !== undefined) {
    const stray = (['anchor', 'anchorB', 'axis', 'axisY'] as const).find((key) => options[key] !== undefined);
    if (stray) throw new InputError(`${stray} must be left out where frameA or frameB is given`);
    const origin = { position: vec3.ZERO, rotation: quat.IDENTITY };
    const frameA = changeFrame('frameA', origin, options.frameA);
    const frameB = changeFrame('frameB', origin, options.frameB);
    return {
      frameA: options.frameA ? frameA : localFrame(a, worldFrame(b, frameB)),
      frameB: options.frameB ? frameB : localFrame(b, worldFrame(a, frameA)),
    };
  }
  const [anchor, anchorB] = checkAnchors(options, a, b);
  const rotation = checkAxes(options, a, anchor);
  return {
    frameA: localFrame(a, { position: anchor, rotation }),
    frameB: localFrame(b, { position: anchorB, rotation }),
  };
}

function checkAnchors(options: JointOptions, a: Body, b: Body | null): [Vec3, Vec3] {
  const anchor = checks.checkVector('anchor', options.anchor ?? a.position);
  if (options.anchorB !== undefined) return [anchor, checks.checkVector('anchorB', options.anchorB)];
  if (options.type !== 'distance') return [anchor, anchor];
  if (b) return [anchor, b.position];
  // A body that is tied to the world by one point hangs from it.
  if (options.anchor !== undefined) return [a.position, anchor];
  throw new InputError('anchorB must be given for a distance joint to the world');
}

function checkAxes({ type, axis, axisY }: JointOptions, a: Body, anchor: Vec3): Quat {
  const center = toWorld(a, a.centerOfMass);
  const fallback = type === 'ball' ? vec3.normalize(vec3.sub(center, anchor), vec3.X) : vec3.X;
  const x = checks.checkDirection('axis', type === 'hinge' || type === 'slider' ? axis : (axis ?? fallback));
  if (axisY === undefined) return quat.between(vec3.X, x);
  const across = vec3.cross(x, checks.checkDirection('axisY', axisY));
  if (vec3.length(across) < PARALLEL) throw new InputError('axisY must not lie along axis');
  const z = vec3.normalize(across);
  return quat.fromBasis(x, vec3.cross(z, x), z);
}

/** From the axes of a Babylon constraint to those of a joint, with the meanings that Havok gives them. */
import {
  PhysicsConstraintAxis,
  PhysicsConstraintAxisLimitMode,
  PhysicsConstraintMotorType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { TAU } from '../../core/math/scalar.js';
import type { JointAxis } from '../../physics/joint-definition.js';
import type { AxisOptions, Joint, MotorOptions } from '../../physics/joint.js';

export interface AxisSettings {
  readonly mode: PhysicsConstraintAxisLimitMode;
  readonly min: number;
  readonly max: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly friction: number;
  readonly motorType: PhysicsConstraintMotorType;
  readonly motorTarget: number;
  readonly motorMaxForce: number;
}

const { FREE, LIMITED, LOCKED } = PhysicsConstraintAxisLimitMode;
const { ANGULAR_X, LINEAR_DISTANCE } = PhysicsConstraintAxis;

/** The largest number of single precision, which is Havok's for no limit. */
export const NO_LIMIT = 3.4028234663852886e38;
/** From here on a limit or a force counts as infinite. */
const VAST = 1e12;
/** Measured: Havok damps a soft distance this many times more than it is told to, for each metre of its length. */
const DISTANCE_DAMPING = 2.5;

export const FREE_AXIS: AxisSettings = {
  mode: FREE,
  min: -NO_LIMIT,
  max: NO_LIMIT,
  stiffness: 0,
  damping: 0,
  friction: 0,
  motorType: PhysicsConstraintMotorType.NONE,
  motorTarget: 0,
  motorMaxForce: 0,
};

const NAMES = ['linearX', 'linearY', 'linearZ', 'angularX', 'angularY', 'angularZ', 'distance'] as const;

/**
 * Which of the constraint's axes is the joint's X. Only about X can a joint make whole turns, so that is the axis of
 * a hinge or a wheel, whichever that is to Babylon.
 */
export function twistAxis(axes: readonly AxisSettings[]): number {
  const angular = axes.slice(ANGULAR_X, ANGULAR_X + 3);
  const only = (test: (axis: AxisSettings) => boolean): number =>
    angular.filter(test).length === 1 ? angular.findIndex(test) : -1;
  return [only((axis) => axis.mode !== LOCKED), only((axis) => !angularLimits(axis)), 0].find((axis) => axis >= 0) ?? 0;
}

/** Every setting of every axis, so that nothing is left of what the joint had. */
export function jointAxes(
  axes: readonly AxisSettings[],
  twist: number,
  joint: Joint,
): Partial<Record<JointAxis, AxisOptions>> {
  const options: Partial<Record<JointAxis, AxisOptions>> = {};
  NAMES.forEach((name, i) => {
    const settings = axes[name === 'distance' ? LINEAR_DISTANCE : i - (i % 3) + ((i + twist) % 3)];
    options[name] = axisOptions(name, settings, joint);
  });
  // A distance of 0 has no direction to hold along, and is how people write a ball and socket.
  if (options.distance?.limits?.[1] === 0 && !options.distance.limitSpring) {
    options.distance = { ...options.distance, limits: null };
    for (const name of NAMES.slice(0, 3))
      options[name] = { limits: [0, 0], limitSpring: null, friction: 0, motor: null };
  }
  // Havok rounds limits on both swings into a cone, which is as wide as the widest, and always hard.
  const [y, z] = [options.angularY, options.angularZ];
  const isCone = twist === 0 && y?.limits && z?.limits && axes[4].mode === LIMITED && axes[5].mode === LIMITED;
  const widest = isCone ? Math.max(...[...y.limits, ...z.limits].map(Math.abs)) : 0;
  options.swing = { limits: isCone ? [0, widest] : null };
  for (const name of isCone ? (['angularY', 'angularZ'] as const) : []) {
    const [low = 0, high = 0] = options[name]?.limits ?? [];
    const limits = low === -widest && high === widest ? null : ([low, high] as const);
    options[name] = { ...options[name], limits, limitSpring: null };
  }
  return options;
}

/** The new motor of the constraint's axis of this number. Null if the joint has none there, or is to lose it. */
export function steeredAxis(
  axis: PhysicsConstraintAxis,
  settings: AxisSettings,
  twist: number,
  joint: Joint,
): Partial<Record<JointAxis, AxisOptions>> | null {
  const name = NAMES[axis === LINEAR_DISTANCE ? axis : axis - (axis % 3) + ((axis + 3 - twist) % 3)];
  const present = joint.axes[name];
  if (!present?.motor || settings.motorMaxForce === 0) return null;
  const options: Partial<Record<JointAxis, AxisOptions>> = {};
  options[name] = { motor: motorOptions(name, settings, present.limits, joint) };
  return options;
}

function axisOptions(name: (typeof NAMES)[number], settings: AxisSettings, joint: Joint): AxisOptions {
  const { mode, stiffness, motorType } = settings;
  let limits = name.startsWith('angular') ? angularLimits(settings) : linearLimits(settings);
  if (limits && name === 'angularX') {
    const turns = turnsToward(joint.angle, (limits[0] + limits[1]) / 2);
    limits = [limits[0] + turns, limits[1] + turns];
  }
  const damping = settings.damping * (name === 'distance' && limits ? distanceDamping(limits) : 1);
  // Damping with no stiffness softens only a distance.
  const isSoft = limits && (name === 'distance' ? stiffness > 0 || damping > 0 : mode === LIMITED && stiffness > 0);
  const hasMotor = motorType !== PhysicsConstraintMotorType.NONE;
  return {
    limits,
    limitSpring: isSoft ? { stiffness: Math.min(stiffness, VAST), damping: Math.min(damping, VAST) } : null,
    // On Havok friction is a motor, and gives way to a real one.
    friction: hasMotor || mode === LOCKED ? 0 : Math.min(settings.friction, VAST),
    motor:
      hasMotor && mode !== LOCKED && settings.motorMaxForce > 0 ? motorOptions(name, settings, limits, joint) : null,
  };
}

function motorOptions(
  name: JointAxis,
  settings: AxisSettings,
  limits: readonly number[] | null,
  joint: Joint,
): MotorOptions {
  const { motorType, motorTarget: target, motorMaxForce } = settings;
  const maxForce = motorMaxForce < VAST ? motorMaxForce : Infinity;
  if (motorType === PhysicsConstraintMotorType.VELOCITY) return { speed: target, position: null, maxForce };
  if (name === 'angularX') {
    // Havok counts no turns, and so goes the short way.
    return {
      speed: 0,
      position: target + turnsToward(limits ? (limits[0] + limits[1]) / 2 : joint.angle, target),
      maxForce,
    };
  }
  // Havok closes a gap of e metres at 1 + 2 e m/s, which on the whole is near 1 + e.
  const speed = name.startsWith('angular') ? 0 : 1 + Math.abs(target - joint.coordinate(name));
  return { speed, position: target, maxForce };
}

function linearLimits({ mode, min, max }: AxisSettings): readonly [number, number] | null {
  if (mode !== LIMITED) return mode === LOCKED ? [0, 0] : null;
  const [low, high] = [Math.min(min, max), Math.max(min, max)];
  return [low > -VAST ? low : -Infinity, high < VAST ? high : Infinity];
}

/** A range of a whole turn or more is none. */
function angularLimits(settings: AxisSettings): readonly [number, number] | null {
  const limits = linearLimits(settings);
  return limits && limits[1] - limits[0] < TAU ? limits : null;
}

/** A spring of no length is damped as it says. */
function distanceDamping([low, high]: readonly number[]): number {
  return DISTANCE_DAMPING * Math.max(0, high < Infinity ? high : low) || 1;
}

/** The whole turns that bring `angle` nearest to `goal`. */
function turnsToward(goal: number, angle: number): number {
  return TAU * Math.round((goal - angle) / TAU);
}

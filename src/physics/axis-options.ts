/** Turns what a caller wrote for one axis of a joint into a complete, valid definition. */
import * as checks from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import type { AxisDefinition, JointAxis, Motor, Spring } from './joint-definition.js';
import type { AxisOptions, MotorOptions, SpringOptions } from './joint.js';

export const AXIS_KEYS = ['limits', 'limitSpring', 'friction', 'spring', 'motor'] as const;
export const FREE: AxisDefinition = { limits: null, limitSpring: null, friction: 0, spring: null, motor: null };
export const LOCKED: AxisDefinition = { ...FREE, limits: [0, 0] };

/** Lengths and angles between things, which are never below 0. */
const UNSIGNED: readonly JointAxis[] = ['distance', 'radial', 'swing', 'angle'];
const SPRING_KEYS = ['stiffness', 'damping'];

/** `base` with `changes` made. `prefix` goes before each field's name in a refusal, and `rest` is a new spring's. */
export function changeAxis(
  prefix: string,
  axis: JointAxis,
  base: AxisDefinition,
  changes: AxisOptions,
  rest = 0,
): AxisDefinition {
  const { limits, limitSpring, friction = base.friction, spring, motor } = changes;
  return {
    limits: changed(limits, base.limits, (given) => checkLimits(`${prefix}limits`, axis, given)),
    limitSpring: changed(limitSpring, base.limitSpring, (given) =>
      checkSpring(`${prefix}limitSpring`, given, base.limitSpring),
    ),
    friction: checks.checkNonNegative(`${prefix}friction`, friction),
    spring: changed(spring, base.spring, (given) => ({
      ...checkSpring(`${prefix}spring`, given, base.spring, [...SPRING_KEYS, 'rest']),
      rest: checks.checkFinite(`${prefix}spring.rest`, given.rest ?? base.spring?.rest ?? rest),
    })),
    motor: changed(motor, base.motor, (given) => checkMotor(`${prefix}motor`, given, base.motor)),
  };
}

export function isFree({ limits, limitSpring, friction, spring, motor }: AxisDefinition): boolean {
  return !limits && !limitSpring && friction === 0 && !spring && !motor;
}

/** 0 or more, and Infinity for no bound. */
export function checkBound(field: string, value: unknown): number {
  return value === Infinity ? value : checks.checkNonNegative(field, value);
}

export function checkLimits(field: string, axis: JointAxis, limits: unknown): readonly [number, number] {
  if (!checks.isList(limits) || limits.length !== 2) return checks.refuse(field, 'two numbers [low, high]', limits);
  const low = limits[0] === -Infinity ? -Infinity : checks.checkFinite(`${field}[0]`, limits[0]);
  const high = limits[1] === Infinity ? Infinity : checks.checkFinite(`${field}[1]`, limits[1]);
  if (low > high) throw new InputError(`${field} must run from low to high, but is [${low}, ${high}]`);
  if (UNSIGNED.includes(axis) && high < 0) checks.refuse(`${field}[1]`, '0 or more', high);
  return [low, high];
}

function changed<Given, Kept>(
  given: Given | null | undefined,
  base: Kept | null,
  check: (given: Given) => Kept,
): Kept | null {
  if (given === undefined) return base;
  return given === null ? null : check(given);
}

function checkSpring(field: string, spring: SpringOptions, base: Spring | null, keys = SPRING_KEYS): Spring {
  checks.checkKeys(field, spring, keys);
  return {
    stiffness: checks.checkNonNegative(`${field}.stiffness`, spring.stiffness ?? base?.stiffness),
    damping: checks.checkNonNegative(`${field}.damping`, spring.damping ?? base?.damping ?? 0),
  };
}

function checkMotor(field: string, motor: MotorOptions, base: Motor | null): Motor {
  checks.checkKeys(field, motor, ['speed', 'position', 'maxForce', 'spring']);
  const spring = base?.spring ?? null;
  return {
    speed: checks.checkFinite(`${field}.speed`, motor.speed ?? base?.speed ?? 0),
    position: changed(motor.position, base?.position ?? null, (given) =>
      checks.checkFinite(`${field}.position`, given),
    ),
    maxForce: checkBound(`${field}.maxForce`, motor.maxForce ?? base?.maxForce ?? Infinity),
    spring: changed(motor.spring, spring, (given) => checkSpring(`${field}.spring`, given, spring)),
  };
}

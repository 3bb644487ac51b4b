/**
 * Shares a joint's settings among Havok constraints. One constraint has one limit and one motor on each of its axes,
 * so a spring or friction beside a motor needs another. What Havok has no axis for gets a constraint of its own that
 * is aimed afresh before each step.
 */
import { isAngular, JOINT_AXES } from '../joint-definition.js';
import type { AxisDefinition, JointAxes, JointAxis, Motor, Spring } from '../joint-definition.js';
import { sameData } from '../same-data.js';

export type HavokAxis =
  | 'LINEAR_X'
  | 'LINEAR_Y'
  | 'LINEAR_Z'
  | 'ANGULAR_X'
  | 'ANGULAR_Y'
  | 'ANGULAR_Z'
  | 'LINEAR_DISTANCE';

export interface Limit {
  readonly range: readonly [number, number];
  readonly spring: Spring | null;
}

export interface ConstraintPlan {
  /** The coordinate along which its X axis is aimed, or null if it has the joint's own frames. */
  readonly aim: JointAxis | null;
  readonly limits: Partial<Record<HavokAxis, Limit>>;
  readonly motors: Partial<Record<HavokAxis, Motor>>;
}

const NATIVE: Partial<Record<JointAxis, HavokAxis>> = {
  linearX: 'LINEAR_X',
  linearY: 'LINEAR_Y',
  linearZ: 'LINEAR_Z',
  angularX: 'ANGULAR_X',
  angularY: 'ANGULAR_Y',
  angularZ: 'ANGULAR_Z',
};

export function planJoint(axes: JointAxes): ConstraintPlan[] {
  const plans: ConstraintPlan[] = [];
  const open = (aim: JointAxis | null): ConstraintPlan => plans[plans.push({ aim, limits: {}, motors: {} }) - 1];
  // Even with no settings, one constraint keeps the two bodies from colliding.
  const main = open(null);
  // Havok takes limits on both swings for a cone, which it keeps hard whatever its stiffness.
  const [least = 1, cone = Infinity] = axes.swing?.limits ?? [];
  const hasCone = least <= 0 && !axes.swing?.limitSpring;
  if (hasCone && cone < Math.PI) main.limits.ANGULAR_Y = main.limits.ANGULAR_Z = { range: [-cone, cone], spring: null };
  for (const axis of JOINT_AXES) {
    const settings = axes[axis];
    if (!settings) continue;
    const native = NATIVE[axis];
    const aimed = ['distance', 'radial'].includes(axis) || native?.startsWith('LINEAR') ? 'LINEAR_X' : 'ANGULAR_X';
    const limit = settings.limits && { range: settings.limits, spring: settings.limitSpring };
    if (limit && !(axis === 'swing' && hasCone)) {
      // Havok damps a soft distance many times more than it is told to.
      if (axis === 'distance' && !limit.spring?.damping) main.limits.LINEAR_DISTANCE = limit;
      else if (!native || !keepsLimit(axes, axis, limit)) open(axis).limits[aimed] = limit;
      else (hasRoom(main, native, limit) ? main : open(null)).limits[native] = limit;
    }
    for (const motor of motorsOf(settings)) {
      if (!native || needsAim(axis, motor)) open(axis).motors[aimed] = motor;
      else (plans.find((plan) => !plan.aim && !plan.motors[native]) ?? open(null)).motors[native] = motor;
    }
  }
  return plans;
}

/** Equal for plans that differ only in their numbers, and so can share constraints. A soft limit never hardens again. */
export function outlineOf(plans: readonly ConstraintPlan[]): string {
  const softness = ({ limits }: ConstraintPlan): string[] =>
    Object.entries(limits).map(([axis, { spring }]) => `${axis} ${!spring}`);
  return plans.map((plan) => [plan.aim, ...softness(plan), ...Object.keys(plan.motors)].join()).join(';');
}

/** A spring is a drive with no limit on its force, and friction is a motor that holds still. */
function motorsOf({ motor, spring, friction }: AxisDefinition): Motor[] {
  return [
    motor,
    spring && { speed: 0, position: spring.rest, maxForce: Infinity, spring },
    friction > 0 ? { speed: 0, position: null, maxForce: friction, spring: null } : null,
  ].filter((each) => each !== null);
}

/** Havok counts no whole turns. */
function isWithinReach(axis: JointAxis, value: number): boolean {
  return axis !== 'angularX' || Math.abs(value) < Math.PI;
}

/**
 * Havok's angle about one axis is that of another axis as seen along it, which has no meaning a quarter of a turn away,
 * and for the twist is true only in a swing about Z. That will do for a range of twist within bounded swings, as in a
 * ragdoll, where aiming would cost more than Havok's whole step.
 */
function keepsLimit({ angularY, angularZ, swing }: JointAxes, axis: JointAxis, limit: Limit): boolean {
  const isBounded = Boolean(swing?.limits ?? (angularY?.limits && angularZ?.limits));
  if (axis !== 'angularX') return isBounded || !isAngular(axis);
  if (!limit.range.every((end) => isWithinReach(axis, end))) return false;
  if (isLocked(angularY) || isLocked(swing)) return true;
  return limit.range[0] === limit.range[1] ? isLocked(angularZ) : isBounded;
}

function isLocked(axis: AxisDefinition | undefined): boolean {
  return axis?.limits?.every((end) => end === 0) ?? false;
}

/** Havok's own position motor takes no speed. A spring about X may be wound past half a turn. */
function needsAim(axis: JointAxis, { position, speed, spring }: Motor): boolean {
  if (position === null) return false;
  return spring ? axis === 'angularX' : speed !== 0 || !isWithinReach(axis, position);
}

/** In one constraint, two ranges of swing would be rounded into a cone, and all angular limits share one spring. */
function hasRoom({ limits }: ConstraintPlan, axis: HavokAxis, limit: Limit): boolean {
  if (limits[axis]) return false;
  if (!axis.startsWith('ANGULAR') || isLock(limit)) return true;
  const ranges = [limits.ANGULAR_X, limits.ANGULAR_Y, limits.ANGULAR_Z].filter((other) => other && !isLock(other));
  const makesCone = axis === 'ANGULAR_Z' && ranges.includes(limits.ANGULAR_Y);
  return !makesCone && ranges.every((other) => sameData(other?.spring, limit.spring));
}

export function isLock({ range, spring }: Limit): boolean {
  return range[0] === 0 && range[1] === 0 && !spring;
}

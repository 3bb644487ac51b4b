/** The one form in which a solver is given every kind of joint. */
import type { Pose } from '../core/math/pose.js';

export const JOINT_TYPES = ['fixed', 'ball', 'hinge', 'slider', 'distance', 'sixDof'] as const;
export type JointType = (typeof JOINT_TYPES)[number];

/**
 * Every joint is two frames, and settings for some coordinates of A's frame as seen from B's.
 * - `linearX`, `linearY`, `linearZ`: A's origin along B's axes.
 * - `distance`: between the origins. `radial`: of A's origin from B's X axis.
 * - With conj(qB) qA = swing * twist, `angularX` is the twist about X, counted on through whole turns. `angularY` and
 *   `angularZ` are the components of the swing's rotation vector, and `swing` is its length: the angle between the
 *   two X axes.
 * - `angle`: of the whole relative rotation.
 *
 * So a hinge and a slider both lie along X.
 */
export const JOINT_AXES = [
  'linearX',
  'linearY',
  'linearZ',
  'angularX',
  'angularY',
  'angularZ',
  'distance',
  'radial',
  'swing',
  'angle',
] as const;
export type JointAxis = (typeof JOINT_AXES)[number];

export function isAngular(axis: JointAxis): boolean {
  return axis.startsWith('ang') || axis === 'swing';
}

/** In N/m and N s/m, or in N m/rad and N m s/rad. */
export interface Spring {
  readonly stiffness: number;
  readonly damping: number;
}

/**
 * With `spring`, the force is stiffness (position - x) + damping (speed - v); a null position leaves the first term
 * out. With neither, the motor holds `speed`. With a position alone it goes there and holds it, no faster than |speed|
 * unless that is 0. It never exerts more than `maxForce`, which may be Infinity.
 */
export interface Motor {
  readonly speed: number;
  readonly position: number | null;
  readonly maxForce: number;
  readonly spring: Spring | null;
}

export interface AxisDefinition {
  /** Either may be infinite. Equal limits lock the axis. */
  readonly limits: readonly [number, number] | null;
  /** Makes the limits soft. */
  readonly limitSpring: Spring | null;
  /** The greatest force or torque that resists motion. */
  readonly friction: number;
  readonly spring: (Spring & { readonly rest: number }) | null;
  readonly motor: Motor | null;
}

/** In the body's own frame, from the shape's origin. For the world, in world space. */
export type JointFrame = Pose;

/** An axis that is left out is free. */
export type JointAxes = Readonly<Partial<Record<JointAxis, AxisDefinition>>>;

/** It never changes: a change to the joint makes a new one. */
export interface JointDefinition {
  readonly id: number;
  readonly name: string;
  readonly type: JointType;
  /** The ids of the bodies. `b` is 0 for the world. */
  readonly a: number;
  readonly b: number;
  readonly frameA: JointFrame;
  readonly frameB: JointFrame;
  readonly axes: JointAxes;
  readonly collide: boolean;
  /** A joint that is switched off holds nothing, and its bodies collide. */
  readonly enabled: boolean;
  /** The checked layer switches off a joint that has borne more. A solver may let it give way within the step. */
  readonly breakForce: number;
  readonly breakTorque: number;
  readonly broken: boolean;
}

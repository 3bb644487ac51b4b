/** Joints as callers see them. `joint-definition.ts` says what each axis measures. */
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { JointAxes, JointAxis, JointFrame, JointType } from './joint-definition.js';
import type { Body, Pose } from './body.js';

export interface SpringOptions {
  /** In N/m, or N m/rad. */
  readonly stiffness: number;
  /** In N s/m, or N m s/rad. Default 0. */
  readonly damping?: number;
}

export interface MotorOptions {
  /** The speed to hold. With `position`, the most at which to go there, or with 0 no limit. Default 0. */
  readonly speed?: number;
  readonly position?: number | null;
  /** In N, or N m. Default Infinity. */
  readonly maxForce?: number;
  /** Makes it a drive, whose force is stiffness (position - x) + damping (speed - v). */
  readonly spring?: SpringOptions | null;
}

/** The settings of one axis, in metres or radians. Null takes a setting away. */
export interface AxisOptions {
  /** Either may be infinite. Equal limits lock the axis. */
  readonly limits?: readonly [low: number, high: number] | null;
  /** Makes the limits soft. */
  readonly limitSpring?: SpringOptions | null;
  /** The greatest force or torque that resists motion. */
  readonly friction?: number;
  /** Pulls toward `rest`, which is 0 by default, and for a distance joint its length. */
  readonly spring?: (SpringOptions & { readonly rest?: number }) | null;
  readonly motor?: MotorOptions | null;
}

/**
 * What can be changed while a joint runs. The settings of an axis apply to the angle of a hinge, the offset of a
 * slider and the length of a distance joint. A ball joint takes `friction` and `spring` about each of its axes, and
 * `limitSpring` for both its limits.
 */
export interface JointSettings extends AxisOptions {
  /** Of a ball joint: how far `axis` may lean, as half the angle of a cone. */
  readonly swing?: number | null;
  /** Of a ball joint: how far it may turn about `axis`. */
  readonly twist?: readonly [low: number, high: number] | null;
  /**
   * Of a distance joint, which is a rod unless it is made with `limits` (a rope is [0, length]), a `spring`, a `motor` or
   * `friction`. Default: as it lies.
   */
  readonly length?: number;
  /** Any axis by name. All of a `sixDof` joint's are free until they are set here. */
  readonly axes?: Readonly<Partial<Record<JointAxis, AxisOptions | 'locked' | 'free'>>>;
  /** A frame in the body's own space, or for the world in world space, in place of the anchor and the axes. */
  readonly frameA?: { readonly position?: Vec3; readonly rotation?: Quat };
  readonly frameB?: { readonly position?: Vec3; readonly rotation?: Quat };
  /** Whether the two bodies collide. Default false. */
  readonly collide?: boolean;
  /** Default true. Switching a broken joint on mends it. */
  readonly enabled?: boolean;
  /** The joint breaks when it bears more than this over a step, in N and N m. Default Infinity. */
  readonly breakForce?: number;
  readonly breakTorque?: number;
}

/** Anchors and axes are in world space, at the time of the call. Angles and offsets count from there. */
export interface JointOptions extends JointSettings {
  readonly type: JointType;
  readonly a: Body;
  /** Default: the world. */
  readonly b?: Body | null;
  /** Default: the position of `a`. */
  readonly anchor?: Vec3;
  /** The anchor on `b`. Default `anchor`; for a distance joint, the position of `b`. */
  readonly anchorB?: Vec3;
  /**
   * The joint's X axis, which a hinge and a slider must be given. Default for a ball joint: from the anchor toward the
   * centre of `a`. For the rest: the world's X.
   */
  readonly axis?: Vec3;
  /** The joint's Y axis. Default: the world's Y, turned as X was. */
  readonly axisY?: Vec3;
  /** A label for people. */
  readonly name?: string;
}

export interface Joint {
  /** Counts up from 1 in each world, apart from the bodies' ids, and is kept by `restore`. */
  readonly id: number;
  readonly name: string;
  readonly type: JointType;
  readonly a: Body;
  /** Null for the world. */
  readonly b: Body | null;
  readonly frameA: JointFrame;
  readonly frameB: JointFrame;
  /** The settings of every axis that is not free. */
  readonly axes: JointAxes;
  readonly collide: boolean;
  readonly enabled: boolean;
  readonly breakForce: number;
  readonly breakTorque: number;
  /** A joint that breaks stays in its world, switched off. */
  readonly broken: boolean;
  /** A removed joint can still be read, and refuses changes. */
  readonly removed: boolean;

  /** Where the two frames are now, in world space. */
  readonly worldFrameA: Pose;
  readonly worldFrameB: Pose;
  /** How far `a` has turned about the axis, relative to `b`, counted through whole turns. */
  readonly angle: number;
  /** How far `a` has slid along the axis. */
  readonly offset: number;
  /** Between the two anchors. */
  readonly distance: number;
  /** What the joint exerted on `a`, as the mean over the last step. The torque is about the anchor. */
  readonly force: Vec3;
  readonly torque: Vec3;
  /** How far it lies beyond its hard limits, locked axes among them, in metres and in radians. */
  readonly error: { readonly linear: number; readonly angular: number };
  coordinate(axis: JointAxis): number;

  /** What is left out stays, within a `motor` or a `spring` too. */
  set(changes: JointSettings): void;
}

export interface JointBreak {
  readonly joint: Joint;
  /** What it bore in the step that broke it. */
  readonly force: Vec3;
  readonly torque: Vec3;
}

/** The paths of kinematic props, and the joints between props. */
import { sin } from '../core/math/elementary.js';
import type { Pose } from '../core/math/pose.js';
import * as quat from '../core/math/quat.js';
import { radians, TAU } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { JointOptions } from '../physics/joint.js';
import type { PropPath, StoredJoint, StoredProp } from './prop-file.js';

/** A prop that moves about the pose that its file gives it. */
export interface MovingProp extends Pose {
  /** In `Track.props`. */
  readonly index: number;
  readonly path: PropPath;
}

/** Options for `World.addJoint`, with indices in `Track.props` for its bodies. A `b` of null is the world. */
export interface TrackJoint extends Omit<JointOptions, 'a' | 'b'> {
  readonly a: number;
  readonly b: number | null;
  readonly anchor: Vec3;
}

function poseOf({ position, rotation }: StoredProp): Pose {
  return { position, rotation: rotation ? quat.normalize(rotation) : quat.IDENTITY };
}

export function movingProps(props: readonly StoredProp[]): MovingProp[] {
  return props.flatMap((prop, index) => (prop.path ? [{ index, path: prop.path, ...poseOf(prop) }] : []));
}

/** It slides and rocks by a sine of the time. With an axis and no `rock`, it turns once in each period. */
export function poseAt({ position, rotation, path }: MovingProp, time: number): Pose {
  const { period, phase = 0, slide = vec3.ZERO, axis, rock } = path;
  const cycle = TAU * (time / period + phase);
  const angle = rock === undefined ? cycle : radians(rock) * sin(cycle);
  return {
    position: vec3.addScaled(position, quat.rotate(rotation, slide), sin(cycle)),
    rotation: axis ? quat.multiply(rotation, quat.fromAxisAngle(axis, angle)) : rotation,
  };
}

/** What takes a body from `from` to `to` in `dt`. */
export function velocityBetween(from: Pose, to: Pose, dt: number): { velocity: Vec3; angularVelocity: Vec3 } {
  return {
    velocity: vec3.scale(vec3.sub(to.position, from.position), 1 / dt),
    angularVelocity: vec3.scale(quat.turnBetween(from.rotation, to.rotation), 1 / dt),
  };
}

/** Of the other props with that name, the one whose middle is nearest to the anchor. */
function nearestNamed(props: readonly StoredProp[], own: number, name: string, anchor: Vec3): number {
  const distances = props.map((prop, i) =>
    i !== own && prop.name === name ? vec3.distance(prop.position, anchor) : Infinity,
  );
  return distances.indexOf(Math.min(...distances));
}

function placeJoint(props: readonly StoredProp[], a: number, joint: StoredJoint): TrackJoint {
  const { position, rotation } = poseOf(props[a]);
  const { to, anchor: local = vec3.ZERO, ...settings } = joint;
  const anchor = vec3.add(position, quat.rotate(rotation, local));
  const placed = { ...settings, a, b: to === undefined ? null : nearestNamed(props, a, to, anchor), anchor };
  if (joint.type !== 'hinge' && joint.type !== 'slider') return placed;
  const { limits } = joint;
  return {
    ...placed,
    axis: quat.rotate(rotation, vec3.normalize(joint.axis)),
    ...(limits && joint.type === 'hinge' && { limits: [radians(limits[0]), radians(limits[1])] }),
  };
}

export function trackJoints(props: readonly StoredProp[]): TrackJoint[] {
  return props.flatMap(({ joints = [] }, a) => joints.map((joint) => placeJoint(props, a, joint)));
}

/** Whether a joint of the prop at `own` has nothing to hold on to. */
export function isDangling(props: readonly StoredProp[], own: number, { to }: StoredJoint): boolean {
  return to !== undefined && !props.some((prop, i) => i !== own && prop.name === to);
}

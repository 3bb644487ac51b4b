/** A place and a rotation, and the frame of reference that they make. */
import * as quat from './quat.js';
import type { Quat } from './quat.js';
import * as vec3 from './vec3.js';
import type { Vec3 } from './vec3.js';

export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** From the frame's own coordinates to those that the frame is given in. */
export function toWorld({ position, rotation }: Pose, point: Vec3): Vec3 {
  return vec3.add(position, quat.rotate(rotation, point));
}

export function toLocal({ position, rotation }: Pose, point: Vec3): Vec3 {
  return quat.unrotate(rotation, vec3.sub(point, position));
}

export function poseToWorld(frame: Pose, { position, rotation }: Pose): Pose {
  return { position: toWorld(frame, position), rotation: quat.multiply(frame.rotation, rotation) };
}

export function poseToLocal(frame: Pose, { position, rotation }: Pose): Pose {
  return { position: toLocal(frame, position), rotation: quat.multiply(quat.inverse(frame.rotation), rotation) };
}

export function interpolatePose(from: Pose, to: Pose, t: number): Pose {
  return { position: vec3.lerp(from.position, to.position, t), rotation: quat.slerp(from.rotation, to.rotation, t) };
}

import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';

/** Where a vehicle is and which way it faces. `forward` and `up` are unit vectors at right angles. */
export interface ViewFrame {
  readonly position: Vec3;
  readonly forward: Vec3;
  readonly up: Vec3;
  readonly velocity: Vec3;
}

export function frameRotation(frame: ViewFrame): Quat {
  return quat.facing(frame.forward, frame.up);
}

/** The frame a share `t` of the way from `from` to `to`, for drawing between two steps. */
export function blendFrames(from: ViewFrame, to: ViewFrame, t: number): ViewFrame {
  const rotation = quat.slerp(frameRotation(from), frameRotation(to), t);
  return {
    position: vec3.lerp(from.position, to.position, t),
    forward: quat.rotate(rotation, vec3.Z),
    up: quat.rotate(rotation, vec3.Y),
    velocity: vec3.lerp(from.velocity, to.velocity, t),
  };
}

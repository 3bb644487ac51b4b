/** The coordinates of a joint, from where its two frames are. */
import { atan2, hypot } from '../core/math/elementary.js';
import { poseToLocal, poseToWorld } from '../core/math/pose.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import { shortWay, TAU } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { JointAxis, JointFrame } from './joint-definition.js';
import type { Pose } from './world.js';

/** `body` is null for the world. */
export function worldFrame(body: Pose | null, frame: JointFrame): Pose {
  return body ? poseToWorld(body, frame) : { position: [...frame.position], rotation: [...frame.rotation] };
}

export function localFrame(body: Pose | null, frame: Pose): JointFrame {
  return body ? poseToLocal(body, frame) : frame;
}

/** The twist of a relative rotation, in the turn that is nearest to `near`. */
export function twistOf(relative: Quat, near = 0): number {
  return near + shortWay(2 * atan2(relative[0], relative[3]) - near, TAU);
}

/** From the frames in world space. `angularX` comes out between -π and π. */
export function coordinateOf(axis: JointAxis, a: Pose, b: Pose): number {
  const { position, rotation } = localFrame(b, a);
  switch (axis) {
    case 'linearX':
      return position[0];
    case 'linearY':
      return position[1];
    case 'linearZ':
      return position[2];
    case 'distance':
      return vec3.length(position);
    case 'radial':
      return hypot(position[1], position[2]);
    case 'angularX':
      return twistOf(rotation);
    case 'angle':
      return vec3.length(quat.toRotationVector(rotation));
    case 'angularY':
    case 'angularZ':
    case 'swing': {
      const swing = quat.toRotationVector(quat.between(vec3.X, quat.rotate(rotation, vec3.X)));
      return axis === 'swing' ? vec3.length(swing) : swing[axis === 'angularY' ? 1 : 2];
    }
  }
}

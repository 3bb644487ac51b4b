/** The torque that turns the board's up toward a direction, and steers it about that direction. */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { lag } from './spring.js';
import type { SpringGains } from './spring.js';

/** Per second. Quick enough to feel direct, yet a glancing blow still swings the nose a little. */
export const YAW_RESPONSE = 30;
/** The cosine of 170°. Past it the shortest way up is ill defined, so the board rolls, which keeps its heading. */
const OVERTURNED = -0.985;

/** The rotation vector from `target` to the board's up. */
function tiltFrom(target: Vec3, rotation: Quat): Vec3 {
  const up = quat.rotate(rotation, vec3.Y);
  if (vec3.dot(up, target) > OVERTURNED) return quat.toRotationVector(quat.between(target, up));
  const nose = quat.rotate(rotation, vec3.Z);
  return vec3.scale(nose, vec3.dot(vec3.cross(target, up), nose) < 0 ? -Math.PI : Math.PI);
}

/** The angular velocity after one step. It and `spin` are relative to the turning of `target`. */
export function align(rotation: Quat, spin: Vec3, target: Vec3, yawRate: number, gains: SpringGains, dt: number): Vec3 {
  const yaw = vec3.dot(spin, target);
  const damped = vec3.scale(vec3.reject(spin, target), 1 - gains.damping);
  const tilting = vec3.addScaled(damped, tiltFrom(target, rotation), -gains.stiffness);
  return vec3.addScaled(tilting, target, yaw + (yawRate - yaw) * lag(YAW_RESPONSE, dt));
}

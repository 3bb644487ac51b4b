/**
 * A body that spins about none of its own axes precesses, by Euler's equations: I ω' = -ω × I ω. Round a square corner
 * that would swing the nose by several degrees a step. Some engines model it and some do not, so the board learns which
 * it is on.
 */
import * as mat3 from '../../core/math/mat3.js';
import type { Mat3 } from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';

export interface Precession {
  /** The angular velocity that the last step began with, and the change that Euler's equations gave for it. */
  readonly spin: Vec3;
  readonly change: Vec3;
  /** The share of such a change that the engine makes. */
  readonly share: number;
}

export const NO_PRECESSION: Precession = { spin: vec3.ZERO, change: vec3.ZERO, share: 0 };

/** In radians, squared, a step. A slower turn precesses too little to matter. */
const LEAST_TURN = 0.01;

/** What the engine has shown, now that the body spins at `spin`. */
export function observePrecession(last: Precession, spin: Vec3): Precession {
  const size = vec3.dot(last.change, last.change);
  return size > 0 ? { ...last, share: clamp(vec3.dot(vec3.sub(spin, last.spin), last.change) / size, 0, 1) } : last;
}

/** The mean angular velocity over the last step, from that at its end. */
export function meanSpin({ change, share }: Precession, spin: Vec3): Vec3 {
  return share > 0 ? vec3.addScaled(spin, change, -share / 2) : spin;
}

/** The start of a step over which the mean angular velocity is to be `wanted`. */
export function precessionFor(wanted: Vec3, rotation: Quat, inertia: Mat3, share: number, dt: number): Precession {
  if (vec3.dot(wanted, wanted) * dt * dt < LEAST_TURN) return { spin: wanted, change: vec3.ZERO, share };
  const local = quat.unrotate(rotation, wanted);
  const rate = mat3.apply(mat3.inverse(inertia), vec3.cross(mat3.apply(inertia, local), local));
  const change = rate.every(Number.isFinite) ? quat.rotate(rotation, vec3.scale(rate, dt)) : vec3.ZERO;
  return { spin: vec3.addScaled(wanted, change, -share / 2), change, share };
}

/** Rotations as unit quaternions. Import as a namespace: `import * as quat from './quat.js'`. */
import { atan2, cos, sin } from './elementary.js';
import * as vec3 from './vec3.js';
import type { Vec3 } from './vec3.js';

export type Quat = readonly [x: number, y: number, z: number, w: number];

export const IDENTITY: Quat = [0, 0, 0, 1];

/** Two unit vectors whose dot product is this near to -1 are opposite, and their cross product is noise. */
const OPPOSITE = 1e-12;
/** In radians. Two directions this near to one line are parallel, and their cross product is noise. */
const PARALLEL = 1e-8;

export function normalize(q: Quat): Quat {
  const size = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  return [q[0] / size, q[1] / size, q[2] / size, q[3] / size];
}

/** The rotation `b`, then `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
    a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

export function inverse(q: Quat): Quat {
  return [-q[0], -q[1], -q[2], q[3]];
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  const tx = 2 * (q[1] * v[2] - q[2] * v[1]);
  const ty = 2 * (q[2] * v[0] - q[0] * v[2]);
  const tz = 2 * (q[0] * v[1] - q[1] * v[0]);
  return [
    v[0] + q[3] * tx + q[1] * tz - q[2] * ty,
    v[1] + q[3] * ty + q[2] * tx - q[0] * tz,
    v[2] + q[3] * tz + q[0] * ty - q[1] * tx,
  ];
}

export function unrotate(q: Quat, v: Vec3): Vec3 {
  return rotate(inverse(q), v);
}

export function fromAxisAngle(axis: Vec3, angle: number): Quat {
  const [x, y, z] = vec3.scale(vec3.normalize(axis, vec3.Y), sin(angle / 2));
  return [x, y, z, cos(angle / 2)];
}

/** The rotation about `v` by its length. */
export function fromRotationVector(v: Vec3): Quat {
  return fromAxisAngle(v, vec3.length(v));
}

/** Axis times angle, the short way round. */
export function toRotationVector(q: Quat): Vec3 {
  const axis: Vec3 = [q[0], q[1], q[2]];
  const angle = 2 * atan2(vec3.length(axis), Math.abs(q[3]));
  return vec3.scale(vec3.normalize(axis), q[3] < 0 ? -angle : angle);
}

/** The rotation vector, in world space, that takes one attitude to another by the shorter way. */
export function turnBetween(from: Quat, to: Quat): Vec3 {
  return toRotationVector(multiply(to, inverse(from)));
}

/** The smallest rotation that takes one unit vector to another. */
export function between(from: Vec3, to: Vec3): Quat {
  const w = 1 + vec3.dot(from, to);
  if (w < OPPOSITE) return [...vec3.perpendicular(from), 0];
  // No spread here: a road's frames call this thousands of times in a build.
  const axis = vec3.cross(from, to);
  return normalize([axis[0], axis[1], axis[2], w]);
}

/** The smallest rotation that lays Y along the line of a unit vector, pointing either way. */
export function layYAlong(axis: Vec3): Quat {
  return between(vec3.Y, axis[1] < 0 ? vec3.negate(axis) : axis);
}

/** The rotation that takes the axes to a right-handed orthonormal basis. */
export function fromBasis(x: Vec3, y: Vec3, z: Vec3): Quat {
  const trace = x[0] + y[1] + z[2];
  if (trace > 0) return normalize([y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + trace]);
  if (x[0] >= y[1] && x[0] >= z[2]) return normalize([1 + 2 * x[0] - trace, x[1] + y[0], x[2] + z[0], y[2] - z[1]]);
  if (y[1] >= z[2]) return normalize([x[1] + y[0], 1 + 2 * y[1] - trace, y[2] + z[1], z[0] - x[2]]);
  return normalize([x[2] + z[0], y[2] + z[1], 1 + 2 * z[2] - trace, x[1] - y[0]]);
}

/** The rotation that points +Z along `forward`, with +Y as near to `up` as that allows. */
export function facing(forward: Vec3, up: Vec3): Quat {
  const z = vec3.normalize(forward, vec3.Z);
  const side = vec3.cross(up, z);
  const x = vec3.length(side) > PARALLEL * vec3.length(up) ? vec3.normalize(side) : vec3.perpendicular(z);
  return fromBasis(x, vec3.cross(z, x), z);
}

export function angleBetween(a: Quat, b: Quat): number {
  return vec3.length(toRotationVector(multiply(b, inverse(a))));
}

export function slerp(a: Quat, b: Quat, t: number): Quat {
  return multiply(fromRotationVector(vec3.scale(toRotationVector(multiply(b, inverse(a))), t)), a);
}

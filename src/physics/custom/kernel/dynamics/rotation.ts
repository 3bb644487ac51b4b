/**
 * Turns a body while keeping its angular momentum L. In the body's frame, m = Rᵀ L obeys Euler's equation
 *
 *     dm/dt = m × ω,  ω = I⁻¹ m
 *
 * The implicit midpoint rule, with the Cayley rotation (ω h/2, 1) that belongs to it, keeps both L and the energy.
 */
import { Quat, quat } from '../math/quat';
import { Vec3, vec3 } from '../math/vec3';
import { Body, Turning } from './body';

/** In radians. A tumbling body turns no more than this at once; its flips are then on time within 0.1%. */
const TUMBLE_ANGLE: f64 = 0.1;
/** In radians. About a fixed axis the only error is that of the tangent below, 1e-12 at this angle. */
const STEADY_ANGLE: f64 = 1;
/** A spin that needs more pieces than this is shown slower than it is. */
const MAX_PIECES: f64 = 256;
/** The midpoint is found by iteration, which gains a factor of the angle each round. */
const MIDPOINT_ROUNDS = 16;
const MIDPOINT_TOLERANCE: f64 = 1e-26;
/** Likewise for a body that something holds, whose spin the solve finds no more nearly. */
const HELD_TOLERANCE: f64 = 1e-16;

/** Sets the trial pose to where a velocity and a spin would take the body. */
export function poseAfter(body: Body, velocity: Vec3, spin: Vec3, time: f64): void {
  body.trialCenter.copy(body.center).addScaled(velocity, time);
  turnFreely(body, body.trialRotation.copy(body.rotation), vec3().copy(spin), time);
}

/**
 * Takes a rotation and a spin, which start as the body's frame has them, through a time with no torque.
 * @inline
 */
export function turnFreely(body: Body, rotation: Quat, spin: Vec3, time: f64): void {
  if (body.turning !== Turning.Tumbling) turnSteadily(rotation, spin, time);
  else if (body.transverse > 0) precess(body, rotation, spin, time);
  else tumble(body, rotation, spin, time);
}

/** Turns about a fixed axis of the world. */
export function turnSteadily(rotation: Quat, spin: Vec3, time: f64): void {
  const squared = spin.lengthSquared();
  if (squared * time === 0) return;
  let pieces: f64 = 1;
  if (squared * time * time > STEADY_ANGLE * STEADY_ANGLE) {
    const wanted = ceil((sqrt(squared) * time) / STEADY_ANGLE);
    pieces = min(wanted, MAX_PIECES);
    time /= wanted;
  }
  const half = cayleyTime(squared, time);
  const turn = quat().set(spin.x * half, spin.y * half, spin.z * half, 1);
  for (; pieces > 0; pieces--) rotation.product(turn, rotation).normalize();
}

/**
 * A body with an axis of symmetry has an exact solution. Its spin is L over the transverse inertia, which is fixed in the
 * world, plus a part along the axis, which is fixed in the body.
 */
function precess(body: Body, rotation: Quat, spin: Vec3, time: f64): void {
  const axial = body.frame.unrotate(spin, vec3());
  axial.addScaled(body.inertia.apply(axial, vec3()), -body.transverse);
  const turning = body.frame.rotate(axial, vec3());
  turnSteadily(rotation, turning, time);
  turnSteadily(rotation, spin.subtract(turning), time);
  spin.add(rotate(rotation, axial, axial));
}

function tumble(body: Body, rotation: Quat, spin: Vec3, time: f64): void {
  const wanted = ceil((body.precession * spin.length() * time) / TUMBLE_ANGLE);
  if (wanted === 0) return;
  const local = body.frame.unrotate(spin, vec3());
  const start = body.inertia.apply(local, vec3());
  const tolerance = body.isSupported ? HELD_TOLERANCE : MIDPOINT_TOLERANCE;
  const middle = vec3();
  const next = vec3();
  for (let pieces = min(wanted, MAX_PIECES); pieces > 0; pieces--) {
    const half = cayleyTime(local.lengthSquared(), time / wanted);
    middle.copy(start);
    for (let round = 0; round < MIDPOINT_ROUNDS; round++) {
      next.cross(middle, local).scale(half).add(start);
      const change = middle.subtract(next).lengthSquared();
      body.inverseInertia.apply(middle.copy(next), local);
      if (change <= tolerance * next.lengthSquared()) break;
    }
    start.negate().addScaled(middle, 2);
    rotation.product(rotation, quat().set(local.x * half, local.y * half, local.z * half, 1)).normalize();
    body.inverseInertia.apply(start, local);
  }
  rotate(rotation, local, spin);
}

/**
 * Cayley's rotation turns by 2 atan(|ω| h/2), so h/2 is stretched by tan(x)/x, here as a Padé fraction.
 * @inline
 */
function cayleyTime(squaredSpin: f64, time: f64): f64 {
  const xx = 0.25 * squaredSpin * time * time;
  return (0.5 * time * (10395 - xx * (1260 - 21 * xx))) / (10395 - xx * (4725 - xx * (210 - xx)));
}

/**
 * `out` is returned, and may be `v`.
 * @inline
 */
export function rotate(q: Quat, v: Vec3, out: Vec3): Vec3 {
  const tx = 2 * (q.y * v.z - q.z * v.y);
  const ty = 2 * (q.z * v.x - q.x * v.z);
  const tz = 2 * (q.x * v.y - q.y * v.x);
  return out.set(
    v.x + q.w * tx + q.y * tz - q.z * ty,
    v.y + q.w * ty + q.z * tx - q.x * tz,
    v.z + q.w * tz + q.x * ty - q.y * tx,
  );
}

/** Puts a body's colliders where it is, with the path that it is expected to take, for the broad and narrow phases. */
import { Body, Motion, Turning } from '../dynamics/body';
import { poseAfter } from '../dynamics/rotation';
import { lesser } from '../math/scalar';
import { Transform, transform } from '../math/transform';
import { Vec3, vec3 } from '../math/vec3';
import { Symmetry } from '../shapes/shape';
import { BroadPhase } from './broad-phase';
import { Collider } from './collider';

/** Forecasts `time` seconds ahead. With none, it only brings the colliders up to date. */
export function forecast(broadPhase: BroadPhase, body: Body, time: f64): void {
  const path = body.path.copy(body.velocity);
  let stray: f64 = 0;
  if (body.isDynamic && time > 0) {
    // One that is held up may lose its support, so the fall that it is spared goes into its slack.
    if (body.isSupported) stray = 0.5 * time * time * body.acceleration.length();
    else path.addScaled(body.acceleration, 0.5 * time);
    stray += body.reach;
  }
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    const placed = collider.placed;
    place(collider, body.frame, body.center);
    placed.motion.copy(path).scale(time);
    placed.slack = placed.margin + stray + swing(collider, time);
    collider.box.place(placed, collider.bounds);
    broadPhase.fit(collider);
  }
}

/** Kinematic bodies move once all islands have, so an island in mid-step asks where one of their colliders is by then. */
export function seekKinematic(collider: Collider, elapsed: f64, time: f64): void {
  const body = collider.body;
  if (body.motion !== Motion.Kinematic || !body.isListed) return;
  poseAfter(body, body.velocity, body.spin, elapsed);
  const frame = transform().setRotation(body.trialRotation);
  frame.origin.difference(body.trialCenter, frame.rotate(body.localCenter, vec3()));
  place(collider, frame, body.trialCenter);
  collider.placed.motion.copy(body.velocity).scale(time);
}

/** @inline */
function place(collider: Collider, frame: Transform, center: Vec3): void {
  const placed = collider.placed;
  if (collider.isOffset) placed.pose.compose(frame, collider.local);
  else placed.pose.copy(frame);
  placed.center.copy(center);
}

/** How fast a collider's surface is turned to something new, in rad/s. A wheel that spins on its axle stays as it was. */
export function turningRate(collider: Collider): f64 {
  return turningSpin(collider, vec3()).length();
}

/** @inline */
export function turningSpin(collider: Collider, out: Vec3): Vec3 {
  const symmetry = collider.placed.shape.symmetry;
  if (symmetry === Symmetry.Spherical) return out.clear();
  out.copy(collider.body.spin);
  return symmetry === Symmetry.Axial ? out.reject(collider.placed.pose.axis(1)) : out;
}

/**
 * The farthest that turning takes any of a collider's surface from its straight path.
 * @inline
 */
function swing(collider: Collider, time: f64): f64 {
  const body = collider.body;
  if (body.isBall || time === 0) return 0;
  const placed = collider.placed;
  const arm = vec3().difference(placed.pose.origin, placed.center);
  // A tumbling body's axis wanders, so its spin about the arm counts too.
  const speed =
    body.turning === Turning.Tumbling ? body.spin.length() * arm.length() : vec3().cross(body.spin, arm).length();
  const orbit = lesser(speed * time, 2 * arm.length());
  return orbit + lesser(turningRate(collider) * time, 1) * placed.shape.outerRadius;
}

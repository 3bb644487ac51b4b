/**
 * Velocity Verlet: half a kick, a drift, and half a kick. With a constant acceleration a it is exact:
 *
 *     u = v + a h/2,  x' = x + u h,  v' = u + a h/2
 */
import { HARMLESS_SHARE } from '../collision/deflection';
import { jointReach } from '../constraints/joints/reach';
import { forecast } from '../collision/forecast';
import { Vec3, vec3 } from '../math/vec3';
import { World } from '../world';
import { Body, Turning } from './body';
import { turnFreely, turnSteadily } from './rotation';

/** Readies an awake body for the step. */
export function launch(world: World, body: Body): void {
  body.impactCount = 0;
  body.transferRest = max(0, body.transferRest - 1);
  body.acceleration.copy(world.gravity).scale(body.inverseMass > 0 ? body.gravityScale : 0);
  body.acceleration.addScaled(body.force, body.inverseMass);
  const reach = body.jointCount > 0 ? jointReach(body, world.dt, world.partCount) : 0;
  body.reach = reach > HARMLESS_SHARE * body.size ? reach : 0;
  forecast(world.broadPhase, body, world.dt);
  for (let part = 0; part < body.colliderCount; part++) world.broadPhase.shrink(body.collider(part));
}

/** @inline */
export function kick(body: Body, time: f64): void {
  addKick(body, time, body.velocity, body.spin);
}

/** @inline */
export function addKick(body: Body, time: f64, velocity: Vec3, spin: Vec3): void {
  velocity.addScaled(body.acceleration, time);
  spin.addScaled(body.worldInverseInertia.apply(body.torque, vec3()), time);
}

/**
 * Solves dv/dt = −c v. Half a substep of it comes before the first kick, and half after the second.
 * @inline
 */
export function damp(body: Body, time: f64): void {
  if (body.linearDamping > 0) body.velocity.scale(decay(body.linearDamping * time));
  if (body.angularDamping > 0) body.spin.scale(decay(body.angularDamping * time));
}

/** exp(−x), by its series where that is exact to rounding. */
function decay(x: f64): f64 {
  return x < 2e-3 ? 1 - x * (1 - x * (1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 24)))) : Math.exp(-x);
}

/** Moves a body by its velocity and spin for a time. */
export function drift(body: Body, time: f64): void {
  advance(body, time);
  turnFreely(body, body.rotation, body.spin, time);
  body.followCenter();
}

/** Likewise, and by the displacement and the turn that depenetration has found. */
export function driftAndPush(body: Body, time: f64, push: Vec3, turn: Vec3): void {
  advance(body, time);
  body.center.add(push);
  body.creep.add(push);
  body.angularCreep.add(turn);
  if (body.turning === Turning.Isotropic) {
    turnSteadily(
      body.rotation,
      vec3()
        .copy(body.spin)
        .addScaled(turn, 1 / time),
      time,
    );
  } else {
    turnFreely(body, body.rotation, body.spin, time);
    if (turn.lengthSquared() > 0) turnWithSpin(body, turn);
  }
  body.followCenter();
}

/** @inline */
function advance(body: Body, time: f64): void {
  body.center.addScaled(body.velocity, time);
  body.creep.addScaled(body.velocity, time);
  body.angularCreep.addScaled(body.spin, time);
}

/** The spin is turned too: a slender body that kept it would gain energy. */
function turnWithSpin(body: Body, angle: Vec3): void {
  turnSteadily(body.rotation, angle, 1);
  const speed = body.spin.length();
  if (speed > 0) body.spin.add(vec3().cross(angle, body.spin)).normalize().scale(speed);
}

export function kineticEnergy(body: Body): f64 {
  const moving = body.inverseMass > 0 ? body.velocity.lengthSquared() / body.inverseMass : 0;
  return 0.5 * (moving + body.inertia.quadratic(body.frame.unrotate(body.spin, vec3())));
}

/**
 * What was applied acts for one step.
 * @inline
 */
export function spendForces(body: Body): void {
  body.force.clear();
  body.torque.clear();
}

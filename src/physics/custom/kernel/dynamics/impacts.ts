/**
 * Foresees impacts. With gap g, closing speed w and closing acceleration a, a point closes at
 *
 *     t = 2 g / (w + s),  where s = √(w² + 2 a g) is the speed of impact.
 *
 * A small island ends its substep there, and solves the impact in the pose in which it happens. So a bounce is exact
 * for any shape, and a blow runs down a row of balls one at a time.
 */
import { Manifold } from '../collision/manifold';
import { Pair } from '../collision/pair';
import { NO_GAP } from '../constraints/contacts/bundle';
import { Contact } from '../constraints/contacts/contact';
import { Solver } from '../constraints/solver';
import { greater, lesser } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { Body } from './body';

/** A contact rests if it closes slower than this many steps of free fall would make it, plus this many m/s. */
const RESTING_STEPS: f64 = 1.5;
const RESTING_SPEED: f64 = 0.01;
/**
 * An impact with no bounce is worth an event if it closes by this share of a body's size in a step: the first in
 * flight, where angular momentum is at stake, and the second otherwise.
 */
const HARD_SHARE: f64 = 0.05;
const HARD_SHARE_ON_GROUND: f64 = 1;
/** A bounce at the end of the step is late. But for a ball's, it may be where that misplaces it by no more than this many slops. */
const LATE_SLOPS: f64 = 8;
/** As a share of a step. An impact that is nearer than this is now. */
const INSTANT: f64 = 1e-7;
/** In m/s. Two balls that close slower than this, and bear no load, merely lie side by side. */
const IDLE_SPEED: f64 = 1e-6;

/** @inline */
export function impactSpeed(contact: Contact, dt: f64): f64 {
  const weightA = abs(contact.manifold.normal.dot(contact.a.acceleration));
  const weightB = abs(contact.manifold.normal.dot(contact.b.acceleration));
  return RESTING_STEPS * dt * greater(weightA, weightB) + RESTING_SPEED;
}

/** Whether an island is two bodies that touch nothing else. */
export function isInFlight(solver: Solver): bool {
  return !solver.isGrounded && solver.bodies.length === 2;
}

/** A body that was held up is expected to stay so. */
export function closingPull(contact: Contact): f64 {
  return fall(contact.b, contact.manifold.normal) - fall(contact.a, contact.manifold.normal);
}

/** @inline */
function fall(body: Body, normal: Vec3): f64 {
  return body.isSupported ? 0 : normal.dot(body.acceleration);
}

/** The least speed of impact that is solved as an event. */
function eventSpeed(solver: Solver, contact: Contact): f64 {
  const dt = solver.dt;
  if (contact.continuesFacet) return NO_GAP;
  const pair = contact.pair;
  const speed = impactSpeed(contact, dt);
  const restitution = pair.material.restitution;
  if (restitution > 0 && contact.a.isBall) return speed;
  const share = isInFlight(solver) ? HARD_SHARE : HARD_SHARE_ON_GROUND;
  const hard = share * (contact.b.isDynamic ? lesser(contact.a.size, contact.b.size) : contact.a.size);
  return greater(speed, lesser(hard, (LATE_SLOPS * pair.slop) / restitution) / dt);
}

/** The time to the island's first event: 0 if it is now, and `horizon` if none comes before that. */
export function timeToImpact(solver: Solver, horizon: f64): f64 {
  let first = horizon;
  for (let i = 0; i < solver.contactCount; i++) {
    const contact = solver.contact(i);
    const pair = contact.pair;
    const manifold = contact.manifold;
    const least = eventSpeed(solver, contact);
    const pull = closingPull(contact);
    if (fastestApproach(contact) + greater(0, pull) * horizon <= least) continue;
    // A ball's time is exact. Other shapes turn, and are met as soon as they are within the slop.
    const near = contact.a.isBall ? 0 : pair.slop;
    for (let k = 0; k < manifold.count; k++) {
      const gap = manifold.point(k).gap;
      const approach = approachOf(pair, manifold, k, solver.elapsed);
      if (gap <= near) {
        if (approach > least) return 0;
        continue;
      }
      const speed = sqrt(approach * approach + 2 * pull * gap);
      if (!(speed > least) || approach + speed <= 0) continue;
      const time = (2 * gap) / (approach + speed);
      if (time < INSTANT * solver.dt && gap <= pair.slop) return 0;
      first = lesser(first, greater(time, INSTANT * solver.dt));
    }
  }
  return first;
}

/** In rad/s: about how fast an impact that comes within the step will set a body on a joint turning. */
export function struckTurningRate(solver: Solver, contact: Contact): f64 {
  const a = contact.a;
  const b = contact.b;
  const radius = lesser(
    a.jointCount > 0 ? a.outerRadius : Infinity,
    b.isDynamic && b.jointCount > 0 ? b.outerRadius : Infinity,
  );
  const closing = vec3().difference(b.velocity, a.velocity).dot(contact.manifold.normal);
  let gap = Infinity;
  for (let k = 0; k < contact.manifold.count; k++) gap = lesser(gap, contact.manifold.point(k).gap);
  return closing * (solver.part - solver.elapsed) > gap ? closing / radius : 0;
}

/** A bound that is cheap to find, as most contacts are nowhere near an impact. */
function fastestApproach(contact: Contact): f64 {
  const a = contact.a;
  const b = contact.b;
  const closing = vec3().difference(b.velocity, a.velocity).dot(contact.manifold.normal);
  const spinning =
    a.spin.lengthSquared() * a.outerRadius * a.outerRadius + b.spin.lengthSquared() * b.outerRadius * b.outerRadius;
  return closing + sqrt(2 * spinning);
}

function approachOf(pair: Pair, manifold: Manifold, index: i32, elapsed: f64): f64 {
  const a = pair.a.body;
  const b = pair.b.body;
  const lever = manifold.point(index).lever;
  const leverB = vec3().difference(a.center, b.center).add(lever).add(manifold.shift);
  if (!b.isDynamic) leverB.addScaled(b.velocity, -elapsed);
  const velocity = vec3().cross(b.spin, leverB).add(b.velocity).subtract(a.velocity);
  return velocity.subtract(vec3().cross(a.spin, lever)).dot(manifold.normal);
}

/**
 * The speed of approach above which the velocity solve leaves a point open: for an event that the next substep takes,
 * or for bouncy balls that lie side by side. Solved at once, a row of those would leave a blow as one lump.
 * @inline
 */
export function openingSpeed(solver: Solver, contact: Contact): f64 {
  const areLooseBalls = contact.a.isBall && contact.b.isBall && contact.b.isDynamic;
  if (contact.pair.material.restitution > 0 && areLooseBalls && isIdle(solver, contact)) return -NO_GAP;
  return solver.endsAtImpact ? eventSpeed(solver, contact) : NO_GAP;
}

function isIdle(solver: Solver, contact: Contact): bool {
  const pair = contact.pair;
  const manifold = contact.manifold;
  const approach = approachOf(pair, manifold, 0, solver.elapsed);
  const resting = impactSpeed(contact, solver.dt);
  if (solver.h === 0) return approach <= resting;
  return manifold.point(0).force === 0 && abs(approach) + abs(closingPull(contact)) * solver.dt < IDLE_SPEED;
}

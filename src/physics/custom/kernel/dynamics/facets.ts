/**
 * Rolls a ball over a mesh that is `smooth` as over the curve that its facets stand for. On a curve the normal force does
 * no work, but each crease is a small inelastic impact, and a few hundred of them drain a loop. Over a substep with
 * start and end velocities v₀ and v₁, a normal impulse λ n, of which λ₁ was given in the position solve, does the work
 *
 *     W = λ n · (v₀ + v₁)/2 + h (λ/2 − λ₁) n · a
 *
 * This is handed back along the ball's path, as far as turning the impulse toward the last facet's normal could do it.
 */
import { Manifold } from '../collision/manifold';
import { Pair } from '../collision/pair';
import { Contact } from '../constraints/contacts/contact';
import { Solver } from '../constraints/solver';
import { clamp } from '../math/scalar';
import { vec3 } from '../math/vec3';
import { Body } from './body';

/** The chord of 20°. A mesh that turns more than this under a ball at once has a corner there. */
const GENTLE_TURN: f64 = 0.35;
/** In seconds. Upside down a ball flies from facet to facet, and it is still on the curve for this long. */
const FACET_MEMORY: f64 = 0.15;
/** A ball closes on the next facet at its speed times the turn. Up to this many times that, it is no fall. */
const CREASE_SLACK: f64 = 1.5;
/** In m/s. Slower than this, an impact is too soft to matter, whatever its cause. */
const SOFT_IMPACT: f64 = 0.25;

/** Whether a ball's contact carries on the smooth surface that it was rolling on. */
export function continuesFacet(pair: Pair, manifold: Manifold): bool {
  const ball = pair.a.body;
  if (!isSmoothGround(pair)) return false;
  const chord = vec3().difference(ball.facetNormal, manifold.normal).length();
  const approach = -ball.velocity.dot(manifold.normal);
  return chord < GENTLE_TURN && approach < CREASE_SLACK * ball.velocity.length() * chord + SOFT_IMPACT;
}

/** @inline */
function isSmoothGround(pair: Pair): bool {
  return pair.b.placed.shape.isSmooth && !pair.b.body.isDynamic && !pair.b.body.isListed;
}

/**
 * Comes for each of a ball's contacts that bore an impulse, once the ball has its end velocity.
 * @inline
 */
export function noteFacet(solver: Solver, contact: Contact, impulse: f64, firstImpulse: f64): void {
  if (isSmoothGround(contact.pair)) addWork(solver, contact, impulse, firstImpulse);
}

function addWork(solver: Solver, contact: Contact, impulse: f64, firstImpulse: f64): void {
  const ball = contact.a;
  const normal = contact.manifold.normal;
  // All that follows is for each kilogram.
  const total = impulse * ball.inverseMass;
  const early = firstImpulse * ball.inverseMass;
  if (total > ball.facetLoad) {
    ball.facetLoad = total;
    ball.nextFacetNormal.copy(normal);
  }
  if (!contact.continuesFacet) return;
  ball.facetWork += 0.5 * total * (normal.dot(ball.startVelocity) + normal.dot(ball.velocity));
  ball.facetWork += solver.h * (0.5 * total - early) * normal.dot(ball.acceleration);
  ball.facetAllowance += max(total, 2 * early) * vec3().difference(normal, ball.facetNormal).length();
}

/** @inline */
export function roundFacets(ball: Body, h: f64): void {
  if (ball.facetLoad > 0) handBackWork(ball);
  else if (ball.facetTime > 0) ball.facetTime -= h;
}

function handBackWork(ball: Body): void {
  ball.facetNormal.copy(ball.nextFacetNormal);
  ball.facetTime = FACET_MEMORY;
  const path = vec3().copy(ball.velocity).reject(ball.facetNormal);
  const speed = path.length();
  const wanted = sqrt(max(0, speed * speed - 2 * ball.facetWork)) - speed;
  if (speed > 0) ball.velocity.addScaled(path, clamp(wanted, -ball.facetAllowance, ball.facetAllowance) / speed);
  ball.facetLoad = ball.facetWork = ball.facetAllowance = 0;
}

/**
 * Iterations carry a load through a stack one contact at a time, so they hardly see a tall one sway or sag as a whole.
 * This goes up the stack to find how fast each body would sink if every gap beneath it closed. Then it takes the bodies
 * from the top down, holds each to that speed, and hands those beneath it the reaction. All of a stack that stands or
 * lands is solved in one pass, at any height and any ratio of masses.
 *
 * It is only a guess, made of impulses that are within their bounds. A line search keeps the best share of it, and the
 * iterations go on from there.
 */
import { Body } from '../dynamics/body';
import { greater } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { List } from '../memory/list';
import { Bundle, Impulse, PointSlot, Term } from './contacts/bundle';
import { restOnSupports, Support, supportAt } from './contacts/support';
import { sparesGaps } from './contacts/targets';
import { keepBestShare, saveUnknowns } from './line-search';
import { Solver } from './solver';
import { readVector } from './solver-bodies';

/** A contact holds a body up if its normal is within 60° of straight up. This is the cosine. */
const UPRIGHT: f64 = 0.5;
/** An iteration that changes speeds by more than this share of a step's fall has met a shock, or the forces of the last one. */
const SHOCK_SHARE: f64 = 0.1;
/** A large heap that keeps less than this share of the guess goes without for some steps. */
const USEFUL_SHARE: f64 = 0.2;
const REST_STEPS = 8;
/** Likewise a stack that has become an arch, unless the changes are under this share of a shock. */
const USEFUL_SHARE_IN_STACK: f64 = 0.02;
const REST_STEPS_OF_STACK = 3;
const NOISE_SHARE: f64 = 0.1;

export function transferLoads<V>(solver: Solver): void {
  const shock = SHOCK_SHARE * solver.survey.fallSpeed;
  const isShock = solver.residual > shock * shock * f64(solver.contactCount);
  const frame = restFrame<V>(solver, vec3());
  const isStack = findSupports<V>(solver, frame);
  const order = sortTopDown(solver);
  for (let i = order.length - 1; i >= 0; i--) findLeastRise<V>(solver, order.at(i));
  saveUnknowns(solver, solver.beforeGuess);
  let work: f64 = 0;
  for (let i = 0; i < order.length; i++) work += restOnSupports<V>(solver, order.at(i), frame, isShock);
  const share = keepBestShare<V>(solver, frame, work);
  const isNoise = solver.residual < NOISE_SHARE * NOISE_SHARE * shock * shock * f64(solver.contactCount);
  if (!isVector<V>() || (isStack ? isNoise || share >= USEFUL_SHARE_IN_STACK : share >= USEFUL_SHARE)) return;
  solver.transfersLoads = false;
  for (let i = 0; i < solver.bodies.length; i++)
    solver.bodies.at(i).transferRest = isStack ? REST_STEPS_OF_STACK : REST_STEPS;
}

/** The velocity of what the stack stands on: a kinematic platform, the ground, or a raft that carries it along. */
function restFrame<V>(solver: Solver, out: Vec3): Vec3 {
  for (let i = 0; solver.touchesKinematic && i < solver.contactCount; i++) {
    const other = solver.contact(i).b;
    if (!other.isDynamic && other.isListed) return out.copy(other.velocity);
  }
  out.clear();
  if (!solver.survey.isUnderWay) return out;
  let total: f64 = 0;
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    const mass = body.inverseMass > 0 ? 1 / body.inverseMass : 0;
    out.addScaled(readVector<V>(solver.unknowns.data + body.solverOffset, 0, vec3()), mass);
    total += mass;
  }
  if (solver.isGrounded) out.reject(vec3().copy(solver.bodies.at(0).acceleration).normalize());
  return total > 0 ? out.scale(1 / total) : out;
}

/** Says whether most of the supports are faces, as in a stack, and not corners and edges, as in a heap. */
function findSupports<V>(solver: Solver, frame: Vec3): bool {
  let fastest: f64 = 0;
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    const weight = body.acceleration.length();
    const velocity = readVector<V>(solver.unknowns.data + body.solverOffset, 0, vec3()).subtract(frame);
    const sinking = weight > 0 ? velocity.dot(body.acceleration) / weight : 0;
    body.mark = 0;
    body.firstRow = -1;
    body.leastRise = isHeld(solver, body) ? 0 : -Infinity;
    fastest = greater(fastest, sinking);
  }
  solver.supports.resize(solver.contactCount * i32(offsetof<Support>()));
  let balance = 0;
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next) {
    for (let lane = 0; lane < bundle.contactCount; lane++) {
      if (addSupport<V>(solver, bundle, lane, fastest))
        balance += solver.contact(bundle.firstContact + lane).manifold.count > 2 ? 1 : -1;
    }
  }
  return balance > 0;
}

/**
 * Whether a body with no support beneath it can bear a load.
 * @inline
 */
function isHeld(solver: Solver, body: Body): bool {
  return body.jointCount > 0 || (solver.survey.isCalm && (body.isSupported || !solver.isGrounded));
}

/**
 * A gap that bears nothing yet is no support if even the `fastest` body could not close it.
 * @inline
 */
function addSupport<V>(solver: Solver, bundle: Bundle<V>, lane: i32, fastest: f64): bool {
  const index = bundle.firstContact + lane;
  const contact = solver.contact(index);
  const a = contact.a;
  const b = contact.b;
  const slope = contact.manifold.normal.dot(a.acceleration) / a.acceleration.length();
  if (!(abs(slope) > UPRIGHT) || (slope > 0 && !b.isDynamic)) return false;
  let target = -Infinity;
  let load: f64 = 0;
  for (let k = 0; k < contact.manifold.count; k++) {
    target = greater(target, bundle.point(k).lane(lane).get(PointSlot.Target));
    load += bundle
      .impulses(solver.unknowns.data)
      .lane(lane)
      .get(Impulse.Points + k);
  }
  const play = bundle.terms.lane(lane).get(Term.Slop) / solver.dt;
  if (load === 0 && target < -fastest - play) return false;

  const upper: Body = slope < 0 ? a : b;
  const support = supportAt(solver, index);
  support.bundle = changetype<usize>(bundle);
  support.lane = lane;
  support.lower = slope < 0 ? b : a;
  support.sign = slope < 0 ? 1 : -1;
  support.slope = abs(slope);
  support.target = target;
  support.play = play;
  support.next = upper.firstRow;
  upper.firstRow = index;
  if (support.lower.isDynamic) support.lower.mark++;
  return true;
}

/** Kahn's topological sort, of the bodies that have supports. A body's mark counts those on it that are yet to be listed. */
function sortTopDown(solver: Solver): List<Body> {
  const order = solver.topDown;
  order.clear();
  for (let i = 0; i < solver.bodies.length; i++) {
    if (solver.bodies.at(i).mark === 0 && solver.bodies.at(i).firstRow >= 0) order.push(solver.bodies.at(i));
  }
  for (let done = 0; done < order.length; done++) {
    for (let i = order.at(done).firstRow; i >= 0; i = supportAt(solver, i).next) {
      const lower = supportAt(solver, i).lower;
      if (lower.isDynamic && --lower.mark === 0 && lower.firstRow >= 0) order.push(lower);
    }
  }
  return order;
}

/** It comes after those beneath it. Each support is left with the least target at which a point of it is seated. */
function findLeastRise<V>(solver: Solver, body: Body): void {
  let rise = -Infinity;
  for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next) {
    const support = supportAt(solver, i);
    rise = greater(rise, support.lower.leastRise + support.target / support.slope);
  }
  body.leastRise = rise;
  for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next) {
    const support = supportAt(solver, i);
    const parting = (rise - support.lower.leastRise) * support.slope;
    support.target = parting - support.play;
    if (sparesGaps(solver)) level<V>(support, parting);
  }
}

/** Among many bodies a gap within the slop is left as it is, so the points that are seated are given one target. */
function level<V>(support: Support, parting: f64): void {
  const bundle = changetype<Bundle<V>>(support.bundle);
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = bundle.point(k).lane(support.lane);
    if (point.get(PointSlot.Target) >= support.target) point.set(PointSlot.Target, parting);
  }
}

/**
 * Iterations carry a load through a stack one contact at a time, so they hardly see a tall one sway or sag as a whole.
 * This takes the bodies from the top down, brings each to rest on those beneath it, and hands them the reaction: all of
 * a stack that stands is solved in one pass, at any height and any ratio of masses.
 *
 * It is only a guess, made of impulses that are within their bounds. Solving contacts means making the kinetic energy
 * least, so a line search keeps the share of the guess that lowers it most, and the iterations go on from there.
 */
import { Body } from '../dynamics/body';
import { clamp } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { Bundle } from './contacts/bundle';
import { isSeated, restOnSupports, Support, supportAt } from './contacts/support';
import { keepShare, saveUnknowns } from './layout';
import { Solver } from './solver';
import { readVector } from './solver-bodies';

/** A contact holds a body up if its normal is within 60° of straight up. This is the squared cosine. */
const UPRIGHT: f64 = 0.25;
/** A large heap that keeps less than this share of the guess goes without for some steps. */
const USEFUL_SHARE: f64 = 0.2;
const REST_STEPS = 8;

export function transferLoads<V>(solver: Solver): void {
  const order = solver.topDown;
  const isStack = findSupports<V>(solver);
  const frame = restFrame<V>(solver, vec3());
  saveUnknowns(solver);
  // Kahn's topological sort. A body's mark counts those that lie on it and are yet to be done.
  order.clear();
  for (let i = 0; i < solver.bodies.length; i++) if (solver.bodies.at(i).mark === 0) order.push(solver.bodies.at(i));
  while (order.length > 0) {
    const body = order.pop();
    if (body.firstRow >= 0) restOnSupports<V>(solver, body, frame);
    for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next) {
      const lower = supportAt(solver, i).lower;
      if (lower.isDynamic && --lower.mark === 0) order.push(lower);
    }
  }
  const share = bestShare<V>(solver, frame);
  if (share < 1) keepShare<V>(solver, share);
  if (!isVector<V>() || isStack || share >= USEFUL_SHARE) return;
  solver.transfersLoads = false;
  for (let i = 0; i < solver.bodies.length; i++) solver.bodies.at(i).transferRest = REST_STEPS;
}

/** The velocity of what the stack stands on: a kinematic platform, the ground, or a raft that carries it along. */
function restFrame<V>(solver: Solver, out: Vec3): Vec3 {
  for (let i = 0; solver.touchesKinematic && i < solver.contactCount; i++) {
    const other = solver.contact(i).b;
    if (!other.isDynamic && other.isListed) return out.copy(other.velocity);
  }
  out.clear();
  if (!solver.isUnderWay) return out;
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
function findSupports<V>(solver: Solver): bool {
  for (let i = 0; i < solver.bodies.length; i++) {
    solver.bodies.at(i).mark = 0;
    solver.bodies.at(i).firstRow = -1;
  }
  solver.supports.resize(solver.contactCount * i32(offsetof<Support>()));
  let balance = 0;
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next) {
    for (let lane = 0; lane < bundle.contactCount; lane++) {
      if (addSupport<V>(solver, bundle, lane))
        balance += solver.contact(bundle.firstContact + lane).manifold.count > 2 ? 1 : -1;
    }
  }
  return balance > 0;
}

/** @inline */
function addSupport<V>(solver: Solver, bundle: Bundle<V>, lane: i32): bool {
  const index = bundle.firstContact + lane;
  const contact = solver.contact(index);
  const a = contact.a;
  const b = contact.b;
  const weight = contact.manifold.normal.dot(a.acceleration);
  if (weight * weight <= UPRIGHT * a.acceleration.lengthSquared() || (weight > 0 && !b.isDynamic)) return false;
  let seated = 0;
  while (seated < contact.manifold.count && !isSeated<V>(bundle, lane, seated)) seated++;
  if (seated === contact.manifold.count) return false;

  const upper: Body = weight < 0 ? a : b;
  const support = supportAt(solver, index);
  support.bundle = changetype<usize>(bundle);
  support.lane = lane;
  support.lower = weight < 0 ? b : a;
  support.sign = weight < 0 ? 1 : -1;
  support.next = upper.firstRow;
  upper.firstRow = index;
  if (support.lower.isDynamic) support.lower.mark++;
  return true;
}

/** The kinetic energy of v + s Δv is least at s = −v · M Δv / Δv · M Δv. */
function bestShare<V>(solver: Solver, frame: Vec3): f64 {
  let slope: f64 = 0;
  let curvature: f64 = 0;
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    const before = solver.saved.data + body.solverOffset;
    const after = solver.unknowns.data + body.solverOffset;
    const velocity = readVector<V>(before, 0, vec3());
    const change = readVector<V>(after, 0, vec3()).subtract(velocity);
    const mass = body.inverseMass > 0 ? 1 / body.inverseMass : 0;
    const spin = body.frame.unrotate(readVector<V>(before, 3, vec3()), vec3());
    const turn = body.frame.unrotate(readVector<V>(after, 3, vec3()), vec3()).subtract(spin);
    const momentum = body.inertia.apply(turn, vec3());
    slope += mass * velocity.subtract(frame).dot(change) + spin.dot(momentum);
    curvature += mass * change.lengthSquared() + turn.dot(momentum);
  }
  return curvature > 0 ? clamp(-slope / curvature, 0, 1) : 0;
}

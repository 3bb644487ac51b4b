/** Takes one island through a step, in as many substeps as it needs and can afford. Nothing outside it has a say in that. */
import { refreshContacts } from '../collision/contacts';
import { turningRate } from '../collision/forecast';
import { Pair } from '../collision/pair';
import { listContacts } from '../constraints/contacts/packing';
import { measureBundledLevers } from '../constraints/joints/bundled/packing';
import { Joint } from '../constraints/joints/joint';
import { List } from '../memory/list';
import { measureJoints } from '../constraints/joints/joint-phases';
import { jacobianTurningRate } from '../constraints/joints/newton';
import { jointSubstepRate } from '../constraints/joints/stiffness';
import { Solver } from '../constraints/solver';
import { clamp, greater } from '../math/scalar';
import { vec3 } from '../math/vec3';
import { World } from '../world';
import { Body } from './body';
import { affordableEvents, affordableSubsteps, isCrowd, planEffort } from './effort';
import { roundFacets } from './facets';
import { isInFlight, struckTurningRate, timeToImpact } from './impacts';
import { damp, drift, kick } from './integration';
import { substep } from './substep';
import { surveyIsland } from './survey';

/** In radians a substep. Levers and normals hold for a substep: of a body that touches something, and of one on a joint. */
const CONTACT_TURN: f64 = 0.5;
const JOINT_TURN: f64 = 0.2;
/** Likewise in a net, up to so many substeps. */
const NET_TURN: f64 = 0.4;
const MOST_NET_SUBSTEPS: f64 = 3;
/** Likewise of any spin on a joint, whose nutation must be followed. */
const GYROSCOPE_TURN: f64 = 1;
/** Likewise of the spin that a limb is about to be given by an impact. */
const STRUCK_TURN: f64 = 0.5;
/** Two bodies in flight slide past each other by no more than this share of their size, or angular momentum drifts. */
const CONTACT_SLIDE: f64 = 0.03;
/** A mechanism of few joints may take this many substeps of one joint for the sake of its energy alone. */
const MECHANISM_EFFORT = 4;
/** With fewer joints than the first it also turns less in each, in proportion, down to the second as a share. */
const FEW_JOINTS: f64 = 8;
const FINEST: f64 = 0.25;
/** In radians. A path that slopes by less is level. */
const LEVEL: f64 = 1e-5;
/** A count of substeps is rounded up only if it is over by more than this, so that the last is never a sliver. */
const ROUNDING: f64 = 1e-6;

export function stepIsland(world: World, root: Body): void {
  const solver = world.solver;
  gatherIsland(world, solver, root);
  if (solver.contactCount === 0 && !solver.hasJoints) {
    for (let body = root; body; body = body.nextInIsland) fly(body, world.dt);
    return;
  }

  surveyIsland(solver);
  const mostSubsteps = affordableSubsteps(solver);
  let events = affordableEvents(solver);
  while (true) {
    const left = world.dt - solver.elapsed;
    if (solver.hasJoints) measureJoints(solver, solver.elapsed, 0);
    const wanted = max(min(substepRate(solver, mostSubsteps > 1), mostSubsteps / world.dt), whipRate(solver));
    const planned = left / max(1, ceil(left * wanted - ROUNDING));
    solver.h = events > 0 ? timeToImpact(solver, planned) : planned;
    if (solver.h > planned * (1 - ROUNDING)) solver.h = planned;
    // An event takes two substeps, one to come to it and one for the impact. The last has only the first.
    if (solver.h < planned) events--;
    solver.endsAtImpact = solver.h > 0 && events > 0;

    planEffort(solver);
    if (solver.isWide) substep<v128>(world, solver);
    else substep<f64>(world, solver);
    if (solver.h === left) break;
    solver.elapsed += solver.h;
    refreshContacts(world, root, solver.elapsed, events === 0 && solver.h < planned);
    listContacts(solver, world.contacts);
    measureBundledLevers(solver);
    surveyIsland(solver);
  }
}

function gatherIsland(world: World, solver: Solver, root: Body): void {
  let jointEnds = 0;
  solver.bodies.clear();
  for (let body = root; body; body = body.nextInIsland) {
    solver.bodies.push(body);
    jointEnds += body.jointCount;
  }
  solver.elapsed = 0;
  listContacts(solver, world.contacts);
  solver.articulations.clear();
  if (jointEnds === 0) return;
  solver.articulations.build(solver.bodies, isCrowd(solver, jointEnds / 2));
  if (!world.isFirstPart) return;
  clearReactions(solver.articulations.joints);
  clearReactions(solver.articulations.bundled);
}

function clearReactions(joints: List<Joint>): void {
  for (let i = 0; i < joints.length; i++) {
    joints.at(i).isBroken = false;
    joints.at(i).force.clear();
    joints.at(i).torque.clear();
  }
}

/** A body with nothing in its way. */
function fly(body: Body, h: f64): void {
  damp(body, 0.5 * h);
  kick(body, 0.5 * h);
  drift(body, h);
  kick(body, 0.5 * h);
  damp(body, 0.5 * h);
  body.isSupported = false;
  roundFacets(body, h);
}

/** The substeps a second that the island asks for. */
function substepRate(solver: Solver, mayHaveSeveral: bool): f64 {
  let rate = solver.hasJoints ? jointSubstepRate(solver) : 0;
  if (!mayHaveSeveral) return rate;
  const isFree = !solver.isGrounded;
  if (isFree && solver.hasJoints && isSwinging(solver))
    rate = greater(rate, f64(MECHANISM_EFFORT / solver.jointCount) / solver.dt);
  const joints = solver.articulations.joints;
  const turn = isFree ? JOINT_TURN * clamp(f64(solver.jointCount) / FEW_JOINTS, FINEST, 1) : CONTACT_TURN;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    rate = greater(rate, jacobianTurningRate(joint, joint.a.spin, joint.b.spin) / turn);
    if (isFree) rate = greater(rate, greater(joint.a.spin.length(), joint.b.spin.length()) / GYROSCOPE_TURN);
  }
  if (!solver.hasJoints && !isInFlight(solver) && !solver.touchesKinematic && turnsSlowly(solver)) return rate;
  for (let i = 0; i < solver.contactCount; i++) {
    const pair = solver.contact(i).pair;
    rate = greater(rate, greater(turningRate(pair.a), pair.b.body.isListed ? turningRate(pair.b) : 0) / CONTACT_TURN);
    if (solver.hasJoints) rate = greater(rate, struckTurningRate(solver, solver.contact(i)) / STRUCK_TURN);
    if (isInFlight(solver)) rate = greater(rate, slidingRate(pair));
  }
  return rate;
}

/** Whether no body asks for a second substep, whatever its shape. */
function turnsSlowly(solver: Solver): bool {
  let squared: f64 = 0;
  for (let i = 0; i < solver.bodies.length; i++) squared = greater(squared, solver.bodies.at(i).spin.lengthSquared());
  return squared * solver.part * solver.part < CONTACT_TURN * CONTACT_TURN;
}

function slidingRate(pair: Pair): f64 {
  const speed = vec3().difference(pair.a.body.velocity, pair.b.body.velocity).length();
  return speed / (CONTACT_SLIDE * min(pair.a.size, pair.b.size));
}

/** A net's joints stay linear, so it takes a few substeps whatever they cost while its edge whips round. */
function whipRate(solver: Solver): f64 {
  let rate: f64 = 0;
  for (let i = 0; solver.articulations.hasNet && i < solver.bodies.length; i++) {
    if (solver.bodies.at(i).jointCount > 0) rate = greater(rate, solver.bodies.at(i).spin.lengthSquared());
  }
  return min(sqrt(rate) / NET_TURN, MOST_NET_SUBSTEPS / solver.dt);
}

/** Whether gravity works on a mechanism. It does not on one that hangs still, on a door or on a wheel. */
function isSwinging(solver: Solver): bool {
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    const power = body.acceleration.dot(body.velocity);
    const full = body.acceleration.lengthSquared() * body.velocity.lengthSquared();
    const isWheel = body.velocity.lengthSquared() < LEVEL * LEVEL * body.spin.lengthSquared() * body.size * body.size;
    if (body.stillTime === 0 && !isWheel && power * power >= LEVEL * LEVEL * full) return true;
  }
  return false;
}

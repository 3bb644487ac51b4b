/**
 * One substep of one island. It is velocity Verlet with the constraints solved twice, as in RATTLE: once for the mean
 * velocities, so that bodies end in the right places, and once for the velocities with which they end.
 */
import { Bundle } from '../constraints/contacts/bundle';
import { computeMasses, prepareBundle } from '../constraints/contacts/preparation';
import { storeContacts } from '../constraints/contacts/results';
import {
  aimAtOverlap,
  aimAtPositions,
  aimAtVelocities,
  MAX_DEPENETRATION_SPEED,
} from '../constraints/contacts/targets';
import { iterate } from '../constraints/iteration';
import { finishFirstHalf, finishSecondHalf, measureJoints, prepareJoints } from '../constraints/joints/joint-phases';
import { aimJoints, computeResponses } from '../constraints/joints/joint-targets';
import { addInertia } from '../constraints/joints/stiffness';
import { breakOverloaded } from '../constraints/joints/breaking';
import { cutBackDivergence, helpfulShare } from '../constraints/joints/divergence';
import { prepareNet } from '../constraints/joints/net';
import { solveByNewton } from '../constraints/joints/newton';
import { laneCount, loadNumber } from '../constraints/lanes';
import { clearUnknowns, layOut, readVelocity, writeDrivenVelocities, writeVelocity } from '../constraints/layout';
import { aimAtAllRebounds, applyRestitution, needsExpansion } from '../constraints/restitution';
import { Phase, Solver } from '../constraints/solver';
import { STALE_INDEX, writeMasses } from '../constraints/solver-bodies';
import { Vec3 } from '../math/vec3';
import { World } from '../world';
import { Turning } from './body';
import { keepOutOfWalls } from './continuous';
import { roundFacets } from './facets';
import { damp, drift, kick, kineticEnergy } from './integration';

/** In radians. Depenetration is linear, and cannot be trusted to turn a body further. */
const MAX_PUSH_ANGLE: f64 = 0.2;
/** In metres or radians. A joint that is further out may be one that cannot be met. */
const TORN: f64 = 0.1;
/** In radians. A body that turns further has its contacts' masses worked out again: in a small island, and in a large. */
const STALE_ANGLE: f64 = 1e-4;
const STALE_ANGLE_IN_CROWD: f64 = 0.02;

/** With a length of 0 it is an impact, and only velocities change. */
export function substep<V>(world: World, solver: Solver): void {
  const jointError = prepare<V>(solver);
  solver.isTorn = jointError > TORN;
  if (solver.h > 0) {
    if (solver.overlap > 0 || jointError > 0) depenetrate<V>(solver, jointError);
    solvePositions<V>(solver);
    driftBodies<V>(world, solver);
  }
  solveVelocities<V>(solver);
  if (solver.expands) applyRestitution<V>(solver);
  finish<V>(solver);
}

function prepare<V>(solver: Solver): f64 {
  const bodies = solver.bodies;
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies.at(i);
    damp(body, 0.5 * solver.h);
    body.startVelocity.copy(body.velocity);
    if (solver.hasJoints) body.spin.scale(addInertia(body, solver.h));
  }
  layOut<V>(solver);
  solver.expands = needsExpansion(solver);
  solver.energy = 0;
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies.at(i);
    writeVelocity<V>(solver, body.solverOffset, body.velocity, body.spin);
    if (solver.expands) solver.energy += kineticEnergy(body);
  }
  writeDrivenVelocities<V>(solver, 0);
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next) {
    prepareBundle<V>(bundle, solver.unknowns.data, solver.masses.data);
  }
  solver.areJointsNew = true;
  return solver.hasJoints ? prepareJoints<V>(solver) : 0;
}

/** Moves bodies apart, and joints together, with impulses of its own that are thrown away. So it gives no speed. */
function depenetrate<V>(solver: Solver, jointError: f64): void {
  clearUnknowns(solver);
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next)
    aimAtOverlap<V>(solver, bundle);
  if (solver.hasJoints) aimJoints<V>(solver, Phase.Depenetration);
  iterate<V>(solver, Phase.Depenetration);
  const longest = max(MAX_DEPENETRATION_SPEED * solver.h, jointError);
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    readVelocity<V>(solver, body.solverOffset, body.push, body.angularPush);
    shorten(body.push, longest);
    shorten(body.angularPush, MAX_PUSH_ANGLE);
  }
  const share = solver.isTorn ? helpfulShare<V>(solver) : 1;
  for (let i = 0; solver.isTorn && i < solver.bodies.length; i++) {
    solver.bodies.at(i).push.scale(share);
    solver.bodies.at(i).angularPush.scale(share);
  }
  clearUnknowns(solver);
}

/** @inline */
function shorten(v: Vec3, longest: f64): void {
  if (v.lengthSquared() > longest * longest) v.scale(longest / v.length());
}

function solvePositions<V>(solver: Solver): void {
  writeDrivenVelocities<V>(solver, 0.5 * solver.h);
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    kick(body, 0.5 * solver.h);
    writeVelocity<V>(solver, body.solverOffset, body.velocity, body.spin);
  }
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next)
    aimAtPositions<V>(solver, bundle);
  if (!solver.hasJoints) return iterate<V>(solver, Phase.Position);

  aimJoints<V>(solver, Phase.Position);
  solveByNewton<V>(solver);
  breakOverloaded<V>(solver, Phase.Position);
  if (solver.mayDiverge || solver.isTorn) cutBackDivergence<V>(solver);
  finishFirstHalf<V>(solver);
}

/** Moves the bodies, gives the second kick, and brings up to date what depends on how they have turned. */
function driftBodies<V>(world: World, solver: Solver): void {
  const h = solver.h;
  const staleAngle = isVector<V>() ? STALE_ANGLE_IN_CROWD : STALE_ANGLE;
  let isAnyStale = false;
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    readVelocity<V>(solver, body.solverOffset, body.velocity, body.spin);
    if (solver.expands) solver.energy += h * body.power;
    keepOutOfWalls(world, body, h);
    const isStale = body.turning !== Turning.Isotropic && body.spin.lengthSquared() * h * h > staleAngle * staleAngle;
    drift(body, h);
    if (solver.hasJoints && body.turning !== Turning.Isotropic) addInertia(body, h);
    if (isStale) writeMasses<V>(solver.masses.data + body.solverOffset, body, (isAnyStale = true));
    body.isSupported = false;
  }
  writeDrivenVelocities<V>(solver, h);
  if (solver.hasJoints) {
    measureJoints(solver, solver.elapsed + h, h);
    for (let i = 0; i < solver.articulations.joints.length; i++) computeResponses(solver.articulations.joints.at(i));
    prepareNet<V>(solver);
    solver.areJointsNew = true;
  }
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    kick(body, 0.5 * h);
    damp(body, 0.5 * h);
    writeVelocity<V>(solver, body.solverOffset, body.velocity, body.spin);
  }
  if (!isAnyStale) return;
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next) {
    if (hasStaleBody<V>(solver, bundle)) computeMasses<V>(bundle, solver.masses.data);
  }
}

/** @inline */
function hasStaleBody<V>(solver: Solver, bundle: Bundle<V>): bool {
  let stale: f64 = 0;
  for (let at: usize = 0; at < usize(4 * laneCount<V>()); at += 4) {
    stale += loadNumber<V>(solver.masses.data + load<u32>(bundle.offsetsA + at), STALE_INDEX);
    stale += loadNumber<V>(solver.masses.data + load<u32>(bundle.offsetsB + at), STALE_INDEX);
  }
  return stale > 0;
}

function solveVelocities<V>(solver: Solver): void {
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next)
    aimAtVelocities<V>(solver, bundle);
  if (solver.hasJoints) aimJoints<V>(solver, Phase.Velocity);
  if (solver.restitution > 0 && !solver.expands) aimAtAllRebounds<V>(solver);
  iterate<V>(solver, Phase.Velocity);
  breakOverloaded<V>(solver, Phase.Velocity);
  if (solver.mayDiverge || solver.isTorn) cutBackDivergence<V>(solver);
}

function finish<V>(solver: Solver): void {
  const bodies = solver.bodies;
  for (let i = 0; i < bodies.length; i++)
    readVelocity<V>(solver, bodies.at(i).solverOffset, bodies.at(i).velocity, bodies.at(i).spin);
  storeContacts<V>(solver);
  if (solver.hasJoints) finishSecondHalf<V>(solver);
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies.at(i);
    roundFacets(body, solver.h);
    if (solver.hasJoints && body.turningStiffness > 0) body.resetWorldInertia();
  }
}

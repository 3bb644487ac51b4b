/**
 * One substep of one island. It is velocity Verlet with the constraints solved twice, as in RATTLE: once for the mean
 * velocities, so that bodies end in the right places, and once for the velocities with which they end.
 */
import { Bundle } from '../constraints/contacts/bundle';
import { packContacts } from '../constraints/contacts/packing';
import { computeMasses } from '../constraints/contacts/preparation';
import { storeContacts } from '../constraints/contacts/results';
import {
  aimAtPositions,
  aimAtRebounds,
  aimAtVelocities,
  MAX_DEPENETRATION_SPEED,
  openTangles,
} from '../constraints/contacts/targets';
import { iterate } from '../constraints/iteration';
import { finishFirstHalf, finishSecondHalf, measureJoints, prepareJoints } from '../constraints/joints/joint-phases';
import { aimJoints, computeResponses } from '../constraints/joints/joint-targets';
import { addInertia } from '../constraints/joints/stiffness';
import { breakOverloaded } from '../constraints/joints/breaking';
import { cutBackDivergence, helpfulShare } from '../constraints/joints/divergence';
import { turnLevers } from '../constraints/joints/bundled/turning';
import { solveByNewton } from '../constraints/joints/newton';
import { laneCount, loadNumber } from '../constraints/lanes';
import {
  beginLayout,
  clearUnknowns,
  finishLayout,
  layOutBody,
  readVelocity,
  writeDrivenVelocities,
  writeKickedVelocities,
  writeVelocity,
} from '../constraints/layout';
import { keepHarmlessShare, saveUnknowns } from '../constraints/line-search';
import { applyRestitution, needsExpansion } from '../constraints/restitution';
import { Phase, Solver } from '../constraints/solver';
import { readVector, recordBytes, STALE_INDEX, writeMasses, writeVector } from '../constraints/solver-bodies';
import { vec3 } from '../math/vec3';
import { World } from '../world';
import { Body, prefetchBodies, Turning } from './body';
import { keepOutOfWalls } from './continuous';
import { roundFacets } from './facets';
import { damp, driftAndPush, kick, kineticEnergy } from './integration';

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
  let isAnyStale = false;
  if (solver.h > 0) {
    if (solver.overlap > 0 || jointError > 0) depenetrate<V>(solver, jointError);
    solvePositions<V>(solver);
    isAnyStale = driftBodies<V>(world, solver);
  }
  solveVelocities<V>(solver, isAnyStale);
  if (solver.expands) applyRestitution<V>(solver);
  finish<V>(solver);
}

function prepare<V>(solver: Solver): f64 {
  const bodies = solver.bodies;
  beginLayout<V>(solver);
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies.at(i);
    damp(body, 0.5 * solver.h);
    if (body.isBall) body.startVelocity.copy(body.velocity);
    if (solver.hasJoints) body.spin.scale(addInertia(body, solver.h));
    layOutBody<V>(solver, body, i);
  }
  finishLayout<V>(solver);
  packContacts<V>(solver);
  solver.expands = needsExpansion(solver);
  solver.energy = 0;
  for (let i = 0; solver.expands && i < bodies.length; i++) solver.energy += kineticEnergy(bodies.at(i));
  solver.areJointsNew = true;
  solver.pushes.clear();
  return solver.hasJoints ? prepareJoints<V>(solver) : 0;
}

/** Moves bodies apart, and joints together, with impulses of its own that are thrown away. So it gives no speed. */
function depenetrate<V>(solver: Solver, jointError: f64): void {
  clearUnknowns(solver);
  for (let bundle = solver.firstBundle<V>(); solver.isTorn && solver.holds<V>(bundle); bundle = bundle.next)
    openTangles<V>(solver, bundle);
  if (solver.hasJoints) aimJoints<V>(solver, Phase.Depenetration);
  iterate<V>(solver, Phase.Depenetration);
  const longest = max(MAX_DEPENETRATION_SPEED * solver.h, jointError);
  const pushes = solver.unknowns.data;
  for (let at = pushes; at < pushes + solver.velocityBytes; at += recordBytes<V>()) {
    shorten<V>(at, 0, longest);
    shorten<V>(at, 3, MAX_PUSH_ANGLE);
  }
  solver.pushShare = solver.isTorn ? helpfulShare<V>(solver) : 1;
  const kept = solver.unknowns;
  solver.unknowns = solver.pushes;
  solver.pushes = kept;
  solver.unknowns.resize(kept.length);
  clearUnknowns(solver);
}

/** @inline */
function shorten<V>(record: usize, index: i32, longest: f64): void {
  const v = readVector<V>(record, index, vec3());
  if (v.lengthSquared() > longest * longest) writeVector<V>(record, index, v.scale(longest / v.length()));
}

function solvePositions<V>(solver: Solver): void {
  writeDrivenVelocities<V>(solver, 0.5 * solver.h);
  writeKickedVelocities(solver);
  if (solver.doubtsWarmStart) saveUnknowns(solver, solver.beforeGuess);
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next)
    aimAtPositions<V>(solver, bundle);
  if (solver.doubtsWarmStart) keepHarmlessShare<V>(solver);
  if (!solver.hasJoints) return iterate<V>(solver, Phase.Position);

  // The joints' guards compare the solve's velocities with the bodies' own.
  for (let i = 0; i < solver.bodies.length; i++) kick(solver.bodies.at(i), 0.5 * solver.h);
  aimJoints<V>(solver, Phase.Position);
  solveByNewton<V>(solver);
  breakOverloaded<V>(solver, Phase.Position);
  if (solver.mayDiverge || solver.isTorn) cutBackDivergence<V>(solver);
  finishFirstHalf<V>(solver);
}

/** Moves the bodies and gives the second kick. Says whether any has turned so far that its contacts' masses are stale. */
function driftBodies<V>(world: World, solver: Solver): bool {
  const h = solver.h;
  const staleAngle = isVector<V>() ? STALE_ANGLE_IN_CROWD : STALE_ANGLE;
  // Joints and kinematic surfaces are measured with the mean velocities, before the kick.
  const kicksLater = solver.hasJoints || solver.isDriven;
  let isAnyStale = false;
  for (let i = 0; i < solver.bodies.length; i++) {
    if (isVector<V>()) prefetchBodies(solver.bodies, i);
    const body = solver.bodies.at(i);
    readVelocity<V>(solver, body.solverOffset, body.velocity, body.spin);
    const push = vec3().clear();
    const turn = vec3().clear();
    if (solver.pushes.length > 0) {
      readVector<V>(solver.pushes.data + body.solverOffset, 0, push).scale(solver.pushShare);
      readVector<V>(solver.pushes.data + body.solverOffset, 3, turn).scale(solver.pushShare);
    }
    if (solver.expands) solver.energy += h * body.power;
    keepOutOfWalls(world, body, h, push);
    const isStale = body.turning !== Turning.Isotropic && body.spin.lengthSquared() * h * h > staleAngle * staleAngle;
    driftAndPush(body, h, push, turn);
    if (solver.hasJoints && body.turning !== Turning.Isotropic) addInertia(body, h);
    if (isStale) writeMasses<V>(solver.masses.data + body.solverOffset, body, (isAnyStale = true));
    body.isSupported = false;
    if (!kicksLater) kickAgain<V>(solver, body);
  }
  if (!kicksLater) return isAnyStale;
  writeDrivenVelocities<V>(solver, h);
  if (solver.hasJoints) {
    measureJoints(solver, solver.elapsed + h, h);
    for (let i = 0; i < solver.articulations.joints.length; i++) computeResponses(solver.articulations.joints.at(i));
    turnLevers<V>(solver);
    solver.areJointsNew = true;
  }
  for (let i = 0; i < solver.bodies.length; i++) kickAgain<V>(solver, solver.bodies.at(i));
  return isAnyStale;
}

/** @inline */
function kickAgain<V>(solver: Solver, body: Body): void {
  kick(body, 0.5 * solver.h);
  damp(body, 0.5 * solver.h);
  writeVelocity<V>(solver, body.solverOffset, body.velocity, body.spin);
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

function solveVelocities<V>(solver: Solver, isAnyStale: bool): void {
  if (solver.doubtsWarmStart) saveUnknowns(solver, solver.beforeGuess);
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next) {
    if (isAnyStale && hasStaleBody<V>(solver, bundle)) computeMasses<V>(bundle, solver.masses.data);
    aimAtVelocities<V>(solver, bundle);
    if (bundle.bounces && !solver.expands) aimAtRebounds<V>(solver, bundle);
  }
  if (solver.doubtsWarmStart) keepHarmlessShare<V>(solver);
  if (solver.hasJoints) aimJoints<V>(solver, Phase.Velocity);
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
  for (let i = 0; (solver.survey.ballCount > 0 || solver.hasJoints) && i < bodies.length; i++) {
    const body = bodies.at(i);
    roundFacets(body, solver.h);
    if (solver.hasJoints && body.turningStiffness > 0) body.resetWorldInertia();
  }
}

/**
 * The position solve of an island with joints. A coordinate does not change in step with J v, as the bodies turn. So
 * they are moved on trial, each hard row's target takes up the difference, and they are solved again: Newton's method,
 * which gains a factor of the angle turned with each round. Where that angle is too great for it, the rows stay linear.
 * That loses energy and leaves an error to depenetration, but it never gains any.
 */
import { Body } from '../../dynamics/body';
import { kineticEnergy } from '../../dynamics/integration';
import { poseAfter } from '../../dynamics/rotation';
import { greater } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { iterate } from '../iteration';
import { Phase, Solver } from '../solver';
import { readVector } from '../solver-bodies';
import { measure, twistRate } from './coordinates';
import { Coordinate, Joint, JointRow, POINT } from './joint';
import { stand } from './joint-phases';
import { speedOf } from './joint-solve';

/** In radians a substep. A joint whose Jacobians turn further stays linear. */
const LINEAR_TURN: f64 = 0.7;
/**
 * The work of the rows' curvature is about half the squared angle turned, as a share of the kinetic energy. Beyond this
 * share, the method has gone astray, as it can where a light link is struck between two heavy bodies.
 */
const MOST_WORK: f64 = 0.15;

export function solveByNewton<V>(solver: Solver): void {
  let lastChange = Infinity;
  let isAstray = false;
  for (let round = 0; round < solver.newtonRounds && !isAstray; round++) {
    const change = followCurvature<V>(solver);
    if (round > 0 && change <= solver.newtonTolerance) break;
    // The first change is made on a guess, so only from the third must they shrink.
    isAstray = round > 1 && change > lastChange;
    if (!isAstray) iterate<V>(solver, Phase.Position);
    lastChange = change;
    if (solver.isUnchanged) break;
  }
  if (!isAstray && !doesTooMuchWork(solver)) return;
  straighten(solver);
  iterate<V>(solver, Phase.Position);
}

function doesTooMuchWork(solver: Solver): bool {
  const joints = solver.articulations.joints;
  let work: f64 = 0;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    for (let k = 0; k < joint.rowCount; k++)
      if (joint.row(k).isHard) work -= joint.row(k).impulse * joint.row(k).curvature;
  }
  // A kinematic body may rightly do any work.
  if (solver.isDriven) return false;
  for (let i = 0; i < solver.bodies.length && work > 0; i++) work -= MOST_WORK * kineticEnergy(solver.bodies.at(i));
  return work > 0;
}

/** Gives the greatest change of a target that matters, as a speed. */
function followCurvature<V>(solver: Solver): f64 {
  const velocities = solver.unknowns.data;
  const h = solver.h;
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++) joints.at(i).a.mark = joints.at(i).b.mark = 0;
  let change: f64 = 0;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    moveOnTrial<V>(solver, joint.a);
    moveOnTrial<V>(solver, joint.b);
    const spinA = readVector<V>(velocities + joint.offsetA, 3, vec3());
    const isLinear =
      h * jacobianTurningRate(joint, spinA, readVector<V>(velocities + joint.offsetB, 3, vec3())) > LINEAR_TURN;
    if (!isLinear) measure(joint, false, h * twistRate(joint));
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      if (!row.isHard) continue;
      const step = bend(row, isLinear ? 0 : (row.trialValue - row.value) / h - speedOf<V>(velocities, joint, row));
      if (row.impulse !== 0 || row.trialValue < row.low || row.trialValue > row.high)
        change = greater(change, abs(step));
    }
  }
  return change;
}

/** A body's mark says whether it has been moved already. */
function moveOnTrial<V>(solver: Solver, body: Body): void {
  if (body.mark++ > 0) return;
  if (!body.isDynamic) return stand(body, solver.elapsed + solver.h);
  const record = solver.unknowns.data + body.solverOffset;
  poseAfter(body, readVector<V>(record, 0, vec3()), readVector<V>(record, 3, vec3()), solver.h);
}

function straighten(solver: Solver): void {
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    for (let k = 0; k < joint.rowCount; k++) if (joint.row(k).isHard) bend(joint.row(k), 0);
  }
}

/**
 * Gives the change.
 * @inline
 */
function bend(row: JointRow, curvature: f64): f64 {
  const step = curvature - row.curvature;
  row.curvature = curvature;
  row.lowTarget -= step;
  row.highTarget -= step;
  return step;
}

const HINGE: i32 = POINT | (1 << Coordinate.AlignY) | (1 << Coordinate.AlignZ) | (1 << Coordinate.Twist);

/** In rad/s. A body that spins about its lever, or about the axis of its hinge, turns none of the joint's Jacobians. */
export function jacobianTurningRate(joint: Joint, spinA: Vec3, spinB: Vec3): f64 {
  let squared = greater(squaredSwing(spinA, joint.leverA), squaredSwing(spinB, joint.leverB));
  if (joint.has(~POINT))
    squared = greater(squared, greater(squaredSwing(spinA, joint.axis), squaredSwing(spinB, joint.axis)));
  if (joint.has(~HINGE)) squared = greater(squared, spinB.lengthSquared());
  return sqrt(squared);
}

/** A lever that is shorter than this, in metres, is rounding, and has no direction to turn. */
const LEAST_LEVER: f64 = 1e-4;

/** @inline */
function squaredSwing(spin: Vec3, lever: Vec3): f64 {
  return vec3().cross(spin, lever).lengthSquared() / (lever.lengthSquared() + LEAST_LEVER * LEAST_LEVER);
}

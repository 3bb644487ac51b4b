/**
 * The position solve of an island with joints. A coordinate does not change in step with J v, as the bodies turn. So
 * they are moved on trial, each hard row's target takes up the difference, and they are solved again: Newton's method,
 * which gains a factor of the angle turned with each round. Where that angle is too great for it, the rows stay linear.
 * That loses energy and leaves an error to depenetration, but it never gains any.
 */
import { poseAfter } from '../../dynamics/rotation';
import { greater } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { iterate } from '../iteration';
import { Phase, Solver } from '../solver';
import { readVector } from '../solver-bodies';
import { measure, twistRate } from './coordinates';
import { Coordinate, Joint, JointRow } from './joint';
import { stand } from './joint-phases';
import { speedOf } from './joint-solve';

/** In radians a substep. A joint whose Jacobians turn further stays linear. */
const LINEAR_TURN: f64 = 0.7;

export function solveByNewton<V>(solver: Solver): void {
  let lastChange = Infinity;
  for (let round = 0; round < solver.newtonRounds; round++) {
    const change = followCurvature<V>(solver);
    if (round > 0 && change <= solver.newtonTolerance) return;
    // The first change is made on a guess, so only from the third must they shrink.
    const diverges = round > 1 && change > lastChange;
    if (diverges) straighten(solver);
    iterate<V>(solver, Phase.Position);
    if (diverges) return;
    lastChange = change;
  }
}

/** Gives the greatest change of a target that matters, as a speed. */
function followCurvature<V>(solver: Solver): f64 {
  const velocities = solver.unknowns.data;
  const h = solver.h;
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    const record = velocities + body.solverOffset;
    if (body.jointCount > 0) poseAfter(body, readVector<V>(record, 0, vec3()), readVector<V>(record, 3, vec3()), h);
  }
  const joints = solver.articulations.joints;
  let change: f64 = 0;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    if (!joint.a.isDynamic) stand(joint.a, solver.elapsed + h);
    if (!joint.b.isDynamic) stand(joint.b, solver.elapsed + h);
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

const POINT: i32 = (1 << Coordinate.PointX) | (1 << Coordinate.PointY) | (1 << Coordinate.PointZ);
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

/** What is done to all of an island's joints between the solves of a substep. */
import { Body } from '../../dynamics/body';
import { poseAfter } from '../../dynamics/rotation';
import { greater } from '../../math/scalar';
import { vec3 } from '../../math/vec3';
import { isTelling } from '../contacts/results';
import { Solver } from '../solver';
import { readVector } from '../solver-bodies';
import { measure, twistRate } from './coordinates';
import { speedOf } from './joint-solve';
import { computeResponses, errorOf, JOINT_SLOP, noteSpeeds } from './joint-targets';

/** Measures the joints where the bodies now stand, which is `elapsed` into the step and `since` after they last did. */
export function measureJoints(solver: Solver, elapsed: f64, since: f64): void {
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    stand(joint.a, elapsed);
    stand(joint.b, elapsed);
    measure(joint, true, since > 0 ? since * twistRate(joint) : 0);
  }
}

/** A kinematic body has not moved yet, so it is put where it will be. */
export function stand(body: Body, elapsed: f64): void {
  if (body.isDynamic || !body.isListed) {
    body.trialCenter.copy(body.center);
    body.trialRotation.copy(body.rotation);
  } else {
    poseAfter(body, body.velocity, body.spin, elapsed);
  }
}

/** Gives the greatest error that is left to depenetration, or 0. */
export function prepareJoints<V>(solver: Solver): f64 {
  const joints = solver.articulations.joints;
  let error: f64 = 0;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    computeResponses(joint);
    noteSpeeds<V>(solver, joint);
    for (let k = 0; k < joint.rowCount; k++) {
      joint.row(k).firstImpulse = 0;
      error = greater(error, abs(errorOf(joint.row(k))));
    }
  }
  return error > JOINT_SLOP ? error : 0;
}

/**
 * A coordinate does not change in step with J v, as the bodies turn. So they are moved on trial, and each hard row's
 * target takes up the difference: a step of Newton's method. Gives the greatest change of a target, as a speed.
 */
export function followCurvature<V>(solver: Solver): f64 {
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
    measure(joint, false, h * twistRate(joint));
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      if (!row.isHard) continue;
      const step = (row.trialValue - row.value) / h - speedOf<V>(velocities, joint, row) - row.curvature;
      row.curvature += step;
      row.lowTarget -= step;
      row.highTarget -= step;
      if (row.impulse !== 0 || row.trialValue < row.low || row.trialValue > row.high)
        change = greater(change, abs(step));
    }
  }
  return change;
}

/** Comes after the position solve. */
export function finishFirstHalf<V>(solver: Solver): void {
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    noteSpeeds<V>(solver, joint);
    for (let k = 0; k < joint.rowCount; k++) joint.row(k).firstImpulse = joint.row(k).impulse;
  }
  reportImpulses(solver);
}

/** Comes after the velocity solve. */
export function finishSecondHalf(solver: Solver): void {
  reportImpulses(solver);
  if (!isTelling(solver)) return;
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    joint.a.isSupported = joint.b.isSupported = true;
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      row.force = (row.firstImpulse + row.impulse) / solver.h;
    }
  }
}

function reportImpulses(solver: Solver): void {
  const joints = solver.articulations.joints;
  const rate = 1 / solver.wholeStep;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      if (row.isAngular) joint.torque.addScaled(row.angularA, row.impulse * rate);
      else joint.force.addScaled(row.linear, row.impulse * rate);
    }
  }
}

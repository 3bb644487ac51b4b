/** What is done to all of an island's joints between the solves of a substep. */
import { Body } from '../../dynamics/body';
import { poseAfter } from '../../dynamics/rotation';
import { greater } from '../../math/scalar';
import { Vec3 } from '../../math/vec3';
import { Coordinate, Joint } from './joint';
import { isTelling } from '../contacts/results';
import { Solver } from '../solver';
import { packJoints, storeJoints } from './bundled/packing';
import { measure, twistRate } from './coordinates';
import { computeResponses, errorOf, JOINT_SLOP, LOOP_STRETCH, noteSpeeds } from './joint-targets';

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
  let error = packJoints<V>(solver);
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    computeResponses(joint);
    noteSpeeds<V>(solver, joint);
    for (let k = 0; k < joint.rowCount; k++) {
      joint.row(k).firstImpulse = 0;
      error = greater(error, abs(errorOf(joint.row(k))) - (joint.isInLoop ? LOOP_STRETCH : 0));
    }
  }
  return error > JOINT_SLOP ? error : 0;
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
export function finishSecondHalf<V>(solver: Solver): void {
  storeJoints<V>(solver);
  reportImpulses(solver);
  if (!isTelling(solver)) return;
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    joint.a.isSupported = joint.b.isSupported = true;
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      row.force = (row.firstImpulse + row.impulse) / solver.h;
      if (row.coordinate <= Coordinate.PointZ) joint.pointForce.setComponent(row.coordinate, row.force);
    }
  }
}

function reportImpulses(solver: Solver): void {
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++)
    addReaction(joints.at(i), 1 / solver.wholeStep, joints.at(i).force, joints.at(i).torque);
}

/** @inline */
export function addReaction(joint: Joint, rate: f64, force: Vec3, torque: Vec3): void {
  for (let k = 0; k < joint.rowCount; k++) {
    const row = joint.row(k);
    if (row.isAngular) torque.addScaled(row.angularA, row.impulse * rate);
    else force.addScaled(row.linear, row.impulse * rate);
  }
}

/**
 * A body's forecast knows only its velocity and the forces on it. A motor, a spring or a body that it is joined to can
 * carry it much further within the step, and it must find what lies there.
 */
import { Body } from '../../dynamics/body';
import { greater } from '../../math/scalar';
import { vec3 } from '../../math/vec3';
import { measure, measureLevers } from './coordinates';
import { Joint, JointRow, POINT, Role } from './joint';
import { stand } from './joint-phases';

/** How far a body's joints may take it off its forecast path, in metres. It leaves their levers measured. */
export function jointReach(body: Body, dt: f64, stamp: u32): f64 {
  let reach: f64 = 0;
  for (let i = 0; i < body.jointCount; i++) {
    const joint = body.joints.at(i);
    if (!joint.isEnabled) continue;
    if (joint.slipStamp !== stamp) joint.slip = joint.has(POINT) ? anchorSlip(joint) : 0;
    joint.slipStamp = stamp;
    reach = greater(reach, dt * joint.slip);
    if (joint.isPowered) reach = greater(reach, poweredReach(body, joint, dt));
  }
  return reach;
}

/** How fast the anchors are parting, as they do when one of the bodies has just been struck. */
function anchorSlip(joint: Joint): f64 {
  measureLevers(joint);
  const slip = vec3().cross(joint.a.spin, joint.leverA).add(joint.a.velocity).subtract(joint.b.velocity);
  return slip.subtract(vec3().cross(joint.b.spin, joint.leverB)).length();
}

function poweredReach(body: Body, joint: Joint, dt: f64): f64 {
  const twist = joint.twist;
  stand(joint.a, 0);
  stand(joint.b, 0);
  measure(joint, true, 0);
  joint.twist = twist;
  const arm = body.outerRadius + (joint.a === body ? joint.leverA : joint.leverB).length();
  let reach: f64 = 0;
  for (let k = 0; k < joint.rowCount; k++) {
    const row = joint.row(k);
    if (row.role < Role.Drive) continue;
    const inverseMass = row.isAngular ? body.worldInverseInertia.quadratic(row.angularA) : body.inverseMass;
    if (inverseMass === 0) continue;
    const travel = travelOf(joint, row, 0.5 * inverseMass * dt * dt, dt);
    reach = greater(reach, row.isAngular ? arm * min(travel, 1) : travel);
  }
  return reach;
}

/** `compliance` is how far a unit force moves the body in the step. */
function travelOf(joint: Joint, row: JointRow, compliance: f64, dt: f64): f64 {
  const linear = row.linear.dot(joint.a.velocity) - row.linear.dot(joint.b.velocity);
  const lag = abs(row.speed - linear - row.angularA.dot(joint.a.spin) + row.angularB.dot(joint.b.spin));
  const error = abs(row.position - row.value);
  if (row.role === Role.Motor) return row.speed === 0 ? 0 : min(lag * dt, row.maxForce * compliance);
  if (row.role === Role.Servo) return min(error, row.maxForce * compliance);
  const force = min(row.maxForce, row.stiffness * error + row.damping * lag);
  return min((row.stiffness > 0 ? 2 * error : 0) + lag * dt, force * compliance);
}

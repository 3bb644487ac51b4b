/**
 * A force F on a lever r pulls its body back into line with the stiffness F r, and a rod of length L in tension does so
 * sideways with F / L. This geometric stiffness is explicit, so a substep must be short beside the swing that it gives:
 * a light link that carries a tonne swings a thousand radians a second.
 */
import { Body } from '../../dynamics/body';
import { greater } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { Solver } from '../solver';
import { Coordinate, Joint, JointRow, Role } from './joint';

/** In radians a substep: of a swing by geometric stiffness, which is stable below 2, and of a spring, whose period is then right to 0.1%. */
const GEOMETRIC_PHASE: f64 = 1;
const SPRING_PHASE: f64 = 0.15;
/** The most that a swing by geometric stiffness is allowed. */
const STABLE_PHASE: f64 = 1.5;
/** A spring that would need more substeps than this is too stiff to be seen swinging, and is damped instead. */
const MOST_SPRING_SUBSTEPS: f64 = 16;

/** The substeps a second that an island's joints ask for. They have just been measured. */
export function jointSubstepRate(solver: Solver): f64 {
  const bodies = solver.bodies;
  const joints = solver.articulations.joints;
  for (let i = 0; i < bodies.length; i++) bodies.at(i).turningStiffness = bodies.at(i).slidingStiffness = 0;
  let rate: f64 = 0;
  for (let i = 0; i < joints.length; i++) rate = greater(rate, addStiffness(joints.at(i), solver.dt));
  for (let i = 0; i < solver.articulations.bundled.length; i++) {
    const joint = solver.articulations.bundled.at(i);
    const force = joint.pointForce.length();
    stiffen(joint.a, joint.leverA, force, 0, 0);
    stiffen(joint.b, joint.leverB, force, 0, 0);
  }
  let squared: f64 = 0;
  for (let i = 0; i < bodies.length; i++) {
    squared = greater(squared, greater(bodies.at(i).turningStiffness, bodies.at(i).slidingStiffness));
  }
  return greater(rate, sqrt(squared) / GEOMETRIC_PHASE);
}

/** Gives the rate that the joint's springs ask for. */
function addStiffness(joint: Joint, dt: f64): f64 {
  const force = vec3().clear();
  let torque: f64 = 0;
  let sideways: f64 = 0;
  let rate: f64 = 0;
  for (let k = 0; k < joint.rowCount; k++) {
    const row = joint.row(k);
    if (row.isAngular) torque += abs(row.force);
    else force.addScaled(row.linear, row.force);
    const isRod = row.coordinate === Coordinate.Distance || row.coordinate === Coordinate.Radial;
    if (isRod && row.value > 0) sideways += abs(row.force) / row.value;
    if (row.stiffness > 0) rate = greater(rate, springRate(joint, row, dt));
  }
  const size = force.length();
  stiffen(joint.a, joint.leverA, size, torque, sideways);
  stiffen(joint.b, joint.leverB, size, torque, sideways);
  return rate;
}

function stiffen(body: Body, lever: Vec3, force: f64, torque: f64, sideways: f64): void {
  if (!body.isDynamic) return;
  const tensor = body.worldInverseInertia;
  const squared = lever.lengthSquared();
  // The mean inverse inertia about the axes across the lever.
  const across = 0.5 * (tensor.trace - (squared > 0 ? tensor.quadratic(lever) / squared : 0));
  body.turningStiffness += (force * sqrt(squared) + 2 * sideways * squared + 0.25 * torque) * across;
  body.slidingStiffness += 2 * sideways * body.inverseMass;
}

function springRate(joint: Joint, row: JointRow, dt: f64): f64 {
  if (row.role === Role.SoftLimit && row.force === 0 && row.value >= row.low && row.value <= row.high) return 0;
  const turning =
    joint.a.worldInverseInertia.quadratic(row.angularA) + joint.b.worldInverseInertia.quadratic(row.angularB);
  const inverseMass = turning + (row.isAngular ? 0 : joint.a.inverseMass + joint.b.inverseMass);
  const frequency = sqrt(row.stiffness * inverseMass);
  // One that is damped to half of critical does not swing, so its period is of no account.
  const rate = frequency / (row.damping * inverseMass < frequency ? SPRING_PHASE : GEOMETRIC_PHASE);
  return rate * dt <= MOST_SPRING_SUBSTEPS ? rate : 0;
}

/**
 * Where the island cannot afford the substeps, a body is given the inertia at which they are enough (Andrews and others,
 * 2017). Gives the share of its spin that it may keep: the added inertia must bring no momentum, or it would bring energy.
 */
export function addInertia(body: Body, h: f64): f64 {
  const excess = (body.turningStiffness * h * h) / (STABLE_PHASE * STABLE_PHASE);
  if (excess <= 1) return 1;
  body.worldInverseInertia.scaled(body.worldInverseInertia, 1 / excess);
  return 1 / excess;
}

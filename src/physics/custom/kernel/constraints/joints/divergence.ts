/**
 * Hard constraints can only take kinetic energy away. Where light links join bodies a thousand times heavier, a solve
 * may fail to take back a warm start or a step of its own, and would fling them. So a solve that has plainly made energy
 * is cut back by a line search, to the share of its impulses that leaves the least. Depenetration mends the rest.
 */
import { Body } from '../../dynamics/body';
import { kineticEnergy } from '../../dynamics/integration';
import { clamp, greater } from '../../math/scalar';
import { vec3 } from '../../math/vec3';
import { loadNumber, numberBytes, storeNumber } from '../lanes';
import { readVelocity, writeVelocity } from '../layout';
import { Solver } from '../solver';
import { speedOf } from './joint-solve';
import { errorOf } from './joint-targets';

/** A solve may end with this many times the energy that it began with, and that of this speed in m/s besides. */
const MOST_GAIN: f64 = 1.2;
const SPARE_SPEED: f64 = 0.2;
/** A kinematic body may do the work that would give the whole island this many times its own speed. */
const MOST_LEVERAGE: f64 = 4;

/** Comes after a solve, while the bodies still have the velocities that it started from. */
export function cutBackDivergence<V>(solver: Solver): void {
  // A bumper may rightly do any work.
  if (solver.restitution > 1) return;
  const velocity = vec3();
  const spin = vec3();
  let before: f64 = 0;
  let slope: f64 = 0;
  let curvature: f64 = 0;
  let mass: f64 = 0;
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    if (body.inverseMass === 0) return;
    readVelocity<V>(solver, body.solverOffset, velocity, spin);
    velocity.subtract(body.velocity);
    const turn = body.frame.unrotate(spin.subtract(body.spin), spin);
    const momentum = body.inertia.apply(turn, vec3());
    before += kineticEnergy(body);
    slope += velocity.dot(body.velocity) / body.inverseMass + momentum.dot(body.frame.unrotate(body.spin, vec3()));
    curvature += velocity.lengthSquared() / body.inverseMass + momentum.dot(turn);
    mass += 1 / body.inverseMass;
  }
  const spare = SPARE_SPEED + MOST_LEVERAGE * drivenSpeed(solver);
  const allowed = (MOST_GAIN - 1) * before + 0.5 * mass * spare * spare;
  const gain = slope + 0.5 * curvature;
  if (gain <= allowed || gain <= allowed + driveWork<V>(solver)) return;
  // What is not a number has no share to keep.
  const share = -slope / curvature > 0 ? clamp(-slope / curvature, 0, 1) : 0;
  keep<V>(solver, share);
}

/** No less than the speed of any point at which a kinematic body moves the island. */
function drivenSpeed(solver: Solver): f64 {
  if (!solver.isDriven) return 0;
  let speed: f64 = 0;
  for (let i = 0; i < solver.contactCount; i++) {
    const body = solver.contact(i).b;
    speed = greater(speed, kinematicSpeed(body, body.outerRadius));
  }
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    const reach = vec3().difference(joint.a.center, joint.b.center).length();
    speed = greater(speed, kinematicSpeed(joint.a, reach + joint.b.outerRadius));
    speed = greater(speed, kinematicSpeed(joint.b, reach + joint.a.outerRadius));
  }
  return speed;
}

function kinematicSpeed(body: Body, reach: f64): f64 {
  return body.isDynamic ? 0 : body.velocity.length() + reach * body.spin.length();
}

/**
 * Joints that contradict one another have no displacement that mends them all, and the one that a solve ends on may
 * leave them worse. Gives the share of the pushes among the unknowns that leaves the least squared error, or 1 if the whole helps.
 */
export function helpfulShare<V>(solver: Solver): f64 {
  const joints = solver.articulations.joints;
  let slope: f64 = 0;
  let curvature: f64 = 0;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      if (!row.isHard) continue;
      const value = row.value + speedOf<V>(solver.unknowns.data, joint, row);
      const change = value - clamp(value, row.low, row.high) - errorOf(row);
      slope += change * errorOf(row);
      curvature += change * change;
    }
  }
  return 2 * slope + curvature > 0 ? clamp(-slope / curvature, 0, 1) : 1;
}

/** No less than the work of the motors and springs. */
function driveWork<V>(solver: Solver): f64 {
  const joints = solver.articulations.joints;
  let work: f64 = 0;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      if (row.isHard) continue;
      work += abs(row.impulse) * greater(abs(row.meanSpeed), abs(speedOf<V>(solver.unknowns.data, joint, row)));
    }
  }
  return work;
}

function keep<V>(solver: Solver, share: f64): void {
  const velocity = vec3();
  const spin = vec3();
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    readVelocity<V>(solver, body.solverOffset, velocity, spin);
    velocity.set(
      blend(body.velocity.x, velocity.x, share),
      blend(body.velocity.y, velocity.y, share),
      blend(body.velocity.z, velocity.z, share),
    );
    spin.set(blend(body.spin.x, spin.x, share), blend(body.spin.y, spin.y, share), blend(body.spin.z, spin.z, share));
    writeVelocity<V>(solver, body.solverOffset, velocity, spin);
  }
  const unknowns = solver.unknowns.data;
  const size = i32(numberBytes<V>());
  for (let i = i32(solver.velocityBytes) / size; i < solver.unknowns.length / size; i++) {
    storeNumber<V>(unknowns, i, blend(0, loadNumber<V>(unknowns, i), share));
  }
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    for (let k = 0; k < joint.rowCount; k++) joint.row(k).impulse = blend(0, joint.row(k).impulse, share);
  }
}

function blend(from: f64, to: f64, share: f64): f64 {
  return share > 0 ? from + share * (to - from) : from;
}

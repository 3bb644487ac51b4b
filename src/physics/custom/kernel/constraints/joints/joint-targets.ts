/** Sets what each row of a joint must achieve in each phase, and warm starts its impulse. */
import { clamp } from '../../math/scalar';
import { Phase, Solver } from '../solver';
import { aimJointBundles } from './bundled/targets';
import { Joint, JointRow, Role } from './joint';
import { applyImpulse, chooseDirectRows, speedOf } from './joint-solve';

/** In metres or radians. The position solve mends an error up to this. A greater one is left to depenetration, and gives no speed. */
export const JOINT_SLOP: f64 = 1e-4;
/** In m/s or rad/s. It mends none faster, or a very short substep would hurl the bodies. */
const MENDING_SPEED: f64 = 0.1;
/** The share of an error that depenetration undoes in a substep. */
export const CORRECTION: f64 = 0.9;
/**
 * A closed loop may have no pose that meets all its rows: they may contradict one another, or be a bridge that is pulled
 * quite straight. So there a hard row is an overdamped spring, with the stiffness k = this / (J M⁻¹ Jᵀ dt²), which a
 * body's own weight stretches by a micron. It relaxes in this many steps. It stretches by no more than the last, in metres or
 * radians: an error beyond that was never paid for in energy, and is left to depenetration.
 */
const LOOP_STIFFNESS: f64 = 1e4;
const LOOP_STEPS: f64 = 3;
export const LOOP_STRETCH: f64 = 4e-3;
/** Depenetration's rows yield by this share of J M⁻¹ Jᵀ, so that it takes short steps where a loop is pulled straight. */
const LOOP_PUSH_SOFTNESS: f64 = 1e-2;
/** J M⁻¹ Jᵀ is about this many times a body's inverse mass, for two such bodies joined end to end. */
const LOOP_LEVERAGE: f64 = 8;
/** In radians a substep. A spring that swings more than the first is damped, and fully so from the second, to stay stable. */
const RESOLVED_PHASE: f64 = 0.5;
const UNRESOLVED_PHASE: f64 = 1;
/** In metres or radians. A limit this near has been reached. */
const REACHED: f64 = 1e-6;

/** How far a hard row is from where it should be. */
export function errorOf(row: JointRow): f64 {
  return row.isHard ? row.value - clamp(row.value, row.low, row.high) : 0;
}

/** Comes after each full measuring. */
export function computeResponses(joint: Joint): void {
  for (let k = 0; k < joint.rowCount; k++) {
    const row = joint.row(k);
    const turningA = joint.a.worldInverseInertia.apply(row.angularA, row.responseA).dot(row.angularA);
    const turningB = joint.b.worldInverseInertia.apply(row.angularB, row.responseB).dot(row.angularB);
    row.inverseMass = (row.isAngular ? 0 : joint.a.inverseMass + joint.b.inverseMass) + turningA + turningB;
  }
}

export function aimJoints<V>(solver: Solver, phase: Phase): void {
  const articulations = solver.articulations;
  const velocities = solver.unknowns.data;
  for (let c = 0; c < articulations.clusterCount; c++) {
    const cluster = articulations.clusters.at(c);
    // Errors that are fed back into impulses that have not converged make them swing.
    const slop = cluster.isWhole && !isVector<V>() ? JOINT_SLOP : 0;
    for (let i = cluster.from; i < cluster.to; i++) {
      const joint = articulations.joints.at(i);
      for (let k = 0; k < joint.rowCount; k++) {
        const row = joint.row(k);
        const softness = row.softness;
        if (row.isHard) aimHardRow(row, phase, solver.h, slop);
        else aimSoftRow(joint, row, phase, solver);
        if (row.isHard && joint.isInLoop) soften(joint, row, phase, solver);
        if (joint.isBroken) row.minImpulse = row.maxImpulse = 0;
        if (row.softness !== softness) cluster.isFactored = false;
        row.impulse = 0;
        if (phase === Phase.Depenetration) continue;
        const warm = phase === Phase.Position ? 0.5 * solver.h * row.force : row.firstImpulse;
        const isOpen = warm > 0 ? row.lowTarget === -Infinity : row.highTarget === Infinity;
        if (!isOpen) applyImpulse<V>(velocities, joint, row, clamp(warm, row.minImpulse, row.maxImpulse));
      }
    }
  }
  chooseDirectRows<V>(solver);
  aimJointBundles<V>(solver, phase);
}

function aimHardRow(row: JointRow, phase: Phase, h: f64, slop: f64): void {
  row.minImpulse = -Infinity;
  row.maxImpulse = Infinity;
  row.softness = 0;
  row.curvature = 0;
  const isLock = row.role === Role.Lock;
  const below = row.low - row.value;
  const above = row.high - row.value;
  if (phase === Phase.Velocity) {
    row.lowTarget = isLock || row.firstImpulse > 0 || below > -REACHED ? 0 : -Infinity;
    row.highTarget = isLock || row.firstImpulse < 0 || above < REACHED ? 0 : Infinity;
  } else if (phase === Phase.Depenetration) {
    row.lowTarget = isLock || below > 0 ? CORRECTION * below : below;
    row.highTarget = isLock || above < 0 ? CORRECTION * above : above;
  } else if (isLock) {
    row.lowTarget = row.highTarget = abs(below) <= slop ? clamp(below / h, -MENDING_SPEED, MENDING_SPEED) : 0;
  } else {
    row.lowTarget = below <= slop ? min(below / h, MENDING_SPEED) : 0;
    row.highTarget = above >= -slop ? max(above / h, -MENDING_SPEED) : 0;
  }
}

function soften(joint: Joint, row: JointRow, phase: Phase, solver: Solver): void {
  const h = solver.h > 0 ? solver.h : solver.dt;
  // A light link must still bear the heaviest body.
  const inverseMass = min(
    row.inverseMass,
    LOOP_LEVERAGE * (row.isAngular ? joint.loopInverseInertia : joint.loopInverseMass),
  );
  row.softness = (2 * inverseMass * solver.dt) / (h * LOOP_STIFFNESS * LOOP_STEPS);
  const error = errorOf(row);
  if (error === 0) return;
  const stretch = clamp(error, -LOOP_STRETCH, LOOP_STRETCH);
  let target = solver.h > 0 ? -stretch / (LOOP_STEPS * solver.dt) : 0;
  if (phase === Phase.Depenetration) {
    target = CORRECTION * (stretch - error);
    row.softness = LOOP_PUSH_SOFTNESS * inverseMass;
  }
  if (error < 0 || row.role === Role.Lock) row.lowTarget = target;
  if (error > 0 || row.role === Role.Lock) row.highTarget = target;
}

/** Each half of the substep has half of what a row's force can give. */
function aimSoftRow(joint: Joint, row: JointRow, phase: Phase, solver: Solver): void {
  const h = solver.h;
  const isIdle = phase === Phase.Depenetration || h === 0;
  row.maxImpulse = isIdle ? 0 : 0.5 * h * row.maxForce;
  row.minImpulse = -row.maxImpulse;
  const firstTarget = row.lowTarget;
  row.softness = row.lowTarget = 0;
  if (isIdle) row.lowTarget = 0;
  else if (row.role === Role.Motor) row.lowTarget = row.speed;
  else if (row.role === Role.Servo && phase === Phase.Position) row.lowTarget = servoSpeed(joint, row, solver);
  else if (row.role === Role.Servo) row.lowTarget = servoEndSpeed(joint, row, firstTarget, solver.dt);
  else if (row.role === Role.Drive) aimSpring(row, row.position, phase, h);
  else aimSoftLimit(row, phase, h);
  row.highTarget = row.lowTarget;
}

function aimSoftLimit(row: JointRow, phase: Phase, h: f64): void {
  const coming = row.value + (phase === Phase.Position ? h * row.meanSpeed : 0);
  const isBelow = min(row.value, coming) < row.low;
  if (!isBelow) row.maxImpulse = 0;
  if (isBelow || max(row.value, coming) <= row.high) row.minImpulse = 0;
  if (row.maxImpulse > row.minImpulse) aimSpring(row, isBelow ? row.low : row.high, phase, h);
}

/**
 * Half a substep of the force k (rest − x) + c (speed − v) is λ = (h/2) F, which is the row v + γ λ = target. The spring
 * is explicit, as in Verlet's method, so it keeps its energy. The damper takes the mean speed for both halves, which is
 * exact to second order, and leans to the end speed as it gets too strong for that to settle.
 */
function aimSpring(row: JointRow, rest: f64, phase: Phase, h: f64): void {
  const swing = h * sqrt(row.stiffness * row.inverseMass);
  const unresolved = clamp((swing - RESOLVED_PHASE) / (UNRESOLVED_PHASE - RESOLVED_PHASE), 0, 1);
  const strength = 0.5 * h * row.damping * row.inverseMass;
  const implicit = phase === Phase.Position ? row.damping : (row.damping * strength) / (1 + strength);
  const force = row.stiffness * (rest - row.value) + row.damping * row.speed - (row.damping - implicit) * row.meanSpeed;
  // A row with no damping at all is a given force, which a very soft one stands for.
  const damping = max(implicit + unresolved * row.stiffness * h, 1e-10 / (h * max(row.inverseMass, 1e-30)));
  row.softness = 2 / (h * damping);
  row.lowTarget = force / damping;
}

/** It covers what is left in one step, but comes no faster than it can stop from with half its force. */
function servoSpeed(joint: Joint, row: JointRow, solver: Solver): f64 {
  const error = row.position - row.value;
  const stopping = sqrt(row.maxForce * servoInverseMass(joint, row) * abs(error));
  const speed = min(
    abs(error) / max(solver.dt - solver.elapsed, solver.h),
    row.speed === 0 ? Infinity : abs(row.speed),
  );
  return copysign(stopping < speed ? stopping : speed, error);
}

/** It ends a substep at the speed that it came at, as its target may be moving on, unless it could not stop from that. */
function servoEndSpeed(joint: Joint, row: JointRow, speed: f64, dt: f64): f64 {
  const acceleration = row.maxForce * servoInverseMass(joint, row);
  const stopping = sqrt(acceleration * abs(row.position - row.value)) + 0.5 * dt * acceleration;
  return stopping < abs(speed) ? copysign(stopping, speed) : speed;
}

/** The bodies turn about the anchor, and not about their centres. */
function servoInverseMass(joint: Joint, row: JointRow): f64 {
  if (!row.isAngular) return joint.a.inverseMass + joint.b.inverseMass;
  const axis = row.angularA;
  const armA = joint.leverA.lengthSquared() - joint.leverA.dot(axis) * joint.leverA.dot(axis);
  const armB = joint.leverB.lengthSquared() - joint.leverB.dot(axis) * joint.leverB.dot(axis);
  return (
    aboutAnchor(row.responseA.dot(axis), joint.a.inverseMass, armA) +
    aboutAnchor(row.responseB.dot(axis), joint.b.inverseMass, armB)
  );
}

function aboutAnchor(inverseInertia: f64, inverseMass: f64, squaredArm: f64): f64 {
  return inverseMass > 0 ? inverseInertia / (1 + (inverseInertia * max(0, squaredArm)) / inverseMass) : inverseInertia;
}

/** Notes each row's speed at the solver's velocities. */
export function noteSpeeds<V>(solver: Solver, joint: Joint): void {
  for (let k = 0; k < joint.rowCount; k++) {
    const row = joint.row(k);
    if (!row.isHard) row.meanSpeed = speedOf<V>(solver.unknowns.data, joint, row);
  }
}

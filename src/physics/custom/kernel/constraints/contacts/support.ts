/**
 * Brings one body to rest on the contacts beneath it, as if they stood still. Each row i of those contacts is made a
 * very stiff spring, whose stiffness w is the impulse that it has to spare, so that loads change in proportion:
 *
 *     (M + Σ w Jᵢᵀ Jᵢ) v' = M v,    Δλᵢ = −w Jᵢ v'
 */
import { Body, Turning } from '../../dynamics/body';
import { Symmetric } from '../../math/symmetric';
import { Vec3, vec3 } from '../../math/vec3';
import { Solver } from '../solver';
import { readVector, writeVector } from '../solver-bodies';
import { addSpring, lockTurns, solveSix, startWithMass } from './body-matrix';
import { Bundle, Impulse, Lane, PatchSlot, PointSlot, Slot } from './bundle';

/** The springs together are this many times as stiff as the body's mass, which leaves it this share of its speed. */
const STIFFNESS: f64 = 1e9;
/** A point with no load yet has this share of the whole to spare. */
const UNLOADED_SHARE: f64 = 1e-3;
/** Where rows meet their bounds, those that are left take over, up to this many times. */
const ROUNDS = 4;
/** In m/s. A point that bore nothing, and would have pulled by less, is not worth another round. */
const LEFTOVER: f64 = 1e-3;

/** A contact, as seen from the body that lies on it. */
@unmanaged
export class Support {
  bundle: usize;
  lane: i32;
  /** The body beneath. */
  lower: Body;
  /** The next of the same upper body, or −1. */
  next: i32;
  /** 1 if the upper body is A, and −1 if it is B. */
  sign: f64;
  /** The cosine of its normal's angle to the vertical. */
  slope: f64;
  /** The greatest of its points' targets, and then the least of a point that is seated. The two may differ by the play. */
  target: f64;
  play: f64;
}

/** What all of one body's springs share. */
@unmanaged
class Springs {
  /** A stiffness is the scale times an impulse, which is no less than the floor. */
  scale: f64;
  floor: f64;
  work: f64;
}

/** @inline */
export function supportAt(solver: Solver, index: i32): Support {
  return changetype<Support>(solver.supports.data + usize(index) * offsetof<Support>());
}

/** Rest is the velocity `frame`, with the body's least rise. Gives Σ Δλ target. */
export function restOnSupports<V>(solver: Solver, body: Body, frame: Vec3, isShock: bool): f64 {
  if (body.inverseMass === 0 || body.leastRise === -Infinity) return 0;
  const rest = vec3().copy(frame);
  if (body.leastRise !== 0) rest.addScaled(body.acceleration, -body.leastRise / body.acceleration.length());
  const springs = changetype<Springs>(memory.data(offsetof<Springs>(), 8));
  springs.work = 0;
  if (isShock) {
    for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next)
      springs.work += release<V>(solver, body, supportAt(solver, i));
  }
  const matrix = memory.data(36 * 8, 8);
  const x = memory.data(6 * 8, 8);
  const inertia = changetype<Symmetric>(memory.data(48, 8)).rotated(body.inertia, body.frame);
  const record = solver.unknowns.data + body.solverOffset;
  for (let round = 0; round < ROUNDS; round++) {
    const momentum = readVector<V>(record, 0, changetype<Vec3>(x))
      .subtract(rest)
      .scale(1 / body.inverseMass);
    inertia.apply(readVector<V>(record, 3, vec3()), changetype<Vec3>(x + 24));
    let total: f64 = 0;
    for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next) total += loadOf<V>(solver, supportAt(solver, i));
    springs.floor = round === 0 ? UNLOADED_SHARE * total + max(0, momentum.length() - total) : 0;
    if (!(total + springs.floor > 0) || (total === 0 && momentum.dot(body.acceleration) <= 0)) break;
    springs.scale = STIFFNESS / (body.inverseMass * (total + springs.floor));

    startWithMass(matrix, 1 / body.inverseMass, inertia);
    for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next)
      visit<V>(solver, body, supportAt(solver, i), springs, matrix, 0);
    if (body.turning === Turning.Locked) lockTurns(matrix, body, inertia);
    if (!solveSix(matrix, x)) break;
    let pull: f64 = 1;
    if (round > 0) {
      for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next)
        pull = max(pull, springs.scale * fastestParting<V>(solver, supportAt(solver, i), x));
    }
    // Points that are all but in line can ask for great and opposite impulses, so the step ends where one lets go.
    springs.scale /= pull;
    let isBounded = pull > 1;
    for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next) {
      if (visit<V>(solver, body, supportAt(solver, i), springs, 0, x)) isBounded = true;
    }
    if (!isBounded) break;
  }
  return springs.work;
}

function loadOf<V>(solver: Solver, support: Support): f64 {
  const bundle = changetype<Bundle<V>>(support.bundle);
  const impulses = bundle.impulses(solver.unknowns.data).lane(support.lane);
  let total: f64 = 0;
  for (let k = 0; k < i32(bundle.pointCount); k++) total += impulses.get(Impulse.Points + k);
  return total;
}

/** Of a support's points that bear a load, at the velocity `x`. */
function fastestParting<V>(solver: Solver, support: Support, x: usize): f64 {
  const bundle = changetype<Bundle<V>>(support.bundle);
  const lane = bundle.slots.lane(support.lane);
  const impulses = bundle.impulses(solver.unknowns.data).lane(support.lane);
  const spin = changetype<Vec3>(x + 24);
  const velocity = vec3().cross(spin, lane.getVector(support.sign > 0 ? Slot.LeverA : Slot.LeverB, vec3()));
  const middle = velocity.add(changetype<Vec3>(x)).dot(lane.getVector(Slot.Normal, vec3()));
  const tilt1 = spin.dot(lane.getVector(Slot.Tangent1, vec3()));
  const tilt2 = spin.dot(lane.getVector(Slot.Tangent2, vec3()));
  let fastest: f64 = 0;
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = bundle.point(k).lane(support.lane);
    if (!(impulses.get(Impulse.Points + k) > 0 && point.get(PointSlot.Target) >= support.target)) continue;
    const tilt = bundle.isPatch ? tilt1 * point.get(PointSlot.P) + tilt2 * point.get(PointSlot.Q) : 0;
    fastest = max(fastest, support.sign * (middle + tilt));
  }
  return fastest;
}

/** Takes back a support's impulses, which in a shock are no guide to the loads. Gives Σ Δλ target. */
function release<V>(solver: Solver, body: Body, support: Support): f64 {
  if (loadOf<V>(solver, support) === 0) return 0;
  const bundle = changetype<Bundle<V>>(support.bundle);
  const lane = bundle.slots.lane(support.lane);
  const impulses = bundle.impulses(solver.unknowns.data).lane(support.lane);
  const n = lane.getVector(Slot.Normal, vec3());
  const t1 = lane.getVector(Slot.Tangent1, vec3());
  const t2 = lane.getVector(Slot.Tangent2, vec3());
  const force = vec3()
    .copy(t1)
    .scale(change<V>(impulses, Impulse.Drag1, 0));
  force.addScaled(t2, change<V>(impulses, Impulse.Drag2, 0));
  const torque = vec3()
    .copy(n)
    .scale(change<V>(impulses, Impulse.Twist, 0));
  let work: f64 = 0;
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = bundle.point(k).lane(support.lane);
    const step = change<V>(impulses, Impulse.Points + k, 0);
    work += step * point.get(PointSlot.Target);
    force.addScaled(n, step);
    if (bundle.isPatch)
      torque.addScaled(t1, step * point.get(PointSlot.P)).addScaled(t2, step * point.get(PointSlot.Q));
  }
  giveBoth<V>(solver, body, support, force, torque);
  return work;
}

/** Adds a support's springs to a matrix or, given the solution `x`, applies their impulses and says whether any met a bound. */
function visit<V>(solver: Solver, body: Body, support: Support, springs: Springs, matrix: usize, x: usize): bool {
  const floor = springs.floor;
  const scale = springs.scale;
  const bundle = changetype<Bundle<V>>(support.bundle);
  const lane = bundle.slots.lane(support.lane);
  const impulses = bundle.impulses(solver.unknowns.data).lane(support.lane);
  const n = lane.getVector(Slot.Normal, vec3());
  const t1 = lane.getVector(Slot.Tangent1, vec3());
  const t2 = lane.getVector(Slot.Tangent2, vec3());
  const lever = lane.getVector(support.sign > 0 ? Slot.LeverA : Slot.LeverB, vec3());
  const row = memory.data(6 * 8, 8);
  const linear = changetype<Vec3>(row);
  const angular = changetype<Vec3>(row + 24);
  const moment = vec3().cross(lever, n);
  // On A, about the anchor.
  const force = vec3().clear();
  const torque = vec3().clear();
  let spare: f64 = 0;
  let spareTwist: f64 = 0;
  let burden: f64 = 0;
  let burdenTwist: f64 = 0;
  let isBounded = false;

  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = bundle.point(k).lane(support.lane);
    if (!(point.get(PointSlot.Target) >= support.target)) continue;
    const tilt = vec3().clear();
    if (bundle.isPatch) tilt.addScaled(t1, point.get(PointSlot.P)).addScaled(t2, point.get(PointSlot.Q));
    const arm = bundle.isPatch ? point.get(PointSlot.Radius) : 0;
    const before = max(0, impulses.get(Impulse.Points + k));
    linear.copy(n);
    angular.copy(moment).add(tilt);
    spare += before + floor;
    spareTwist += (before + floor) * arm;
    const wanted = before + respond(row, scale * (before + floor), support.sign, matrix, x);
    if (matrix) continue;
    if (wanted < 0 && (before > 0 || -wanted * body.inverseMass > LEFTOVER)) isBounded = true;
    const step = change<V>(impulses, Impulse.Points + k, max(0, wanted));
    springs.work += step * point.get(PointSlot.Target);
    force.addScaled(n, step);
    torque.addScaled(tilt, step);
    burden += max(0, wanted);
    burdenTwist += max(0, wanted) * arm;
  }

  const friction = lane.get(Slot.Friction);
  const drag1 = impulses.get(Impulse.Drag1);
  const drag2 = impulses.get(Impulse.Drag2);
  const dragStiffness = scale * max(0, friction * spare - sqrt(drag1 * drag1 + drag2 * drag2));
  angular.cross(lever, linear.copy(t1));
  const wanted1 = drag1 + respond(row, dragStiffness, support.sign, matrix, x);
  angular.cross(lever, linear.copy(t2));
  const wanted2 = drag2 + respond(row, dragStiffness, support.sign, matrix, x);
  const twist = impulses.get(Impulse.Twist);
  linear.clear();
  angular.copy(n);
  const radius = spare > 0 ? spareTwist / spare : 0;
  const wantedTwist =
    twist + respond(row, scale * radius * max(0, friction * spareTwist - abs(twist)), support.sign, matrix, x);
  if (matrix) return false;

  const drag = sqrt(wanted1 * wanted1 + wanted2 * wanted2);
  const share = drag > friction * burden ? (friction * burden) / drag : 1;
  force.addScaled(t1, change<V>(impulses, Impulse.Drag1, share * wanted1));
  force.addScaled(t2, change<V>(impulses, Impulse.Drag2, share * wanted2));
  const spinFriction = bundle.isPatch ? bundle.patch.lane(support.lane).get(PatchSlot.SpinFriction) : 0;
  const limit = friction * burdenTwist + spinFriction * burden;
  torque.addScaled(n, change<V>(impulses, Impulse.Twist, max(-limit, min(limit, wantedTwist))));
  giveBoth<V>(solver, body, support, force, torque);
  return isBounded || share < 1 || abs(wantedTwist) > limit;
}

/**
 * Adds a spring to the matrix or, with none, gives its impulse.
 * @inline
 */
function respond(row: usize, stiffness: f64, sign: f64, matrix: usize, x: usize): f64 {
  if (stiffness === 0) return 0;
  if (matrix) {
    addSpring(matrix, row, stiffness);
    return 0;
  }
  return (
    -sign *
    stiffness *
    (changetype<Vec3>(row).dot(changetype<Vec3>(x)) + changetype<Vec3>(row + 24).dot(changetype<Vec3>(x + 24)))
  );
}

/** @inline */
function change<V>(impulses: Lane<V>, index: i32, value: f64): f64 {
  const before = impulses.get(index);
  impulses.set(index, value);
  return impulses.get(index) - before;
}

/** The force and the torque are on A, about the anchor. */
function giveBoth<V>(solver: Solver, body: Body, support: Support, force: Vec3, torque: Vec3): void {
  const lane = changetype<Bundle<V>>(support.bundle).slots.lane(support.lane);
  const sign = support.sign;
  give<V>(solver, body, lane.getVector(sign > 0 ? Slot.LeverA : Slot.LeverB, vec3()), force, torque, sign);
  if (!support.lower.isDynamic) return;
  give<V>(solver, support.lower, lane.getVector(sign > 0 ? Slot.LeverB : Slot.LeverA, vec3()), force, torque, -sign);
}

function give<V>(solver: Solver, body: Body, lever: Vec3, force: Vec3, torque: Vec3, sign: f64): void {
  const record = solver.unknowns.data + body.solverOffset;
  const spin = body.worldInverseInertia.apply(vec3().cross(lever, force).add(torque), vec3());
  writeVector<V>(record, 0, readVector<V>(record, 0, vec3()).addScaled(force, sign * body.inverseMass));
  writeVector<V>(record, 3, readVector<V>(record, 3, vec3()).addScaled(spin, sign));
}

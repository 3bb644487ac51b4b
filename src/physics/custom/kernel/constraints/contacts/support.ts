/**
 * Brings one body to rest on the contacts beneath it, as if they stood still. Each row i of those contacts is made a
 * very stiff spring, whose stiffness w is the impulse that it has to spare, so that loads change in proportion:
 *
 *     (M + Σ w Jᵢᵀ Jᵢ) v' = M v,    Δλᵢ = −w Jᵢ v'
 */
import { Body, Turning } from '../../dynamics/body';
import { Symmetric } from '../../math/symmetric';
import { Vec3, vec3 } from '../../math/vec3';
import { get, put } from '../joints/envelope';
import { Solver } from '../solver';
import { readVector, writeVector } from '../solver-bodies';
import { Bundle, Impulse, Lane, PatchSlot, PointSlot, Slot } from './bundle';

/** The springs together are this many times as stiff as the body's mass, which leaves it this share of its speed. */
const STIFFNESS: f64 = 1e9;
/** In m/s. A point that may close faster than this has a gap, and is no support. */
const SEATED: f64 = 1e-6;
/** A point with no load yet has this share of the whole to spare. */
const UNLOADED_SHARE: f64 = 1e-3;
/** Where rows meet their bounds, those that are left take over, up to this many times. */
const ROUNDS = 3;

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
}

/** @inline */
export function supportAt(solver: Solver, index: i32): Support {
  return changetype<Support>(solver.supports.data + usize(index) * offsetof<Support>());
}

/** @inline */
export function isSeated<V>(bundle: Bundle<V>, lane: i32, point: i32): bool {
  return abs(bundle.point(point).lane(lane).get(PointSlot.Target)) < SEATED;
}

/** Rest is the velocity `frame`. */
export function restOnSupports<V>(solver: Solver, body: Body, frame: Vec3): void {
  if (body.turning === Turning.Locked || body.inverseMass === 0) return;
  const matrix = memory.data(36 * 8, 8);
  const x = memory.data(6 * 8, 8);
  const inertia = changetype<Symmetric>(memory.data(48, 8)).rotated(body.inertia, body.frame);
  const record = solver.unknowns.data + body.solverOffset;
  for (let round = 0; round < ROUNDS; round++) {
    const momentum = readVector<V>(record, 0, changetype<Vec3>(x))
      .subtract(frame)
      .scale(1 / body.inverseMass);
    inertia.apply(readVector<V>(record, 3, vec3()), changetype<Vec3>(x + 24));
    let total: f64 = 0;
    for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next) total += loadOf<V>(solver, supportAt(solver, i));
    const floor = round === 0 ? UNLOADED_SHARE * total + max(0, momentum.length() - total) : 0;
    if (!(total + floor > 0)) return;
    const scale = STIFFNESS / (body.inverseMass * (total + floor));

    startWithMass(matrix, 1 / body.inverseMass, inertia);
    for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next)
      visit<V>(solver, body, supportAt(solver, i), floor, scale, matrix, 0);
    if (!solveSix(matrix, x)) return;
    let isBounded = false;
    for (let i = body.firstRow; i >= 0; i = supportAt(solver, i).next) {
      if (visit<V>(solver, body, supportAt(solver, i), floor, scale, 0, x)) isBounded = true;
    }
    if (!isBounded) return;
  }
}

function loadOf<V>(solver: Solver, support: Support): f64 {
  const bundle = changetype<Bundle<V>>(support.bundle);
  const impulses = bundle.impulses(solver.unknowns.data).lane(support.lane);
  let total: f64 = 0;
  for (let k = 0; k < i32(bundle.pointCount); k++) total += impulses.get(Impulse.Points + k);
  return total;
}

/** Adds a support's springs to a matrix or, given the solution `x`, applies their impulses and says whether any met a bound. */
function visit<V>(solver: Solver, body: Body, support: Support, floor: f64, scale: f64, matrix: usize, x: usize): bool {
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
    if (!isSeated<V>(bundle, support.lane, k)) continue;
    const point = bundle.point(k).lane(support.lane);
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
    if (wanted < 0 && before > 0) isBounded = true;
    const step = change<V>(impulses, Impulse.Points + k, max(0, wanted));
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
  give<V>(solver, body, lever, force, torque, support.sign);
  if (support.lower.isDynamic) {
    give<V>(
      solver,
      support.lower,
      lane.getVector(support.sign > 0 ? Slot.LeverB : Slot.LeverA, lever),
      force,
      torque,
      -support.sign,
    );
  }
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

function addSpring(matrix: usize, row: usize, stiffness: f64): void {
  const first = v128.load(row);
  const second = v128.load(row, 16);
  const third = v128.load(row, 32);
  for (let i = 0; i < 6; i++, matrix += 48) {
    const factor = f64x2.splat(stiffness * get(row, i));
    v128.store(matrix, f64x2.add(v128.load(matrix), f64x2.mul(factor, first)));
    v128.store(matrix, f64x2.add(v128.load(matrix, 16), f64x2.mul(factor, second)), 16);
    v128.store(matrix, f64x2.add(v128.load(matrix, 32), f64x2.mul(factor, third)), 32);
  }
}

/** @inline */
function change<V>(impulses: Lane<V>, index: i32, value: f64): f64 {
  const before = impulses.get(index);
  impulses.set(index, value);
  return impulses.get(index) - before;
}

function give<V>(solver: Solver, body: Body, lever: Vec3, force: Vec3, torque: Vec3, sign: f64): void {
  const record = solver.unknowns.data + body.solverOffset;
  const spin = body.worldInverseInertia.apply(vec3().cross(lever, force).add(torque), vec3());
  writeVector<V>(record, 0, readVector<V>(record, 0, vec3()).addScaled(force, sign * body.inverseMass));
  writeVector<V>(record, 3, readVector<V>(record, 3, vec3()).addScaled(spin, sign));
}

/** Only the lower triangle counts. */
function startWithMass(matrix: usize, mass: f64, inertia: Symmetric): void {
  for (let at: usize = 0; at < 36 * 8; at += 16) v128.store(matrix + at, f64x2.splat(0));
  for (let i = 0; i < 3; i++) put(matrix, 7 * i, mass);
  put(matrix, 21, inertia.xx);
  put(matrix, 27, inertia.xy);
  put(matrix, 28, inertia.yy);
  put(matrix, 33, inertia.xz);
  put(matrix, 34, inertia.yz);
  put(matrix, 35, inertia.zz);
}

/** Gaussian elimination on the lower triangle. Fails where rounding has left the matrix indefinite. */
function solveSix(matrix: usize, x: usize): bool {
  for (let k = 0; k < 6; k++) {
    if (!(get(matrix, 7 * k) > 0)) return false;
    const inverse = 1 / get(matrix, 7 * k);
    put(matrix, 7 * k, inverse);
    for (let i = k + 1; i < 6; i++) {
      const factor = get(matrix, 6 * i + k) * inverse;
      for (let j = k + 1; j <= i; j++) put(matrix, 6 * i + j, get(matrix, 6 * i + j) - factor * get(matrix, 6 * j + k));
      put(x, i, get(x, i) - factor * get(x, k));
    }
  }
  for (let k = 5; k >= 0; k--) {
    let sum = get(x, k);
    for (let i = k + 1; i < 6; i++) sum -= get(matrix, 6 * i + k) * get(x, i);
    put(x, k, sum * get(matrix, 7 * k));
  }
  return true;
}

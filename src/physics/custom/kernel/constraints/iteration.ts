/**
 * Passes over an island's joints and contacts until they settle (projected Gauss-Seidel). Plain passes move a tonne on
 * a kilogram by a thousandth of what is needed each time, so they are sped up by nonsmooth nonlinear conjugate
 * gradients. With g the change that a pass made to the impulses x, and p the direction so far:
 *
 *     β = |g|² / |g before|²,   x += β p,   p = β p + g,   and p = 0 if β > 1
 *
 * Velocities are linear in the impulses, so they are carried on by the same rule.
 */
import { relaxContacts } from './contacts/relaxation';
import { relaxJointBundles } from './joints/bundled/relaxation';
import { carryOnJoints, relaxJoints } from './joints/joint-solve';
import { transferLoads } from './load-transfer';
import { Phase, Solver } from './solver';

/** Depenetration need not finish in one substep, so it gets a quarter of the iterations, and ends at this many metres. */
const LEAST_PUSH_ITERATIONS = 2;
const SETTLED_PUSH: f64 = 1e-6;
/** It gets this many where at least this share of the contacts are jammed deep, or a stack must be lifted by so many slops. */
const DEEP_PUSH_ITERATIONS = 8;
const JAMMED_SHARE: f64 = 0.05;
const DEEP_IN_STACK: f64 = 1.5;
/** Likewise a heap of at least this many contacts, which sinks where its warm start is cut. */
const LEAST_HEAP = 24;
const DEEP_IN_HEAP: f64 = 10;

/** Joints get up to this many iterations more, while the root of their squared errors comes to this many metres. */
const CLOSING_ITERATIONS = 4;
const OPEN_JOINT: f64 = 0.1;

/** Rows that contradict one another never settle. A solve ends where so many iterations leave this share of the residual. */
const PATIENCE = 24;
const STALLED: f64 = 0.9;

export function iterate<V>(solver: Solver, phase: Phase): void {
  const isPush = phase === Phase.Depenetration;
  const limit = isPush ? pushIterations(solver) : phase === Phase.Velocity ? solver.velocityLimit : solver.limit;
  const tolerance = isPush ? SETTLED_PUSH : solver.tolerance;
  const settled = tolerance * tolerance * f64(solver.contactCount + solver.jointCount);
  let lastChange = Infinity;
  let hasDirection = false;
  let least = Infinity;
  let leastBefore = Infinity;
  for (let pass = 0; pass < limit; pass++) {
    solver.change = solver.residual = 0;
    const isExact =
      solver.hasJoints && relaxJoints<V>(solver) && solver.contactCount + solver.jointBundles.length === 0;
    if (solver.jointBundles.length > 0) relaxJointBundles<V>(solver);
    relaxContacts<V>(solver, !isPush);
    solver.isUnchanged = pass === 0 && solver.change === 0;
    // A pass comes last, as carrying on may leave an impulse out of its bounds.
    if (isExact || solver.residual <= settled) return;
    if (pass === limit - 1) {
      if (phase <= Phase.Position && solver.contactCount > 0) closeJoints<V>(solver, isPush ? 1 : solver.h);
      return;
    }
    least = min(least, solver.residual);
    if (pass % PATIENCE === PATIENCE - 1) {
      if (least > STALLED * leastBefore) return;
      leastBefore = least;
    }
    if (pass === 0 && solver.transfersLoads && !isPush) transferLoads<V>(solver);
    // The last pass can only follow a direction that two passes before it have found.
    if (limit === 2) continue;
    const beta = pass === 0 ? Infinity : solver.change / lastChange;
    carryOn<V>(solver, beta, hasDirection, pass === limit - 2);
    if (solver.hasJoints) carryOnJoints(solver, beta);
    hasDirection = beta <= 1;
    lastChange = solver.change;
  }
}

/**
 * A limb that comes off is seen, where one that sinks into a heap is not, so bundled joints have the last word. `time`
 * turns the unknowns into lengths.
 */
function closeJoints<V>(solver: Solver, time: f64): void {
  for (let pass = 0; pass < CLOSING_ITERATIONS && solver.jointBundles.length > 0; pass++) {
    solver.residual = 0;
    relaxJointBundles<V>(solver);
    if (solver.residual * time * time < OPEN_JOINT * OPEN_JOINT) return;
  }
}

function pushIterations(solver: Solver): i32 {
  const isJammed = f64(solver.deepPoints) > JAMMED_SHARE * f64(solver.contactCount);
  const hasSunk = solver.doubtsWarmStart && solver.contactCount >= LEAST_HEAP && solver.overlap > DEEP_IN_HEAP;
  const isDeep = isJammed || hasSunk || (solver.survey.isStack && solver.overlap > DEEP_IN_STACK);
  return max(isDeep ? DEEP_PUSH_ITERATIONS : LEAST_PUSH_ITERATIONS, solver.limit >> 2);
}

/** A large island's unknowns are slow to sweep, so it writes only what a later pass will read. */
function carryOn<V>(solver: Solver, beta: f64, hasDirection: bool, isLast: bool): void {
  const bytes = usize(solver.unknowns.length);
  const unknowns = solver.unknowns.data;
  const previous = solver.previous.data;
  const direction = solver.direction.data;
  const follows = hasDirection && beta <= 1;
  if (isLast && !follows) return;
  const factor = isVector<V>() ? f32x4.splat(f32(beta)) : f64x2.splat(beta);
  for (let at: usize = 0; at < bytes; at += 16) {
    let next = v128.load(unknowns + at);
    if (follows) {
      const step = v128.load(direction + at);
      next = isVector<V>() ? f32x4.add(next, f32x4.mul(factor, step)) : f64x2.add(next, f64x2.mul(factor, step));
      v128.store(unknowns + at, next);
      if (isLast) continue;
    }
    if (beta <= 1) {
      const before = v128.load(previous + at);
      v128.store(direction + at, isVector<V>() ? f32x4.sub(next, before) : f64x2.sub(next, before));
    }
    v128.store(previous + at, next);
  }
}

/**
 * Sets what each bundled joint must achieve in each phase, and warm starts its impulses. As with contacts, the velocity
 * solve goes on from the impulses of the position solve, and guesses that the second half needs as much as the first.
 */
import { Bundle, OPEN, Slots } from '../../contacts/bundle';
import { applyWrench } from '../../contacts/impulses';
import { FORCE_GROWTH } from '../../contacts/targets';
import { add, div, ifAbove, lanes3, least, most, mul, mulAdd, neg, root, splat } from '../../lanes';
import { Phase, Solver } from '../../solver';
import { CORRECTION } from '../joint-targets';
import { firstJointBundle, isJointBundle, JointSlot, POINT_ROWS, rowOf, RowSlot, UNBOUNDED } from './bundle';

/** In m/s and rad/s. In an agitated island a trusted force grows in a step by no more than would stop these speeds. */
const SPEED_STEP: f64 = 2.5;
const SPIN_STEP: f64 = 10;
/** In radians. A limit this near has been reached. */
const REACHED: f64 = 1e-3;

export function aimJointBundles<V>(solver: Solver, phase: Phase): void {
  const source = phase === Phase.Position ? JointSlot.Curvature : JointSlot.Error;
  const share = splat<V>(phase === Phase.Position ? 1 : phase === Phase.Depenetration ? -CORRECTION : 0);
  for (let bundle = firstJointBundle<V>(solver); isJointBundle<V>(solver, bundle); bundle = bundle.next) {
    const impulses = bundle.impulses(solver.unknowns.data);
    bundle.slots.vector(JointSlot.Target).scaled(bundle.slots.vector(source), share);
    for (let k = 0; k < i32(bundle.pointCount); k++)
      aimRow<V>(rowOf<V>(bundle, k), phase, solver.h, impulses.get(POINT_ROWS + k));
    if (phase !== Phase.Depenetration) warmStart<V>(solver, bundle, phase);
  }
}

/** @inline */
function aimRow<V>(row: Slots<V>, phase: Phase, h: f64, impulse: V): void {
  const zero = splat<V>(0);
  const below = row.get(RowSlot.Below);
  const above = row.get(RowSlot.Above);
  let low = mul<V>(below, splat<V>(CORRECTION));
  let high = mul<V>(above, splat<V>(CORRECTION));
  if (phase === Phase.Position) {
    low = mul<V>(least<V>(zero, below), splat<V>(1 / h));
    high = mul<V>(most<V>(zero, above), splat<V>(1 / h));
  } else if (phase === Phase.Velocity) {
    low = ifAbove<V>(impulse, zero, zero, ifAbove<V>(below, splat<V>(-REACHED), zero, splat<V>(OPEN)));
    high = ifAbove<V>(zero, impulse, zero, ifAbove<V>(splat<V>(REACHED), above, zero, splat<V>(-OPEN)));
  }
  const isPush = phase === Phase.Depenetration;
  row.set(RowSlot.LowTarget, isPush ? low : ifAbove<V>(above, below, low, row.get(RowSlot.Speed)));
  row.set(RowSlot.HighTarget, isPush ? high : ifAbove<V>(above, below, high, row.get(RowSlot.Speed)));
  const force = row.get(RowSlot.MaxForce);
  const time = splat<V>(isPush ? 0 : phase === Phase.Position ? 0.5 * h : h);
  row.set(RowSlot.MaxImpulse, ifAbove<V>(force, splat<V>(UNBOUNDED / 2), force, mul<V>(force, time)));
}

function warmStart<V>(solver: Solver, bundle: Bundle<V>, phase: Phase): void {
  const slots = bundle.slots;
  const impulses = bundle.impulses(solver.unknowns.data);
  const zero = splat<V>(0);
  const half = splat<V>(0.5 * solver.h);
  const impulse = impulses.vector(0);
  const force = slots.vector(JointSlot.WarmForce);
  const push = lanes3<V>().scaled(force, half);
  if (phase === Phase.Velocity) {
    const mass = slots.get(JointSlot.Mass);
    const steady = steadyForce<V>(solver, root<V>(force.dot(force)), mass, SPEED_STEP);
    slots.set(JointSlot.SteadyForce, steady);
    push.scaled(impulse, least<V>(splat<V>(1), div<V>(mul<V>(steady, half), root<V>(impulse.dot(impulse)))));
  }
  impulse.sum(impulse, push);

  const turn = lanes3<V>().set(zero, zero, zero);
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const row = rowOf<V>(bundle, k);
    const torque = row.get(RowSlot.WarmForce);
    let step = mul<V>(torque, half);
    if (phase === Phase.Velocity) {
      const steady = steadyForce<V>(solver, most<V>(torque, neg<V>(torque)), row.get(RowSlot.Mass), SPIN_STEP);
      row.set(RowSlot.SteadyForce, steady);
      step = least<V>(mul<V>(steady, half), most<V>(neg<V>(mul<V>(steady, half)), impulses.get(POINT_ROWS + k)));
    }
    impulses.set(POINT_ROWS + k, add<V>(impulses.get(POINT_ROWS + k), step));
    turn.addScaled(row.vector(RowSlot.Axis), step);
  }
  applyWrench<V>(bundle, solver.unknowns.data, true, push.x, push.y, push.z, turn.x, turn.y, turn.z);
}

/**
 * See the contacts' own.
 * @inline
 */
function steadyForce<V>(solver: Solver, last: V, mass: V, speed: f64): V {
  if (!solver.isAgitated) return splat<V>(UNBOUNDED);
  return mulAdd<V>(mul<V>(last, splat<V>(FORCE_GROWTH)), mass, splat<V>(speed / solver.dt));
}

/** One Gauss-Seidel pass over the bundled joints. `bundle.ts` has the equations. */
import { applyWrench, relativeVelocities } from '../../contacts/impulses';
import { add, least, lanes3, most, mul, mulAdd, neg, splat, sub, sumOfLanes } from '../../lanes';
import { Solver } from '../../solver';
import { firstJointBundle, isJointBundle, JointSlot, POINT_ROWS, rowOf, RowSlot } from './bundle';
import { times } from './preparation';

/** Adds to the solver's `change` and `residual`. */
export function relaxJointBundles<V>(solver: Solver): void {
  const unknowns = solver.unknowns.data;
  const zero = splat<V>(0);
  let change = zero;
  let residual = zero;
  for (let bundle = firstJointBundle<V>(solver); isJointBundle<V>(solver, bundle); bundle = bundle.next) {
    const slots = bundle.slots;
    const impulses = bundle.impulses(unknowns);
    const relative = relativeVelocities<V>(bundle, unknowns);
    const shortfall = lanes3<V>().difference(slots.vector(JointSlot.Target), relative.linear);
    const push = times<V>(slots, JointSlot.Mass, shortfall, lanes3<V>());
    change = add<V>(change, shortfall.dot(push));
    residual = add<V>(residual, shortfall.dot(shortfall));
    if (!bundle.isPatch) {
      impulses.vector(0).sum(impulses.vector(0), push);
      applyWrench<V>(bundle, unknowns, false, push.x, push.y, push.z, zero, zero, zero);
      continue;
    }

    const spin = times<V>(slots, JointSlot.Coupling, shortfall, lanes3<V>());
    spin.sum(spin, relative.angular);
    const turn = lanes3<V>().set(zero, zero, zero);
    for (let k = 0; k < i32(bundle.pointCount); k++) {
      const row = rowOf<V>(bundle, k);
      const axis = row.vector(RowSlot.Axis);
      const mass = row.get(RowSlot.Mass);
      const before = impulses.get(POINT_ROWS + k);
      const unloaded = sub<V>(before, mul<V>(mass, spin.dot(axis)));
      const pushing = most<V>(zero, mulAdd<V>(unloaded, mass, row.get(RowSlot.LowTarget)));
      const pulling = least<V>(zero, mulAdd<V>(unloaded, mass, row.get(RowSlot.HighTarget)));
      const bound = row.get(RowSlot.MaxImpulse);
      const after = least<V>(bound, most<V>(neg<V>(bound), add<V>(pushing, pulling)));
      const step = sub<V>(after, before);
      impulses.set(POINT_ROWS + k, after);
      spin.addScaled(row.vector(RowSlot.Response), step);
      turn.addScaled(axis, step);
      const speed = mul<V>(step, row.vector(RowSlot.Response).dot(axis));
      change = mulAdd<V>(change, step, speed);
      residual = mulAdd<V>(residual, speed, speed);
    }
    push.addScaled(slots.vector(JointSlot.Coupling), neg<V>(turn.x));
    push.addScaled(slots.vector(JointSlot.Coupling + 3), neg<V>(turn.y));
    push.addScaled(slots.vector(JointSlot.Coupling + 6), neg<V>(turn.z));
    impulses.vector(0).sum(impulses.vector(0), push);
    applyWrench<V>(bundle, unknowns, true, push.x, push.y, push.z, turn.x, turn.y, turn.z);
  }
  solver.change += sumOfLanes<V>(change);
  solver.residual += sumOfLanes<V>(residual);
}

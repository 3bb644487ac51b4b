/** Works out the effective masses of a bundle of joints. `bundle.ts` has the equations. */
import { Bundle, Slot, Slots } from '../../contacts/bundle';
import { gatherMasses } from '../../contacts/preparation';
import { add, inverse, Lanes3, lanes3, most, mul, splat } from '../../lanes';
import { Masses } from '../../solver-bodies';
import { JointSlot, rowOf, RowSlot } from './bundle';

/** A row's response is a difference, of which single precision cannot tell less than this share. */
const LEAST_RESPONSE: f64 = 1e-4;

export function computeJointMasses<V>(bundle: Bundle<V>, masses: usize): void {
  const slots = bundle.slots;
  const a = gatherMasses<V>(masses, bundle.offsetsA, slots.masses(Slot.MassesA));
  const b = gatherMasses<V>(masses, bundle.offsetsB, slots.masses(Slot.MassesB));
  const zero = splat<V>(0);
  const one = splat<V>(1);
  // The columns of K, and the rows of C.
  const turnX = lanes3<V>();
  const turnY = lanes3<V>();
  const turnZ = lanes3<V>();
  const x = respond<V>(slots, lanes3<V>().set(one, zero, zero), turnX, lanes3<V>());
  const y = respond<V>(slots, lanes3<V>().set(zero, one, zero), turnY, lanes3<V>());
  const z = respond<V>(slots, lanes3<V>().set(zero, zero, one), turnZ, lanes3<V>());
  const first = slots.vector(JointSlot.Mass).cross(y, z);
  const scale = inverse<V>(first.dot(x));
  first.scaled(first, scale);
  slots.vector(JointSlot.Mass + 3).scaled(lanes3<V>().cross(z, x), scale);
  slots.vector(JointSlot.Mass + 6).scaled(lanes3<V>().cross(x, y), scale);
  if (!bundle.isPatch) return;

  times<V>(slots, JointSlot.Mass, lanes3<V>().set(turnX.x, turnY.x, turnZ.x), slots.vector(JointSlot.Coupling));
  times<V>(slots, JointSlot.Mass, lanes3<V>().set(turnX.y, turnY.y, turnZ.y), slots.vector(JointSlot.Coupling + 3));
  times<V>(slots, JointSlot.Mass, lanes3<V>().set(turnX.z, turnY.z, turnZ.z), slots.vector(JointSlot.Coupling + 6));
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const row = rowOf<V>(bundle, k);
    const axis = row.vector(RowSlot.Axis);
    const free = lanes3<V>().sum(a.spin(axis, lanes3<V>()), b.spin(axis, lanes3<V>()));
    const parting = lanes3<V>().set(turnX.dot(axis), turnY.dot(axis), turnZ.dot(axis));
    const response = row
      .vector(RowSlot.Response)
      .difference(free, times<V>(slots, JointSlot.Coupling, parting, parting));
    row.set(RowSlot.Mass, inverse<V>(most<V>(response.dot(axis), mul<V>(splat<V>(LEAST_RESPONSE), free.dot(axis)))));
  }
}

/** Gives the change in the anchors' relative velocity that a unit impulse makes, and sets that in the relative spin. */
function respond<V>(slots: Slots<V>, axis: Lanes3<V>, turn: Lanes3<V>, out: Lanes3<V>): Lanes3<V> {
  const a: Masses<V> = slots.masses(Slot.MassesA);
  const b: Masses<V> = slots.masses(Slot.MassesB);
  const leverA = slots.vector(Slot.LeverA);
  const leverB = slots.vector(Slot.LeverB);
  const spin = lanes3<V>();
  out.cross(a.spin(turn.cross(leverA, axis), turn), leverA);
  turn.sum(turn, b.spin(spin.cross(leverB, axis), spin));
  out.sum(out, spin.cross(spin, leverB));
  return out.addScaled(axis, add<V>(a.inverseMass, b.inverseMass));
}

/**
 * The dot products of a vector with three that follow one another. `out` may be `v`.
 * @inline
 */
export function times<V>(slots: Slots<V>, first: i32, v: Lanes3<V>, out: Lanes3<V>): Lanes3<V> {
  return out.set(slots.vector(first).dot(v), slots.vector(first + 3).dot(v), slots.vector(first + 6).dot(v));
}

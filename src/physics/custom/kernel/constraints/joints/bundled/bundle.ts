/**
 * Joints that are not factored are solved as contacts are, four at a time. Each holds two anchors together, which is one
 * block, and may have rows about axes. With the levers r, an impulse p and an angular impulse t change the relative
 * velocity of the anchors by K p + C t, and the relative spin by Cᵀ p + W t:
 *
 *     K = Σ (1/m − [r×] I⁻¹ [r×]),   C = −Σ [r×] I⁻¹,   W = Σ I⁻¹
 *
 * A row's impulse t comes with the p = −K⁻¹ C t that keeps the anchors together, so one pass solves a whole joint.
 */
import { Bundle, Slot, Slots } from '../../contacts/bundle';
import { Solver } from '../../solver';
import { Coordinate, JointRow, Role } from '../joint';

/** A bundle of joints has the levers and masses of one of contacts, and these in place of the rest. Its rows follow. */
export const enum JointSlot {
  Target = 0,
  Error = 3,
  WarmForce = 6,
  /** The rows of K⁻¹. */
  Mass = Slot.Friction,
  /** The most of its force that is kept for warm starting. */
  SteadyForce = Mass + 9,
  /** The relative velocity of the anchors at which they stay together along their arcs. */
  Curvature,
  /** The columns of K⁻¹ C, which only a bundle with rows has. */
  Coupling = Curvature + 3,
  End = Coupling + 9,
}

export const enum RowSlot {
  Axis = 0,
  /** The change in the relative spin that a unit impulse makes. */
  Response = 3,
  Mass = 6,
  LowTarget,
  HighTarget,
  MaxImpulse,
  /** From the angle to its least and its greatest. They are equal where it is held, or driven at `Speed`. */
  Below,
  Above,
  Speed,
  MaxForce,
  WarmForce,
  SteadyForce,
  End,
}

/** A joint's first rows, and the first of its impulses, hold its anchors together. */
export const POINT_ROWS = 3;
/** Stands for no bound on an angle or a force, as infinity would make NaN. */
export const UNBOUNDED: f64 = 1e15;

/** @inline */
export function rowOf<V>(bundle: Bundle<V>, index: i32): Slots<V> {
  return bundle.slots.from(JointSlot.End + index * RowSlot.End);
}

/** @inline */
export function firstJointBundle<V>(solver: Solver): Bundle<V> {
  return changetype<Bundle<V>>(solver.jointBundles.data);
}

/** @inline */
export function isJointBundle<V>(solver: Solver, bundle: Bundle<V>): bool {
  return changetype<usize>(bundle) < solver.jointBundles.data + usize(solver.jointBundles.length);
}

/** Whether a joint's row is one that a bundle can have in that place. */
export function canBundle(row: JointRow, index: i32): bool {
  if (index < POINT_ROWS) return row.coordinate === Coordinate.PointX + index;
  return row.isAngular && (row.isHard || (row.role === Role.Motor && row.maxForce < UNBOUNDED / 2));
}

/**
 * A bundle is the contact constraints of one manifold in each lane. Each is solved in its own frame (n, t₁, t₂), about
 * an anchor among its points. With the relative velocity v and spin ω there, the point at anchor − q t₁ + p t₂ parts at
 *
 *     v·n + p ω·t₁ + q ω·t₂
 *
 * so its impulse λ gives the push λ and the two tilts p λ and q λ. Friction acts at the anchor, as two drags and a twist.
 */
import { MAX_POINTS } from '../../collision/manifold';
import { Vec3 } from '../../math/vec3';
import { Lanes3, laneCount, loadNumber, storeNumber } from '../lanes';
import { Masses } from '../solver-bodies';

/** As a target, lets a point close at any speed. */
export const OPEN: f64 = -1e20;

/**
 * Each is a number in each lane. In the names of K = J M⁻¹ Jᵀ, N is the push, P and Q the tilts, U and V the drags, T the
 * twist. The points follow these slots, and then a patch has more.
 */
export const enum Slot {
  Normal = 0,
  Tangent1 = 3,
  Tangent2 = 6,
  LeverA = 9,
  LeverB = 12,
  MassesA = 15,
  MassesB = 23,
  Friction = 31,
  NN,
  UN,
  VN,
  /** The inverse of the drags' block, and of its greater eigenvalue. */
  MassUU,
  MassUV,
  MassVV,
  SlidingMass,
  End,
}

export const enum PointSlot {
  Mass,
  Target,
  P,
  Q,
  /** From the anchor. */
  Radius,
  /** The impulse that it is spared by a unit impulse at the point before it, at the one before that, and so on. */
  Coupling,
  End = Coupling + 3,
}

export const enum PatchSlot {
  NP,
  NQ,
  PP,
  PQ,
  QQ,
  UP,
  UQ,
  UT,
  VP,
  VQ,
  VT,
  TN,
  TP,
  TQ,
  TT,
  TwistMass,
  SpinFriction,
  RollingMass,
  RollingResistance,
  End,
}

/** What the iterations do not read is kept apart, so that they stream through less memory. The points follow. */
export const enum Term {
  StaticFriction,
  Restitution,
  Slop,
  /** A point that has not closed counts as resting up to this gap. */
  RestingGap,
  /** A point that closes faster than this is an impact. */
  ImpactSpeed,
  /** One that closes faster than this is left to the next substep's impact solve. */
  EventSpeed,
  /** The acceleration at which the gap closes. */
  Pull,
  /** 1 where any point is an impact. */
  IsStruck,
  /** The sum of the points' impulses in the position solve. */
  FirstLoad,
  /** The most of their force that is kept for warm starting. */
  SteadyForce,
  /** To warm start with, in the world's axes. */
  WarmFriction,
  WarmTorque = WarmFriction + 3,
  End = WarmTorque + 3,
}

export const enum PointTerm {
  /** Infinite where the lane has no such point. */
  Gap,
  Approach,
  WarmForce,
  End,
}

/** The impulses of a bundle, among the solver's unknowns. Those of the points follow, and then those of rolling resistance. */
export const enum Impulse {
  Drag1,
  Drag2,
  Twist,
  Points,
}

/**
 * The points' levers are needed only between packing a bundle and preparing it, so all bundles share one place for them.
 */
export function leverOf<V>(point: i32): Slots<V> {
  return changetype<Slots<V>>(memory.data(3 * 16 * MAX_POINTS, 16)).from(3 * point);
}

export const LONGEST_RUN = 16;
export const NO_GAP: f64 = 1e15;

/** Numbers in lanes, by slot. */
@unmanaged
export class Slots<V> {
  @inline address(slot: i32): usize {
    return changetype<usize>(this) + usize(slot) * sizeof<V>();
  }

  @inline get(slot: i32): V {
    return load<V>(this.address(slot));
  }

  @inline set(slot: i32, value: V): void {
    store<V>(this.address(slot), value);
  }

  @inline vector(slot: i32): Lanes3<V> {
    return changetype<Lanes3<V>>(this.address(slot));
  }

  @inline masses(slot: i32): Masses<V> {
    return changetype<Masses<V>>(this.address(slot));
  }

  @inline from(slot: i32): Slots<V> {
    return changetype<Slots<V>>(this.address(slot));
  }

  /** The same slots, moved along so that a lane is the first. */
  @inline lane(lane: i32): Lane<V> {
    return changetype<Lane<V>>(changetype<usize>(this) + (usize(lane) << 2));
  }
}

/** One lane of some slots, as plain numbers. */
@unmanaged
export class Lane<V> {
  @inline get(slot: i32): f64 {
    return loadNumber<V>(changetype<usize>(this), slot * laneCount<V>());
  }

  @inline set(slot: i32, value: f64): void {
    storeNumber<V>(changetype<usize>(this), slot * laneCount<V>(), value);
  }

  @inline getVector(slot: i32, out: Vec3): Vec3 {
    return out.set(this.get(slot), this.get(slot + 1), this.get(slot + 2));
  }

  @inline setVector(slot: i32, v: Vec3): void {
    this.set(slot, v.x);
    this.set(slot + 1, v.y);
    this.set(slot + 2, v.z);
  }
}

/** Four offsets of solver bodies for A and four for B, then this record's fields, and then the slots. */
@unmanaged
export class Bundle<V> {
  offsetsA0: u64;
  offsetsA1: u64;
  offsetsB0: u64;
  offsetsB1: u64;
  /** Its first contact in the solver's list, and how many lanes are in use. */
  firstContact: i32;
  contactCount: i32;
  /** Where its impulses are among the unknowns, in bytes. */
  impulseOffset: u32;
  /** The most that any lane has. */
  pointCount: u8;
  /** Whether any lane has rolling resistance or spin friction. */
  resists: bool;
  /** Whether the tilts and the twist are in use. */
  isPatch: bool;
  bounces: bool;
  terms: Slots<V>;
  next: Bundle<V>;
  /** If it starts a run of bundles that share no body, how many they are. */
  runLength: u8;

  @inline get offsetsA(): usize {
    return changetype<usize>(this);
  }

  @inline get offsetsB(): usize {
    return changetype<usize>(this) + 16;
  }

  @inline get slots(): Slots<V> {
    return changetype<Slots<V>>(changetype<usize>(this) + HEADER_BYTES);
  }

  @inline point(index: i32): Slots<V> {
    return this.slots.from(Slot.End + index * PointSlot.End);
  }

  @inline get patch(): Slots<V> {
    return this.point(this.pointCount);
  }

  @inline pointTerms(index: i32): Slots<V> {
    return this.terms.from(Term.End + index * PointTerm.End);
  }

  @inline get impulseCount(): i32 {
    return Impulse.Points + this.pointCount + (this.resists ? 2 : 0);
  }

  @inline impulses(unknowns: usize): Slots<V> {
    return changetype<Slots<V>>(unknowns + this.impulseOffset);
  }
}

const HEADER_BYTES: usize = 64;

/** @inline */
export function bundleBytes<V>(pointCount: i32, isPatch: bool): usize {
  return slotBytes<V>(Slot.End + (isPatch ? pointCount * PointSlot.End + PatchSlot.End : PointSlot.P));
}

/** @inline */
export function termBytes<V>(pointCount: i32): usize {
  return usize(Term.End + pointCount * PointTerm.End) * sizeof<V>();
}

/** @inline */
export function slotBytes<V>(slotCount: i32): usize {
  return HEADER_BYTES + usize(slotCount) * sizeof<V>();
}

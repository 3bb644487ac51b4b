/** Works out what a bundle's constraints need for a substep: their frames, anchors, speeds of approach and effective masses. */
import {
  add,
  det,
  div,
  ifAbove,
  inverse,
  lanes3,
  Lanes3,
  least,
  most,
  mul,
  mulAdd,
  neg,
  root,
  splat,
  sub,
} from '../lanes';
import { gather, Masses } from '../solver-bodies';
import { Bundle, leverOf, NO_GAP, PatchSlot, PointSlot, PointTerm, Slot, Slots, Term } from './bundle';
import { isAgainstRest, relativeVelocities } from './impulses';

/** In m/s. Surfaces that slip more slowly than this are stuck, and have static friction. */
const STICKING_SPEED: f64 = 2e-3;

/** `velocities` are those at the start of the substep. */
export function prepareBundle<V>(bundle: Bundle<V>, velocities: usize, masses: usize): void {
  chooseTangents<V>(bundle.slots);
  chooseAnchor<V>(bundle);
  measureApproach<V>(bundle, velocities);
  computeMasses<V>(bundle, masses);
}

/**
 * The frame of Duff and others (2017), which needs no branch and no root.
 * @inline
 */
function chooseTangents<V>(slots: Slots<V>): void {
  const n = slots.vector(Slot.Normal);
  const one = splat<V>(1);
  const sign = ifAbove<V>(splat<V>(0), n.z, splat<V>(-1), one);
  const a = div<V>(splat<V>(-1), add<V>(sign, n.z));
  const b = mul<V>(mul<V>(n.x, n.y), a);
  const x = mul<V>(sign, n.x);
  slots.vector(Slot.Tangent1).set(mulAdd<V>(one, mul<V>(x, n.x), a), mul<V>(sign, b), neg<V>(x));
  slots.vector(Slot.Tangent2).set(b, mulAdd<V>(sign, mul<V>(n.y, n.y), a), neg<V>(n.y));
}

/**
 * The anchor is the last centre of pressure or, where there was no load, the middle of the nearest points.
 * @inline
 */
function chooseAnchor<V>(bundle: Bundle<V>): void {
  const slots = bundle.slots;
  const count = i32(bundle.pointCount);
  const zero = splat<V>(0);
  const lever = slots.vector(Slot.LeverA);
  let gap = bundle.pointTerms(0).get(PointTerm.Gap);
  if (count === 1) {
    lever.scaled(leverOf<V>(0).vector(0), splat<V>(1));
  } else {
    let burden = zero;
    let nearest = gap;
    for (let k = 0; k < count; k++) {
      burden = add<V>(burden, bundle.pointTerms(k).get(PointTerm.WarmForce));
      nearest = least<V>(nearest, bundle.pointTerms(k).get(PointTerm.Gap));
    }
    const near = add<V>(most<V>(nearest, zero), bundle.terms.get(Term.Slop));
    let total = zero;
    gap = zero;
    lever.set(zero, zero, zero);
    for (let k = 0; k < count; k++) {
      const point = bundle.pointTerms(k);
      const unloaded = ifAbove<V>(point.get(PointTerm.Gap), near, zero, splat<V>(1));
      const weight = ifAbove<V>(burden, zero, div<V>(point.get(PointTerm.WarmForce), burden), unloaded);
      lever.addScaled(leverOf<V>(k).vector(0), weight);
      gap = mulAdd<V>(gap, point.get(PointTerm.Gap), weight);
      total = add<V>(total, weight);
    }
    const share = inverse<V>(total);
    lever.scaled(lever, share);
    gap = mul<V>(gap, share);
  }
  const leverB = slots.vector(Slot.LeverB);
  leverB.sum(leverB, lever).addScaled(slots.vector(Slot.Normal), neg<V>(gap));

  for (let k = 0; bundle.isPatch && k < count; k++) {
    const point = bundle.point(k);
    const offset = lanes3<V>().difference(leverOf<V>(k).vector(0), lever);
    const p = offset.dot(slots.vector(Slot.Tangent2));
    const q = neg<V>(offset.dot(slots.vector(Slot.Tangent1)));
    point.set(PointSlot.P, p);
    point.set(PointSlot.Q, q);
    point.set(PointSlot.Radius, root<V>(mulAdd<V>(mul<V>(p, p), q, q)));
  }
}

/** @inline */
function measureApproach<V>(bundle: Bundle<V>, velocities: usize): void {
  const slots = bundle.slots;
  const relative = relativeVelocities<V>(bundle, velocities);
  const velocity = relative.linear;
  const parting = velocity.dot(slots.vector(Slot.Normal));
  const slip1 = velocity.dot(slots.vector(Slot.Tangent1));
  const slip2 = velocity.dot(slots.vector(Slot.Tangent2));
  let slip = mulAdd<V>(mul<V>(slip1, slip1), slip2, slip2);
  if (bundle.isPatch) {
    const spin = relative.angular;
    const tilt1 = spin.dot(slots.vector(Slot.Tangent1));
    const tilt2 = spin.dot(slots.vector(Slot.Tangent2));
    for (let k = 0; k < i32(bundle.pointCount); k++) {
      const point = bundle.point(k);
      const speed = mulAdd<V>(mulAdd<V>(parting, point.get(PointSlot.P), tilt1), point.get(PointSlot.Q), tilt2);
      bundle.pointTerms(k).set(PointTerm.Approach, neg<V>(speed));
    }
    const twisting = mul<V>(spin.dot(slots.vector(Slot.Normal)), bundle.point(0).get(PointSlot.Radius));
    slip = mulAdd<V>(slip, twisting, twisting);
  } else {
    bundle.pointTerms(0).set(PointTerm.Approach, neg<V>(parting));
  }
  const stuck = splat<V>(STICKING_SPEED * STICKING_SPEED);
  slots.set(Slot.Friction, ifAbove<V>(slip, stuck, slots.get(Slot.Friction), bundle.terms.get(Term.StaticFriction)));
}

/** Fills in K = J M⁻¹ Jᵀ, which says how an impulse along each row changes the speed along each. */
export function computeMasses<V>(bundle: Bundle<V>, masses: usize): void {
  const slots = bundle.slots;
  const a = gatherMasses<V>(masses, bundle.offsetsA, slots.masses(Slot.MassesA));
  const b = gatherMasses<V>(masses, bundle.offsetsB, slots.masses(Slot.MassesB));
  const n = slots.vector(Slot.Normal);
  const t1 = slots.vector(Slot.Tangent1);
  const t2 = slots.vector(Slot.Tangent2);

  // The spins that the push and the two drags give, and their block of K, summed over both bodies.
  const zero = splat<V>(0);
  const spinN = lanes3<V>().set(zero, zero, zero);
  const spinU = lanes3<V>().set(zero, zero, zero);
  const spinV = lanes3<V>().set(zero, zero, zero);
  let nn = add<V>(a.inverseMass, b.inverseMass);
  let uu = nn;
  let vv = nn;
  let uv = zero;
  let un = zero;
  let vn = zero;
  for (let side = isAgainstRest<V>(bundle) ? 0 : 1; side >= 0; side--) {
    const own = side === 0 ? a : b;
    const lever = slots.vector(side === 0 ? Slot.LeverA : Slot.LeverB);
    const momentN = lanes3<V>().cross(lever, n);
    const momentU = lanes3<V>().cross(lever, t1);
    const momentV = lanes3<V>().cross(lever, t2);
    const ofN = own.spin(momentN, lanes3<V>());
    const ofU = own.spin(momentU, lanes3<V>());
    const ofV = own.spin(momentV, lanes3<V>());
    nn = add<V>(nn, momentN.dot(ofN));
    uu = add<V>(uu, momentU.dot(ofU));
    vv = add<V>(vv, momentV.dot(ofV));
    uv = add<V>(uv, momentU.dot(ofV));
    un = add<V>(un, momentU.dot(ofN));
    vn = add<V>(vn, momentV.dot(ofN));
    spinN.sum(spinN, ofN);
    spinU.sum(spinU, ofU);
    spinV.sum(spinV, ofV);
  }
  slots.set(Slot.NN, nn);
  slots.set(Slot.UN, un);
  slots.set(Slot.VN, vn);
  const eigenvalue = greaterEigenvalue<V>(uu, vv, uv);
  const slidingMass = inverse<V>(eigenvalue);
  // Where the block is all but singular, as for a body that can only turn, the drags are solved as if they slid.
  const determinant = det<V>(uu, vv, uv, uv);
  const singular = mul<V>(splat<V>(1e-5), mul<V>(eigenvalue, eigenvalue));
  const scale = inverse<V>(determinant);
  slots.set(Slot.SlidingMass, slidingMass);
  slots.set(Slot.MassUU, ifAbove<V>(determinant, singular, mul<V>(vv, scale), slidingMass));
  slots.set(Slot.MassVV, ifAbove<V>(determinant, singular, mul<V>(uu, scale), slidingMass));
  slots.set(Slot.MassUV, ifAbove<V>(determinant, singular, neg<V>(mul<V>(uv, scale)), splat<V>(0)));

  if (!bundle.isPatch) {
    bundle.point(0).set(PointSlot.Mass, inverse<V>(nn));
    return;
  }
  const patch = bundle.patch;
  coupleToTurns<V>(bundle, spinN, PatchSlot.NP, PatchSlot.NQ, PatchSlot.TN);
  coupleToTurns<V>(bundle, spinU, PatchSlot.UP, PatchSlot.UQ, PatchSlot.UT);
  coupleToTurns<V>(bundle, spinV, PatchSlot.VP, PatchSlot.VQ, PatchSlot.VT);
  const spin = lanes3<V>();
  coupleToTurns<V>(
    bundle,
    spin.sum(a.spin(t1, spin), b.spin(t1, lanes3<V>())),
    PatchSlot.PP,
    PatchSlot.PQ,
    PatchSlot.TP,
  );
  coupleToTurns<V>(
    bundle,
    spin.sum(a.spin(t2, spin), b.spin(t2, lanes3<V>())),
    PatchSlot.PQ,
    PatchSlot.QQ,
    PatchSlot.TQ,
  );
  patch.set(PatchSlot.TT, spin.sum(a.spin(n, spin), b.spin(n, lanes3<V>())).dot(n));
  patch.set(PatchSlot.TwistMass, inverse<V>(patch.get(PatchSlot.TT)));
  if (bundle.resists) {
    const rolling = greaterEigenvalue<V>(patch.get(PatchSlot.PP), patch.get(PatchSlot.QQ), patch.get(PatchSlot.PQ));
    patch.set(PatchSlot.RollingMass, inverse<V>(rolling));
  }
  for (let k = 0; k < i32(bundle.pointCount); k++) computePointMass<V>(bundle, k);
}

/** @inline */
export function gatherMasses<V>(masses: usize, offsets: usize, out: Masses<V>): Masses<V> {
  const found = gather<V>(masses, offsets, changetype<usize>(out), true);
  if (!isVector<V>()) {
    for (let at: usize = 0; at < 64; at += 16) v128.store(changetype<usize>(out) + at, v128.load(found + at));
  }
  return out;
}

/** @inline */
function coupleToTurns<V>(
  bundle: Bundle<V>,
  spin: Lanes3<V>,
  tilt1: PatchSlot,
  tilt2: PatchSlot,
  twist: PatchSlot,
): void {
  bundle.patch.set(tilt1, spin.dot(bundle.slots.vector(Slot.Tangent1)));
  bundle.patch.set(tilt2, spin.dot(bundle.slots.vector(Slot.Tangent2)));
  bundle.patch.set(twist, spin.dot(bundle.slots.vector(Slot.Normal)));
}

/** @inline */
function computePointMass<V>(bundle: Bundle<V>, k: i32): void {
  const patch = bundle.patch;
  const point = bundle.point(k);
  const p = point.get(PointSlot.P);
  const q = point.get(PointSlot.Q);
  // The changes in v·n, ω·t₁ and ω·t₂ that a unit impulse makes.
  const n = mulAdd<V>(mulAdd<V>(bundle.slots.get(Slot.NN), patch.get(PatchSlot.NP), p), patch.get(PatchSlot.NQ), q);
  const tilt1 = mulAdd<V>(mulAdd<V>(patch.get(PatchSlot.NP), patch.get(PatchSlot.PP), p), patch.get(PatchSlot.PQ), q);
  const tilt2 = mulAdd<V>(mulAdd<V>(patch.get(PatchSlot.NQ), patch.get(PatchSlot.PQ), p), patch.get(PatchSlot.QQ), q);
  const zero = splat<V>(0);
  const whole = inverse<V>(mulAdd<V>(mulAdd<V>(n, tilt1, p), tilt2, q));
  const mass = ifAbove<V>(splat<V>(NO_GAP / 2), bundle.pointTerms(k).get(PointTerm.Gap), whole, zero);
  point.set(PointSlot.Mass, mass);
  point.vector(PointSlot.Coupling).set(zero, zero, zero);
  for (let back = 1; back <= k; back++) {
    const other = bundle.point(k - back);
    const speed = mulAdd<V>(mulAdd<V>(n, tilt1, other.get(PointSlot.P)), tilt2, other.get(PointSlot.Q));
    point.set(PointSlot.Coupling + back - 1, mul<V>(mass, speed));
  }
}

/** @inline */
function greaterEigenvalue<V>(xx: V, yy: V, xy: V): V {
  const half = mul<V>(splat<V>(0.5), sub<V>(xx, yy));
  return add<V>(sub<V>(xx, half), root<V>(mulAdd<V>(mul<V>(half, half), xy, xy)));
}

/** Works out what a bundle's constraints need for a substep: their frames, anchors, speeds of approach and effective masses. */
import { add, det, div, ifAbove, inverse, lanes3, Lanes3, most, mul, mulAdd, neg, root, splat, sub } from '../lanes';
import { gather, Masses, Velocities } from '../solver-bodies';
import { Bundle, NO_GAP, PointSlot, Slot, Slots } from './bundle';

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
  let gap = slots.point(0).get(PointSlot.Gap);
  if (count === 1) {
    lever.scaled(slots.point(0).vector(PointSlot.Lever), splat<V>(1));
  } else {
    let burden = zero;
    let nearest = gap;
    for (let k = 0; k < count; k++) {
      burden = add<V>(burden, slots.point(k).get(PointSlot.WarmForce));
      nearest = neg<V>(most<V>(neg<V>(nearest), neg<V>(slots.point(k).get(PointSlot.Gap))));
    }
    const near = add<V>(most<V>(nearest, zero), slots.get(Slot.Slop));
    let total = zero;
    gap = zero;
    lever.set(zero, zero, zero);
    for (let k = 0; k < count; k++) {
      const point = slots.point(k);
      const unloaded = ifAbove<V>(point.get(PointSlot.Gap), near, zero, splat<V>(1));
      const weight = ifAbove<V>(burden, zero, div<V>(point.get(PointSlot.WarmForce), burden), unloaded);
      lever.addScaled(point.vector(PointSlot.Lever), weight);
      gap = mulAdd<V>(gap, point.get(PointSlot.Gap), weight);
      total = add<V>(total, weight);
    }
    const share = inverse<V>(total);
    lever.scaled(lever, share);
    gap = mul<V>(gap, share);
  }
  const leverB = slots.vector(Slot.LeverB);
  leverB.sum(leverB, lever).addScaled(slots.vector(Slot.Normal), neg<V>(gap));

  for (let k = 0; k < count; k++) {
    const point = slots.point(k);
    const offset = lanes3<V>().difference(point.vector(PointSlot.Lever), lever);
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
  const a = changetype<Velocities<V>>(gather<V>(velocities, bundle.offsetsA, memory.data(128, 16), false));
  const b = changetype<Velocities<V>>(gather<V>(velocities, bundle.offsetsB, memory.data(128, 16), false));
  const velocity = lanes3<V>().cross(a.angular, slots.vector(Slot.LeverA));
  velocity.sum(velocity, a.linear).difference(velocity, b.linear);
  velocity.difference(velocity, lanes3<V>().cross(b.angular, slots.vector(Slot.LeverB)));
  const spin = lanes3<V>().difference(a.angular, b.angular);
  const parting = velocity.dot(slots.vector(Slot.Normal));
  const tilt1 = spin.dot(slots.vector(Slot.Tangent1));
  const tilt2 = spin.dot(slots.vector(Slot.Tangent2));
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = slots.point(k);
    const speed = mulAdd<V>(mulAdd<V>(parting, point.get(PointSlot.P), tilt1), point.get(PointSlot.Q), tilt2);
    point.set(PointSlot.Approach, neg<V>(speed));
  }

  const slip1 = velocity.dot(slots.vector(Slot.Tangent1));
  const slip2 = velocity.dot(slots.vector(Slot.Tangent2));
  const twisting = mul<V>(spin.dot(slots.vector(Slot.Normal)), slots.point(0).get(PointSlot.Radius));
  const slip = mulAdd<V>(mulAdd<V>(mul<V>(slip1, slip1), slip2, slip2), twisting, twisting);
  const stuck = splat<V>(STICKING_SPEED * STICKING_SPEED);
  slots.set(Slot.Friction, ifAbove<V>(slip, stuck, slots.get(Slot.Friction), slots.get(Slot.StaticFriction)));
}

/** Fills in K = J M⁻¹ Jᵀ, which says how an impulse along each row changes the speed along each. */
export function computeMasses<V>(bundle: Bundle<V>, masses: usize): void {
  const slots = bundle.slots;
  const a = gatherMasses<V>(masses, bundle.offsetsA, slots.masses(Slot.MassesA));
  const b = gatherMasses<V>(masses, bundle.offsetsB, slots.masses(Slot.MassesB));
  const n = slots.vector(Slot.Normal);
  const t1 = slots.vector(Slot.Tangent1);
  const t2 = slots.vector(Slot.Tangent2);

  // The moments of the push and the two drags about each centre of mass, and the spins that they give.
  const momentAN = lanes3<V>().cross(slots.vector(Slot.LeverA), n);
  const momentAU = lanes3<V>().cross(slots.vector(Slot.LeverA), t1);
  const momentAV = lanes3<V>().cross(slots.vector(Slot.LeverA), t2);
  const momentBN = lanes3<V>().cross(slots.vector(Slot.LeverB), n);
  const momentBU = lanes3<V>().cross(slots.vector(Slot.LeverB), t1);
  const momentBV = lanes3<V>().cross(slots.vector(Slot.LeverB), t2);
  const spinAN = a.spin(momentAN, lanes3<V>());
  const spinAU = a.spin(momentAU, lanes3<V>());
  const spinAV = a.spin(momentAV, lanes3<V>());
  const spinBN = b.spin(momentBN, lanes3<V>());
  const spinBU = b.spin(momentBU, lanes3<V>());
  const spinBV = b.spin(momentBV, lanes3<V>());

  const inverseMass = add<V>(a.inverseMass, b.inverseMass);
  const nn = add<V>(inverseMass, add<V>(momentAN.dot(spinAN), momentBN.dot(spinBN)));
  const uu = add<V>(inverseMass, add<V>(momentAU.dot(spinAU), momentBU.dot(spinBU)));
  const vv = add<V>(inverseMass, add<V>(momentAV.dot(spinAV), momentBV.dot(spinBV)));
  const uv = add<V>(momentAU.dot(spinAV), momentBU.dot(spinBV));
  slots.set(Slot.NN, nn);
  slots.set(Slot.UN, add<V>(momentAU.dot(spinAN), momentBU.dot(spinBN)));
  slots.set(Slot.VN, add<V>(momentAV.dot(spinAN), momentBV.dot(spinBN)));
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
    slots.point(0).set(PointSlot.Mass, inverse<V>(nn));
    return;
  }
  coupleToTurns<V>(slots, spinAN.sum(spinAN, spinBN), Slot.NP, Slot.NQ, Slot.TN);
  coupleToTurns<V>(slots, spinAU.sum(spinAU, spinBU), Slot.UP, Slot.UQ, Slot.UT);
  coupleToTurns<V>(slots, spinAV.sum(spinAV, spinBV), Slot.VP, Slot.VQ, Slot.VT);
  const spin = lanes3<V>();
  coupleToTurns<V>(slots, spin.sum(a.spin(t1, spin), b.spin(t1, lanes3<V>())), Slot.PP, Slot.PQ, Slot.TP);
  coupleToTurns<V>(slots, spin.sum(a.spin(t2, spin), b.spin(t2, lanes3<V>())), Slot.PQ, Slot.QQ, Slot.TQ);
  slots.set(Slot.TT, spin.sum(a.spin(n, spin), b.spin(n, lanes3<V>())).dot(n));
  slots.set(Slot.TwistMass, inverse<V>(slots.get(Slot.TT)));
  if (bundle.resists) {
    const rolling = greaterEigenvalue<V>(slots.get(Slot.PP), slots.get(Slot.QQ), slots.get(Slot.PQ));
    slots.set(Slot.RollingMass, inverse<V>(rolling));
  }
  for (let k = 0; k < i32(bundle.pointCount); k++) computePointMass<V>(slots, slots.point(k));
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
function coupleToTurns<V>(slots: Slots<V>, spin: Lanes3<V>, tilt1: Slot, tilt2: Slot, twist: Slot): void {
  slots.set(tilt1, spin.dot(slots.vector(Slot.Tangent1)));
  slots.set(tilt2, spin.dot(slots.vector(Slot.Tangent2)));
  slots.set(twist, spin.dot(slots.vector(Slot.Normal)));
}

/** @inline */
function computePointMass<V>(slots: Slots<V>, point: Slots<V>): void {
  const p = point.get(PointSlot.P);
  const q = point.get(PointSlot.Q);
  const n = mulAdd<V>(mulAdd<V>(slots.get(Slot.NN), slots.get(Slot.NP), p), slots.get(Slot.NQ), q);
  const tilt1 = mulAdd<V>(mulAdd<V>(slots.get(Slot.NP), slots.get(Slot.PP), p), slots.get(Slot.PQ), q);
  const tilt2 = mulAdd<V>(mulAdd<V>(slots.get(Slot.NQ), slots.get(Slot.PQ), p), slots.get(Slot.QQ), q);
  point.set(PointSlot.ResponseN, n);
  point.set(PointSlot.ResponseP, tilt1);
  point.set(PointSlot.ResponseQ, tilt2);
  const mass = inverse<V>(mulAdd<V>(mulAdd<V>(n, tilt1, p), tilt2, q));
  point.set(PointSlot.Mass, ifAbove<V>(splat<V>(NO_GAP / 2), point.get(PointSlot.Gap), mass, splat<V>(0)));
}

/** @inline */
function greaterEigenvalue<V>(xx: V, yy: V, xy: V): V {
  const half = mul<V>(splat<V>(0.5), sub<V>(xx, yy));
  return add<V>(sub<V>(xx, half), root<V>(mulAdd<V>(mul<V>(half, half), xy, xy)));
}

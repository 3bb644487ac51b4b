/** What a bundle reads of its bodies' velocities, and what its impulses do to them. */
import { add, det, mul, mulAdd, neg, sub } from '../lanes';
import { gather, scatter, Velocities } from '../solver-bodies';
import { Bundle, Slot } from './bundle';

/**
 * Whether B is at rest for good, which one lane can see and four seldom could.
 * @inline
 */
export function isAgainstRest<V>(bundle: Bundle<V>): bool {
  return !isVector<V>() && load<u32>(bundle.offsetsB) === 0;
}

/**
 * Of A's surface to B's, at the anchor.
 * @inline
 */
export function relativeVelocities<V>(bundle: Bundle<V>, unknowns: usize): Velocities<V> {
  const a = changetype<Velocities<V>>(gather<V>(unknowns, bundle.offsetsA, memory.data(128, 16), false));
  const relative = changetype<Velocities<V>>(memory.data(96, 16));
  const p = bundle.slots.vector(Slot.LeverA);
  const v = a.angular;
  if (isAgainstRest<V>(bundle)) {
    relative.linear.sum(relative.linear.cross(v, p), a.linear);
    relative.angular.set(v.x, v.y, v.z);
    return relative;
  }
  const b = changetype<Velocities<V>>(gather<V>(unknowns, bundle.offsetsB, memory.data(128, 16), false));
  const q = bundle.slots.vector(Slot.LeverB);
  const w = b.angular;
  relative.linear.set(
    add<V>(sub<V>(a.linear.x, b.linear.x), sub<V>(det<V>(v.y, p.z, v.z, p.y), det<V>(w.y, q.z, w.z, q.y))),
    add<V>(sub<V>(a.linear.y, b.linear.y), sub<V>(det<V>(v.z, p.x, v.x, p.z), det<V>(w.z, q.x, w.x, q.z))),
    add<V>(sub<V>(a.linear.z, b.linear.z), sub<V>(det<V>(v.x, p.y, v.y, p.x), det<V>(w.x, q.y, w.y, q.x))),
  );
  if (bundle.isPatch) relative.angular.difference(v, w);
  return relative;
}

/** @inline */
export function applyImpulses<V>(
  bundle: Bundle<V>,
  unknowns: usize,
  isPatch: bool,
  push: V,
  drag1: V,
  drag2: V,
  tilt1: V,
  tilt2: V,
  twist: V,
): void {
  const slots = bundle.slots;
  const n = slots.vector(Slot.Normal);
  const t1 = slots.vector(Slot.Tangent1);
  const t2 = slots.vector(Slot.Tangent2);
  const x = mulAdd<V>(mulAdd<V>(mul<V>(n.x, push), t1.x, drag1), t2.x, drag2);
  const y = mulAdd<V>(mulAdd<V>(mul<V>(n.y, push), t1.y, drag1), t2.y, drag2);
  const z = mulAdd<V>(mulAdd<V>(mul<V>(n.z, push), t1.z, drag1), t2.z, drag2);
  if (!isPatch) return applyWrench<V>(bundle, unknowns, false, x, y, z, twist, twist, twist);
  const torqueX = mulAdd<V>(mulAdd<V>(mul<V>(n.x, twist), t1.x, tilt1), t2.x, tilt2);
  const torqueY = mulAdd<V>(mulAdd<V>(mul<V>(n.y, twist), t1.y, tilt1), t2.y, tilt2);
  const torqueZ = mulAdd<V>(mulAdd<V>(mul<V>(n.z, twist), t1.z, tilt1), t2.z, tilt2);
  applyWrench<V>(bundle, unknowns, true, x, y, z, torqueX, torqueY, torqueZ);
}

/**
 * Gives A an impulse at the anchor and, if it `hasTorque`, an angular one. B gets their opposites.
 * @inline
 */
export function applyWrench<V>(
  bundle: Bundle<V>,
  unknowns: usize,
  hasTorque: bool,
  x: V,
  y: V,
  z: V,
  torqueX: V,
  torqueY: V,
  torqueZ: V,
): void {
  const slots = bundle.slots;
  const p = slots.vector(Slot.LeverA);
  const q = slots.vector(Slot.LeverB);
  let ax = det<V>(p.y, z, p.z, y);
  let ay = det<V>(p.z, x, p.x, z);
  let az = det<V>(p.x, y, p.y, x);
  let bx = det<V>(q.z, y, q.y, z);
  let by = det<V>(q.x, z, q.z, x);
  let bz = det<V>(q.y, x, q.x, y);
  if (hasTorque) {
    ax = add<V>(ax, torqueX);
    ay = add<V>(ay, torqueY);
    az = add<V>(az, torqueZ);
    bx = sub<V>(bx, torqueX);
    by = sub<V>(by, torqueY);
    bz = sub<V>(bz, torqueZ);
  }
  const a = slots.masses(Slot.MassesA);
  const ma = a.inverseMass;
  scatter<V>(
    unknowns,
    bundle.offsetsA,
    mul<V>(ma, x),
    mul<V>(ma, y),
    mul<V>(ma, z),
    a.spinX(ax, ay, az),
    a.spinY(ax, ay, az),
    a.spinZ(ax, ay, az),
  );
  if (isAgainstRest<V>(bundle)) return;
  const b = slots.masses(Slot.MassesB);
  const mb = neg<V>(b.inverseMass);
  scatter<V>(
    unknowns,
    bundle.offsetsB,
    mul<V>(mb, x),
    mul<V>(mb, y),
    mul<V>(mb, z),
    b.spinX(bx, by, bz),
    b.spinY(bx, by, bz),
    b.spinZ(bx, by, bz),
  );
}

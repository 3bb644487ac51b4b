/**
 * One Gauss-Seidel pass over the contacts. Each point must part at no less than its target, with an impulse λ ≥ 0: if
 * it falls short by d, an impulse M d mends that, where M is its effective mass. Friction stops the slip likewise, with
 * at most μ Σλ; the twist has at most μ Σ λ r, and rolling resistance and spin friction c R Σλ.
 */
import { add, det, div, ifAbove, least, most, mul, mulAdd, neg, root, splat, sub, sumOfLanes } from '../lanes';
import { Solver } from '../solver';
import { gather, scatter, Velocities } from '../solver-bodies';
import { Bundle, Impulse, PatchSlot, PointSlot, Slot } from './bundle';

/** Adds to the solver's `change` and `residual`. */
export function relaxContacts<V>(solver: Solver, hasFriction: bool): void {
  const unknowns = solver.unknowns.data;
  const zero = splat<V>(0);
  let change = zero;
  let residual = zero;
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next) {
    const energy = bundle.isPatch
      ? relaxPatch<V>(bundle, unknowns, hasFriction)
      : relaxPoint<V>(bundle, unknowns, hasFriction);
    change = add<V>(change, energy);
    residual = mulAdd<V>(residual, energy, bundle.slots.get(Slot.NN));
  }
  solver.change += sumOfLanes<V>(change);
  solver.residual += sumOfLanes<V>(residual);
}

/**
 * A single point, which has no tilt or twist of its own. Gives twice the kinetic energy of the changes.
 * @inline
 */
function relaxPoint<V>(bundle: Bundle<V>, unknowns: usize, hasFriction: bool): V {
  const slots = bundle.slots;
  const impulses = bundle.impulses(unknowns);
  const zero = splat<V>(0);
  const relative = relativeVelocities<V>(bundle, unknowns);
  const point = bundle.point(0);
  const before = impulses.get(Impulse.Points);
  const shortfall = sub<V>(point.get(PointSlot.Target), relative.linear.dot(slots.vector(Slot.Normal)));
  const burden = most<V>(zero, mulAdd<V>(before, point.get(PointSlot.Mass), shortfall));
  impulses.set(Impulse.Points, burden);
  const push = sub<V>(burden, before);
  if (!isVector<V>() && isIdle<V>(bundle, unknowns, burden, push)) return zero;
  let energy = mul<V>(mul<V>(push, push), slots.get(Slot.NN));

  let drag1 = zero;
  let drag2 = zero;
  if (hasFriction) {
    const slip1 = mulAdd<V>(relative.linear.dot(slots.vector(Slot.Tangent1)), slots.get(Slot.UN), push);
    const slip2 = mulAdd<V>(relative.linear.dot(slots.vector(Slot.Tangent2)), slots.get(Slot.VN), push);
    drag1 = impulses.get(Impulse.Drag1);
    drag2 = impulses.get(Impulse.Drag2);
    relaxFriction<V>(bundle, unknowns, slip1, slip2, burden);
    drag1 = sub<V>(impulses.get(Impulse.Drag1), drag1);
    drag2 = sub<V>(impulses.get(Impulse.Drag2), drag2);
    energy = add<V>(energy, dragEnergy<V>(bundle, drag1, drag2));
  }
  applyImpulses<V>(bundle, unknowns, false, push, drag1, drag2, zero, zero, zero);
  return energy;
}

/** @inline */
function relaxPatch<V>(bundle: Bundle<V>, unknowns: usize, hasFriction: bool): V {
  const slots = bundle.slots;
  const impulses = bundle.impulses(unknowns);
  const count = i32(bundle.pointCount);
  const zero = splat<V>(0);
  const relative = relativeVelocities<V>(bundle, unknowns);
  const startN = relative.linear.dot(slots.vector(Slot.Normal));
  const startP = relative.angular.dot(slots.vector(Slot.Tangent1));
  const startQ = relative.angular.dot(slots.vector(Slot.Tangent2));
  const patch = bundle.patch;

  let push = zero;
  let tilt1 = zero;
  let tilt2 = zero;
  let burden = zero;
  let moment = zero;
  // The steps of the last three points. Only what they spare the next one has to wait for them.
  let last = zero;
  let second = zero;
  let third = zero;
  for (let k = 0; k < count; k++) {
    const point = bundle.point(k);
    const speed = mulAdd<V>(mulAdd<V>(startN, point.get(PointSlot.P), startP), point.get(PointSlot.Q), startQ);
    const alone = mul<V>(point.get(PointSlot.Mass), sub<V>(point.get(PointSlot.Target), speed));
    const coupling = point.vector(PointSlot.Coupling);
    const wanted = sub<V>(
      sub<V>(alone, mulAdd<V>(mul<V>(coupling.z, third), coupling.y, second)),
      mul<V>(coupling.x, last),
    );
    const before = impulses.get(Impulse.Points + k);
    third = second;
    second = last;
    last = most<V>(neg<V>(before), wanted);
    const after = add<V>(before, last);
    impulses.set(Impulse.Points + k, after);
    push = add<V>(push, last);
    tilt1 = mulAdd<V>(tilt1, point.get(PointSlot.P), last);
    tilt2 = mulAdd<V>(tilt2, point.get(PointSlot.Q), last);
    burden = add<V>(burden, after);
    moment = mulAdd<V>(moment, point.get(PointSlot.Radius), after);
  }
  const tilted = add<V>(mul<V>(tilt1, tilt1), mul<V>(tilt2, tilt2));
  if (!isVector<V>() && isIdle<V>(bundle, unknowns, add<V>(burden, tilted), push)) return zero;
  const gainN = mulAdd<V>(
    mulAdd<V>(mul<V>(slots.get(Slot.NN), push), patch.get(PatchSlot.NP), tilt1),
    patch.get(PatchSlot.NQ),
    tilt2,
  );
  const gainP = mulAdd<V>(
    mulAdd<V>(mul<V>(patch.get(PatchSlot.NP), push), patch.get(PatchSlot.PP), tilt1),
    patch.get(PatchSlot.PQ),
    tilt2,
  );
  const gainQ = mulAdd<V>(
    mulAdd<V>(mul<V>(patch.get(PatchSlot.NQ), push), patch.get(PatchSlot.PQ), tilt1),
    patch.get(PatchSlot.QQ),
    tilt2,
  );
  let energy = mulAdd<V>(mulAdd<V>(mul<V>(push, gainN), tilt1, gainP), tilt2, gainQ);

  let drag1 = zero;
  let drag2 = zero;
  let twist = zero;
  if (hasFriction) {
    if (bundle.resists) {
      const mass = patch.get(PatchSlot.RollingMass);
      const before1 = impulses.get(Impulse.Points + count);
      const before2 = impulses.get(Impulse.Points + count + 1);
      const wanted1 = sub<V>(before1, mul<V>(mass, add<V>(startP, gainP)));
      const wanted2 = sub<V>(before2, mul<V>(mass, add<V>(startQ, gainQ)));
      const share = shareWithin<V>(wanted1, wanted2, mul<V>(patch.get(PatchSlot.RollingResistance), burden));
      impulses.set(Impulse.Points + count, mul<V>(wanted1, share));
      impulses.set(Impulse.Points + count + 1, mul<V>(wanted2, share));
      const step1 = sub<V>(mul<V>(wanted1, share), before1);
      const step2 = sub<V>(mul<V>(wanted2, share), before2);
      tilt1 = add<V>(tilt1, step1);
      tilt2 = add<V>(tilt2, step2);
      energy = mulAdd<V>(
        mulAdd<V>(energy, mul<V>(step1, step1), patch.get(PatchSlot.PP)),
        mul<V>(step2, step2),
        patch.get(PatchSlot.QQ),
      );
    }

    let spin = mulAdd<V>(relative.angular.dot(slots.vector(Slot.Normal)), patch.get(PatchSlot.TN), push);
    spin = mulAdd<V>(mulAdd<V>(spin, patch.get(PatchSlot.TP), tilt1), patch.get(PatchSlot.TQ), tilt2);
    const limit = mulAdd<V>(mul<V>(slots.get(Slot.Friction), moment), patch.get(PatchSlot.SpinFriction), burden);
    const before = impulses.get(Impulse.Twist);
    const after = least<V>(limit, most<V>(neg<V>(limit), sub<V>(before, mul<V>(patch.get(PatchSlot.TwistMass), spin))));
    impulses.set(Impulse.Twist, after);
    twist = sub<V>(after, before);

    let slip1 = mulAdd<V>(relative.linear.dot(slots.vector(Slot.Tangent1)), slots.get(Slot.UN), push);
    slip1 = mulAdd<V>(
      mulAdd<V>(mulAdd<V>(slip1, patch.get(PatchSlot.UP), tilt1), patch.get(PatchSlot.UQ), tilt2),
      patch.get(PatchSlot.UT),
      twist,
    );
    let slip2 = mulAdd<V>(relative.linear.dot(slots.vector(Slot.Tangent2)), slots.get(Slot.VN), push);
    slip2 = mulAdd<V>(
      mulAdd<V>(mulAdd<V>(slip2, patch.get(PatchSlot.VP), tilt1), patch.get(PatchSlot.VQ), tilt2),
      patch.get(PatchSlot.VT),
      twist,
    );
    drag1 = impulses.get(Impulse.Drag1);
    drag2 = impulses.get(Impulse.Drag2);
    relaxFriction<V>(bundle, unknowns, slip1, slip2, burden);
    drag1 = sub<V>(impulses.get(Impulse.Drag1), drag1);
    drag2 = sub<V>(impulses.get(Impulse.Drag2), drag2);
    energy = mulAdd<V>(
      add<V>(energy, dragEnergy<V>(bundle, drag1, drag2)),
      mul<V>(twist, twist),
      patch.get(PatchSlot.TT),
    );
  }
  applyImpulses<V>(bundle, unknowns, true, push, drag1, drag2, tilt1, tilt2, twist);
  return energy;
}

/**
 * Whether it bears nothing, and bore nothing. One lane can pass over such a contact, as four seldom could.
 * @inline
 */
function isIdle<V>(bundle: Bundle<V>, unknowns: usize, burden: V, push: V): bool {
  if (sumOfLanes<V>(burden) !== 0 || sumOfLanes<V>(push) !== 0 || bundle.resists) return false;
  const impulses = bundle.impulses(unknowns).lane(0);
  return abs(impulses.get(Impulse.Drag1)) + abs(impulses.get(Impulse.Drag2)) + abs(impulses.get(Impulse.Twist)) === 0;
}

/**
 * Of A's surface to B's, at the anchor.
 * @inline
 */
export function relativeVelocities<V>(bundle: Bundle<V>, unknowns: usize): Velocities<V> {
  const a = changetype<Velocities<V>>(gather<V>(unknowns, bundle.offsetsA, memory.data(128, 16), false));
  const b = changetype<Velocities<V>>(gather<V>(unknowns, bundle.offsetsB, memory.data(128, 16), false));
  const relative = changetype<Velocities<V>>(memory.data(96, 16));
  const p = bundle.slots.vector(Slot.LeverA);
  const q = bundle.slots.vector(Slot.LeverB);
  const v = a.angular;
  const w = b.angular;
  relative.linear.set(
    add<V>(sub<V>(a.linear.x, b.linear.x), sub<V>(det<V>(v.y, p.z, v.z, p.y), det<V>(w.y, q.z, w.z, q.y))),
    add<V>(sub<V>(a.linear.y, b.linear.y), sub<V>(det<V>(v.z, p.x, v.x, p.z), det<V>(w.z, q.x, w.x, q.z))),
    add<V>(sub<V>(a.linear.z, b.linear.z), sub<V>(det<V>(v.x, p.y, v.y, p.x), det<V>(w.x, q.y, w.y, q.x))),
  );
  if (bundle.isPatch) relative.angular.difference(v, w);
  return relative;
}

/**
 * If the impulse that stops the slip is too great, a step straight against the slip is cut to size. Cutting the first
 * would leave a sliding body's friction pointing aside.
 * @inline
 */
function relaxFriction<V>(bundle: Bundle<V>, unknowns: usize, slip1: V, slip2: V, burden: V): void {
  const slots = bundle.slots;
  const impulses = bundle.impulses(unknowns);
  const limit = mul<V>(slots.get(Slot.Friction), burden);
  const before1 = impulses.get(Impulse.Drag1);
  const before2 = impulses.get(Impulse.Drag2);
  const stuck1 = sub<V>(before1, mulAdd<V>(mul<V>(slots.get(Slot.MassUU), slip1), slots.get(Slot.MassUV), slip2));
  const stuck2 = sub<V>(before2, mulAdd<V>(mul<V>(slots.get(Slot.MassUV), slip1), slots.get(Slot.MassVV), slip2));
  const sliding1 = sub<V>(before1, mul<V>(slots.get(Slot.SlidingMass), slip1));
  const sliding2 = sub<V>(before2, mul<V>(slots.get(Slot.SlidingMass), slip2));
  const share = shareWithin<V>(sliding1, sliding2, limit);
  const needed = mulAdd<V>(mul<V>(stuck1, stuck1), stuck2, stuck2);
  const allowed = mul<V>(limit, limit);
  impulses.set(Impulse.Drag1, ifAbove<V>(needed, allowed, mul<V>(sliding1, share), stuck1));
  impulses.set(Impulse.Drag2, ifAbove<V>(needed, allowed, mul<V>(sliding2, share), stuck2));
}

/**
 * The share of (x, y) that is no longer than a limit.
 * @inline
 */
function shareWithin<V>(x: V, y: V, limit: V): V {
  return least<V>(splat<V>(1), div<V>(limit, root<V>(mulAdd<V>(mul<V>(x, x), y, y))));
}

/**
 * Only the order of size matters, so the push's inverse mass stands in for the drags'.
 * @inline
 */
function dragEnergy<V>(bundle: Bundle<V>, drag1: V, drag2: V): V {
  return mul<V>(mulAdd<V>(mul<V>(drag1, drag1), drag2, drag2), bundle.slots.get(Slot.NN));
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
  // One lane can see that B is at rest for good.
  if (!isVector<V>() && load<u32>(bundle.offsetsB) === 0) return;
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

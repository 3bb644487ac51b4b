/**
 * One Gauss-Seidel pass over the contacts. Each point must part at no less than its target, with an impulse λ ≥ 0: if
 * it falls short by d, an impulse M d mends that, where M is its effective mass. Friction stops the slip likewise, with
 * at most μ Σλ; the twist has at most μ Σ λ r, and rolling resistance and spin friction c R Σλ.
 *
 * Each bundle is one long chain of arithmetic. Those of a run share no body, so they are taken stage by stage, and the
 * processor can work on several at once.
 */
import { add, div, ifAbove, least, most, mul, mulAdd, neg, root, splat, sub, sumOfLanes } from '../lanes';
import { Solver } from '../solver';
import { Bundle, Impulse, LONGEST_RUN, PatchSlot, PointSlot, Slot, Slots } from './bundle';
import { applyImpulses, relativeVelocities } from './impulses';

/** What one stage of a bundle hands to the next. */
@unmanaged
class Progress<V> {
  /** The speeds along the rows of the push, the drags, the tilts and the twist, each until its impulse takes its place. */
  push: V;
  drag1: V;
  drag2: V;
  tilt1: V;
  tilt2: V;
  twist: V;
  /** Σλ, and Σ λ r. */
  burden: V;
  moment: V;
  /** Twice the kinetic energy of the changes. */
  energy: V;
}

/** @inline */
function progressOf<V>(storage: usize, index: i32): Progress<V> {
  return changetype<Progress<V>>(storage + usize(index) * offsetof<Progress<V>>());
}

/** Adds to the solver's `change` and `residual`. */
export function relaxContacts<V>(solver: Solver, hasFriction: bool): void {
  const unknowns = solver.unknowns.data;
  const storage = memory.data(LONGEST_RUN * offsetof<Progress<v128>>(), 16);
  let change = splat<V>(0);
  let residual = splat<V>(0);
  for (let first = solver.firstBundle<V>(); solver.holds<V>(first);) {
    const count = isVector<V>() ? i32(first.runLength) : 1;
    let bundle = first;
    for (let i = 0; i < count; i++, bundle = bundle.next) measureSpeeds<V>(bundle, unknowns, progressOf<V>(storage, i));
    const next = bundle;
    bundle = first;
    for (let i = 0; i < count; i++, bundle = bundle.next) {
      if (bundle.isPatch) relaxPatch<V>(bundle, unknowns, progressOf<V>(storage, i), hasFriction);
      else relaxPoint<V>(bundle, unknowns, progressOf<V>(storage, i));
    }
    if (!isVector<V>() && isIdle<V>(first, unknowns, progressOf<V>(storage, 0))) {
      first = next;
      continue;
    }
    bundle = first;
    for (let i = 0; i < count; i++, bundle = bundle.next) {
      if (hasFriction) relaxFriction<V>(bundle, unknowns, progressOf<V>(storage, i));
      else
        progressOf<V>(storage, i).drag1 =
          progressOf<V>(storage, i).drag2 =
          progressOf<V>(storage, i).twist =
            splat<V>(0);
    }
    bundle = first;
    for (let i = 0; i < count; i++, bundle = bundle.next) {
      const steps = progressOf<V>(storage, i);
      applyImpulses<V>(
        bundle,
        unknowns,
        bundle.isPatch,
        steps.push,
        steps.drag1,
        steps.drag2,
        steps.tilt1,
        steps.tilt2,
        steps.twist,
      );
      change = add<V>(change, steps.energy);
      residual = mulAdd<V>(residual, steps.energy, bundle.slots.get(Slot.NN));
    }
    first = next;
  }
  solver.change += sumOfLanes<V>(change);
  solver.residual += sumOfLanes<V>(residual);
}

/** @inline */
function measureSpeeds<V>(bundle: Bundle<V>, unknowns: usize, out: Progress<V>): void {
  const slots = bundle.slots;
  const relative = relativeVelocities<V>(bundle, unknowns);
  out.push = relative.linear.dot(slots.vector(Slot.Normal));
  out.drag1 = relative.linear.dot(slots.vector(Slot.Tangent1));
  out.drag2 = relative.linear.dot(slots.vector(Slot.Tangent2));
  if (!bundle.isPatch) return;
  out.tilt1 = relative.angular.dot(slots.vector(Slot.Tangent1));
  out.tilt2 = relative.angular.dot(slots.vector(Slot.Tangent2));
  out.twist = relative.angular.dot(slots.vector(Slot.Normal));
}

/**
 * A single point, which has no tilt or twist of its own.
 * @inline
 */
function relaxPoint<V>(bundle: Bundle<V>, unknowns: usize, progress: Progress<V>): void {
  const impulses = bundle.impulses(unknowns);
  const point = bundle.point(0);
  const before = impulses.get(Impulse.Points);
  const push = most<V>(
    neg<V>(before),
    mul<V>(point.get(PointSlot.Mass), sub<V>(point.get(PointSlot.Target), progress.push)),
  );
  impulses.set(Impulse.Points, (progress.burden = add<V>(before, push)));
  progress.push = push;
  progress.energy = mul<V>(mul<V>(push, push), bundle.slots.get(Slot.NN));
}

/** @inline */
function relaxPatch<V>(bundle: Bundle<V>, unknowns: usize, progress: Progress<V>, hasFriction: bool): void {
  const impulses = bundle.impulses(unknowns);
  const patch = bundle.patch;
  const zero = splat<V>(0);
  let push = zero;
  let tilt1 = zero;
  let tilt2 = zero;
  let burden = zero;
  let moment = zero;
  // The steps of the last three points. Only what they spare the next one has to wait for them.
  let last = zero;
  let second = zero;
  let third = zero;
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = bundle.point(k);
    const speed = sumOfThree<V>(
      progress.push,
      point.get(PointSlot.P),
      progress.tilt1,
      point.get(PointSlot.Q),
      progress.tilt2,
    );
    const alone = mul<V>(point.get(PointSlot.Mass), sub<V>(point.get(PointSlot.Target), speed));
    const coupling = point.vector(PointSlot.Coupling);
    const earlier = mulAdd<V>(mul<V>(coupling.z, third), coupling.y, second);
    const before = impulses.get(Impulse.Points + k);
    third = second;
    second = last;
    last = most<V>(neg<V>(before), sub<V>(sub<V>(alone, earlier), mul<V>(coupling.x, last)));
    const after = add<V>(before, last);
    impulses.set(Impulse.Points + k, after);
    push = add<V>(push, last);
    tilt1 = mulAdd<V>(tilt1, point.get(PointSlot.P), last);
    tilt2 = mulAdd<V>(tilt2, point.get(PointSlot.Q), last);
    burden = add<V>(burden, after);
    moment = mulAdd<V>(moment, point.get(PointSlot.Radius), after);
  }
  const np = patch.get(PatchSlot.NP);
  const nq = patch.get(PatchSlot.NQ);
  const pq = patch.get(PatchSlot.PQ);
  const gainN = sumOfThree<V>(mul<V>(bundle.slots.get(Slot.NN), push), np, tilt1, nq, tilt2);
  const gainP = sumOfThree<V>(mul<V>(np, push), patch.get(PatchSlot.PP), tilt1, pq, tilt2);
  const gainQ = sumOfThree<V>(mul<V>(nq, push), pq, tilt1, patch.get(PatchSlot.QQ), tilt2);
  const speedP = add<V>(progress.tilt1, gainP);
  const speedQ = add<V>(progress.tilt2, gainQ);
  progress.energy = sumOfThree<V>(mul<V>(push, gainN), tilt1, gainP, tilt2, gainQ);
  progress.push = push;
  progress.tilt1 = tilt1;
  progress.tilt2 = tilt2;
  progress.burden = burden;
  progress.moment = moment;
  if (hasFriction && bundle.resists) resistRolling<V>(bundle, unknowns, progress, speedP, speedQ);
}

function resistRolling<V>(bundle: Bundle<V>, unknowns: usize, progress: Progress<V>, speedP: V, speedQ: V): void {
  const patch = bundle.patch;
  const impulses = bundle.impulses(unknowns).from(Impulse.Points + bundle.pointCount);
  const wanted1 = sub<V>(impulses.get(0), mul<V>(patch.get(PatchSlot.RollingMass), speedP));
  const wanted2 = sub<V>(impulses.get(1), mul<V>(patch.get(PatchSlot.RollingMass), speedQ));
  const share = shareWithin<V>(wanted1, wanted2, mul<V>(patch.get(PatchSlot.RollingResistance), progress.burden));
  const step1 = replace<V>(impulses, 0, mul<V>(wanted1, share));
  const step2 = replace<V>(impulses, 1, mul<V>(wanted2, share));
  progress.tilt1 = add<V>(progress.tilt1, step1);
  progress.tilt2 = add<V>(progress.tilt2, step2);
  progress.energy = sumOfThree<V>(
    progress.energy,
    mul<V>(step1, step1),
    patch.get(PatchSlot.PP),
    mul<V>(step2, step2),
    patch.get(PatchSlot.QQ),
  );
}

/**
 * Whether it bears nothing, and bore nothing. One lane can pass over such a contact, as four seldom could.
 * @inline
 */
function isIdle<V>(bundle: Bundle<V>, unknowns: usize, progress: Progress<V>): bool {
  if (sumOfLanes<V>(progress.burden) !== 0 || sumOfLanes<V>(progress.energy) !== 0) return false;
  const impulses = bundle.impulses(unknowns).lane(0);
  return abs(impulses.get(Impulse.Drag1)) + abs(impulses.get(Impulse.Drag2)) + abs(impulses.get(Impulse.Twist)) === 0;
}

/**
 * If the drags that stop the slip are too great, a step straight against the slip is cut to size. Cutting the first
 * would leave a sliding body's friction pointing aside.
 * @inline
 */
function relaxFriction<V>(bundle: Bundle<V>, unknowns: usize, progress: Progress<V>): void {
  const slots = bundle.slots;
  const impulses = bundle.impulses(unknowns);
  let slip1 = mulAdd<V>(progress.drag1, slots.get(Slot.UN), progress.push);
  let slip2 = mulAdd<V>(progress.drag2, slots.get(Slot.VN), progress.push);
  if (bundle.isPatch) {
    const patch = bundle.patch;
    const tilt1 = progress.tilt1;
    const tilt2 = progress.tilt2;
    const pushed = mulAdd<V>(progress.twist, patch.get(PatchSlot.TN), progress.push);
    const spin = sumOfThree<V>(pushed, patch.get(PatchSlot.TP), tilt1, patch.get(PatchSlot.TQ), tilt2);
    const bound = mulAdd<V>(
      mul<V>(slots.get(Slot.Friction), progress.moment),
      patch.get(PatchSlot.SpinFriction),
      progress.burden,
    );
    const wanted = sub<V>(impulses.get(Impulse.Twist), mul<V>(patch.get(PatchSlot.TwistMass), spin));
    const twist = replace<V>(impulses, Impulse.Twist, least<V>(bound, most<V>(neg<V>(bound), wanted)));
    slip1 = mulAdd<V>(
      sumOfThree<V>(slip1, patch.get(PatchSlot.UP), tilt1, patch.get(PatchSlot.UQ), tilt2),
      patch.get(PatchSlot.UT),
      twist,
    );
    slip2 = mulAdd<V>(
      sumOfThree<V>(slip2, patch.get(PatchSlot.VP), tilt1, patch.get(PatchSlot.VQ), tilt2),
      patch.get(PatchSlot.VT),
      twist,
    );
    progress.twist = twist;
    progress.energy = mulAdd<V>(progress.energy, mul<V>(twist, twist), patch.get(PatchSlot.TT));
  }

  const limit = mul<V>(slots.get(Slot.Friction), progress.burden);
  const before1 = impulses.get(Impulse.Drag1);
  const before2 = impulses.get(Impulse.Drag2);
  const stuck1 = sub<V>(before1, mulAdd<V>(mul<V>(slots.get(Slot.MassUU), slip1), slots.get(Slot.MassUV), slip2));
  const stuck2 = sub<V>(before2, mulAdd<V>(mul<V>(slots.get(Slot.MassUV), slip1), slots.get(Slot.MassVV), slip2));
  const sliding1 = sub<V>(before1, mul<V>(slots.get(Slot.SlidingMass), slip1));
  const sliding2 = sub<V>(before2, mul<V>(slots.get(Slot.SlidingMass), slip2));
  const share = shareWithin<V>(sliding1, sliding2, limit);
  const needed = mulAdd<V>(mul<V>(stuck1, stuck1), stuck2, stuck2);
  const allowed = mul<V>(limit, limit);
  const drag1 = replace<V>(impulses, Impulse.Drag1, ifAbove<V>(needed, allowed, mul<V>(sliding1, share), stuck1));
  const drag2 = replace<V>(impulses, Impulse.Drag2, ifAbove<V>(needed, allowed, mul<V>(sliding2, share), stuck2));
  progress.drag1 = drag1;
  progress.drag2 = drag2;
  // Only the order of size matters, so the push's inverse mass stands in for the drags'.
  progress.energy = mulAdd<V>(progress.energy, mulAdd<V>(mul<V>(drag1, drag1), drag2, drag2), slots.get(Slot.NN));
}

/**
 * The share of (x, y) that is no longer than a limit.
 * @inline
 */
function shareWithin<V>(x: V, y: V, limit: V): V {
  return least<V>(splat<V>(1), div<V>(limit, root<V>(mulAdd<V>(mul<V>(x, x), y, y))));
}

/**
 * Gives the change.
 * @inline
 */
function replace<V>(impulses: Slots<V>, index: i32, value: V): V {
  const step = sub<V>(value, impulses.get(index));
  impulses.set(index, value);
  return step;
}

/**
 * a + b c + d e
 * @inline
 */
function sumOfThree<V>(a: V, b: V, c: V, d: V, e: V): V {
  return mulAdd<V>(mulAdd<V>(a, b, c), d, e);
}

/** Sets the least speed at which each contact point must part in each phase, and warm starts its impulses. */
import { add, div, ifAbove, least, most, mul, mulAdd, neg, root, splat, sub, sumOfLanes } from '../lanes';
import { Solver } from '../solver';
import { Bundle, Impulse, OPEN, PointSlot, PointTerm, Slot, Slots, Term } from './bundle';
import { applyImpulses } from './impulses';

/** The share of an overlap beyond the slop that is undone in 1/60 s, and the most speed that this may take, in m/s. */
const DEPENETRATION_RATE: f64 = 0.4 * 60;
export const MAX_DEPENETRATION_SPEED: f64 = 3;

/** An island of up to this many like bodies is solved so nearly that its gaps can be closed to the last digit. */
const FEW_BODIES = 3;

/** Two bodies that overlap by more than this share of the smaller's size are tangled. */
const TANGLED_SHARE: f64 = 0.25;

/** In a substep, a trusted force grows by at most this factor, and by this many times what stops the least impact in a step. */
export const FORCE_GROWTH: f64 = 2;
const FORCE_STEP: f64 = 10;

/** @inline */
export function sparesGaps(solver: Solver): bool {
  return solver.bodies.length > FEW_BODIES || (solver.survey.hasUnlikeMasses && !solver.hasJoints);
}

/** The share of an error that depenetration undoes in a substep. */
export function depenetrationShare(h: f64): f64 {
  return min(0.8, DEPENETRATION_RATE * h);
}

/** Here the unknowns are displacements. */
export function aimAtOverlap<V>(solver: Solver, bundle: Bundle<V>): void {
  const zero = splat<V>(0);
  const share = splat<V>(-depenetrationShare(solver.h));
  const longest = splat<V>(MAX_DEPENETRATION_SPEED * solver.h);
  // It aims at half the slop, so that it comes within the slop and ends.
  const allowed = mul<V>(splat<V>(0.5), bundle.terms.get(Term.Slop));
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = bundle.point(k);
    const gap = bundle.pointTerms(k).get(PointTerm.Gap);
    const push = least<V>(longest, most<V>(zero, mul<V>(share, add<V>(gap, allowed))));
    point.set(PointSlot.Target, ifAbove<V>(gap, zero, neg<V>(gap), push));
  }
}

/** Bodies that were made in one place, and joined as if apart, must be let past one another to where they belong. */
export function openTangles<V>(solver: Solver, bundle: Bundle<V>): void {
  for (let lane = 0; lane < bundle.contactCount; lane++) {
    const contact = solver.contact(bundle.firstContact + lane);
    if (contact.a.jointCount === 0 || contact.b.jointCount === 0 || !contact.b.isDynamic) continue;
    const deep = -TANGLED_SHARE * min(contact.pair.a.size, contact.pair.b.size);
    let isTangled = false;
    for (let k = 0; k < contact.manifold.count; k++) if (contact.manifold.point(k).gap < deep) isTangled = true;
    if (!isTangled) continue;
    for (let k = 0; k < contact.manifold.count; k++) bundle.point(k).lane(lane).set(PointSlot.Target, OPEN);
  }
}

/**
 * A gap may close in the substep, and an overlap may not deepen. Among many bodies, a gap within
 * the slop is left as it is: closing it would feed positions back into warm-started impulses, and sway a tall stack.
 */
export function aimAtPositions<V>(solver: Solver, bundle: Bundle<V>): void {
  const zero = splat<V>(0);
  const h = splat<V>(solver.h);
  const rate = splat<V>(-1 / solver.h);
  const spared = sparesGaps(solver) ? bundle.terms.get(Term.RestingGap) : zero;
  let isStruck = zero;
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = bundle.point(k);
    const gap = bundle.pointTerms(k).get(PointTerm.Gap);
    const approach = bundle.pointTerms(k).get(PointTerm.Approach);
    const resting = ifAbove<V>(gap, add<V>(spared, spared), gap, sub<V>(gap, spared));
    const clear = ifAbove<V>(approach, bundle.terms.get(Term.ImpactSpeed), gap, resting);
    point.set(PointSlot.Target, mul<V>(most<V>(zero, clear), rate));
    const closes = ifAbove<V>(mul<V>(approach, h), gap, splat<V>(1), isStruck);
    isStruck = ifAbove<V>(approach, bundle.terms.get(Term.ImpactSpeed), closes, isStruck);
  }
  bundle.terms.set(Term.IsStruck, isStruck);
  warmStart<V>(solver, bundle, splat<V>(0.5 * solver.h), zero);
}

/**
 * A point that has closed, or rests, may close no further. The impulses go on from those of the position solve, so
 * this solve can take them back; unless there was an impact, the second half is guessed to need as much as the first.
 */
export function aimAtVelocities<V>(solver: Solver, bundle: Bundle<V>): void {
  const slots = bundle.slots;
  const impulses = bundle.impulses(solver.unknowns.data);
  const zero = splat<V>(0);
  const open = splat<V>(OPEN);
  const leaving = mul<V>(bundle.terms.get(Term.Slop), splat<V>(-1 / solver.dt));
  let burden = zero;
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = bundle.point(k);
    const impulse = impulses.get(Impulse.Points + k);
    const approach = bundle.pointTerms(k).get(PointTerm.Approach);
    const near = ifAbove<V>(bundle.pointTerms(k).get(PointTerm.Gap), bundle.terms.get(Term.RestingGap), open, zero);
    const resting = solver.h > 0 ? ifAbove<V>(approach, leaving, near, open) : near;
    const target = ifAbove<V>(impulse, zero, zero, resting);
    // An impact that the position solve has held back far cannot wait: the body would keep the speed of a fall that it was spared.
    const held = mul<V>(mul<V>(impulse, slots.get(Slot.NN)), splat<V>(solver.h));
    const opening = bundle.terms.get(Term.EventSpeed);
    const waiting = ifAbove<V>(ifAbove<V>(opening, zero, held, zero), bundle.terms.get(Term.Slop), target, open);
    point.set(PointSlot.Target, ifAbove<V>(approach, opening, waiting, target));
    burden = add<V>(burden, impulse);
  }
  bundle.terms.set(Term.FirstLoad, burden);
  if (solver.h === 0) return;
  const isStruck = bundle.terms.get(Term.IsStruck);
  const time = mul<V>(isStruck, ifAbove<V>(burden, zero, splat<V>(0.5 * solver.h), zero));
  const again = least<V>(
    sub<V>(splat<V>(1), isStruck),
    div<V>(mul<V>(steadyForce<V>(solver, bundle), splat<V>(0.5 * solver.h)), burden),
  );
  warmStart<V>(solver, bundle, time, again);
}

/**
 * The most of a manifold's force that is trusted to last. A shock that runs through a crowd is gone by the next solve,
 * which has too few iterations to take it all back if it starts from it, so there a force may only grow step by step.
 */
function steadyForce<V>(solver: Solver, bundle: Bundle<V>): V {
  const slots = bundle.slots;
  let force = splat<V>(Infinity);
  if (solver.isAgitated) {
    force = mul<V>(splat<V>(FORCE_STEP / solver.dt), div<V>(bundle.terms.get(Term.ImpactSpeed), slots.get(Slot.NN)));
    for (let k = 0; k < i32(bundle.pointCount); k++)
      force = mulAdd<V>(force, bundle.pointTerms(k).get(PointTerm.WarmForce), splat<V>(FORCE_GROWTH));
  }
  bundle.terms.set(Term.SteadyForce, force);
  return force;
}

/** Adds to each impulse its force from the last substep times `time`, and `again` times itself. */
function warmStart<V>(solver: Solver, bundle: Bundle<V>, time: V, again: V): void {
  const slots = bundle.slots;
  const impulses = bundle.impulses(solver.unknowns.data);
  const count = i32(bundle.pointCount);
  const zero = splat<V>(0);
  let push = zero;
  let tilt1 = zero;
  let tilt2 = zero;
  for (let k = 0; k < count; k++) {
    const point = bundle.point(k);
    const impulse = raise<V>(impulses, Impulse.Points + k, bundle.pointTerms(k).get(PointTerm.WarmForce), time, again);
    push = add<V>(push, impulse);
    if (!bundle.isPatch) break;
    tilt1 = mulAdd<V>(tilt1, point.get(PointSlot.P), impulse);
    tilt2 = mulAdd<V>(tilt2, point.get(PointSlot.Q), impulse);
  }
  const t1 = slots.vector(Slot.Tangent1);
  const t2 = slots.vector(Slot.Tangent2);
  const torque = bundle.terms.vector(Term.WarmTorque);
  const drag1 = raise<V>(impulses, Impulse.Drag1, bundle.terms.vector(Term.WarmFriction).dot(t1), time, again);
  const drag2 = raise<V>(impulses, Impulse.Drag2, bundle.terms.vector(Term.WarmFriction).dot(t2), time, again);
  const twist = bundle.isPatch
    ? raise<V>(impulses, Impulse.Twist, torque.dot(slots.vector(Slot.Normal)), time, again)
    : zero;
  if (bundle.resists) {
    tilt1 = add<V>(tilt1, raise<V>(impulses, Impulse.Points + count, torque.dot(t1), time, again));
    tilt2 = add<V>(tilt2, raise<V>(impulses, Impulse.Points + count + 1, torque.dot(t2), time, again));
  }
  applyImpulses<V>(bundle, solver.unknowns.data, bundle.isPatch, push, drag1, drag2, tilt1, tilt2, twist);
}

/** @inline */
function raise<V>(impulses: Slots<V>, index: i32, force: V, time: V, again: V): V {
  const step = mulAdd<V>(mul<V>(force, time), impulses.get(index), again);
  impulses.set(index, add<V>(impulses.get(index), step));
  return step;
}

/**
 * A point that closed at the speed w with the acceleration a across a gap g struck at s = √(w² + 2 a g), and by
 * Newton's law it parts at e s. Says whether any does.
 */
export function aimAtRebounds<V>(solver: Solver, bundle: Bundle<V>): bool {
  const impulses = bundle.impulses(solver.unknowns.data);
  const zero = splat<V>(0);
  const pull = solver.h > 0 ? mul<V>(splat<V>(2), bundle.terms.get(Term.Pull)) : zero;
  let burden = zero;
  for (let k = 0; k < i32(bundle.pointCount); k++) burden = add<V>(burden, impulses.get(Impulse.Points + k));
  const restitution = ifAbove<V>(burden, zero, bundle.terms.get(Term.Restitution), zero);
  let total = zero;
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = bundle.point(k);
    const approach = most<V>(zero, bundle.pointTerms(k).get(PointTerm.Approach));
    const speed = root<V>(
      most<V>(
        zero,
        mulAdd<V>(mul<V>(approach, approach), pull, most<V>(zero, bundle.pointTerms(k).get(PointTerm.Gap))),
      ),
    );
    const target = point.get(PointSlot.Target);
    const struck = ifAbove<V>(speed, bundle.terms.get(Term.ImpactSpeed), mul<V>(restitution, speed), zero);
    const rebound = ifAbove<V>(zero, target, zero, struck);
    point.set(PointSlot.Target, add<V>(target, rebound));
    total = add<V>(total, rebound);
  }
  return sumOfLanes<V>(total) > 0;
}

/** Takes the contacts' impulses out of their lanes: for the pairs' reports, and as forces to warm start the next substep. */
import { Turning } from '../../dynamics/body';
import { noteFacet } from '../../dynamics/facets';
import { greater, lesser } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { Solver } from '../solver';
import { Bundle, Impulse, Lane, OPEN, PatchSlot, PointSlot, Slot, Term } from './bundle';
import { Contact, prefetchContacts } from './contact';

/** Impulses over less than this share of a step are mostly corrections, and would make wild forces. */
const LEAST_TELLING_SHARE: f64 = 1.0 / 128;
/** Likewise those of a whole step that is shorter than this share of the usual, as it finishes the last one's solve. */
const LEAST_TELLING_STEP: f64 = 1.0 / 6;
/** A tilt that gives way less than this share of what a push does is locked. */
const UNTILTED: f64 = 1e-6;

export function storeContacts<V>(solver: Solver): void {
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next) {
    if (isVector<V>()) prefetchContacts(solver, bundle.firstContact, bundle.contactCount);
    for (let lane = 0; lane < bundle.contactCount; lane++) {
      storeContact<V>(solver, bundle, lane, solver.contact(bundle.firstContact + lane));
    }
  }
}

/** @inline */
export function isTelling(solver: Solver): bool {
  return solver.h > LEAST_TELLING_SHARE * solver.dt && solver.part > LEAST_TELLING_STEP * solver.dt;
}

/** @inline */
function storeContact<V>(solver: Solver, bundle: Bundle<V>, index: i32, contact: Contact): void {
  const manifold = contact.manifold;
  const lane = bundle.slots.lane(index);
  const terms = bundle.terms.lane(index);
  const impulses = bundle.impulses(solver.unknowns.data).lane(index);
  // What an impact took is no guide to the next substep, so it leaves the forces as they were.
  const keepsForces = !isTelling(solver) || terms.get(Term.IsStruck) > 0;
  let total: f64 = 0;
  let target = OPEN;
  let gap = Infinity;
  for (let k = 0; k < manifold.count; k++) {
    const impulse = impulses.get(Impulse.Points + k);
    const point = manifold.point(k);
    total += impulse;
    target = greater(target, bundle.point(k).lane(index).get(PointSlot.Target));
    gap = lesser(gap, point.gap);
  }
  if (!keepsForces) {
    const rate = lesser(1 / solver.h, terms.get(Term.SteadyForce) / total);
    for (let k = 0; k < manifold.count; k++) manifold.point(k).force = impulses.get(Impulse.Points + k) * rate;
    if (contact.a.turning === Turning.Locked && bundle.isPatch)
      spreadIfUpright<V>(bundle, index, contact, total * rate);
    storeFriction<V>(bundle, lane, impulses, contact, rate);
  }
  if (target < 0 && !(solver.hasJoints && gap <= 0)) return;

  const pair = contact.pair;
  const a = contact.a;
  if (total > 0 && solver.h > 0) a.isSupported = contact.b.isSupported = true;
  if (a.isBall && total > 0) noteFacet(solver, contact, total, terms.get(Term.FirstLoad));
  if (!pair.touched) {
    pair.touched = true;
    pair.impulse = 0;
    pair.strongest = -1;
    pair.gap = gap;
  }
  pair.impulse += total;
  if (gap < pair.gap) pair.gap = gap;
  if (total <= pair.strongest) return;
  pair.strongest = total;
  pair.normal.copy(manifold.normal);
  lane.getVector(Slot.LeverA, pair.point).add(a.center);
}

/**
 * Where neither body can tilt, any one point may take the whole load, and friction there would set them turning. So the
 * points that touch share it evenly.
 */
function spreadIfUpright<V>(bundle: Bundle<V>, index: i32, contact: Contact, force: f64): void {
  const patch = bundle.patch.lane(index);
  const tilting = (patch.get(PatchSlot.PP) + patch.get(PatchSlot.QQ)) * contact.a.size * contact.a.size;
  if (tilting > UNTILTED * bundle.slots.lane(index).get(Slot.NN)) return;
  const manifold = contact.manifold;
  let near = Infinity;
  for (let k = 0; k < manifold.count; k++) near = lesser(near, manifold.point(k).gap + contact.pair.slop);
  let touching: f64 = 0;
  for (let k = 0; k < manifold.count; k++) touching += f64(manifold.point(k).gap <= near);
  for (let k = 0; k < manifold.count; k++)
    manifold.point(k).force = manifold.point(k).gap <= near ? force / touching : 0;
}

/** @inline */
function storeFriction<V>(bundle: Bundle<V>, lane: Lane<V>, impulses: Lane<V>, contact: Contact, rate: f64): void {
  const manifold = contact.manifold;
  inPlane<V>(lane, impulses.get(Impulse.Drag1) * rate, impulses.get(Impulse.Drag2) * rate, manifold.friction);
  manifold.torque.copy(manifold.normal).scale(impulses.get(Impulse.Twist) * rate);
  if (!bundle.resists) return;
  const rolling = Impulse.Points + i32(bundle.pointCount);
  manifold.torque.add(inPlane<V>(lane, impulses.get(rolling) * rate, impulses.get(rolling + 1) * rate, vec3()));
}

/** @inline */
function inPlane<V>(lane: Lane<V>, first: f64, second: f64, out: Vec3): Vec3 {
  return lane.getVector(Slot.Tangent1, out).scale(first).addScaled(lane.getVector(Slot.Tangent2, vec3()), second);
}

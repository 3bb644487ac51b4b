/** Copies an island's manifolds into the lanes of bundles. */
import { UNLISTED } from '../../collision/contacts';
import { Body } from '../../dynamics/body';
import { closingPull, impactSpeed, openingSpeed } from '../../dynamics/impacts';
import { greater } from '../../math/scalar';
import { vec3 } from '../../math/vec3';
import { List } from '../../memory/list';
import { clearBytes } from '../../memory/records';
import { areJoined } from '../joints/joint';
import { laneCount, splat } from '../lanes';
import { Solver } from '../solver';
import {
  Bundle,
  bundleBytes,
  leverOf,
  LONGEST_RUN,
  NO_GAP,
  PatchSlot,
  PointTerm,
  Slot,
  Slots,
  Term,
  termBytes,
} from './bundle';
import { colourContacts, sharesBundle } from './colouring';
import { addContacts, appendContact, Contact, CONTACT_BYTES, Other, prefetchContacts } from './contact';
import { prepareBundle } from './preparation';
import { aimAtOverlap } from './targets';

/** In slops: how deep a body on a joint sinks before a contact acts, and how near to that it counts as resting. */
const JOINTED_PLAY: f64 = 0.5;
const JOINTED_RESTING: f64 = 0.1;
/** In slops. A point that is further in than this is jammed. */
const DEEP: f64 = 100;

/**
 * A door that just meets the floor is held by its hinges. If the floor held it too, the two would disagree by rounding,
 * and pull against each other with a force that grew without end.
 */
function playOf(contact: Contact, h: f64): f64 {
  const a = contact.a;
  const b = contact.b;
  if (h === 0 || (a.jointCount === 0 && (!b.isDynamic || b.jointCount === 0))) return 0;
  const play = JOINTED_PLAY * contact.pair.slop;
  if (a.collidingJoints === 0 || !areJoined(a, b, true)) return play;
  // A joint follows the curve on which a point turns, and a contact only its tangent.
  return play + 0.5 * h * h * (a.spin.lengthSquared() * a.outerRadius + b.spin.lengthSquared() * b.outerRadius);
}

/** Lists the manifolds of an island's bodies. Their order is that of the ids, whatever else the world holds. */
export function listContacts(solver: Solver, listed: List<u8>): void {
  solver.contacts.clear();
  for (let i = 0; i < solver.bodies.length; i++) listContactsOf(solver.contacts, solver.bodies.at(i), listed);
  solver.contactCount = solver.contacts.length / CONTACT_BYTES;
  let others = 0;
  for (let i = 0; i < solver.contactCount; i++) others |= 1 << solver.contact(i).other;
  solver.isGrounded = (others & ~(1 << Other.Dynamic)) !== 0;
  solver.isPiled = (others & (1 << Other.Dynamic)) !== 0;
  solver.touchesKinematic = (others & (1 << Other.Driven)) !== 0;
}

/** @inline */
function listContactsOf(contacts: List<u8>, body: Body, listed: List<u8>): void {
  if (body.contactsFrom === UNLISTED) return listAfresh(contacts, body);
  for (let at = body.contactsFrom; at < body.contactsTo; at += CONTACT_BYTES) {
    appendContact(contacts).copy(changetype<Contact>(listed.data + usize(at)));
  }
}

function listAfresh(contacts: List<u8>, body: Body): void {
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    for (let k = 0; k < collider.linkCount; k++) {
      const pair = collider.link(k).pair;
      if (pair && (!pair.b.body.isDynamic || pair.b.body.root === body.root)) addContacts(contacts, pair);
    }
  }
}

/** Shares the contacts out among bundles, once the solver's bodies have their offsets. Gives the bytes of their impulses. */
export function formBundles<V>(solver: Solver): u32 {
  if (isVector<V>()) colourContacts(solver);
  const bundles = solver.bundles;
  bundles.clear();
  let impulseBytes: u32 = 0;
  let allTermBytes: usize = 0;
  let runStart = 0;
  for (let first = 0; first < solver.contactCount;) {
    let count = 1;
    let pointCount = i32(solver.contact(first).pointCount);
    let resists = solver.contact(first).resists;
    for (; count < laneCount<V>() && first + count < solver.contactCount; count++) {
      const contact = solver.contact(first + count);
      if (!sharesBundle(solver.contact(first), contact)) break;
      pointCount = max(pointCount, i32(contact.pointCount));
      if (contact.resists) resists = true;
    }
    const isPatch = pointCount > 1 || resists;
    const start = bundles.length;
    bundles.resize(start + i32(bundleBytes<V>(pointCount, isPatch)));
    const bundle = changetype<Bundle<V>>(bundles.data + usize(start));
    bundle.runLength = 0;
    const run = changetype<Bundle<V>>(bundles.data + usize(runStart));
    if (
      i32(run.runLength) === LONGEST_RUN ||
      (first > 0 && !sharesBundle(solver.contact(first - 1), solver.contact(first)))
    )
      runStart = start;
    changetype<Bundle<V>>(bundles.data + usize(runStart)).runLength++;
    bundle.firstContact = first;
    bundle.contactCount = count;
    bundle.pointCount = u8(pointCount);
    bundle.resists = resists;
    bundle.isPatch = isPatch;
    bundle.impulseOffset = solver.velocityBytes + impulseBytes;
    impulseBytes += u32(bundle.impulseCount * sizeof<V>());
    allTermBytes += termBytes<V>(pointCount);
    first += count;
  }
  solver.terms.resize(i32(allTermBytes));
  return impulseBytes;
}

/** Fills the bundles and prepares each, once the unknowns hold the velocities at the start of the substep. */
export function packContacts<V>(solver: Solver): void {
  solver.overlap = solver.deepPoints = 0;
  solver.restitution = 0;
  let terms = solver.terms.data;
  for (let bundle = solver.firstBundle<V>(); solver.holds<V>(bundle); bundle = bundle.next) {
    const pointCount = i32(bundle.pointCount);
    bundle.next = changetype<Bundle<V>>(changetype<usize>(bundle) + bundleBytes<V>(pointCount, bundle.isPatch));
    bundle.terms = changetype<Slots<V>>(terms);
    terms += termBytes<V>(pointCount);
    bundle.bounces = false;
    if (bundle.contactCount < laneCount<V>()) clearLanes<V>(bundle);
    if (isVector<V>()) prefetchContacts(solver, bundle.firstContact, bundle.contactCount);
    for (let lane = 0; lane < bundle.contactCount; lane++)
      packContact<V>(solver, bundle, lane, solver.contact(bundle.firstContact + lane));
    prepareBundle<V>(bundle, solver.unknowns.data, solver.masses.data);
    aimAtOverlap<V>(solver, bundle);
  }
}

function clearLanes<V>(bundle: Bundle<V>): void {
  const slots = changetype<usize>(bundle.slots);
  clearBytes(bundle.offsetsA, 32);
  clearBytes(slots, changetype<usize>(bundle.next) - slots);
  clearBytes(changetype<usize>(bundle.terms), termBytes<V>(bundle.pointCount));
  for (let k = 0; k < i32(bundle.pointCount); k++) leverOf<V>(k).vector(0).set(splat<V>(0), splat<V>(0), splat<V>(0));
}

/** @inline */
function packContact<V>(solver: Solver, bundle: Bundle<V>, index: i32, contact: Contact): void {
  const pair = contact.pair;
  const manifold = contact.manifold;
  const material = pair.material;
  const a = contact.a;
  const b = contact.b;
  store<u32>(bundle.offsetsA + (usize(index) << 2), a.solverOffset);
  store<u32>(bundle.offsetsB + (usize(index) << 2), b.isDynamic ? b.solverOffset : contact.offsetB);

  const lane = bundle.slots.lane(index);
  const terms = bundle.terms.lane(index);
  const slop = pair.slop;
  const play = solver.hasJoints ? playOf(contact, solver.h) : 0;
  lane.setVector(Slot.Normal, manifold.normal);
  // For now it leads from B's centre of mass to A's, as they stand where the plane was taken.
  const between = vec3().difference(a.center, b.center).add(manifold.shift);
  if (!b.isDynamic) between.addScaled(b.velocity, -solver.elapsed);
  lane.setVector(Slot.LeverB, between.addScaled(manifold.normal, -manifold.normal.dot(manifold.shift)));
  terms.setVector(Term.WarmFriction, manifold.friction);
  terms.setVector(Term.WarmTorque, manifold.torque);
  lane.set(Slot.Friction, material.friction);
  terms.set(Term.StaticFriction, material.staticFriction);
  if (bundle.isPatch) bundle.patch.lane(index).set(PatchSlot.SpinFriction, material.spinFriction);
  if (bundle.resists) bundle.patch.lane(index).set(PatchSlot.RollingResistance, material.rollingResistance);
  terms.set(Term.Slop, slop);
  // On a fine mesh the next few facets all lie within the slop, and a ball must not meet them early.
  terms.set(Term.RestingGap, contact.continuesFacet ? 0 : play > 0 ? JOINTED_RESTING * slop : slop);
  terms.set(Term.ImpactSpeed, impactSpeed(contact, solver.dt));
  terms.set(Term.EventSpeed, openingSpeed(solver, contact));
  const restitution = contact.continuesFacet ? 0 : material.restitution;
  terms.set(Term.Restitution, restitution);
  terms.set(Term.Pull, restitution > 0 ? closingPull(contact) : 0);
  if (restitution > 0) bundle.bounces = true;
  if (!b.isDynamic) a.isNearWall = true;
  solver.restitution = greater(solver.restitution, restitution);

  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = manifold.point(min(k, manifold.count - 1));
    const slots = bundle.pointTerms(k).lane(index);
    const isReal = k < manifold.count;
    leverOf<V>(k).lane(index).setVector(0, point.lever);
    slots.set(PointTerm.Gap, select<f64>(point.gap + play, NO_GAP, isReal));
    slots.set(PointTerm.WarmForce, select<f64>(point.force, 0, isReal));
    if (point.gap + play >= -slop) continue;
    solver.overlap = greater(solver.overlap, -point.gap / slop);
    solver.deepPoints += i32(point.gap < -DEEP * slop);
    if (!b.isDynamic && -point.gap > a.depth) a.depth = -point.gap;
  }
}

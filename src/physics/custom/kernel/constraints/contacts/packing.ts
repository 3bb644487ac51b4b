/** Copies an island's manifolds into the lanes of bundles. */
import { UNLISTED } from '../../collision/contacts';
import { Body } from '../../dynamics/body';
import { closingPull, impactSpeed, openingSpeed } from '../../dynamics/impacts';
import { greater } from '../../math/scalar';
import { vec3 } from '../../math/vec3';
import { List } from '../../memory/list';
import { areJoined } from '../joints/joint';
import { laneCount } from '../lanes';
import { Solver } from '../solver';
import { Bundle, bundleBytes, NO_GAP, PointSlot, Slot } from './bundle';
import { colourContacts, sharesBundle } from './colouring';
import { addContacts, appendContact, Contact, CONTACT_BYTES } from './contact';

/** In slops: how deep a body on a joint sinks before a contact acts, and how near to that it counts as resting. */
const JOINTED_PLAY: f64 = 0.5;
const JOINTED_RESTING: f64 = 0.1;

/**
 * A door that just meets the floor is held by its hinges. If the floor held it too, the two would disagree by rounding,
 * and pull against each other with a force that grew without end.
 */
function playOf(contact: Contact, h: f64): f64 {
  const a = contact.a;
  const b = contact.b;
  if (h === 0 || (a.jointCount === 0 && (!b.isDynamic || b.jointCount === 0))) return 0;
  const play = JOINTED_PLAY * contact.pair.slop;
  if (!areJoined(a, b, true)) return play;
  // A joint follows the curve on which a point turns, and a contact only its tangent.
  return play + 0.5 * h * h * (a.spin.lengthSquared() * a.outerRadius + b.spin.lengthSquared() * b.outerRadius);
}

/** Lists the manifolds of an island's bodies. Their order is that of the ids, whatever else the world holds. */
export function listContacts(solver: Solver, listed: List<u8>): void {
  const contacts = solver.contacts;
  contacts.clear();
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    if (body.contactsFrom === UNLISTED) {
      listAfresh(contacts, body);
      continue;
    }
    for (let at = body.contactsFrom; at < body.contactsTo; at += CONTACT_BYTES) {
      appendContact(contacts).copy(changetype<Contact>(listed.data + usize(at)));
    }
  }
  solver.contactCount = contacts.length / CONTACT_BYTES;
  let grounded = 0;
  let driven = 0;
  for (let i = 0; i < solver.contactCount; i++) {
    const other = solver.contact(i).b;
    grounded |= i32(!other.isDynamic);
    driven |= i32(!other.isDynamic) & i32(other.isListed);
  }
  solver.isGrounded = grounded !== 0;
  solver.touchesKinematic = driven !== 0;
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

/** Comes once the solver's bodies have their offsets. Gives the bytes that the impulses will take. */
export function packContacts<V>(solver: Solver): u32 {
  if (isVector<V>()) colourContacts(solver);
  const bundles = solver.bundles;
  bundles.clear();
  solver.overlap = 0;
  solver.restitution = 0;
  let impulseBytes: u32 = 0;
  for (let first = 0; first < solver.contactCount;) {
    let count = 1;
    let pointCount = i32(solver.contact(first).pointCount);
    while (count < laneCount<V>() && first + count < solver.contactCount) {
      if (!sharesBundle(solver.contact(first), solver.contact(first + count))) break;
      pointCount = max(pointCount, i32(solver.contact(first + count++).pointCount));
    }
    const start = bundles.length;
    bundles.resize(start + i32(bundleBytes<V>(pointCount)));
    const bundle = changetype<Bundle<V>>(bundles.data + usize(start));
    if (count < laneCount<V>()) memory.fill(changetype<usize>(bundle), 0, bundleBytes<V>(pointCount));
    bundle.firstContact = first;
    bundle.contactCount = count;
    bundle.pointCount = u8(pointCount);
    bundle.resists = bundle.bounces = false;
    for (let lane = 0; lane < count; lane++) packContact<V>(solver, bundle, lane, solver.contact(first + lane));
    bundle.isPatch = pointCount > 1 || bundle.resists;
    bundle.impulseOffset = solver.velocityBytes + impulseBytes;
    impulseBytes += u32(bundle.impulseCount * sizeof<V>());
    first += count;
  }
  return impulseBytes;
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
  const slop = pair.slop;
  const play = solver.hasJoints ? playOf(contact, solver.h) : 0;
  lane.setVector(Slot.Normal, manifold.normal);
  // For now it leads from B's centre of mass to A's, as they stand where the plane was taken.
  const between = vec3().difference(a.center, b.center).add(manifold.shift);
  if (!b.isDynamic) between.addScaled(b.velocity, -solver.elapsed);
  lane.setVector(Slot.LeverB, between.addScaled(manifold.normal, -manifold.normal.dot(manifold.shift)));
  lane.setVector(Slot.WarmFriction, manifold.friction);
  lane.setVector(Slot.WarmTorque, manifold.torque);
  lane.set(Slot.Friction, material.friction);
  lane.set(Slot.StaticFriction, material.staticFriction);
  lane.set(Slot.RollingResistance, material.rollingResistance);
  lane.set(Slot.SpinFriction, material.spinFriction);
  if (material.rollingResistance + material.spinFriction > 0) bundle.resists = true;
  lane.set(Slot.Slop, slop);
  // On a fine mesh the next few facets all lie within the slop, and a ball must not meet them early.
  lane.set(Slot.RestingGap, contact.continuesFacet ? 0 : play > 0 ? JOINTED_RESTING * slop : slop);
  lane.set(Slot.ImpactSpeed, impactSpeed(contact, solver.dt));
  lane.set(Slot.EventSpeed, openingSpeed(solver, contact));
  const restitution = contact.continuesFacet ? 0 : material.restitution;
  lane.set(Slot.Restitution, restitution);
  lane.set(Slot.Pull, restitution > 0 ? closingPull(contact) : 0);
  if (restitution > 0) bundle.bounces = true;
  if (!b.isDynamic) a.isNearWall = true;
  solver.restitution = greater(solver.restitution, restitution);

  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const point = manifold.point(min(k, manifold.count - 1));
    const slots = bundle.slots.point(k).lane(index);
    const isReal = k < manifold.count;
    slots.setVector(PointSlot.Lever, point.lever);
    slots.set(PointSlot.Gap, select<f64>(point.gap + play, NO_GAP, isReal));
    slots.set(PointSlot.WarmForce, select<f64>(point.force, 0, isReal));
    if (point.gap + play >= -slop) continue;
    solver.overlap = greater(solver.overlap, -point.gap / slop);
    if (!b.isDynamic && -point.gap > a.depth) a.depth = -point.gap;
  }
}

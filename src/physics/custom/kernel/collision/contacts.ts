/** Runs the narrow phase over the links of what moves, wakes what is in the way, and joins what may touch into islands. */
import { addContacts } from '../constraints/contacts/contact';
import { Body, BODY_BATCH, CACHED_BODIES } from '../dynamics/body';
import { launch } from '../dynamics/integration';
import { joinIslands } from '../dynamics/islands';
import { wake } from '../dynamics/sleep';
import { List } from '../memory/list';
import { CACHE_LINE, prefetch } from '../memory/prefetch';
import { sortByKey } from '../memory/sort';
import { ShapeKind } from '../shapes/shape';
import { World } from '../world';
import { Collider, LINKING_BYTES } from './collider';
import { deflect, foreseeDeflection } from './deflection';
import { forecast, seekKinematic } from './forecast';
import { findLink, Link, unlink } from './link';
import { collide, rejectInternalEdges, touchesOnPath } from './narrow-phase';
import { PLACED_SHAPE_BYTES } from './placed-shape';
import { Pair, PAIR_BYTES, SPHERES_PAIR_BYTES } from './pair';

/** A blow is followed from body to body this many times. */
const DEFLECTION_ROUNDS = 3;

export function findContacts(world: World): void {
  world.contacts.clear();
  world.broadPhase.findNewPairs();
  for (let i = 0; i < world.driven.length; i++) disturbSleepers(world, world.driven.at(i));
  wakeDisturbed(world);
  let visited = visitBodies(world, 0);

  for (let round = 0; round < DEFLECTION_ROUNDS && world.deflected.length > 0; round++) {
    const count = deflect(world);
    for (let i = 0; i < count; i++) visitDeflected(world, world.deflected.at(i));
    wakeDisturbed(world);
    visited = visitBodies(world, visited);
    world.deflected.removeFirst(count);
  }
  while (world.deflected.length > 0) world.deflected.pop().deflection.clear();
}

/** Visits the awake bodies from one on, with all that they wake. Gives how many there are by then. */
function visitBodies(world: World, from: i32): i32 {
  const awake = world.awake;
  while (from < awake.length) {
    for (const to = awake.length; from < to; from++) {
      if (to > CACHED_BODIES && from % BODY_BATCH === 0) prefetchLinks(awake, from, min(to, from + BODY_BATCH));
      const body = awake.at(from);
      body.contactsFrom = world.contacts.length;
      for (let part = 0; part < body.colliderCount; part++) visitCollider(world, body.collider(part));
      body.contactsTo = world.contacts.length;
      if (world.sleeperCount > 0) disturbSleepers(world, body);
    }
    wakeDisturbed(world);
  }
  return from;
}

/** Each loop fetches what the next one reads. */
function prefetchLinks(bodies: List<Body>, from: i32, to: i32): void {
  for (let i = from; i < to; i++) prefetch(bodies.at(i).collider(0), LINKING_BYTES);
  for (let i = from; i < to; i++) {
    if (bodies.at(i).colliderCount > 0) prefetch(bodies.at(i).collider(0).links.data, 3 * CACHE_LINE);
  }
  for (let i = from; i < to; i++) {
    for (let part = 0; part < bodies.at(i).colliderCount; part++) {
      const collider = bodies.at(i).collider(part);
      for (let k = 0; k < collider.linkCount; k++) {
        const link = collider.link(k);
        prefetch(link.b.bounds, 2 * CACHE_LINE);
        if (!link.pair) continue;
        prefetch(link.b);
        prefetch(collider.placed, PLACED_SHAPE_BYTES);
        prefetch(link.b.placed, PLACED_SHAPE_BYTES);
        if (bodies.at(i).isBall) prefetch(link.pair, SPHERES_PAIR_BYTES);
        else prefetch(link.pair, PAIR_BYTES);
      }
    }
  }
}

/** Waking waits for the end of each round of visits, so that the order within a round changes nothing. */
function wakeDisturbed(world: World): void {
  const awake = world.awake;
  const from = awake.length;
  while (world.disturbed.length > 0) {
    const body = world.disturbed.pop();
    if (body.isAsleep) wake(world, body);
  }
  while (world.wakingPairs.length > 0) {
    const pair = world.wakingPairs.pop();
    joinIslands(pair.a.body, pair.b.body);
  }
  sortByKey(awake, from);
  for (let i = from; i < awake.length; i++) launch(world, awake.at(i));
  world.broadPhase.findNewPairs();
}

/** @inline */
function visitCollider(world: World, collider: Collider): void {
  let fixed = 0;
  for (let i = 0; i < collider.linkCount; i++) {
    const link = collider.link(i);
    if (link.pair && world.isFirstPart) link.pair.touched = false;
    if (mayTouch(collider, link)) {
      if (!update(world, link.open(collider))) continue;
      meet(world, link.pair);
      if (!link.b.placed.isDynamic) fixed++;
    } else if (link.pair) {
      link.close();
    } else if (!collider.fatBounds.overlaps(link.b.fatBounds)) {
      unlink(collider, i--);
    }
  }
  if (fixed > 1) removeSeamContacts(world, collider);
  // They are listed now, while they are in the processor's cache.
  for (let i = 0; i < collider.linkCount; i++)
    if (collider.link(i).pair) addContacts(world.contacts, collider.link(i).pair);
}

/**
 * Whether their bounds overlap, and so do their spheres and their oriented boxes, each grown by its path.
 * @inline
 */
function mayTouch(a: Collider, link: Link): bool {
  const b = link.b;
  if (!a.bounds.overlaps(b.bounds)) return false;
  if (link.pair && link.pair.cache.manifoldCount > 0) return true;
  return !a.box.isOutOfRange(b.box) && (a.placed.shape.kind === ShapeKind.Sphere || !a.box.isClearOf(b.box));
}

/** A sleeper does not visit its links, so whatever moves as their B does that for it. */
function disturbSleepers(world: World, body: Body): void {
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    if (!collider.mayHaveSleepers) continue;
    collider.mayHaveSleepers = false;
    for (let i = 0; i < collider.owners.length; i++) {
      const owner = collider.owners.at(i);
      if (!owner.body.isAsleep) continue;
      collider.mayHaveSleepers = true;
      const link = findLink(owner, collider.key);
      if (link.pair && world.isFirstPart) link.pair.touched = false;
      if (!mayTouch(owner, link)) link.close();
      else if (update(world, link.open(owner))) world.disturbed.push(owner.body);
    }
  }
  for (let i = 0; i < body.jointCount; i++) {
    const joint = body.joints.at(i);
    if (joint.isEnabled && joint.other(body).isAsleep) world.disturbed.push(joint.other(body));
  }
}

/** Looks for what a body's new path meets, among the links that have found nothing on its old one. */
function visitDeflected(world: World, body: Body): void {
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    for (let i = 0; i < collider.linkCount; i++) revisit(world, collider, collider.link(i));
    const owners = world.owners;
    owners.clear();
    for (let i = 0; i < collider.owners.length; i++) {
      if (collider.owners.at(i).bounds.overlaps(collider.bounds)) owners.push(collider.owners.at(i));
    }
    sortByKey(owners, 0);
    for (let i = 0; i < owners.length; i++) revisit(world, owners.at(i), findLink(owners.at(i), collider.key));
    removeSeamContacts(world, collider);
  }
  body.contactsFrom = UNLISTED;
}

function revisit(world: World, a: Collider, link: Link): void {
  if (a.isTrigger || link.b.isTrigger || (link.pair && link.pair.hasContacts) || !mayTouch(a, link)) return;
  if (!update(world, link.open(a))) return;
  a.body.contactsFrom = UNLISTED;
  meet(world, link.pair);
}

/** As a body's `contactsFrom`, says that its contacts have changed since they were listed. */
export const UNLISTED = -1;

/**
 * Says whether a pair has contacts.
 * @inline
 */
function update(world: World, pair: Pair): bool {
  if (pair.isTrigger) {
    updateTrigger(world, pair);
    return false;
  }
  collide(world.narrowPhase, pair.a.placed, pair.b.placed, pair.cache);
  return pair.hasContacts;
}

function updateTrigger(world: World, pair: Pair): void {
  if (pair.touched) return;
  pair.touched = touchesOnPath(pair.a.placed, pair.b.placed, pair.point, pair.normal);
  pair.impulse = pair.gap = 0;
}

/** @inline */
function meet(world: World, pair: Pair): void {
  const a = pair.a.body;
  const b = pair.b.body;
  if (a.isAsleep || b.isAsleep) {
    world.disturbed.push(a.isAsleep ? a : b);
    world.wakingPairs.push(pair);
  } else if (b.isDynamic) {
    joinIslands(a, b);
  }
  foreseeDeflection(world, pair);
}

function removeSeamContacts(world: World, collider: Collider): void {
  world.fixedShapes.clear();
  world.fixedCaches.clear();
  for (let i = 0; i < collider.linkCount; i++) {
    const pair = collider.link(i).pair;
    if (!pair || pair.b.placed.isDynamic || !pair.hasContacts) continue;
    world.fixedShapes.push(pair.b.placed);
    world.fixedCaches.push(pair.cache);
  }
  if (world.fixedShapes.length < 2) return;
  rejectInternalEdges(world.narrowPhase, collider.placed, world.fixedShapes, world.fixedCaches);
}

/**
 * Finds an island's contacts again, part of the way through the step. Other islands are at other times, and are left out.
 * Where impacts can no longer be taken one by one, a fast body `mayRebound` in any direction.
 */
export function refreshContacts(world: World, root: Body, elapsed: f64, mayRebound: bool): void {
  const left = world.dt - elapsed;
  for (let body = root; body; body = body.nextInIsland) {
    const travel = mayRebound ? left * body.velocity.length() : 0;
    if (travel > body.size) body.reach = max(body.reach, travel);
    forecast(world.broadPhase, body, left);
  }
  world.broadPhase.findNewPairs();
  for (let body = root; body; body = body.nextInIsland) {
    body.contactsFrom = UNLISTED;
    for (let part = 0; part < body.colliderCount; part++) {
      const collider = body.collider(part);
      for (let i = 0; i < collider.linkCount; i++) {
        const link = collider.link(i);
        if (link.b.body.isDynamic && link.b.body.root !== root) continue;
        // A kinematic body's box is where it began the step.
        const isDriven = !link.b.placed.isDynamic && link.b.body.isListed;
        if (!(isDriven ? collider.bounds.overlaps(link.b.bounds) : mayTouch(collider, link))) {
          link.close();
          continue;
        }
        seekKinematic(link.b, elapsed, left);
        update(world, link.open(collider));
      }
      removeSeamContacts(world, collider);
    }
  }
}

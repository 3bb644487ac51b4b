/** Runs the narrow phase over the links of what moves, wakes what is in the way, and joins what may touch into islands. */
import { addContacts } from '../constraints/contacts/contact';
import { Body } from '../dynamics/body';
import { launch } from '../dynamics/integration';
import { joinIslands } from '../dynamics/islands';
import { wake } from '../dynamics/sleep';
import { vec3 } from '../math/vec3';
import { sortByKey } from '../memory/sort';
import { World } from '../world';
import { Collider } from './collider';
import { deflect, foreseeDeflection } from './deflection';
import { forecast, seekKinematic } from './forecast';
import { findLink, Link, unlink } from './link';
import { collide, rejectInternalEdges, touchesOnPath } from './narrow-phase';
import { Pair } from './pair';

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
    if (mayTouch(collider, link.b)) {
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
 * Whether their boxes overlap, and so do their spheres, each grown by its path.
 * @inline
 */
function mayTouch(a: Collider, b: Collider): bool {
  const p = a.placed;
  const q = b.placed;
  const paths = abs(p.motionX) + abs(p.motionY) + abs(p.motionZ) + abs(q.motionX) + abs(q.motionY) + abs(q.motionZ);
  const reach = a.outerRadius + b.outerRadius + p.slack + q.slack + paths;
  const isNear = vec3().difference(p.pose.origin, q.pose.origin).lengthSquared() <= reach * reach;
  return (i32(isNear) & i32(p.bounds.overlaps(q.bounds))) !== 0;
}

/** A sleeper does not visit its links, so whatever moves as their B does that for it. */
function disturbSleepers(world: World, body: Body): void {
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    for (let i = 0; i < collider.owners.length; i++) {
      const owner = collider.owners.at(i);
      if (!owner.body.isAsleep) continue;
      const link = findLink(owner, collider.key);
      if (link.pair && world.isFirstPart) link.pair.touched = false;
      if (!mayTouch(owner, collider)) link.close();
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
      if (mayTouch(collider.owners.at(i), collider)) owners.push(collider.owners.at(i));
    }
    sortByKey(owners, 0);
    for (let i = 0; i < owners.length; i++) revisit(world, owners.at(i), findLink(owners.at(i), collider.key));
    removeSeamContacts(world, collider);
  }
  body.contactsFrom = UNLISTED;
}

function revisit(world: World, a: Collider, link: Link): void {
  if (a.isTrigger || link.b.isTrigger || (link.pair && link.pair.hasContacts) || !mayTouch(a, link.b)) return;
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
  pair.touched = touchesOnPath(world.narrowPhase, pair.a.placed, pair.b.placed, pair.point, pair.normal);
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

/** Finds an island's contacts again, part of the way through the step. Other islands are at other times, and are left out. */
export function refreshContacts(world: World, root: Body, elapsed: f64): void {
  const left = world.dt - elapsed;
  for (let body = root; body; body = body.nextInIsland) forecast(world.broadPhase, body, left);
  world.broadPhase.findNewPairs();
  for (let body = root; body; body = body.nextInIsland) {
    body.contactsFrom = UNLISTED;
    for (let part = 0; part < body.colliderCount; part++) {
      const collider = body.collider(part);
      for (let i = 0; i < collider.linkCount; i++) {
        const link = collider.link(i);
        if (link.b.body.isDynamic && link.b.body.root !== root) continue;
        if (!collider.placed.bounds.overlaps(link.b.placed.bounds)) {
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

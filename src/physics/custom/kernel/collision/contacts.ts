/** Runs the narrow phase over the pairs of what moves, wakes what is in the way, and joins what may touch into islands. */
import { Body } from '../dynamics/body';
import { joinIslands } from '../dynamics/islands';
import { launch } from '../dynamics/integration';
import { wake } from '../dynamics/sleep';
import { vec3 } from '../math/vec3';
import { sortByKey } from '../memory/sort';
import { World } from '../world';
import { Collider, Link } from './collider';
import { deflect, foreseeDeflection } from './deflection';
import { forecast, seekKinematic } from './forecast';
import { collide, rejectInternalEdges, touchesOnPath } from './narrow-phase';
import { destroyPair, Pair, pairOf } from './pair';

/** A blow is followed from body to body this many times. */
const DEFLECTION_ROUNDS = 3;

export function findContacts(world: World): void {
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
      for (let part = 0; part < body.colliderCount; part++) visitCollider(world, body.collider(part));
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
  const pairs = collider.pairs;
  const links = collider.links;
  const stale = collider.areLinksStale ? Link.IsLive : 0;
  collider.areLinksStale = false;
  let fixed = 0;
  for (let i = 0; i < pairs.length; i++) {
    const other = changetype<Collider>(links.at(i) & Link.Address);
    const isLive = ((links.at(i) | stale) & Link.IsLive) !== 0;
    const pair = pairs.at(i);
    let link = changetype<u32>(other);
    if (isLive && world.isFirstPart) pair.touched = false;
    if (mayTouch(collider, other)) {
      link |= Link.IsLive;
      if (update(world, pair)) {
        link |= Link.HasContacts;
        meet(world, pair);
        if (!other.placed.isDynamic) fixed++;
      }
    } else if (isLive) {
      pair.cache.clear();
      if (pair.touched) link |= Link.IsLive;
    } else if (!collider.fatBounds.overlaps(other.fatBounds)) {
      destroyPair(pairs.at(i--));
      continue;
    }
    links.put(i, link);
  }
  if (fixed > 1) removeGhostContacts(world, collider);
}

/**
 * Whether their boxes overlap, and so do their spheres, each grown by its path.
 * @inline
 */
function mayTouch(a: Collider, b: Collider): bool {
  const p = a.placed;
  const q = b.placed;
  if (!p.bounds.overlaps(q.bounds)) return false;
  const paths = abs(p.motionX) + abs(p.motionY) + abs(p.motionZ) + abs(q.motionX) + abs(q.motionY) + abs(q.motionZ);
  const reach = a.outerRadius + b.outerRadius + p.slack + q.slack + paths;
  return vec3().difference(p.pose.origin, q.pose.origin).lengthSquared() <= reach * reach;
}

/** A sleeper does not visit its pairs, so whatever moves as their B does that for it. */
function disturbSleepers(world: World, body: Body): void {
  for (let part = 0; part < body.colliderCount; part++) {
    for (let pair = body.collider(part).firstAsB; pair; pair = pair.nextAsB) {
      if (!pair.a.body.isAsleep) continue;
      pair.a.areLinksStale = true;
      if (world.isFirstPart) pair.touched = false;
      if (!pair.a.placed.bounds.overlaps(pair.b.placed.bounds)) pair.cache.clear();
      else if (update(world, pair)) world.disturbed.push(pair.a.body);
    }
  }
  for (let i = 0; i < body.jointCount; i++) {
    const joint = body.joints.at(i);
    if (joint.isEnabled && joint.other(body).isAsleep) world.disturbed.push(joint.other(body));
  }
}

/** Looks for what a body's new path meets, among the pairs that have found nothing on its old one. */
function visitDeflected(world: World, body: Body): void {
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    for (let i = 0; i < collider.pairs.length; i++) revisit(world, collider.pairs.at(i));
    const owners = world.owners;
    owners.clear();
    for (let pair = collider.firstAsB; pair; pair = pair.nextAsB) owners.push(pair.a);
    sortByKey(owners, 0);
    for (let i = 0; i < owners.length; i++) revisit(world, pairOf(owners.at(i), collider));
    removeGhostContacts(world, collider);
  }
}

function revisit(world: World, pair: Pair): void {
  if (pair.isTrigger || pair.hasContacts || !pair.a.placed.bounds.overlaps(pair.b.placed.bounds)) return;
  pair.a.areLinksStale = true;
  if (update(world, pair)) meet(world, pair);
}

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

function removeGhostContacts(world: World, collider: Collider): void {
  world.fixedShapes.clear();
  world.fixedCaches.clear();
  for (let i = 0; i < collider.pairs.length; i++) {
    const pair = collider.pairs.at(i);
    if (pair.b.placed.isDynamic || !pair.hasContacts) continue;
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
    for (let part = 0; part < body.colliderCount; part++) {
      const collider = body.collider(part);
      collider.areLinksStale = true;
      for (let i = 0; i < collider.pairs.length; i++) {
        const pair = collider.pairs.at(i);
        const other = pair.b;
        if (other.body.isDynamic && other.body.root !== root) continue;
        if (!collider.placed.bounds.overlaps(other.placed.bounds)) {
          pair.cache.clear();
          continue;
        }
        seekKinematic(other, elapsed, left);
        update(world, pair);
      }
      removeGhostContacts(world, collider);
    }
  }
}

/** An island sleeps once all its bodies are still, and wakes when any one is disturbed. */
import { forecast } from '../collision/forecast';
import { noteSleeper } from '../collision/link';
import { none } from '../memory/records';
import { World } from '../world';
import { Body } from './body';
import { spendForces } from './integration';
import { isolate } from './islands';

/** A body is still once no point of it has strayed this many metres in this many seconds. Jitter then does not count. */
const STILL_DISTANCE: f64 = 1e-3;
const STILL_TIME: f64 = 0.5;
/** In m/s. A body that ends a step faster than this has just been struck, though it has not moved yet. */
const STRUCK_SPEED: f64 = 0.05;
/**
 * A body is on its way, however slowly, if it has crept for this many seconds and still moves the same way (the second
 * is the squared cosine). Below the last, in m/s, it is only noise.
 */
const STRAIGHT_TIME: f64 = 0.1;
const STRAIGHT_ON: f64 = 0.999;
const NOISE_SPEED: f64 = 2e-4;

export function putStillIslandsToSleep(world: World): void {
  const sleepers = world.sleeperCount;
  const awake = world.awake;
  for (let i = 0; i < awake.length; i++) {
    const body = awake.at(i);
    // Its root came before it.
    if (body.root === body) body.isIslandStill = true;
    if (!timeStillness(body, world.dt) || !body.canSleep) body.root.isIslandStill = false;
    if (world.isLastPart) spendForces(body);
  }
  for (let i = 0; i < world.islands.length; i++)
    if (world.islands.at(i).isIslandStill) sleep(world, world.islands.at(i));
  if (world.sleeperCount === sleepers) return;
  let kept = 0;
  for (let i = 0; i < awake.length; i++) {
    const body = awake.at(i);
    if (body.isAsleep) body.isListed = false;
    else awake.put(kept++, body);
  }
  awake.length = kept;
}

function timeStillness(body: Body, dt: f64): bool {
  const lever = body.outerRadius * body.outerRadius;
  const strayed = body.creep.lengthSquared() + lever * body.angularCreep.lengthSquared();
  const speed = body.velocity.lengthSquared() + lever * body.spin.lengthSquared();
  const onward = body.velocity.dot(body.creep) + lever * body.spin.dot(body.angularCreep);
  const isStraight = speed > NOISE_SPEED * NOISE_SPEED && onward * abs(onward) > STRAIGHT_ON * speed * strayed;
  const isMoving = strayed >= STILL_DISTANCE * STILL_DISTANCE || speed >= STRUCK_SPEED * STRUCK_SPEED;
  if (isMoving || (isStraight && body.stillTime > STRAIGHT_TIME)) restartStillness(body);
  else body.stillTime += dt;
  return body.stillTime >= STILL_TIME;
}

function restartStillness(body: Body): void {
  body.stillTime = 0;
  body.creep.clear();
  body.angularCreep.clear();
}

/** The island's bodies stay threaded, so that they wake together. The caller takes them off the list of the awake. */
export function sleep(world: World, root: Body): void {
  for (let body = root; body; body = body.nextInIsland) {
    body.isAsleep = true;
    body.velocity.clear();
    body.spin.clear();
    forecast(world.broadPhase, body, 0);
    noteSleeper(body);
    world.sleeperCount++;
  }
}

/** Wakes a body's island, or keeps the body awake for a while. */
export function wake(world: World, body: Body): void {
  if (!body.isDynamic) return;
  restartStillness(body);
  if (!body.isAsleep) return;
  for (let member = body.root; member; member = member.nextInIsland) {
    member.isAsleep = false;
    restartStillness(member);
    isolate(member);
    world.sleeperCount--;
    member.isListed = true;
    world.awake.push(member);
  }
  world.isAwakeInOrder = false;
}

/** Wakes what rests on or hangs from a body that is about to be moved, changed or removed. */
export function wakeNeighbours(world: World, body: Body): void {
  wake(world, body);
  if (world.sleeperCount === 0) return;
  wakeJoined(world, body);
  // One that was put to sleep by request may never have had a contact, so it is found by its bounds.
  forecast(world.broadPhase, body, 0);
  wakeOverlapping(world, body);
}

function wakeJoined(world: World, body: Body): void {
  for (let i = 0; i < body.jointCount; i++) {
    const joint = body.joints.at(i);
    if (joint.isEnabled && joint.other(body).isAsleep) wake(world, joint.other(body));
  }
}

/** Wakes what is near a body's colliders, which are up to date. */
export function wakeOverlapping(world: World, body: Body): void {
  if (world.sleeperCount === 0) return;
  for (let part = 0; part < body.colliderCount; part++) {
    const bounds = body.collider(part).bounds;
    const found = world.broadPhase.near(bounds, false, true);
    for (let i = 0; i < found.length; i++) {
      const other = found.at(i);
      if (other.body.isAsleep && other.bounds.overlaps(bounds)) wake(world, other.body);
    }
  }
}

/** Puts one body to sleep by request. If it is joined to one that is awake, the next step wakes it again. */
export function sendToSleep(world: World, body: Body): void {
  if (!body.isDynamic || body.isAsleep) return;
  spendForces(body);
  isolate(body);
  body.nextInIsland = none<Body>();
  sleep(world, body);
  world.awake.remove(body);
  body.isListed = false;
}

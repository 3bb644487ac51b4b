/**
 * Writes and reads all that the next step depends on: each body's state and island, each pair's manifolds, and each
 * joint's forces. Nothing in it depends on addresses or on the broad phase, so any world with these bodies can read it.
 */
import { Collider } from '../collision/collider';
import { forecast } from '../collision/forecast';
import { findLink, linkUp, noteSleeper } from '../collision/link';
import { Pair, REPORT_BYTES, REPORT_START } from '../collision/pair';
import { Joint, JOINT_STATE_BYTES, JOINT_STATE_START } from '../constraints/joints/joint';
import { Body, Motion, POSE_BYTES, STATE_BYTES, STATE_START } from '../dynamics/body';
import { isolate, thread } from '../dynamics/islands';
import { wake } from '../dynamics/sleep';
import { List } from '../memory/list';
import { none } from '../memory/records';
import { Keyed, placeOfKey } from '../memory/sort';
import { World } from '../world';
import { list } from './bodies';

@unmanaged
class Header {
  bodyCount: i32;
  jointCount: i32;
  pairCount: i32;
  padding: i32;
  usualStep: f64;
}

/** The bytes of the body's state follow. */
@unmanaged
class SavedBody {
  id: i32;
  motion: Motion;
  colliderCount: i32;
  /** The id of the root of its island if it sleeps, and otherwise 0. */
  island: i32;
  outerRadius: f64;

  @inline get state(): usize {
    return changetype<usize>(this) + offsetof<SavedBody>();
  }

  @inline get bytes(): usize {
    return offsetof<SavedBody>() + stateBytes(this.motion);
  }
}

/** The joint's state follows, and then the force of each row. */
@unmanaged
class SavedJoint {
  id: i32;
  rowCount: i32;

  @inline get bytes(): usize {
    return offsetof<SavedJoint>() + JOINT_STATE_BYTES + 8 * usize(this.rowCount);
  }
}

/** The pair's report follows, and then its cache. */
@unmanaged
class SavedPair {
  key: u64;
  /** A's place among the bodies, and its part. */
  body: i32;
  part: i32;
  manifoldCount: i32;
  cacheBytes: u32;

  @inline get report(): usize {
    return changetype<usize>(this) + offsetof<SavedPair>();
  }
}

/** @inline */
function stateBytes(motion: Motion): usize {
  return motion === Motion.Dynamic ? STATE_BYTES : POSE_BYTES;
}

/** @inline */
function append<T>(output: List<u8>, bytes: usize): T {
  output.resize(output.length + i32(bytes));
  return changetype<T>(output.data + usize(output.length) - bytes);
}

/** Writes to the world's output, and gives the number of bytes. */
export function save(world: World): i32 {
  const output = world.output;
  output.clear();
  append<Header>(output, offsetof<Header>());
  for (let i = 0; i < world.bodies.length; i++) saveBody(output, world.bodies.at(i));
  for (let i = 0; i < world.joints.length; i++) saveJoint(output, world.joints.at(i));
  let pairCount = 0;
  for (let i = 0; i < world.bodies.length; i++) {
    const body = world.bodies.at(i);
    for (let part = 0; body.isDynamic && part < body.colliderCount; part++) {
      const collider = body.collider(part);
      for (let k = 0; k < collider.linkCount; k++) pairCount += i32(savePair(output, collider.link(k).pair, i));
    }
  }
  const header = changetype<Header>(output.data);
  header.bodyCount = world.bodies.length;
  header.jointCount = world.joints.length;
  header.pairCount = pairCount;
  header.padding = 0;
  header.usualStep = world.solver.dt;
  return output.length;
}

function saveBody(output: List<u8>, body: Body): void {
  const saved = append<SavedBody>(output, offsetof<SavedBody>() + stateBytes(body.motion));
  saved.id = body.id;
  saved.motion = body.motion;
  saved.colliderCount = body.colliderCount;
  saved.island = body.isAsleep ? body.root.id : 0;
  saved.outerRadius = body.outerRadius;
  memory.copy(saved.state, changetype<usize>(body) + STATE_START, stateBytes(body.motion));
}

function saveJoint(output: List<u8>, joint: Joint): void {
  const saved = append<SavedJoint>(output, offsetof<SavedJoint>() + JOINT_STATE_BYTES + 8 * usize(joint.rowCount));
  saved.id = joint.id;
  saved.rowCount = joint.rowCount;
  const state = changetype<usize>(saved) + offsetof<SavedJoint>();
  memory.copy(state, changetype<usize>(joint) + JOINT_STATE_START, JOINT_STATE_BYTES);
  for (let k = 0; k < joint.rowCount; k++) store<f64>(state + JOINT_STATE_BYTES + 8 * usize(k), joint.row(k).force);
}

function savePair(output: List<u8>, pair: Pair, body: i32): bool {
  const cache = pair.cache;
  if (!pair || (cache.bytes === 0 && !pair.touched)) return false;
  const saved = append<SavedPair>(output, offsetof<SavedPair>() + REPORT_BYTES + cache.bytes);
  saved.key = pair.b.key;
  saved.body = body;
  saved.part = pair.a.part;
  saved.manifoldCount = cache.manifoldCount;
  saved.cacheBytes = u32(cache.bytes);
  memory.copy(saved.report, changetype<usize>(pair) + REPORT_START, REPORT_BYTES);
  memory.copy(saved.report + REPORT_BYTES, cache.data, cache.bytes);
  return true;
}

/** Makes room in the world's output for JavaScript to put a snapshot there. */
export function reserveInput(world: World, bytes: i32): usize {
  world.output.resize(bytes);
  return world.output.data;
}

/** Where the world's bodies and joints are not those that were saved, it takes only their states, and wakes them. */
export function restore(world: World): void {
  const header = changetype<Header>(world.output.data);
  const first = world.output.data + offsetof<Header>();
  const isIntact = holdsSameBodies(world, header, first);
  forgetContacts(world);
  world.solver.dt = header.usualStep;
  let at = first;
  for (let i = 0; i < header.bodyCount; i++, at += changetype<SavedBody>(at).bytes) {
    const saved = changetype<SavedBody>(at);
    const body = isIntact ? world.bodies.at(i) : find<Body>(world.bodies, saved.id);
    if (body) loadBody(world, body, saved, isIntact);
  }
  world.awake.clear();
  for (let i = 0; i < world.bodies.length; i++) {
    const body = world.bodies.at(i);
    if (body.isDynamic) body.isListed = false;
    list(world, body);
  }
  for (let i = 0; i < header.jointCount; i++, at += changetype<SavedJoint>(at).bytes)
    loadJoint(world, changetype<SavedJoint>(at));
  const pairCount = isIntact ? header.pairCount : 0;
  for (let i = 0; i < pairCount; i++) at = loadPair(world, changetype<SavedPair>(at));
  world.areCollidersStale = true;
}

/** Wakes every body, and empties every pair. */
export function forgetContacts(world: World): void {
  world.solver.dt = 0;
  for (let i = 0; i < world.bodies.length; i++) {
    const body = world.bodies.at(i);
    if (!body.isDynamic) continue;
    if (body.isAsleep) wake(world, body);
    body.isSupported = false;
    body.force.clear();
    body.torque.clear();
    for (let part = 0; part < body.colliderCount; part++) {
      const collider = body.collider(part);
      for (let k = 0; k < collider.linkCount; k++) {
        const pair = collider.link(k).pair;
        if (!pair) continue;
        pair.cache.clear();
        pair.touched = false;
      }
    }
  }
}

function holdsSameBodies(world: World, header: Header, at: usize): bool {
  if (header.bodyCount !== world.bodies.length) return false;
  for (let i = 0; i < header.bodyCount; i++, at += changetype<SavedBody>(at).bytes) {
    const saved = changetype<SavedBody>(at);
    const body = world.bodies.at(i);
    if (saved.id !== body.id || saved.motion !== body.motion || saved.colliderCount !== body.colliderCount)
      return false;
    if (saved.outerRadius !== body.outerRadius) return false;
  }
  return true;
}

function loadBody(world: World, body: Body, saved: SavedBody, isIntact: bool): void {
  const state = changetype<usize>(body) + STATE_START;
  // Most of a level has not moved.
  const pose = offsetof<Body>() - STATE_START;
  if (!body.isDynamic && memory.compare(state + pose, saved.state + pose, POSE_BYTES - pose) === 0) return;
  memory.copy(state, saved.state, min(stateBytes(body.motion), stateBytes(saved.motion)));
  if (body.motion === Motion.Static) body.spin.copy(body.velocity.clear());
  if (isIntact) body.followState();
  else body.followPosition();
  body.isAsleep = isIntact && saved.island !== 0;
  if (body.isAsleep) {
    thread(body, find<Body>(world.bodies, saved.island));
    noteSleeper(body);
    world.sleeperCount++;
  } else {
    isolate(body);
  }
  if (body.isAsleep || !body.isDynamic) forecast(world.broadPhase, body, 0);
}

function loadJoint(world: World, saved: SavedJoint): void {
  const joint = find<Joint>(world.joints, saved.id);
  if (!joint) return;
  const state = changetype<usize>(saved) + offsetof<SavedJoint>();
  memory.copy(changetype<usize>(joint) + JOINT_STATE_START, state, JOINT_STATE_BYTES);
  for (let k = 0; k < joint.rowCount; k++) {
    joint.row(k).force = saved.rowCount === joint.rowCount ? load<f64>(state + JOINT_STATE_BYTES + 8 * usize(k)) : 0;
  }
}

/** Gives where the next one starts. */
function loadPair(world: World, saved: SavedPair): usize {
  const a = world.bodies.at(saved.body).collider(saved.part);
  const link = findLink(a, saved.key);
  const pair = (link ? link : linkUp(a, colliderOf(world, saved.key))).open(a);
  memory.copy(changetype<usize>(pair) + REPORT_START, saved.report, REPORT_BYTES);
  pair.cache.resize(saved.cacheBytes);
  pair.cache.manifoldCount = saved.manifoldCount;
  memory.copy(pair.cache.data, saved.report + REPORT_BYTES, saved.cacheBytes);
  return saved.report + REPORT_BYTES + saved.cacheBytes;
}

function colliderOf(world: World, key: u64): Collider {
  return find<Body>(world.bodies, i32(key >> 32)).collider(i32(key));
}

function find<T extends Keyed>(items: List<T>, id: i32): T {
  const place = placeOfKey(items, u64(id));
  return place < items.length && items.at(place).key === u64(id) ? items.at(place) : none<T>();
}

/** What JavaScript calls to make, change and remove bodies. A body is defined in several calls, which `finishBody` ends. */
import { COLLIDER_BYTES } from '../collision/collider';
import { forecast } from '../collision/forecast';
import { LINK_BYTES, pairAsB } from '../collision/link';
import { Combine } from '../collision/material';
import { pairPoolsOf, reserveForContacts } from '../collision/pair-pools';
import { Body, BODY_EXTRA_BYTES, Motion, Turning } from '../dynamics/body';
import { isolate } from '../dynamics/islands';
import { sendToSleep, wake, wakeNeighbours, wakeOverlapping } from '../dynamics/sleep';
import { quat } from '../math/quat';
import { vec3 } from '../math/vec3';
import { CACHE_LINE } from '../memory/prefetch';
import { allocate, destroy } from '../memory/records';
import { placeOfKey } from '../memory/sort';
import { Shape, Symmetry } from '../shapes/shape';
import { marginOf, SLOP, SLOP_SHARE } from '../tolerances';
import { World } from '../world';

/** A plate or a needle has a size of at least this share of its outer radius. */
const THIN_SHARE: f64 = 0.25;
const BODY_BLOCK = 256;
/** A dynamic body's first collider has room for this many links, which so lie beside it in memory. */
const USUAL_LINKS = 12;

export function createBody(world: World, id: i32): Body {
  const body = changetype<Body>(world.bodyPool.take(offsetof<Body>() + BODY_EXTRA_BYTES, BODY_BLOCK));
  memory.fill(changetype<usize>(body), 0, offsetof<Body>() + BODY_EXTRA_BYTES);
  body.id = id;
  body.motion = Motion.Static;
  body.rotation.w = 1;
  world.bodies.insert(placeOfKey(world.bodies, body.key), body);
  return body;
}

export function removeBody(world: World, body: Body): void {
  undefineBody(world, body);
  world.bodies.remove(body);
  if (body.joints) {
    body.joints.release();
    destroy(body.joints);
  }
  world.bodyPool.giveBack(changetype<usize>(body));
}

/** Where a body's position, rotation, velocity and spin are, and where the byte is that says whether it sleeps. */
export function stateOffset(): usize {
  return offsetof<Body>();
}

export function sleepOffset(): usize {
  return offsetof<Body>('isAsleep');
}

function undefineBody(world: World, body: Body): void {
  wakeNeighbours(world, body);
  if (body.isListed) (body.isDynamic ? world.awake : world.driven).remove(body);
  body.isListed = false;
  for (let part = body.colliderCount - 1; part >= 0; part--) world.broadPhase.remove(body.collider(part));
  if (body.colliders) heap.free(body.colliders);
  body.colliders = body.colliderCount = 0;
}

/** Begins a definition, and drops any earlier one. */
export function defineBody(world: World, body: Body, motion: Motion, canSleep: bool, colliderCount: i32): void {
  undefineBody(world, body);
  body.motion = motion;
  body.canSleep = canSleep;
  body.solverOffset = body.colours = 0;
  body.acceleration.clear();
  body.colliderCount = colliderCount;
  body.colliders = allocate(usize(colliderCount) * COLLIDER_BYTES + CACHE_LINE);
  if (motion === Motion.Dynamic) return;
  body.force.clear();
  body.torque.clear();
  if (motion === Motion.Kinematic) return;
  body.velocity.clear();
  body.spin.clear();
}

export function defineMass(
  body: Body,
  inverseMass: f64,
  turning: Turning,
  precession: f64,
  transverse: f64,
  x: f64,
  y: f64,
  z: f64,
): void {
  body.inverseMass = inverseMass;
  body.turning = turning;
  body.precession = precession;
  body.transverse = transverse;
  body.localCenter.set(x, y, z);
}

export function defineInertia(body: Body, isInverse: bool, xx: f64, yy: f64, zz: f64, xy: f64, xz: f64, yz: f64): void {
  (isInverse ? body.inverseInertia : body.inertia).set(xx, yy, zz, xy, xz, yz);
}

export function defineCollider(
  body: Body,
  part: i32,
  isChild: bool,
  shape: Shape,
  layer: u32,
  mask: u32,
  isTrigger: bool,
): void {
  const collider = body.collider(part);
  collider.body = body;
  collider.part = part;
  collider.isChild = isChild;
  collider.key = (u64(body.id) << 32) | u64(part);
  collider.layer = layer;
  collider.mask = mask;
  collider.isTrigger = isTrigger;
  collider.box.fit(shape);
  collider.size = max(2 * shape.innerRadius, THIN_SHARE * shape.outerRadius);
  collider.local.clearRotation();
  const placed = collider.placed;
  placed.shape = shape;
  placed.isDynamic = body.isDynamic;
  placed.margin = marginOf(collider.size);
  placed.slop = min(SLOP, SLOP_SHARE * collider.size);
  // A sheet has a skin, so that much of its neighbourhood is as good as inside it.
  collider.innerRadius = shape.isMesh ? 0 : max(shape.innerRadius, 0.5 * placed.slop);
}

export function offsetCollider(
  body: Body,
  part: i32,
  x: f64,
  y: f64,
  z: f64,
  qx: f64,
  qy: f64,
  qz: f64,
  qw: f64,
): void {
  const collider = body.collider(part);
  collider.isOffset = true;
  collider.local.setRotation(quat().set(qx, qy, qz, qw)).origin.set(x, y, z);
}

export function finishBody(world: World, body: Body): void {
  body.size = body.innerRadius = body.colliderCount > 0 ? Infinity : 1;
  body.outerRadius = body.colliderCount > 0 ? 0 : 1;
  let arm: f64 = 0;
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    const shape = collider.placed.shape;
    arm = vec3().difference(collider.local.origin, body.localCenter).length();
    body.size = min(body.size, collider.size);
    if (collider.innerRadius > 0) body.innerRadius = min(body.innerRadius, collider.innerRadius);
    body.outerRadius = max(body.outerRadius, arm + shape.outerRadius);
    collider.pairPools = pairPoolsOf(world.pairPools, body);
    world.broadPhase.add(collider);
  }
  if (body.isDynamic && body.colliderCount > 0) {
    body.collider(0).links.reserve(USUAL_LINKS * LINK_BYTES);
    body.collider(0).owners.reserve(USUAL_LINKS);
    reserveForContacts(world.awake.length);
  }
  body.isBall = body.colliderCount === 1 && arm === 0 && body.collider(0).placed.shape.symmetry === Symmetry.Spherical;
  body.followPosition();
  forecast(world.broadPhase, body, 0);
  isolate(body);
  list(world, body);
  if (!body.isDynamic) wakeOverlapping(world, body);
}

/** Puts a body on the list of those that are stepped, or takes a kinematic one off it. */
export function list(world: World, body: Body): void {
  const belongs = body.isDynamic ? !body.isAsleep : body.isMoving;
  if (belongs === body.isListed) return;
  const bodies = body.isDynamic ? world.awake : world.driven;
  if (belongs) bodies.push(body);
  else bodies.remove(body);
  if (belongs && body.isDynamic) world.isAwakeInOrder = false;
  body.isListed = belongs;
  if (!belongs) forecast(world.broadPhase, body, 0);
}

export function setMaterial(
  body: Body,
  part: i32,
  friction: f64,
  staticFriction: f64,
  restitution: f64,
  rollingResistance: f64,
  spinFriction: f64,
  frictionCombine: Combine,
  restitutionCombine: Combine,
): void {
  const collider = body.collider(part);
  const material = collider.material;
  material.friction = friction;
  material.staticFriction = staticFriction;
  material.restitution = restitution;
  material.rollingResistance = rollingResistance;
  material.spinFriction = spinFriction;
  material.frictionCombine = frictionCombine;
  material.restitutionCombine = restitutionCombine;
  for (let i = 0; i < collider.linkCount; i++) if (collider.link(i).pair) collider.link(i).pair.mixMaterials();
  for (let i = 0; i < collider.owners.length; i++) {
    const pair = pairAsB(collider, i);
    if (pair) pair.mixMaterials();
  }
}

export function setProperties(body: Body, linearDamping: f64, angularDamping: f64, gravityScale: f64): void {
  body.linearDamping = linearDamping;
  body.angularDamping = angularDamping;
  body.gravityScale = gravityScale;
}

export function setPose(world: World, body: Body, x: f64, y: f64, z: f64, qx: f64, qy: f64, qz: f64, qw: f64): void {
  wakeNeighbours(world, body);
  body.position.set(x, y, z);
  body.rotation.set(qx, qy, qz, qw);
  body.isSupported = false;
  body.facetTime = 0;
  body.followPosition();
  forecast(world.broadPhase, body, 0);
  if (!body.isDynamic) wakeOverlapping(world, body);
}

export function setVelocities(world: World, body: Body, x: f64, y: f64, z: f64, wx: f64, wy: f64, wz: f64): void {
  wake(world, body);
  body.velocity.set(x, y, z);
  body.spin.set(wx, wy, wz);
  list(world, body);
}

export function addImpulse(world: World, body: Body, x: f64, y: f64, z: f64, ax: f64, ay: f64, az: f64): void {
  wake(world, body);
  body.velocity.addScaled(vec3().set(x, y, z), body.inverseMass);
  body.spin.add(body.worldInverseInertia.apply(vec3().set(ax, ay, az), vec3()));
}

export function addForce(world: World, body: Body, x: f64, y: f64, z: f64, tx: f64, ty: f64, tz: f64): void {
  wake(world, body);
  body.force.add(vec3().set(x, y, z));
  body.torque.add(vec3().set(tx, ty, tz));
}

export function setSleeping(world: World, body: Body, isAsleep: bool): void {
  if (isAsleep) sendToSleep(world, body);
  else wake(world, body);
}

export function setGravity(world: World, x: f64, y: f64, z: f64): void {
  world.gravity.set(x, y, z);
  for (let i = 0; i < world.bodies.length; i++) wake(world, world.bodies.at(i));
}

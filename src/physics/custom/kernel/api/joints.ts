/** What JavaScript calls to make, change and remove joints. */
import { unlink } from '../collision/link';
import { canBundle, POINT_ROWS } from '../constraints/joints/bundled/bundle';
import { twistOf } from '../constraints/joints/coordinates';
import { Coordinate, Joint, JOINT_EXTRA_BYTES, Role, ROW_BYTES } from '../constraints/joints/joint';
import { Body } from '../dynamics/body';
import { wake } from '../dynamics/sleep';
import { List } from '../memory/list';
import { allocate, create, destroy } from '../memory/records';
import { placeOfKey } from '../memory/sort';
import { World } from '../world';

/** `b` is null for the world. The joint is switched off until it is defined. */
export function createJoint(world: World, id: i32, a: Body, b: Body, twist: f64): Joint {
  const joint = create<Joint>(JOINT_EXTRA_BYTES);
  joint.id = id;
  joint.a = a;
  joint.b = b ? b : world.ground;
  joint.twist = twist;
  world.joints.insert(placeOfKey(world.joints, joint.key), joint);
  attach(joint, a);
  if (b) attach(joint, b);
  return joint;
}

function attach(joint: Joint, body: Body): void {
  if (!body.joints) body.joints = create<List<Joint>>();
  body.joints.insert(placeOfKey(body.joints, joint.key), joint);
}

export function removeJoint(world: World, joint: Joint): void {
  defineJoint(world, joint, false, false, 0);
  joint.a.joints.remove(joint);
  if (joint.b !== world.ground) joint.b.joints.remove(joint);
  world.joints.remove(joint);
  destroy(joint);
}

/** Its rows follow, by `defineRow`. Those that stay as they were keep their forces. */
export function defineJoint(world: World, joint: Joint, isEnabled: bool, collides: bool, rowCount: i32): void {
  const wasApart = joint.isEnabled && !joint.collides;
  const colliding = i32(isEnabled && collides) - i32(joint.isEnabled && joint.collides);
  joint.a.collidingJoints += colliding;
  joint.b.collidingJoints += colliding;
  joint.isEnabled = isEnabled;
  joint.collides = collides;
  joint.coordinates = 0;
  joint.isPowered = false;
  joint.canBundle = rowCount >= POINT_ROWS;
  if (rowCount !== joint.rowCount) {
    if (joint.rows) heap.free(joint.rows);
    joint.rows = rowCount > 0 ? allocate(usize(rowCount) * ROW_BYTES) : 0;
    joint.rowCount = rowCount;
  }
  if (!isEnabled) {
    joint.force.clear();
    joint.pointForce.clear();
    joint.torque.clear();
    for (let k = 0; k < rowCount; k++) joint.row(k).force = 0;
  }
  wake(world, joint.a);
  wake(world, joint.b);
  const isApart = isEnabled && !collides;
  if (isApart === wasApart) return;
  filterPairs(world, joint.a, joint.b, isApart);
  filterPairs(world, joint.b, joint.a, isApart);
}

function filterPairs(world: World, body: Body, other: Body, isApart: bool): void {
  if (!body.isDynamic) return;
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    if (!isApart) {
      world.broadPhase.linkAfresh(collider);
      continue;
    }
    for (let i = collider.linkCount - 1; i >= 0; i--) if (collider.link(i).b.body === other) unlink(collider, i);
  }
}

export function defineFrame(joint: Joint, isB: bool, x: f64, y: f64, z: f64, qx: f64, qy: f64, qz: f64, qw: f64): void {
  (isB ? joint.anchorB : joint.anchorA).set(x, y, z);
  (isB ? joint.rotationB : joint.rotationA).set(qx, qy, qz, qw);
}

export function defineRow(
  joint: Joint,
  index: i32,
  coordinate: Coordinate,
  role: Role,
  low: f64,
  high: f64,
  stiffness: f64,
  damping: f64,
  position: f64,
  speed: f64,
  maxForce: f64,
): void {
  const row = joint.row(index);
  if (row.coordinate !== coordinate || row.role !== role) row.force = 0;
  joint.coordinates |= 1 << coordinate;
  if (role >= Role.Drive && (role !== Role.Motor || speed !== 0)) joint.isPowered = true;
  row.coordinate = coordinate;
  row.role = role;
  if (!canBundle(row, index)) joint.canBundle = false;
  row.low = low;
  row.high = high;
  row.stiffness = stiffness;
  row.damping = damping;
  row.position = position;
  row.speed = speed;
  row.maxForce = maxForce;
}

export function readTwist(joint: Joint): f64 {
  return twistOf(joint);
}

/** Where a joint's force is, which its torque follows. */
export function reactionOffset(): usize {
  return offsetof<Joint>();
}

export function defineStrength(joint: Joint, breakForce: f64, breakTorque: f64): void {
  joint.breakForce = breakForce;
  joint.breakTorque = breakTorque;
}

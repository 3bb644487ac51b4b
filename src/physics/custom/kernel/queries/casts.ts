/** Rays and swept shapes, through the broad phase's trees from near to far. */
import { Collider } from '../collision/collider';
import { CHILDREN, DynamicTree, HIGHS, IS_NODE, MAX_DEPTH } from '../collision/dynamic-tree';
import { aabb } from '../math/aabb';
import { quat } from '../math/quat';
import { greater } from '../math/scalar';
import { Transform, transform } from '../math/transform';
import { Vec3, vec3 } from '../math/vec3';
import { none } from '../memory/records';
import { computeBounds } from '../shapes/bounds';
import { Shape } from '../shapes/shape';
import { World } from '../world';
import { beginQuery } from './query';
import { castRay, castShape, sphereShape } from './shape-queries';

/** The trees are walked in single precision, so boxes are widened and distances lengthened by this share. */
const ROUNDING: f64 = 1e-6;

export function raycast(world: World, x: f64, y: f64, z: f64, dx: f64, dy: f64, dz: f64, maxDistance: f64): i32 {
  const query = beginQuery(world, maxDistance);
  const origin = vec3().set(x, y, z);
  const direction = vec3().set(dx, dy, dz);
  const half = vec3().clear();
  walk(world, world.broadPhase.staticTree, origin, half, direction, none<Shape>(), none<Transform>());
  walk(world, world.broadPhase.movingTree, origin, half, direction, none<Shape>(), none<Transform>());
  return query.result;
}

/** A temporary shape, for the next query. */
export function probeSphere(radius: f64): Shape {
  return sphereShape(radius);
}

export function sweep(
  world: World,
  shape: Shape,
  x: f64,
  y: f64,
  z: f64,
  qx: f64,
  qy: f64,
  qz: f64,
  qw: f64,
  dx: f64,
  dy: f64,
  dz: f64,
  maxDistance: f64,
): i32 {
  const query = beginQuery(world, maxDistance);
  const pose = transform().setRotation(quat().set(qx, qy, qz, qw));
  pose.origin.set(x, y, z);
  const bounds = computeBounds(shape, pose, aabb());
  const half = vec3().difference(bounds.high, bounds.low).scale(0.5);
  const middle = vec3().copy(bounds.low).add(half);
  const direction = vec3().set(dx, dy, dz);
  walk(world, world.broadPhase.staticTree, middle, half, direction, shape, pose);
  walk(world, world.broadPhase.movingTree, middle, half, direction, shape, pose);
  return query.result;
}

/** Where a moving box's front and back are along each axis, and 1 over its speed, in every lane. */
@unmanaged
class Line {
  frontX: v128;
  frontY: v128;
  frontZ: v128;
  backX: v128;
  backY: v128;
  backZ: v128;
  paceX: v128;
  paceY: v128;
  paceZ: v128;
  reach: v128;
}

/** Moves a box along a line through four boxes at a time (the slab test). `shape` is null for a ray. */
function walk(
  world: World,
  tree: DynamicTree,
  origin: Vec3,
  half: Vec3,
  direction: Vec3,
  shape: Shape,
  pose: Transform,
): void {
  tree.refresh();
  if (tree.leafCount === 0) return;
  const query = world.query;
  const pad = ROUNDING * (abs(origin.x) + abs(origin.y) + abs(origin.z));
  // For each axis, which side of a box is met first.
  const nearX: usize = direction.x < 0 ? HIGHS : 0;
  const nearY: usize = direction.y < 0 ? HIGHS + 16 : 16;
  const nearZ: usize = direction.z < 0 ? HIGHS + 32 : 32;
  const aheadX = direction.x < 0 ? -half.x - pad : half.x + pad;
  const aheadY = direction.y < 0 ? -half.y - pad : half.y + pad;
  const aheadZ = direction.z < 0 ? -half.z - pad : half.z + pad;
  // Kept in memory, or the compiler works them out again at every node.
  const line = changetype<Line>(memory.data(offsetof<Line>(), 16));
  line.frontX = f32x4.splat(f32(origin.x + aheadX));
  line.frontY = f32x4.splat(f32(origin.y + aheadY));
  line.frontZ = f32x4.splat(f32(origin.z + aheadZ));
  line.backX = f32x4.splat(f32(origin.x - aheadX));
  line.backY = f32x4.splat(f32(origin.y - aheadY));
  line.backZ = f32x4.splat(f32(origin.z - aheadZ));
  line.paceX = paceOf(direction.x);
  line.paceY = paceOf(direction.y);
  line.paceZ = paceOf(direction.z);

  // Each entry is a child and the distance at which its box is entered.
  const stack = memory.data(32 * MAX_DEPTH, 8);
  line.reach = f32x4.splat(f32(query.distance * (1 + ROUNDING)));
  let child = IS_NODE;
  let top = stack;
  while (true) {
    if (child & IS_NODE) {
      const node = tree.node(i32(child >> 1));
      let enter = f32x4.pmax(f32x4.splat(0), f32x4.mul(f32x4.sub(v128.load(node + nearX), line.frontX), line.paceX));
      enter = f32x4.pmax(enter, f32x4.mul(f32x4.sub(v128.load(node + nearY), line.frontY), line.paceY));
      enter = f32x4.pmax(enter, f32x4.mul(f32x4.sub(v128.load(node + nearZ), line.frontZ), line.paceZ));
      let leave = f32x4.pmin(line.reach, f32x4.mul(f32x4.sub(v128.load(node + HIGHS - nearX), line.backX), line.paceX));
      leave = f32x4.pmin(leave, f32x4.mul(f32x4.sub(v128.load(node + HIGHS + 32 - nearY), line.backY), line.paceY));
      leave = f32x4.pmin(leave, f32x4.mul(f32x4.sub(v128.load(node + HIGHS + 64 - nearZ), line.backZ), line.paceZ));
      const lanes = i32x4.bitmask(f32x4.le(enter, f32x4.mul(leave, f32x4.splat(f32(1 + ROUNDING)))));
      if (popcnt(lanes) === 1) {
        child = load<u32>(node + (usize(ctz(lanes)) << 2), CHILDREN);
        continue;
      }
      top = pushNearestLast(node, lanes, enter, top);
    } else if (child !== 0) {
      cast(world, changetype<Collider>(child), origin, direction, shape, pose);
      line.reach = f32x4.splat(f32(query.distance * (1 + ROUNDING)));
    }
    do {
      if (top === stack) return;
      top -= 8;
    } while (load<f32>(top, 4) > f32x4.extract_lane(line.reach, 0));
    child = load<u32>(top);
  }
}

/**
 * Puts the children of some lanes on the stack, and gives its new top.
 * @inline
 */
function pushNearestLast(node: usize, lanes: i32, enter: v128, bottom: usize): usize {
  const entries = memory.data(16, 16);
  v128.store(entries, enter);
  let top = bottom;
  for (let left = lanes; left !== 0; left &= left - 1, top += 8) {
    const lane = usize(ctz(left)) << 2;
    const distance = load<f32>(entries + lane);
    let place = top;
    for (; place > bottom && load<f32>(place - 4) < distance; place -= 8) store<u64>(place, load<u64>(place - 8));
    store<u32>(place, load<u32>(node + lane, CHILDREN));
    store<f32>(place, distance, 4);
  }
  return top;
}

/** @inline */
function paceOf(speed: f64): v128 {
  const pace = 1 / greater(abs(speed), 1e-20);
  return f32x4.splat(f32(speed < 0 ? -pace : pace));
}

/** @inline */
function cast(world: World, collider: Collider, origin: Vec3, direction: Vec3, shape: Shape, pose: Transform): void {
  const query = world.query;
  if (!query.sees(collider)) return;
  const placed = collider.placed;
  const hit = world.shapeHit;
  const isHit = shape
    ? castShape(shape, pose, direction, query.distance, placed.shape, placed.pose, hit)
    : castRay(placed.shape, placed.pose, origin, direction, query.distance, hit);
  if (isHit) query.offer(collider, hit);
}

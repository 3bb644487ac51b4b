/**
 * Speculative contacts guard the path that a body was expected to take. One that the solver has sent another way, or is
 * pressing into a wall, has its inner sphere swept along the new path, and slides along whatever that meets.
 */
import { Collider } from '../collision/collider';
import { areJoinedApart } from '../constraints/joints/joint';
import { aabb } from '../math/aabb';
import { transform } from '../math/transform';
import { Vec3, vec3 } from '../math/vec3';
import { castShape, ShapeHit, sphereShape } from '../queries/shape-queries';
import { World } from '../world';
import { Body } from './body';

/** As shares of a collider's inner radius: how far it may stray unchecked, and the sphere that is then swept. */
const SAFE_STRAY: f64 = 0.25;
const CORE: f64 = 0.5;
/** A corner has three walls. A body that meets a fourth stops there. */
const MAX_SLIDES = 3;
/** In metres. */
const CENTRED: f64 = 1e-6;

/**
 * Comes before the drift, and changes only `push`, by which depenetration is to move the body.
 * @inline
 */
export function keepOutOfWalls(world: World, body: Body, h: f64, push: Vec3): void {
  // Levers are straight lines, so a blow that has become spin takes a body off its guarded path too.
  if (body.isNearWall && !body.isBall) body.depth += body.spin.length() * h * body.outerRadius;
  const stray = vec3().difference(body.velocity, body.path).scale(h).add(push);
  const safe = SAFE_STRAY * body.innerRadius - body.depth;
  if (safe < 0 || stray.lengthSquared() > safe * safe) slideParts(world, body, h, push, stray.length() + body.depth);
  body.depth = 0;
  body.isNearWall = false;
}

function slideParts(world: World, body: Body, h: f64, push: Vec3, stray: f64): void {
  const path = vec3().copy(push).addScaled(body.velocity, h);
  let isChanged = false;
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    const inner = collider.innerRadius;
    if (inner > 0 && !collider.isTrigger && stray > SAFE_STRAY * inner && slide(world, collider, path))
      isChanged = true;
  }
  if (isChanged) push.copy(path).addScaled(body.velocity, -h);
}

function slide(world: World, collider: Collider, path: Vec3): bool {
  const normal = vec3();
  for (let slides = 0; slides <= MAX_SLIDES; slides++) {
    const share = sweepCore(world, collider, path, normal);
    if (share >= 1) return slides > 0;
    if (slides === MAX_SLIDES) path.scale(share);
    else path.addScaled(normal, -(1 - share) * path.dot(normal));
  }
  return true;
}

/** The share of a path that is free of what stands still. Ties go by key, so that the tree's order changes nothing. */
function sweepCore(world: World, collider: Collider, path: Vec3, normal: Vec3): f64 {
  const length = path.length();
  if (length === 0) return 1;
  const radius = CORE * collider.innerRadius;
  const pose = transform().copy(collider.placed.pose);
  const direction = vec3()
    .copy(path)
    .scale(1 / length);
  const found = world.broadPhase.within(aabb().around(pose.origin, radius, radius, radius).sweep(path));
  const hit: ShapeHit = world.shapeHit;
  let nearest = length;
  let key: u64 = 0;
  for (let i = 0; i < found.length; i++) {
    const wall = found.at(i);
    if (wall.body.isDynamic || wall.body.isListed || wall.isTrigger) continue;
    if (!(wall.layer & collider.mask) || !(collider.layer & wall.mask) || areJoinedApart(wall.body, collider.body))
      continue;
    const placed = wall.placed;
    if (!castShape(sphereShape(radius), pose, direction, length, placed.shape, placed.pose, hit, true)) continue;
    if (hit.normal.dot(direction) > -1e-9 || hit.distance > nearest || (hit.distance === nearest && wall.key > key))
      continue;
    // A sheet that runs through its very middle has no side to keep it on, and the contacts choose one.
    if (hit.distance === 0 && abs(vec3().difference(pose.origin, hit.point).dot(hit.normal)) < CENTRED) continue;
    nearest = hit.distance;
    key = wall.key;
    normal.copy(hit.normal);
  }
  return nearest / length;
}

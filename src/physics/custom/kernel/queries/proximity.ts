/** What is nearest to a shape, and what it overlaps. */
import { aabb } from '../math/aabb';
import { quat } from '../math/quat';
import { Transform, transform } from '../math/transform';
import { sortByKey } from '../memory/sort';
import { computeBounds } from '../shapes/bounds';
import { Shape } from '../shapes/shape';
import { World } from '../world';
import { beginQuery, HIT_BYTES } from './query';
import { closestTo, listProximities } from './shape-queries';

/** In metres. A far search begins this near, and widens fourfold until it finds something. */
const FIRST_REACH: f64 = 1;

function poseOf(x: f64, y: f64, z: f64, qx: f64, qy: f64, qz: f64, qw: f64): Transform {
  const pose = transform().setRotation(quat().set(qx, qy, qz, qw));
  pose.origin.set(x, y, z);
  return pose;
}

export function nearest(
  world: World,
  shape: Shape,
  x: f64,
  y: f64,
  z: f64,
  qx: f64,
  qy: f64,
  qz: f64,
  qw: f64,
  maxDistance: f64,
): i32 {
  const pose = poseOf(x, y, z, qx, qy, qz, qw);
  let reach = min(maxDistance, FIRST_REACH);
  while (true) {
    const query = beginQuery(world, reach);
    const found = world.broadPhase.within(computeBounds(shape, pose, aabb()).expand(max(0, reach)));
    for (let i = 0; i < found.length; i++) {
      const collider = found.at(i);
      if (!query.sees(collider)) continue;
      const placed = collider.placed;
      const within = max(0, query.distance);
      if (closestTo(shape, pose, placed.shape, placed.pose, within, world.shapeHit))
        query.offer(collider, world.shapeHit);
    }
    if (query.found || reach === maxDistance) return query.result;
    reach = min(maxDistance, 4 * reach);
  }
}

/** Writes to the world's output the id of each collider's body that a shape overlaps, and gives their number. */
export function overlap(world: World, shape: Shape, x: f64, y: f64, z: f64, qx: f64, qy: f64, qz: f64, qw: f64): i32 {
  const query = beginQuery(world, 0);
  const pose = poseOf(x, y, z, qx, qy, qz, qw);
  const found = world.broadPhase.within(computeBounds(shape, pose, aabb()));
  world.output.resize(8 * found.length);
  let count = 0;
  for (let i = 0; i < found.length; i++) {
    const collider = found.at(i);
    const placed = collider.placed;
    if (!query.sees(collider) || !closestTo(shape, pose, placed.shape, placed.pose, 0, world.shapeHit)) continue;
    store<f64>(world.output.data + 8 * usize(count++), f64(collider.body.id));
  }
  return count;
}

/** Writes to the world's output a hit for each solid and each triangle within reach, and gives their number. */
export function proximities(
  world: World,
  shape: Shape,
  x: f64,
  y: f64,
  z: f64,
  qx: f64,
  qy: f64,
  qz: f64,
  qw: f64,
  maxDistance: f64,
): i32 {
  const query = beginQuery(world, maxDistance);
  const pose = poseOf(x, y, z, qx, qy, qz, qw);
  const found = world.broadPhase.within(computeBounds(shape, pose, aabb()).expand(maxDistance));
  sortByKey(found, 0);
  const output = world.output;
  const hits = world.shapeHits;
  output.clear();
  for (let i = 0; i < found.length; i++) {
    const collider = found.at(i);
    if (!query.sees(collider)) continue;
    hits.length = 0;
    listProximities(shape, pose, collider.placed.shape, collider.placed.pose, maxDistance, hits);
    for (let k = 0; k < hits.length; k++) {
      query.take(collider, hits.at(k));
      output.resize(output.length + i32(HIT_BYTES));
      memory.copy(output.data + usize(output.length) - HIT_BYTES, changetype<usize>(query), HIT_BYTES);
    }
  }
  return output.length / i32(HIT_BYTES);
}

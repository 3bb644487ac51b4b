/**
 * The vertex of a hull that lies farthest along a direction. SIMD tries a well-spread sample of the vertices, which
 * for a small hull is all of them. On a large one, the best of those is where a climb starts.
 */
import { Aabb } from '../math/aabb';
import { greater, lesser } from '../math/scalar';
import { Transform } from '../math/transform';
import { Vec3, vec3 } from '../math/vec3';
import { Hull, HullVertex } from './polyhedron';

/** A power of two. */
const SAMPLES = 32;
/** The table lists the sampled vertices, and then has rows of x, y, z and number, for two of them at a time. */
const ROWS: usize = 4 * SAMPLES;
const ROW_BYTES: usize = 64;

export function supportTableBytes(vertexCount: i32): usize {
  return ROWS + ROW_BYTES * usize((min(vertexCount, SAMPLES) + 1) >> 1);
}

/** Each sample is the vertex that is farthest from those before it. An odd number is made even by a repeat. */
export function buildSupportTable(hull: Hull): void {
  const distances = heap.alloc(8 * usize(hull.vertexCount));
  let sample = hull.vertex(0);
  for (let slot = 0; slot < ((min(hull.vertexCount, SAMPLES) + 1) & ~1); slot++) {
    const lane = hull.table + ROWS + ROW_BYTES * usize(slot >> 1) + 8 * usize(slot & 1);
    for (let axis = 0; axis < 3; axis++) store<f64>(lane + 16 * usize(axis), sample.component(axis));
    store<i64>(lane, slot, 48);
    store<HullVertex>(hull.table + 4 * usize(slot), sample);

    const last = sample;
    let most: f64 = 0;
    for (let i = 0; i < hull.vertexCount; i++) {
      const at = distances + 8 * usize(i);
      const squared = vec3().difference(hull.vertex(i), last).lengthSquared();
      const least = slot === 0 ? squared : lesser(squared, load<f64>(at));
      store<f64>(at, least);
      if (least > most) sample = hull.vertex(i);
      most = greater(most, least);
    }
  }
  heap.free(distances);
}

/** @inline */
export function hullSupport(hull: Hull, direction: Vec3): HullVertex {
  const start = highestSample(hull, direction);
  return hull.vertexCount > SAMPLES ? climb(hull, start, direction) : start;
}

/**
 * Each height carries its sample's number in its last bits, so the greatest names the vertex with no branch.
 * @inline
 */
function highestSample(hull: Hull, direction: Vec3): HullVertex {
  const x = f64x2.splat(direction.x);
  const y = f64x2.splat(direction.y);
  const z = f64x2.splat(direction.z);
  const mask = i64x2.splat(~(SAMPLES - 1));
  let most = f64x2.splat(-Infinity);
  let row = hull.table + ROWS;
  const end = row + ROW_BYTES * usize((min(hull.vertexCount, SAMPLES) + 1) >> 1);
  do {
    most = f64x2.pmax(most, v128.or(v128.and(heightsOf(row, x, y, z), mask), v128.load(row, 48)));
    row += ROW_BYTES;
  } while (row < end);
  most = f64x2.pmax(most, v128.shuffle<f64>(most, most, 1, 0));
  return load<HullVertex>(hull.table + 4 * usize(i32x4.extract_lane(most, 0) & (SAMPLES - 1)));
}

/** Finds the box round a hull in a pose, if all its vertices are in the table. Says whether they are. */
export function boundSmallHull(hull: Hull, pose: Transform, out: Aabb): bool {
  if (hull.vertexCount > SAMPLES) return false;
  const end = hull.table + ROWS + ROW_BYTES * usize((hull.vertexCount + 1) >> 1);
  for (let axis = 0; axis < 3; axis++) {
    const x = f64x2.splat(pose.axis(0).component(axis));
    const y = f64x2.splat(pose.axis(1).component(axis));
    const z = f64x2.splat(pose.axis(2).component(axis));
    let least = f64x2.splat(Infinity);
    let most = f64x2.splat(-Infinity);
    for (let row = hull.table + ROWS; row < end; row += ROW_BYTES) {
      const height = heightsOf(row, x, y, z);
      least = f64x2.pmin(least, height);
      most = f64x2.pmax(most, height);
    }
    const origin = pose.origin.component(axis);
    out.low.setComponent(axis, origin + lesser(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)));
    out.high.setComponent(axis, origin + greater(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1)));
  }
  return true;
}

/** @inline */
function heightsOf(row: usize, x: v128, y: v128, z: v128): v128 {
  const flat = f64x2.add(f64x2.mul(v128.load(row), x), f64x2.mul(v128.load(row, 16), y));
  return f64x2.add(flat, f64x2.mul(v128.load(row, 32), z));
}

/** Hill climbing: on a convex shape, a vertex with no higher neighbour is the highest of all. */
function climb(hull: Hull, start: HullVertex, direction: Vec3): HullVertex {
  const x = direction.x;
  const y = direction.y;
  const z = direction.z;
  let best = start;
  let most = best.dot(direction);
  let from: HullVertex;
  do {
    from = best;
    for (let i = from.firstEdge, end = from.endEdge; i < end; i++) {
      const to = hull.edge(i).to;
      const height = to.x * x + to.y * y + to.z * z;
      best = select(to, best, height > most);
      most = greater(most, height);
    }
  } while (best !== from);
  return best;
}

/**
 * The Gilbert-Johnson-Keerthi algorithm. The distance between two convex cores is that from the origin to A − B. A
 * simplex in A − B gives an upper bound |v|, and the support point w against v gives the lower bound v · w / |v|.
 */
import { Vec3 } from '../../math/vec3';
import { support } from '../../shapes/convex';
import { Separation } from './separation';
import { ShapePair } from './shape-pair';
import { simplex } from './simplex';

/** In metres. The search ends when the bounds are this near, which flat-sided shapes reach exactly. */
const CONVERGED: f64 = 1e-10;
/** In metres. Between cores nearer than this, the direction of the distance is not to be trusted. */
export const CORES_TOUCH: f64 = 1e-7;
/** Flat-sided shapes need a few, and a cylinder gains a digit in two. */
const MAX_ITERATIONS = 48;

/**
 * With A's origin at `origin`, sets the distance, the normal and the point on B's core, starting from the pair's seeds
 * or else the normal that is there. False if the cores touch. Beyond `limit`, the distance is a lower bound along the normal.
 */
export function coreDistance(pair: ShapePair, origin: Vec3, limit: f64, out: Separation): bool {
  const points = simplex();
  const seeds = pair.seeds;
  const normal = out.normal;
  let upper = Infinity;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const vertex = points.vertex(points.count);
    const isSeed = iteration < seeds.count;
    if (isSeed) {
      vertex
        .copy(seeds.ofA(iteration))
        .add(origin)
        .subtract(vertex.onB.copy(seeds.ofB(iteration)));
      if (upper - vertex.dot(normal) <= CONVERGED) continue;
    } else {
      pair
        .lowestOfA(normal, vertex)
        .add(origin)
        .subtract(support(pair.b, normal, vertex.onB));
    }
    const lower = isSeed ? -Infinity : vertex.dot(normal);
    if (upper - lower <= CONVERGED) break;
    if (lower > limit) {
      upper = lower;
      break;
    }
    points.count++;
    const distance = points.solve() ? sqrt(points.squaredDistance) : 0;
    // Rounding can hide the last progress, or show overlap where a plane has just been found between the two.
    if (distance >= upper || (distance < CORES_TOUCH && lower > CORES_TOUCH)) {
      points.count--;
      if (isSeed) continue;
      break;
    }
    if (distance < CORES_TOUCH) return false;
    upper = distance;
    normal.copy(points.nearest).scale(1 / distance);
    points.reduce(out.point);
  }
  seeds.count = points.count;
  for (let i = 0; i < points.count; i++) {
    seeds
      .ofA(i)
      .difference(points.vertex(i), origin)
      .add(seeds.ofB(i).copy(points.vertex(i).onB));
  }
  out.distance = upper;
  out.isOnFace = points.count === 3;
  return true;
}

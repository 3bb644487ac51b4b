/**
 * Convex hulls for the fits.
 *
 * `physics/convex-hull.ts` uses the `quickhull3d` package instead, because a solver needs coplanar triangles merged
 * into polygons, on a few dozen points. A fit needs what that package lacks: speed on 100,000 points, and a hull that
 * stops at a budget of corners.
 */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { HullBuilder } from './hull-builder.js';
import type { FacedHull, Hull } from './hull-builder.js';
import { span } from './points.js';
import type { Points } from './points.js';

export type { FacedHull, Hull };

/** A point nearer to a face than this share of the set's length lies in it. Well above rounding error. */
const ROUNDING = 1e-11;
/** The same for a sketch, which passes over the noise of coordinates that were stored in 32 bits. */
const SKETCH_NOISE = 1e-6;
/** More points than this outgrow the processor's cache, so neighbours in space are first made neighbours in memory. */
const CACHED_POINTS = 10_000;
const GRID_CELLS = 32;

/** The hull of the points. If they are flat, it has them all, no face and no volume. */
export function quickhull(points: Points): Hull {
  const builder = new HullBuilder(points.length > 3 * CACHED_POINTS ? inGridOrder(points) : points, ROUNDING);
  builder.addAll();
  return builder.finish();
}

/** A hull of at most `corners` of the points, the most prominent first. It lies inside the true hull. */
export function sketchHull(points: Points, corners: number): FacedHull {
  const builder = new HullBuilder(points, SKETCH_NOISE);
  builder.addFarthest(corners - 4);
  return builder.finish();
}

/** The outward unit normal of each face. */
export function faceNormals({ points, triangles }: FacedHull): Vec3[] {
  return Array.from({ length: triangles.length / 3 }, (_, face) => {
    const [a, b, c] = [0, 1, 2].map((k) => vec3.read(points, 3 * triangles[3 * face + k]));
    return vec3.normalize(vec3.cross(vec3.sub(b, a), vec3.sub(c, a)), vec3.X);
  });
}

/** A counting sort by grid cell. */
function inGridOrder(points: Points): Points {
  const cells = new Int32Array(points.length / 3);
  vec3.AXES.forEach((axis, k) => {
    const { low, high } = span(points, axis);
    const scale = (GRID_CELLS - 1) / (high - low || 1);
    for (let i = 0; i < cells.length; i++)
      cells[i] = cells[i] * GRID_CELLS + Math.round((points[3 * i + k] - low) * scale);
  });
  const ends = new Int32Array(GRID_CELLS * GRID_CELLS * GRID_CELLS);
  for (let i = 0; i < cells.length; i++) ends[cells[i]]++;
  for (let cell = 1; cell < ends.length; cell++) ends[cell] += ends[cell - 1];
  const sorted = new Float64Array(points.length);
  for (let i = 0; i < cells.length; i++) {
    const to = 3 * --ends[cells[i]];
    for (let k = 0; k < 3; k++) sorted[to + k] = points[3 * i + k];
  }
  return sorted;
}

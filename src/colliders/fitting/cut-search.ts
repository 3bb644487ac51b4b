/** Where to cut a concave part in two. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { roughBox } from './boxes.js';
import { cheapest, flatten, span, spreadAxes } from './points.js';
import type { Points } from './points.js';
import { flip, heightAbove } from './polytope.js';
import type { Plane } from './polytope.js';
import { quickhull, sketchHull } from './quickhull.js';
import { areaVector, clipTriangle } from './solid.js';
import type { Triangle } from './solid.js';

/** Cuts are judged on about this many triangles, picked by area. */
const SAMPLE_TRIANGLES = 600;
const SKETCH_CORNERS = 64;
/** Where along each axis a cut is tried. */
const CUT_SHARES = [0.5, 0.3, 0.7];
/** How many planes of the model's own sunken faces are tried. These part an L or a stair exactly. */
const FACE_CUTS = 8;
/** Unit normals with a dot product above this are parallel. */
const PARALLEL = 1 - 1e-6;

/**
 * The plane that leaves the least volume in the hulls of the two sides. `corners` are those of the part's hull. With
 * `along`, only planes along that direction are tried.
 */
export function bestCut(
  surface: readonly Triangle[],
  corners: Points,
  emptyVolume: number,
  tolerance: number,
  along: Vec3 = vec3.ZERO,
): Plane {
  const sample = sampleByArea(surface);
  const sketch = sketchHull(corners, SKETCH_CORNERS).points;
  const spread = spreadAxes(sketch);
  const whole = span(sketch, spread[0]);
  const normals = [...roughBox(sketch).axes, spread[0]]
    .filter((axis) => Math.abs(vec3.dot(axis, along)) < Math.SQRT1_2)
    .map((axis) => vec3.normalize(vec3.addScaled(axis, along, -vec3.dot(axis, along))));
  const axisCuts = normals.flatMap((normal) => {
    const { low, high } = span(corners, normal);
    return CUT_SHARES.map((share) => ({ normal, level: low + share * (high - low) }));
  });
  const cuts = [...faceCuts(sample, sketch, tolerance), ...axisCuts];
  const filledVolume = hullVolumeInside(sample, { normal: vec3.X, level: Infinity }, tolerance) - emptyVolume;
  // The first cut through a ring saves nothing, but lets the next save much. So a cut that halves the part's length is
  // credited with half the empty volume that it leaves.
  return cheapest(cuts, (plane) => {
    const { low, high } = span(sketch, plane.normal);
    const halving = Math.min(plane.level - low, high - plane.level) / (whole.high - whole.low);
    const volume = hullVolumeInside(sample, plane, tolerance) + hullVolumeInside(sample, flip(plane), tolerance);
    return volume - halving * Math.max(0, volume - filledVolume);
  });
}

function hullVolumeInside(triangles: readonly Triangle[], plane: Plane, tolerance: number): number {
  const points = new Set<Vec3>();
  for (const triangle of triangles) for (const point of clipTriangle(triangle, plane, tolerance)) points.add(point);
  return quickhull(flatten([...points])).volume;
}

function sampleByArea(triangles: readonly Triangle[]): readonly Triangle[] {
  if (triangles.length <= SAMPLE_TRIANGLES) return triangles;
  const areas = triangles.map((triangle) => vec3.length(areaVector(triangle)));
  const stride = areas.reduce((sum, area) => sum + area) / SAMPLE_TRIANGLES;
  let owed = 0;
  return triangles.filter((_, i) => {
    owed += areas[i];
    if (owed < stride) return false;
    owed %= stride;
    return true;
  });
}

/** The planes of the faces that have most of the part in front of them, by area times depth. */
function faceCuts(triangles: readonly Triangle[], corners: Points, tolerance: number): Plane[] {
  const cuts: { plane: Plane; weight: number }[] = [];
  for (const triangle of triangles) {
    const area = areaVector(triangle);
    const normal = vec3.normalize(area);
    const level = vec3.dot(normal, triangle[0]);
    const { low, high } = span(corners, normal);
    if (Math.min(high - level, level - low) <= 2 * tolerance) continue;
    const weight = vec3.length(area) * (high - level);
    const same = cuts.find(
      ({ plane }) => vec3.dot(plane.normal, normal) > PARALLEL && Math.abs(heightAbove(plane, triangle[0])) < tolerance,
    );
    if (same) same.weight += weight;
    else cuts.push({ plane: { normal, level }, weight });
  }
  return cuts
    .sort((a, b) => b.weight - a.weight)
    .slice(0, FACE_CUTS)
    .map(({ plane }) => plane);
}

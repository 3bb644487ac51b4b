import quickHull from 'quickhull3d/dist/quickhull3d.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { InputError } from '../core/input-error.js';
import type { HullShape } from './shape.js';

export interface ConvexHull {
  readonly vertices: readonly Vec3[];
  /** Polygons of vertex numbers, anticlockwise seen from outside. */
  readonly faces: readonly (readonly number[])[];
}

/** Points whose thickness is less than this share of their length are flat. */
const FLATNESS = 1e-7;

const hulls = new WeakMap<HullShape, ConvexHull>();

/** The corners and faces of a hull shape, worked out once. Refuses points that enclose no volume. */
export function convexHull(shape: HullShape, field = 'shape.points'): ConvexHull {
  let hull = hulls.get(shape);
  if (!hull) {
    const points = Array.from({ length: shape.points.length / 3 }, (_, i) => vec3.read(shape.points, 3 * i));
    if (isFlat(points)) throw new InputError(`${field} must enclose a volume, but all lie in one plane`);
    hull = wrap(points);
    hulls.set(shape, hull);
  }
  return hull;
}

/** Takes away the longest direction twice; flat points then have nothing left. */
function isFlat(points: readonly Vec3[]): boolean {
  let offsets = points.map((point) => vec3.sub(point, points[0]));
  const spans: number[] = [];
  for (let axis = 0; axis < 3; axis++) {
    const longest = offsets.reduce((best, offset) => (vec3.dot(offset, offset) > vec3.dot(best, best) ? offset : best));
    const direction = vec3.normalize(longest);
    spans.push(vec3.length(longest));
    offsets = offsets.map((offset) => vec3.reject(offset, direction));
  }
  return spans[2] <= FLATNESS * spans[0];
}

function wrap(points: readonly Vec3[]): ConvexHull {
  const polygons = quickHull(
    points.map(([x, y, z]) => [x, y, z]),
    { skipTriangulation: true },
  );
  const used = [...new Set(polygons.flat())];
  const renumbered = new Map(used.map((point, vertex) => [point, vertex]));
  return {
    vertices: used.map((point) => points[point]),
    faces: polygons.map((polygon) => polygon.map((point) => renumbered.get(point) ?? 0)),
  };
}

import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { convexHull, type ConvexHull } from '../../physics/convex-hull.js';
import type { PlacedShape } from '../collider.js';
import { longest, mean, span, type Surface } from './surface.js';

/** The points `p` with `normal · p ≤ offset` are inside. */
export interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
}

export interface Polyhedron extends ConvexHull {
  readonly planes: readonly Plane[];
}

/** A surface thinner than this share of its size is flat: no solver would keep its two sides apart. */
const FLAT_SHARE = 1e-5;
/** In metres: what a flat mesh is thickened to, unless that is over a tenth of its size. */
const THICKNESS = 0.01;
/** In metres: the least thickness, for a mesh that is no more than a point. */
const MIN_THICKNESS = 1e-4;

export function placeHull(points: readonly Vec3[]): PlacedShape {
  return { shape: { type: 'hull', points: points.flat() }, position: vec3.ZERO, rotation: quat.IDENTITY };
}

/** The hull of points that enclose a volume. */
export function polyhedronOf(points: readonly Vec3[]): Polyhedron {
  const { vertices, faces } = convexHull({ type: 'hull', points: points.flat() });
  const planes = faces.map((face) => {
    const corners = face.map((vertex) => vertices[vertex]);
    const middle = mean(corners);
    const spokes = corners.map((corner) => vec3.sub(corner, middle));
    const normal = vec3.normalize(mean(spokes.map((spoke, i) => vec3.cross(spoke, spokes[(i + 1) % spokes.length]))));
    return { normal, offset: vec3.dot(normal, middle) };
  });
  return { vertices, faces, planes: planes.filter(({ normal }) => vec3.length(normal) > 0) };
}

/** The directions in which a surface has no thickness: one for a sheet, two for a line, none for a solid. */
export function thinDirections({ points, size, noise }: Surface): Vec3[] {
  const offsets = points.map((point) => vec3.sub(point, points[0]));
  const first = vec3.normalize(longest(offsets), vec3.X);
  const across = longest(offsets.map((offset) => vec3.reject(offset, first)));
  const least = Math.max(FLAT_SHARE * size, 2 * noise);
  const second = vec3.normalize(vec3.length(across) > least ? across : vec3.perpendicular(first));
  return [first, second, vec3.cross(first, second)].filter((direction) => {
    const [low, high] = span(offsets, direction);
    return high - low <= least;
  });
}

export function thicknessFor({ size }: Surface): number {
  return Math.max(MIN_THICKNESS, Math.min(THICKNESS, size / 10));
}

/** The hull of a surface, thickened evenly to both sides where it is flat. */
export function solidHull(surface: Surface): Polyhedron {
  const half = thicknessFor(surface) / 2;
  let points = surface.points;
  for (const direction of thinDirections(surface)) {
    points = points.flatMap((point) => [-half, half].map((shift) => vec3.addScaled(point, direction, shift)));
  }
  return polyhedronOf(points);
}

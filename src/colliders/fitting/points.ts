/** Measurements of a flat x, y, z list. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';

export type Points = Float64Array;
export type Axes = readonly [Vec3, Vec3, Vec3];

export interface Span {
  readonly low: number;
  readonly high: number;
  readonly lowest: Vec3;
  readonly highest: Vec3;
}

export function flatten(list: readonly Vec3[]): Points {
  const points = new Float64Array(3 * list.length);
  list.forEach((point, i) => points.set(point, 3 * i));
  return points;
}

export function unflatten(points: Points): Vec3[] {
  return Array.from({ length: points.length / 3 }, (_, i) => vec3.read(points, 3 * i));
}

export function mean(points: Points): Vec3 {
  const sum: [number, number, number] = [0, 0, 0];
  for (let i = 0; i < points.length; i++) sum[i % 3] += points[i];
  return vec3.scale(sum, 3 / points.length);
}

/** The least and greatest of `direction · point`, and the points that have them. */
export function span(points: Points, direction: Vec3): Span {
  const [x, y, z] = direction;
  let low = Infinity;
  let high = -Infinity;
  let lowAt = 0;
  let highAt = 0;
  for (let i = 0; i < points.length; i += 3) {
    const along = x * points[i] + y * points[i + 1] + z * points[i + 2];
    if (along < low) {
      low = along;
      lowAt = i;
    }
    if (along > high) {
      high = along;
      highAt = i;
    }
  }
  return { low, high, lowest: vec3.read(points, lowAt), highest: vec3.read(points, highAt) };
}

/** The `high` of a span, for half the work. */
export function support(points: Points, direction: Vec3): number {
  const [x, y, z] = direction;
  let high = -Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const along = x * points[i] + y * points[i + 1] + z * points[i + 2];
    if (along > high) high = along;
  }
  return high;
}

/** The point farthest from `from`, or from the line through it along the unit vector `axis`. */
export function farthest(points: Points, from: Vec3, axis: Vec3 = vec3.ZERO): { point: Vec3; distance: number } {
  const [fx, fy, fz] = from;
  const [ax, ay, az] = axis;
  let most = -1;
  let at = 0;
  for (let i = 0; i < points.length; i += 3) {
    let x = points[i] - fx;
    let y = points[i + 1] - fy;
    let z = points[i + 2] - fz;
    const along = x * ax + y * ay + z * az;
    x -= along * ax;
    y -= along * ay;
    z -= along * az;
    const squared = x * x + y * y + z * z;
    if (squared > most) {
      most = squared;
      at = i;
    }
  }
  return { point: vec3.read(points, at), distance: Math.sqrt(most) };
}

/** Each point's offset from `origin`, dotted with each of `axes`. */
export function project(points: Points, origin: Vec3, axes: Axes = vec3.AXES): Points {
  const [ox, oy, oz] = origin;
  const projected = new Float64Array(points.length);
  axes.forEach(([x, y, z], k) => {
    for (let i = 0; i < points.length; i += 3) {
      projected[i + k] = x * (points[i] - ox) + y * (points[i + 1] - oy) + z * (points[i + 2] - oz);
    }
  });
  return projected;
}

export function combine(axes: Axes, [x, y, z]: Vec3): Vec3 {
  return vec3.addScaled(vec3.addScaled(vec3.scale(axes[0], x), axes[1], y), axes[2], z);
}

export function axesAbout(axis: Vec3): Axes {
  const side = vec3.normalize(vec3.perpendicular(axis));
  return [axis, side, vec3.cross(axis, side)];
}

/** Roughly the longest direction, the longest across it, and the thinnest. Exact for a line or a plane. */
export function spreadAxes(points: Points): Axes {
  const start = farthest(points, vec3.read(points, 0)).point;
  const long = vec3.normalize(vec3.sub(farthest(points, start).point, start), vec3.X);
  const across = vec3.sub(farthest(points, start, long).point, start);
  // Built on a basis across `long`, so that it is square to it even where `across` is only rounding error.
  const [, u, v] = axesAbout(long);
  const wide = vec3.normalize(combine([long, u, v], [0, vec3.dot(across, u), vec3.dot(across, v)]), u);
  return [long, wide, vec3.cross(long, wide)];
}

/** The first of the items that cost least. */
export function cheapest<T>(items: readonly T[], cost: (item: T) => number): T {
  const costs = items.map(cost);
  return items[costs.reduce((best, value, i) => (value < costs[best] ? i : best), 0)];
}

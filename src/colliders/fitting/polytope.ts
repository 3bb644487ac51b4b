/** A convex solid that is cut down by planes. Two corners that share two planes are the ends of an edge. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Box } from './boxes.js';
import { combine, flatten } from './points.js';
import type { Points } from './points.js';

/** Inside is where `normal · point` is at most `level`. */
export interface Plane {
  readonly normal: Vec3;
  readonly level: number;
}

interface Corner {
  readonly point: Vec3;
  readonly planes: readonly Plane[];
}

export type Polytope = readonly Corner[];

export function heightAbove({ normal, level }: Plane, point: Vec3): number {
  return vec3.dot(normal, point) - level;
}

export function flip({ normal, level }: Plane): Plane {
  return { normal: vec3.negate(normal), level: -level };
}

export function cornerPoints(polytope: Polytope): Points {
  return flatten(polytope.map(({ point }) => point));
}

export function boxPolytope({ centre, axes, halfExtents }: Omit<Box, 'volume'>): Polytope {
  const sides = axes.map((axis, k) =>
    [vec3.negate(axis), axis].map((normal) => ({ normal, level: vec3.dot(normal, centre) + halfExtents[k] })),
  );
  return Array.from({ length: 8 }, (_, corner) => {
    const [x, y, z] = halfExtents.map((half, k) => ((corner >> k) & 1 ? half : -half));
    return {
      point: vec3.add(centre, combine(axes, [x, y, z])),
      planes: sides.map((pair, k) => pair[(corner >> k) & 1]),
    };
  });
}

/** What lies inside the plane. A corner within `tolerance` of it stays as it is. */
export function clip(polytope: Polytope, plane: Plane, tolerance: number): Polytope {
  const outside = polytope.filter(({ point }) => heightAbove(plane, point) > tolerance);
  if (outside.length === 0) return polytope;
  const kept: Corner[] = [];
  for (const corner of polytope) {
    const height = heightAbove(plane, corner.point);
    if (height > tolerance) continue;
    if (height >= -tolerance) {
      kept.push({ point: corner.point, planes: [...corner.planes, plane] });
      continue;
    }
    kept.push(corner);
    for (const lost of outside) {
      const shared = corner.planes.filter((side) => lost.planes.includes(side));
      if (shared.length < 2) continue;
      const share = height / (height - heightAbove(plane, lost.point));
      kept.push({ point: vec3.lerp(corner.point, lost.point, share), planes: [...shared, plane] });
    }
  }
  return kept;
}

/** Checks a fit without using any of the code that made it. */
import * as quat from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { convexHull } from '../../physics/convex-hull.js';
import type { Fit, FitPiece } from './fit.js';
import { vertices } from './test-meshes.js';
import type { TestMesh } from './test-meshes.js';

/** How far, in metres, the worst vertex lies outside every piece. Negative if all are inside. */
export function worstEscape({ pieces }: Fit, mesh: TestMesh): number {
  const gauges = pieces.map(({ shape, position, rotation }) => {
    const escape = escapeFrom(shape);
    return (point: Vec3) => escape(quat.unrotate(rotation, vec3.sub(point, position)));
  });
  return vertices(mesh).reduce(
    (worst, point) => Math.max(worst, Math.min(...gauges.map((gauge) => gauge(point)))),
    -Infinity,
  );
}

function escapeFrom(shape: FitPiece['shape']): (point: Vec3) => number {
  switch (shape.type) {
    case 'sphere':
      return (point) => vec3.length(point) - shape.radius;
    case 'box':
      return (point) => Math.max(...point.map((value, k) => Math.abs(value) - shape.halfExtents[k]));
    case 'capsule':
      return (point) =>
        vec3.distance(point, [0, clamp(point[1], -shape.halfHeight, shape.halfHeight), 0]) - shape.radius;
    case 'hull': {
      const { vertices: corners, faces } = convexHull(shape);
      const planes = faces.map((face) => {
        const edges = face.map((corner) => vec3.sub(corners[corner], corners[face[0]]));
        const area = edges.slice(1).reduce((sum, edge, i) => vec3.add(sum, vec3.cross(edges[i], edge)), vec3.ZERO);
        const normal = vec3.normalize(area);
        return { normal, level: vec3.dot(normal, corners[face[0]]) };
      });
      return (point) =>
        planes.reduce((most, { normal, level }) => Math.max(most, vec3.dot(normal, point) - level), -Infinity);
    }
  }
}

import type { Collider, ColliderShape } from '../colliders/collider.js';
import { boundsOf } from '../core/math/bounds.js';
import * as vec3 from '../core/math/vec3.js';
import { formatTable } from './report.js';

/** Four figures, and never -0 or an exponent for what is only rounding. */
function figure(value: number): string {
  return String(Number(Number(value.toFixed(6)).toPrecision(4)));
}

/** Along X, Y and Z, as a hull or a mesh is never turned. */
function describeExtent(positions: ArrayLike<number>): string {
  const { min, max } = boundsOf([positions]);
  return vec3.sub(max, min).map(figure).join(' x ');
}

function describeSize(shape: ColliderShape): string {
  switch (shape.type) {
    case 'box':
      return shape.halfExtents.map((half) => figure(2 * half)).join(' x ');
    case 'sphere':
      return `radius ${figure(shape.radius)}`;
    case 'capsule':
      return `radius ${figure(shape.radius)}, length ${figure(2 * (shape.halfHeight + shape.radius))}`;
    case 'cylinder':
      return `radius ${figure(shape.radius)}, length ${figure(2 * shape.halfHeight)}`;
    case 'hull':
      return `${describeExtent(shape.points)}, ${shape.points.length / 3} points`;
    case 'mesh':
      return `${describeExtent(shape.positions)}, ${shape.indices.length / 3} triangles`;
  }
}

export function formatColliders(colliders: readonly Collider[]): string {
  if (colliders.length === 0) return 'No colliders\n';
  const hasFit = colliders.some(({ fit }) => fit);
  return formatTable([
    ['Collider', 'Mesh', 'Shape', 'Size (m)', 'Position (m)', hasFit ? 'Fit' : ''],
    ...colliders.map(({ name, mesh, shape, position, fit }) => [
      name,
      mesh ?? '-',
      shape.type,
      describeSize(shape),
      position.map(figure).join(', '),
      fit
        ? `${fit.kind}: ${Number(fit.volume.toPrecision(4))} m³, ${Math.round((100 * fit.volume) / fit.hullVolume)}% of the hull`
        : '',
    ]),
  ]);
}

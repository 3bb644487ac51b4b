/** A shape as a cage of lines, which marks the exact answer without hiding the bodies inside it. */
import { boxCorners } from '../../core/math/box.js';
import { toWorld } from '../../core/math/pose.js';
import type { Pose } from '../../core/math/pose.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { convexHull } from '../../physics/convex-hull.js';
import { heightFieldMesh } from '../../physics/height-field.js';
import type { Shape } from '../../physics/shape.js';
import { polygon } from '../render/geometry.js';

export type Segment = readonly [from: Vec3, to: Vec3];

const RING_CORNERS = 40;

function closed(corners: readonly Vec3[]): Segment[] {
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
}

/** The distance from a shape's origin to its furthest point, or a little more. */
export function reachOf(shape: Shape): number {
  if (shape.type === 'sphere') return shape.radius;
  if (shape.type === 'capsule') return shape.radius + shape.halfHeight;
  if (shape.type === 'cylinder') return Math.hypot(shape.radius, shape.halfHeight);
  if (shape.type === 'heightField') return reachOf(heightFieldMesh(shape));
  if (shape.type === 'box') return vec3.length(shape.halfExtents);
  if (shape.type === 'compound')
    return Math.max(
      0,
      ...shape.children.map((child) => vec3.length(child.position ?? vec3.ZERO) + reachOf(child.shape)),
    );
  const points = shape.type === 'hull' ? shape.points : shape.positions;
  let reach = 0;
  for (let i = 0; i < points.length; i += 3) reach = Math.max(reach, vec3.length(vec3.read(points, i)));
  return reach;
}

function edgesOf(shape: Shape): Segment[] | null {
  if (shape.type === 'hull') {
    const { vertices, faces } = convexHull(shape);
    return faces.flatMap((face) => closed(face.map((vertex) => vertices[vertex])));
  }
  if (shape.type === 'cylinder') {
    const { radius, halfHeight } = shape;
    const [low, high] = [-halfHeight, halfHeight].map((y) =>
      polygon([0, y, 0], [radius, 0, 0], [0, 0, radius], RING_CORNERS),
    );
    const sides = [0, 1, 2, 3].map((quarter) => (quarter * RING_CORNERS) / 4).map((i): Segment => [low[i], high[i]]);
    return [...closed(low), ...closed(high), ...sides];
  }
  if (shape.type !== 'box') return null;
  // Two corners share an edge if their numbers differ in one bit.
  const corners = boxCorners(shape.halfExtents);
  return corners.flatMap((corner, i) =>
    [1, 2, 4].filter((bit) => i & bit).map((bit): Segment => [corner, corners[i ^ bit]]),
  );
}

/** The edges of a box, hull or cylinder. Anything else gets a ring that faces `eye`. */
export function wireOutline(shape: Shape, pose: Pose, eye: Vec3): Segment[] {
  const edges = edgesOf(shape);
  if (edges) return edges.map(([from, to]) => [toWorld(pose, from), toWorld(pose, to)]);
  const sight = vec3.normalize(vec3.sub(pose.position, eye), vec3.Z);
  const across = vec3.scale(vec3.perpendicular(sight), reachOf(shape));
  return closed(polygon(pose.position, across, vec3.cross(sight, across), RING_CORNERS));
}

/**
 * Convex shapes that lie well inside a body. They touch nothing while contacts do their job, so where one passes through
 * another body, a part of this one has.
 */
import { toWorld } from '../../../core/math/pose.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { heightFieldMesh } from '../../../physics/height-field.js';
import { massProperties } from '../../../physics/mass-properties.js';
import { checkShape, MIN_SIZE } from '../../../physics/shape-checks.js';
import type { HeightFieldShape, MeshShape, Shape } from '../../../physics/shape.js';
import { leafBounds, onceForEachSolid, partsOf } from './body-geometry.js';
import type { BodyPart, Leaf } from './body-geometry.js';

/** Its pose is in the body's frame, and is that of its own middle. */
export interface Probe extends Omit<BodyPart, 'shape' | 'trigger'> {
  readonly shape: Shape;
  /** In metres: how far it reaches from its middle, and how far past a surface it must come to have passed it. */
  readonly reach: number;
  readonly margin: number;
}

/** A half-extent loses this share of the least one, or the second share of itself if that is more. */
const [INSET, MIN_INSET] = [0.5, 0.1];
/** Of a mesh, which no query takes as a shape: how many points stand for it, and from how many triangles they are picked. */
const [MESH_POINTS, MESH_SAMPLES] = [24, 512];
/** As a share of a part's radius: that of a probe that stands for a point. */
const POINT_SIZE = 1e-3;

export const probesOf = onceForEachSolid((solid): Probe[] =>
  partsOf(solid)
    .filter(({ trigger, layer, mask }) => !trigger && layer !== 0 && mask !== 0)
    .flatMap(({ shape, layer, mask, ...pose }) => {
      if (!known.has(shape)) known.set(shape, leafProbes(shape));
      return known
        .get(shape)!
        .map((probe) => ({ ...probe, position: toWorld(pose, probe.position), rotation: pose.rotation, layer, mask }));
    }),
);

type LeafProbe = Pick<Probe, 'shape' | 'position' | 'reach' | 'margin'>;
const known = new WeakMap<Leaf, LeafProbe[]>();

function leafProbes(shape: Leaf): LeafProbe[] {
  const { min, max } = leafBounds(shape);
  const half = vec3.scale(vec3.sub(max, min), 0.5);
  const radius = Math.max(...half);
  const reach = Math.max(MIN_SIZE, POINT_SIZE * radius);
  const dot = checkShape('a probe', { type: 'sphere', radius: reach });
  // A point may lie on the surface, and dip under a floor of triangles in any hard landing.
  const point = (position: Vec3): LeafProbe => ({ shape: dot, position, reach, margin: radius });
  if (shape.type === 'mesh' || shape.type === 'heightField') return meshPoints(shape).map(point);

  const { center, volume } = massProperties(shape);
  // A hull's bounds say little of how thick it is.
  const least = shape.type === 'hull' ? Math.min(...half, volume / (8 * radius * radius)) : Math.min(...half);
  const inset = insetProbe(shape, center, (size) =>
    Math.max(MIN_SIZE, size - Math.max(INSET * least, MIN_INSET * size)),
  );
  const margin = Math.max(least, MIN_INSET * radius);
  // The inset shape of a thin part may rest in the floor, and then tells nothing of the walls in the same mesh.
  return [{ ...inset, position: center, margin }, ...(least < MIN_INSET * radius ? [point(center)] : [])];
}

function insetProbe(
  shape: Exclude<Leaf, MeshShape | HeightFieldShape>,
  center: Vec3,
  inset: (size: number) => number,
): Pick<Probe, 'shape' | 'reach'> {
  const probe = (smaller: Shape, reach: number): Pick<Probe, 'shape' | 'reach'> => ({
    shape: checkShape('a probe', smaller),
    reach,
  });
  if (shape.type === 'box') {
    const halfExtents = vec3.read(shape.halfExtents.map(inset), 0);
    return probe({ type: 'box', halfExtents }, vec3.length(halfExtents));
  }
  if (shape.type === 'hull') {
    const spokes = Array.from({ length: shape.points.length / 3 }, (_, i) =>
      vec3.sub(vec3.read(shape.points, 3 * i), center),
    );
    const reach = spokes.reduce((most, spoke) => Math.max(most, vec3.length(spoke)), 0);
    const points = spokes.flatMap((spoke) => vec3.scale(spoke, inset(reach) / reach));
    return probe({ type: 'hull', points }, inset(reach));
  }
  const radius = inset(shape.radius);
  if (shape.type === 'sphere') return probe({ type: 'sphere', radius }, radius);
  const halfHeight = shape.type === 'capsule' ? (1 - MIN_INSET) * shape.halfHeight : inset(shape.halfHeight);
  return probe({ type: shape.type, radius, halfHeight: Math.max(MIN_SIZE, halfHeight) }, radius + halfHeight);
}

/** Spread over the mesh, each as far from those before it as may be. */
function meshPoints(shape: MeshShape | HeightFieldShape): Vec3[] {
  const mesh = shape.type === 'mesh' ? shape : heightFieldMesh(shape);
  const count = mesh.indices.length / 3;
  const length = Math.min(count, MESH_SAMPLES);
  // Points near a triangle's corners as well as its middle, or a plate of two triangles would have only two.
  const samples = Array.from({ length }, (_, i) => Math.floor((i * count) / length)).flatMap((triangle) => {
    const corners = cornersOf(mesh, triangle);
    const middle = vec3.scale(corners.reduce(vec3.add), 1 / 3);
    const points = [middle, ...corners.map((corner) => vec3.lerp(corner, middle, 2 * MIN_INSET))];
    return points.map((point) => ({ triangle, point, gap: Infinity }));
  });
  return Array.from({ length: Math.min(samples.length, MESH_POINTS) }, () => {
    const { triangle, point } = samples.reduce((best, each) => (each.gap > best.gap ? each : best));
    for (const each of samples) each.gap = Math.min(each.gap, vec3.distance(each.point, point));
    return behind(mesh, triangle, point);
  });
}

function cornersOf({ positions, indices }: MeshShape, triangle: number): Vec3[] {
  return [0, 1, 2].map((corner) => vec3.read(positions, 3 * indices[3 * triangle + corner]));
}

/** In a closed mesh, a quarter of the way from a point of a triangle to the next behind it. Otherwise the point itself. */
function behind(mesh: MeshShape, triangle: number, from: Vec3): Vec3 {
  if (massProperties(mesh).volume === 0) return from;
  const areaOf = ([a, b, c]: readonly Vec3[]): Vec3 => vec3.cross(vec3.sub(b, a), vec3.sub(c, a));
  const inward = vec3.negate(vec3.normalize(areaOf(cornersOf(mesh, triangle))));
  let nearest = Infinity;
  for (let i = 0; i < mesh.indices.length / 3; i++) {
    const spokes = cornersOf(mesh, i).map((corner) => vec3.sub(corner, from));
    // The ray leaves through a triangle if it passes on the inner side of all three edges.
    if (i === triangle || spokes.some((spoke, k) => vec3.dot(inward, vec3.cross(spoke, spokes[(k + 1) % 3])) < 0))
      continue;
    const normal = areaOf(spokes);
    const distance = vec3.dot(spokes[0], normal) / vec3.dot(inward, normal);
    if (distance > 0) nearest = Math.min(nearest, distance);
  }
  return nearest < Infinity ? vec3.addScaled(from, inward, (INSET * nearest) / 2) : from;
}

/** Random pieces for the geometry tests, and brute force that shares no method with the solver. */
import * as quat from '../../../core/math/quat.js';
import type { Quat } from '../../../core/math/quat.js';
import type { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { convexHull } from '../../convex-hull.js';
import type { Shape } from '../../shape.js';

export const KINDS = ['sphere', 'capsule', 'box', 'hull', 'triangle'] as const;
export type Kind = (typeof KINDS)[number];

/** `aligned` puts sizes and places on a grid and turns by quarters, so that ties are exact. `askew` is a hair off that. */
export const LAYOUTS = ['turned', 'aligned', 'askew'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** Every point within `radius` of the hull of `corners`. */
export interface Solid {
  readonly corners: readonly Vec3[];
  readonly radius: number;
}

export interface Specimen extends Solid {
  readonly shape: Shape;
  readonly position: Vec3;
  readonly rotation: Quat;
}

const AXES = [vec3.X, vec3.Y, vec3.Z];

export function specimen(random: Random, kind: Kind, layout: Layout, center: Vec3 = vec3.ZERO, spread = 1): Specimen {
  const snap = (value: number): number => (layout === 'turned' ? value : Math.round(4 * value) / 4);
  const point = (reach: number): Vec3 => vec3.read(random.inCube(reach).map(snap), 0);
  const size = (): number => snap(random.range(0.15, 1));
  const { shape, corners, radius } = randomShape(kind, size, point);
  const rotation = randomRotation(random, layout);
  const position = vec3.add(center, point(spread));
  const placed = corners.map((corner) => vec3.add(position, quat.rotate(rotation, corner)));
  return { shape, position, rotation, radius, corners: placed };
}

function randomRotation(random: Random, layout: Layout): Quat {
  if (layout === 'turned') return random.rotation();
  const square = quat.fromAxisAngle(random.pick(AXES), (random.below(4) * Math.PI) / 2);
  if (layout === 'aligned') return square;
  return quat.multiply(quat.fromAxisAngle(random.direction(), random.pick([1e-12, 1e-9, 1e-7, 1e-5, 1e-3])), square);
}

function randomShape(kind: Kind, size: () => number, point: (reach: number) => Vec3): Solid & { shape: Shape } {
  const [x, y, z] = [size(), size(), size()];
  switch (kind) {
    case 'sphere':
      return { shape: { type: 'sphere', radius: x }, corners: [vec3.ZERO], radius: x };
    case 'capsule': {
      const corners = [-y, y].map((height): Vec3 => [0, height, 0]);
      return { shape: { type: 'capsule', radius: x / 2, halfHeight: y }, corners, radius: x / 2 };
    }
    case 'box': {
      const corners = Array.from({ length: 8 }, (_, i): Vec3 => [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z]);
      return { shape: { type: 'box', halfExtents: [x, y, z] }, corners, radius: 0 };
    }
    case 'hull': {
      const corners: Vec3[] = [[x, 0, 0], [0, y, 0], [0, 0, z], [-x, -y, -z], point(1), point(1), point(1)];
      return { shape: { type: 'hull', points: corners.flat() }, corners, radius: 0 };
    }
    case 'triangle': {
      const corners: Vec3[] = [
        [-2 * x, 0, -z],
        [2 * y, 0, -z],
        [point(2)[0], 0, z],
      ];
      return { shape: { type: 'mesh', positions: corners.flat(), indices: [0, 1, 2] }, corners, radius: 0 };
    }
  }
}

export function moved(piece: Specimen, offset: Vec3): Specimen {
  const corners = piece.corners.map((corner) => vec3.add(corner, offset));
  return { ...piece, corners, position: vec3.add(piece.position, offset) };
}

export function dot(at: Vec3, radius = 0): Solid {
  return { corners: [at], radius };
}

/** How far A lies beyond B along a unit direction. */
export function gapAlong(a: Solid, b: Solid, direction: Vec3): number {
  let lowest = Infinity;
  let highest = -Infinity;
  for (const corner of a.corners) lowest = Math.min(lowest, vec3.dot(corner, direction));
  for (const corner of b.corners) highest = Math.max(highest, vec3.dot(corner, direction));
  return lowest - highest - a.radius - b.radius;
}

/**
 * The signed distance is the widest gap along any direction. That direction joins two corners, or runs square from
 * the line through two corners to a third, or is square to two such lines. Every one is tried.
 */
export function trueGap(a: Solid, b: Solid): { gap: number; normal: Vec3 } {
  let best = { gap: -Infinity, normal: vec3.Y };
  const consider = (direction: Vec3): void => {
    const unit = vec3.normalize(direction, vec3.Y);
    for (const normal of [unit, vec3.negate(unit)]) {
      const gap = gapAlong(a, b, normal);
      if (gap > best.gap) best = { gap, normal };
    }
  };
  const lines = [...linesOf(a, b), ...linesOf(b, a)];
  for (const p of a.corners) for (const q of b.corners) consider(vec3.sub(p, q));
  lines.forEach(({ from, along, others }, i) => {
    consider(vec3.perpendicular(along));
    for (const corner of others) consider(vec3.cross(along, vec3.cross(along, vec3.sub(corner, from))));
    for (let k = 0; k < i; k++) consider(vec3.cross(along, lines[k].along));
  });
  return best;
}

function linesOf({ corners }: Solid, other: Solid): { from: Vec3; along: Vec3; others: readonly Vec3[] }[] {
  return corners.flatMap((from, i) =>
    corners
      .slice(0, i)
      .map((to) => ({ from, along: vec3.normalize(vec3.sub(to, from), vec3.X), others: other.corners })),
  );
}

/** B, and an A that stands anywhere near it, just touches it, or is a hair from touching. */
export function randomPair(random: Random, kindA: Kind, kindB: Kind, center?: Vec3): [Specimen, Specimen] {
  const layout = random.pick(LAYOUTS);
  const a = specimen(random, kindA, layout, center, random.pick([0, 1, 2]));
  const b = specimen(random, kindB, layout, center, 0);
  if (random.below(2) === 0) return [a, b];
  const { gap, normal } = trueGap(a, b);
  return [moved(a, vec3.scale(normal, random.pick([0, 1e-8, -1e-8, 1e-5, -1e-5, 3e-4, -3e-4, 2e-3, -0.01]) - gap)), b];
}

/** Unwelded triangles, fanned from each polygon's first corner. */
export function meshOf(polygons: readonly (readonly Vec3[])[]): Shape {
  const triangles = polygons.flatMap((corners) =>
    corners.slice(2).map((last, i) => [corners[0], corners[i + 1], last]),
  );
  const positions = triangles.flat(2);
  return { type: 'mesh', positions, indices: Array.from({ length: positions.length / 3 }, (_, i) => i) };
}

/** The faces of the hull of some points. */
export function facesOf(points: readonly number[]): Vec3[][] {
  const { vertices, faces } = convexHull({ type: 'hull', points });
  return faces.map((face) => face.map((corner) => vertices[corner]));
}

/** A rectangle in the plane y = 0. */
export function level(minX: number, maxX: number, minZ: number, maxZ: number): Vec3[] {
  return [
    [minX, 0, minZ],
    [minX, 0, maxZ],
    [maxX, 0, maxZ],
    [maxX, 0, minZ],
  ];
}

/** The corners of a prism along Y. */
export function prism(sides: number, radius: number, halfHeight: number): Vec3[] {
  return Array.from({ length: 2 * sides }, (_, i) => {
    const turn = quat.fromAxisAngle(vec3.Y, (2 * Math.PI * (i >> 1)) / sides);
    return quat.rotate(turn, [radius, i & 1 ? halfHeight : -halfHeight, 0]);
  });
}

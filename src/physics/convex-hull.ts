import quickHull from 'quickhull3d/dist/quickhull3d.js';
import { Random } from '../core/math/random.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { InputError } from '../core/input-error.js';
import { mergeFlatFaces, nearlyFlatSides } from './face-merging.js';
import type { Polygon } from './face-merging.js';
import type { HullShape } from './shape.js';

export interface ConvexHull {
  readonly vertices: readonly Vec3[];
  /** Polygons of vertex numbers, anticlockwise seen from outside. A flat hull has two, back to back. */
  readonly faces: readonly Polygon[];
}

/** Points whose width is less than this share of their length are on one line. */
const LEAST_WIDTH = 1e-7;
/** In metres. Coordinates that were saved with six decimals leave a flat face uneven by several times 1 µm. */
const DECIMAL_ROUNDING = 1e-5;
/** Single precision leaves it uneven by this share of the greatest coordinate. */
const SINGLE_ROUNDING = 1e-6;
/** Unevenness of more than this share of a hull's width is part of its shape, however small the hull. */
const GREATEST_UNEVENNESS = 1e-3;
/** In metres, and as a share of a hull's width: the most that is planed off a broad side. */
const [MOST_PLANED, MOST_PLANED_SHARE] = [1e-3, 5e-3];
/** A side is broad if it spans this share of the hull's width both ways, as no part of a rounded surface does. */
const BROAD_SHARE = 1 / 3;
/** Sides that share corners take turns to move them. */
const PLANING_ROUNDS = 4;
/** A unit vector that no face of a model is likely to be square to. */
const OBLIQUE = vec3.normalize([0.53, 0.71, 0.37]);

/** Tried in turn, as shares of the tolerance. */
const JOGGLES = [0, 0.001, 0.01, 0.1];

const hulls = new WeakMap<HullShape, ConvexHull>();
const restingHulls = new WeakMap<HullShape, ConvexHull>();

/** The corners and faces of a hull shape, worked out once. What is flat but for rounding is one face. */
export function convexHull(shape: HullShape, field = 'shape.points'): ConvexHull {
  let hull = hulls.get(shape);
  if (!hull) {
    const points = Array.from({ length: shape.points.length / 3 }, (_, i) => vec3.read(shape.points, 3 * i));
    hull = withoutUnused(points, facesOf(points, field));
    hulls.set(shape, hull);
  }
  return hull;
}

/** The same for a body to rest on: a broad side that is flat to within a millimetre is one face too. */
export function restingHull(shape: HullShape): ConvexHull {
  let hull = restingHulls.get(shape);
  if (!hull) {
    hull = convexHull(shape);
    const planed = hull.faces.length > 2 && planeBroadSides(hull);
    if (planed) hull = withoutUnused(planed, facesOf(planed, 'shape.points'));
    restingHulls.set(shape, hull);
  }
  return hull;
}

function facesOf(points: readonly Vec3[], field: string): Polygon[] {
  const axes = spanningAxes(points);
  const [length, width, thickness] = axes.map(vec3.length);
  if (width <= LEAST_WIDTH * length) throw new InputError(`${field} must enclose an area, but all lie on one line`);
  const farthest = points.reduce((most, point) => Math.max(most, vec3.length(point)), 0);
  const tolerance = Math.min(Math.max(DECIMAL_ROUNDING, SINGLE_ROUNDING * farthest), GREATEST_UNEVENNESS * width);
  if (thickness <= Math.max(tolerance, LEAST_WIDTH * length)) {
    const rim = outline(points, vec3.normalize(axes[0]), vec3.normalize(axes[1]), tolerance);
    return [rim, rim.toReversed()];
  }
  const unevenness = Math.min(tolerance, thickness / 8);
  return mergeFlatFaces(points, wrap(points, weld(points, unevenness), unevenness), unevenness);
}

/**
 * A file with four decimals, or with quantised positions, leaves the cap of a drum too uneven to pass for one face.
 * So the corners of such a side are moved into one plane. Null if there is none.
 */
function planeBroadSides({ vertices, faces }: ConvexHull): Vec3[] | null {
  const [, width, thickness] = spanningAxes(vertices).map(vec3.length);
  const tolerance = Math.min(MOST_PLANED, MOST_PLANED_SHARE * width, thickness / 8);
  const sides = nearlyFlatSides(vertices, faces, tolerance).filter(
    ({ corners }) =>
      corners.length > 4 && vec3.length(spanningAxes(corners.map((i) => vertices[i]))[1]) > BROAD_SHARE * width,
  );
  if (sides.length === 0) return null;
  const planed = [...vertices];
  for (let round = 0; round < PLANING_ROUNDS; round++) {
    for (const { corners, normal } of sides) {
      const level = corners.reduce((sum, i) => sum + vec3.dot(normal, vertices[i]), 0) / corners.length;
      for (const i of corners) planed[i] = vec3.addScaled(planed[i], normal, level - vec3.dot(normal, planed[i]));
    }
  }
  return planed;
}

/** The longest offset from the first point, then the longest that is left square to it, and then to both. */
function spanningAxes(points: readonly Vec3[]): Vec3[] {
  let offsets = points.map((point) => vec3.sub(point, points[0]));
  return [0, 1, 2].map(() => {
    const longest = offsets.reduce((best, offset) => (vec3.dot(offset, offset) > vec3.dot(best, best) ? offset : best));
    const direction = vec3.normalize(longest);
    offsets = offsets.map((offset) => vec3.reject(offset, direction));
    return longest;
  });
}

/** The library can lose faces where many corners share a plane. Joggling them by less than `tolerance` parts them. */
function wrap(points: readonly Vec3[], chosen: readonly number[], tolerance: number): Polygon[] {
  const random = new Random(1);
  let faces: Polygon[] = [];
  for (const joggle of JOGGLES) {
    const corners = chosen.map((i): [number, number, number] => [
      ...vec3.add(points[i], random.inCube(joggle * tolerance)),
    ]);
    faces = quickHull(corners, { skipTriangulation: true }).map((face) => face.map((corner) => chosen[corner]));
    if (isClosed(faces, points.length)) break;
  }
  return faces;
}

function isClosed(faces: readonly Polygon[], pointCount: number): boolean {
  const edges = new Set<number>();
  for (const face of faces) face.forEach((from, i) => edges.add(from * pointCount + face[(i + 1) % face.length]));
  return faces.every((face) => face.every((from, i) => edges.has(face[(i + 1) % face.length] * pointCount + from)));
}

/** Keeps one of any points that are within `tolerance`, as an edge between them would have no true direction. */
function weld(points: readonly Vec3[], tolerance: number): number[] {
  const heights = points.map((point) => vec3.dot(point, OBLIQUE));
  const kept: number[] = [];
  for (const index of [...points.keys()].toSorted((a, b) => heights[a] - heights[b])) {
    let isNew = true;
    for (let i = kept.length - 1; isNew && i >= 0 && heights[index] - heights[kept[i]] < tolerance; i--) {
      isNew = vec3.distance(points[index], points[kept[i]]) >= tolerance;
    }
    if (isNew) kept.push(index);
  }
  return kept.toSorted((a, b) => a - b);
}

/** The hull of flat points by Andrew's monotone chain, less the corners that are within `tolerance` of a straight edge. */
function outline(points: readonly Vec3[], along: Vec3, across: Vec3, tolerance: number): number[] {
  const flat = points.map((point) => [along, across].map((axis) => vec3.dot(vec3.sub(point, points[0]), axis)));
  const bulge = (a: number, b: number, c: number): number => {
    const [x, y] = [flat[c][0] - flat[a][0], flat[c][1] - flat[a][1]];
    return ((flat[b][0] - flat[a][0]) * y - (flat[b][1] - flat[a][1]) * x) / Math.sqrt(x * x + y * y);
  };
  const chain = (order: readonly number[]): number[] => {
    const kept: number[] = [];
    for (const next of order) {
      while (kept.length > 1 && !(bulge(kept[kept.length - 2], kept[kept.length - 1], next) > 0)) kept.pop();
      kept.push(next);
    }
    return kept.slice(0, -1);
  };
  const order = [...points.keys()].toSorted((a, b) => flat[a][0] - flat[b][0] || flat[a][1] - flat[b][1]);
  const exact = [...chain(order), ...chain(order.toReversed())];
  const rim: number[] = [];
  exact.forEach((corner, i) => {
    const last = rim.at(-1) ?? exact[exact.length - 1];
    if (bulge(last, corner, exact[i + 1] ?? rim[0]) > tolerance) rim.push(corner);
  });
  return rim.length < 3 ? exact : rim;
}

function withoutUnused(points: readonly Vec3[], faces: readonly Polygon[]): ConvexHull {
  const used = [...new Set(faces.flat())];
  const renumbered = new Map(used.map((point, vertex) => [point, vertex]));
  return {
    vertices: used.map((point) => points[point]),
    faces: faces.map((face) => face.map((point) => renumbered.get(point) ?? 0)),
  };
}

import { boundsOf } from '../../core/math/bounds.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { hasInnerWalls } from './pieces.js';
import type { Plane, Polyhedron } from './polyhedron.js';
import { mean, type Surface } from './surface.js';

/** A hollow shallower than this share of a mesh's size is a quad folded the other way, not a concavity. */
const SHALLOW = 0.002;
/** A denser mesh is sampled, to keep within this many tests of a point against a plane. */
const MAX_DEPTH_TESTS = 2e7;
/** Hulls are shrunk by this share before they are compared, so that those which only touch do not overlap. */
const TOUCHING = 1e-3;

/** How far, in metres, a surface sinks into its own hull; 0 if it is convex. */
export function concavity(surface: Surface, hull: Polyhedron): number {
  const { points, triangles, size, noise, quantum } = surface;
  const shallow = Math.max(SHALLOW * size, 2 * noise, 2 * quantum);
  // The vertices of an L-shaped prism are all on its hull, so the middles of triangles are tried as well.
  const middles = triangles.map((triangle) => mean(triangle.map((vertex) => points[vertex])));
  const samples = [...points, ...middles];
  const stride = Math.ceil((samples.length * hull.planes.length) / MAX_DEPTH_TESTS);
  let deepest = 0;
  for (let i = 0; i < samples.length; i += stride) deepest = Math.max(deepest, depth(samples[i], hull.planes));
  if (deepest <= shallow) return 0;
  if (stride > 1 || !hasInnerWalls(surface)) return deepest;
  // Walls inside a solid are no hollow, if its other triangles cover the whole hull.
  const skin = triangles.filter((_, i) => depth(middles[i], hull.planes) <= shallow);
  return area(points, skin) >= (1 - SHALLOW) * area(hull.vertices, hull.faces) ? 0 : deepest;
}

function depth(point: Vec3, planes: readonly Plane[]): number {
  let least = Infinity;
  for (const { normal, offset } of planes) least = Math.min(least, offset - vec3.dot(normal, point));
  return least;
}

function area(points: readonly Vec3[], polygons: readonly (readonly number[])[]): number {
  let sum = 0;
  for (const polygon of polygons) {
    const spokes = polygon.map((vertex) => vec3.sub(points[vertex], points[polygon[0]]));
    for (let i = 2; i < spokes.length; i++) sum += vec3.length(vec3.cross(spokes[i - 1], spokes[i])) / 2;
  }
  return sum;
}

/** The numbers of each two hulls that overlap, the later first, in order. Their boxes are swept along X. */
export function overlappingPairs(hulls: readonly Polyhedron[]): [later: number, earlier: number][] {
  const shrunk = hulls.map((hull) => shrink(hull));
  const boxes = shrunk.map(({ vertices }) => boundsOf(vertices));
  const near = (i: number, j: number): boolean =>
    boxes[i].min.every((low, axis) => low < boxes[j].max[axis] && boxes[j].min[axis] < boxes[i].max[axis]);
  const order = [...boxes.keys()].sort((i, j) => boxes[i].min[0] - boxes[j].min[0]);
  const pairs: [number, number][] = [];
  order.forEach((i, place) => {
    for (let next = place + 1; next < order.length && boxes[order[next]].min[0] < boxes[i].max[0]; next++) {
      const j = order[next];
      if (near(i, j) && (edgeEnters(shrunk[i], shrunk[j]) || edgeEnters(shrunk[j], shrunk[i])))
        pairs.push([Math.max(i, j), Math.min(i, j)]);
    }
  });
  return pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

function shrink({ vertices, faces, planes }: Polyhedron): Polyhedron {
  const middle = mean(vertices);
  return {
    vertices: vertices.map((vertex) => vec3.lerp(vertex, middle, TOUCHING)),
    faces,
    planes: planes.map(({ normal, offset }) => ({
      normal,
      offset: offset + TOUCHING * (vec3.dot(normal, middle) - offset),
    })),
  };
}

/** Two convex polyhedra meet just when some edge of one has a point inside the other. */
function edgeEnters({ vertices, faces }: Polyhedron, other: Polyhedron): boolean {
  return faces.some((face) =>
    face.some((from, corner) => {
      const to = face[(corner + 1) % face.length];
      return from < to && segmentEnters(vertices[from], vertices[to], other.planes);
    }),
  );
}

function segmentEnters(from: Vec3, to: Vec3, planes: readonly Plane[]): boolean {
  let enter = 0;
  let leave = 1;
  for (const { normal, offset } of planes) {
    const start = vec3.dot(normal, from) - offset;
    const end = vec3.dot(normal, to) - offset;
    if (start > 0 && end > 0) return false;
    if (start > 0) enter = Math.max(enter, start / (start - end));
    if (end > 0) leave = Math.min(leave, start / (start - end));
    if (enter > leave) return false;
  }
  return true;
}

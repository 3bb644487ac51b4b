import * as vec3 from '../../math/vec3.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Plane, Polyhedron } from './polyhedron.js';
import { bounds, mean, type Surface } from './surface.js';

/** A hollow shallower than this share of a mesh's size is a quad folded the other way, not a concavity. */
const SHALLOW = 0.002;
/** A denser mesh is sampled, to keep within this many tests of a point against a plane. */
const MAX_DEPTH_TESTS = 2e7;
/** Hulls are shrunk by this share before they are compared, so that those which only touch do not overlap. */
const TOUCHING = 1e-3;

/** How far, in metres, a surface sinks into its own hull; 0 if it is convex. */
export function concavity({ points, triangles, size, noise }: Surface, { planes }: Polyhedron): number {
  // The vertices of an L-shaped prism are all on its hull, so the middles of triangles are tried as well.
  const samples = [...points, ...triangles.map((triangle) => mean(triangle.map((vertex) => points[vertex])))];
  const stride = Math.ceil((samples.length * planes.length) / MAX_DEPTH_TESTS);
  let deepest = 0;
  for (let i = 0; i < samples.length; i += stride) {
    let depth = Infinity;
    for (let j = 0; j < planes.length && depth > deepest; j++) {
      depth = Math.min(depth, planes[j].offset - vec3.dot(planes[j].normal, samples[i]));
    }
    deepest = Math.max(deepest, depth);
  }
  return deepest > Math.max(SHALLOW * size, 2 * noise) ? deepest : 0;
}

/** For each hull, the number of the first earlier one that it overlaps, or -1. */
export function firstOverlaps(hulls: readonly Polyhedron[]): number[] {
  const shrunk = hulls.map((hull) => shrink(hull));
  const boxes = shrunk.map(({ vertices }) => bounds(vertices));
  const near = (i: number, j: number): boolean =>
    boxes[i][0].every((low, axis) => low < boxes[j][1][axis] && boxes[j][0][axis] < boxes[i][1][axis]);
  return shrunk.map((hull, i) =>
    shrunk.findIndex((other, j) => j < i && near(i, j) && (edgeEnters(hull, other) || edgeEnters(other, hull))),
  );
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

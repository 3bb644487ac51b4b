import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { PlacedShape } from '../collider.js';
import { longest, span, type Surface } from './surface.js';

export type Triple = readonly [Vec3, Vec3, Vec3];

/** Three pairs of parallel planes: the points `centre ± edges[0] ± edges[1] ± edges[2]` are its corners. */
export interface Parallelepiped {
  readonly centre: Vec3;
  readonly edges: Triple;
}

/** In metres. A mesh this close to a box is a box. */
const MATCH = 1e-5;
/** The same as a share of the mesh's size, for the digits that a chain of node transforms loses. */
const MATCH_SHARE = 2e-5;
/** Triangles whose normals are within this cosine (8°) are taken for one pair of faces; the fit is checked afterwards. */
const PARALLEL = 0.99;
/** In steps of an optimiser's grid: √3 between two corners, and as much again from the normals that they tilt. */
const QUANTA = 4;
const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
] as const;

/** The box that a surface is, a sheared box, or `null`. Faces may be subdivided or missing, but not dented. */
export function recogniseBox(surface: Surface): (Parallelepiped & { readonly sheared: boolean }) | null {
  const normals = faceNormals(surface);
  if (!normals) return null;
  const tolerance = Math.max(MATCH, MATCH_SHARE * surface.size, 2 * surface.noise, QUANTA * surface.quantum);
  const square = squared(normals);
  const free = between(surface, square);
  if (free.error > tolerance) {
    const sheared = between(surface, normals);
    return sheared.error <= tolerance ? { ...sheared, sheared: true } : null;
  }
  // Rounding turns a box a little. It is turned back where that fits as well, or an uneven scale would shear it.
  const asGood = Math.max(2 * free.error, surface.noise);
  const straightened = [vec3.AXES, ...aboutModelAxes(square)].map((frame) => between(surface, frame));
  return { ...(straightened.find(({ error }) => error <= asGood) ?? free), sheared: false };
}

export function corners({ centre, edges }: Parallelepiped): Vec3[] {
  return edges.reduce(
    (points, edge) => points.flatMap((point) => [vec3.sub(point, edge), vec3.add(point, edge)]),
    [centre],
  );
}

/** Unit vectors at right angles: the first direction is kept, and the second as far as it can be. */
export function squared([a, b]: readonly Vec3[]): Triple {
  const first = vec3.normalize(a);
  const second = vec3.normalize(vec3.reject(b, first));
  return [first, second, vec3.cross(first, second)];
}

/** Of the 24 ways to name a box's axes, the one that turns it least from the model's. Its edges are at right angles. */
export function placeBox({ centre, edges }: Parallelepiped): PlacedShape {
  // A flat box has an edge of no length.
  const units = edges.map((edge, i) =>
    vec3.normalize(edge, vec3.normalize(vec3.cross(edges[(i + 1) % 3], edges[(i + 2) % 3]))),
  );
  const namings = ORDERS.flatMap((order) =>
    [0, 1, 2, 3].map((flips) => {
      const x = vec3.scale(units[order[0]], flips % 2 ? -1 : 1);
      const y = vec3.scale(units[order[1]], flips >= 2 ? -1 : 1);
      const z = vec3.cross(x, y);
      return { order, x, y, z, trace: x[0] + y[1] + z[2] };
    }),
  );
  const { order, x, y, z } = namings.reduce((best, naming) => (naming.trace > best.trace ? naming : best));
  const [a, b, c] = order.map((edge) => vec3.length(edges[edge]));
  const [i, j, k, w] = quat.fromBasis(x, y, z);
  // Adding zero turns -0 into 0.
  return { shape: { type: 'box', halfExtents: [a, b, c] }, position: centre, rotation: [i + 0, j + 0, k + 0, w] };
}

/** The three commonest directions of the triangles. Summing area vectors cancels the noise of inner vertices. */
function faceNormals({ points, triangles }: Surface): Triple | null {
  let areas = triangles.map(([a, b, c]) => vec3.cross(vec3.sub(points[b], points[a]), vec3.sub(points[c], points[a])));
  const sums: Vec3[] = [];
  while (sums.length < 3) {
    const seed = vec3.normalize(longest(areas));
    if (vec3.length(seed) === 0) return null;
    const parallel = (area: Vec3): boolean => Math.abs(vec3.dot(area, seed)) >= PARALLEL * vec3.length(area);
    const facing = areas.filter((area) => parallel(area));
    sums.push(facing.reduce((sum, area) => vec3.addScaled(sum, area, Math.sign(vec3.dot(area, seed))), vec3.ZERO));
    areas = areas.filter((area) => !parallel(area));
  }
  const [a, b, c] = sums.toSorted((p, q) => vec3.length(q) - vec3.length(p)).map((sum) => vec3.normalize(sum));
  return [a, b, c];
}

/** The frame with one of its axes laid on the nearest of the model's, for each of the three. */
function aboutModelAxes(frame: Triple): Triple[] {
  return frame.map((axis, i) => {
    const nearest = longest(vec3.AXES.map((model) => vec3.scale(model, vec3.dot(model, axis))));
    return squared([nearest, frame[i === 0 ? 1 : 0]]);
  });
}

/** The tightest planes with these normals, and how far a triangle is from lying in one or a corner from any vertex. */
function between(surface: Surface, normals: Triple): Parallelepiped & { readonly error: number } {
  const local = surface.points.map((point) => vec3.sub(point, surface.centre));
  const spans = normals.map((normal) => span(local, normal));
  // A step along duals[i] moves one metre along normals[i], and stays in the other planes.
  const duals = normals.map((normal, i) => {
    const edge = vec3.cross(normals[(i + 1) % 3], normals[(i + 2) % 3]);
    return vec3.scale(edge, 1 / vec3.dot(edge, normal));
  });
  const centre = duals.reduce(
    (sum, dual, i) => vec3.addScaled(sum, dual, (spans[i][0] + spans[i][1]) / 2),
    surface.centre,
  );
  const [a, b, c] = duals.map((dual, i) => vec3.scale(dual, (spans[i][1] - spans[i][0]) / 2));

  const gaps = local.map((point) =>
    normals.flatMap((n, i) => spans[i].map((end) => Math.abs(vec3.dot(point, n) - end))),
  );
  let error = 0;
  for (const [p, q, r] of surface.triangles) {
    error = Math.max(error, Math.min(...gaps[p].map((gap, plane) => Math.max(gap, gaps[q][plane], gaps[r][plane]))));
  }
  for (let corner = 0; corner < 8; corner++) {
    const [x, y, z] = [corner % 2, 2 + (Math.floor(corner / 2) % 2), 4 + Math.floor(corner / 4)];
    error = Math.max(
      error,
      gaps.reduce((best, gap) => Math.min(best, Math.max(gap[x], gap[y], gap[z])), Infinity),
    );
  }
  return { centre, edges: [a, b, c], error: Number.isFinite(centre[0] + centre[1] + centre[2]) ? error : Infinity };
}

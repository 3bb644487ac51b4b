/** Triangle meshes as solids that can be cut by planes. */
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { connectedGroups } from '../../models/connected-groups.js';
import { unflatten } from './points.js';
import type { Points } from './points.js';
import { heightAbove } from './polytope.js';
import type { Plane } from './polytope.js';
import { findTurned } from './winding.js';

export type Triangle = readonly [Vec3, Vec3, Vec3];

type Edge = readonly [Vec3, Vec3];

/** The edges, in any order, round a flat region that closes a hole or a cut. */
type Cap = readonly Edge[];

export interface Solid {
  readonly surface: readonly Triangle[];
  /** They serve for volume and not for shape. An open sheet has no inside, and no `caps`. */
  readonly caps?: readonly Cap[];
}

/** A mesh whose holes are over this share of its area is a sheet. A box that lacks a side has 0.2; a bowl, 0.5. */
const MOST_HOLES = 0.35;
/** Along no edge or face that a model is likely to have. */
const RAY: Vec3 = [0.5377, 0.7193, 0.4398];

/** The normal, with twice the area for its length. */
export function areaVector([a, b, c]: Triangle): Vec3 {
  return vec3.cross(vec3.sub(b, a), vec3.sub(c, a));
}

export function solidVolume({ surface, caps }: Solid): number {
  if (!caps || surface.length === 0) return 0;
  const apex = surface[0][0];
  return [...surface, ...caps.flatMap(fan)].reduce(
    (sum, face) => sum + vec3.dot(areaVector(face), vec3.sub(face[0], apex)) / 6,
    0,
  );
}

/** Gives one object for all the points that coincide. */
export function welder(): (point: Vec3) => Vec3 {
  const welded = new Map<string, Vec3>();
  return (point) => {
    const key = point.join();
    if (!welded.has(key)) welded.set(key, point);
    return welded.get(key) ?? point;
  };
}

/** The connected parts of a mesh, each closed and turned right side out. Vertices that coincide are joined. */
export function connectedSolids(points: Points, indices: ArrayLike<number>): Solid[] {
  const vertices = unflatten(points).map(welder());
  const all = Array.from({ length: indices.length / 3 }, (_, i): Triangle => {
    return [vertices[indices[3 * i]], vertices[indices[3 * i + 1]], vertices[indices[3 * i + 2]]];
  });
  // One with a corner twice would go with both sides of a cut along it. It is needed only for a vertex of its own.
  const covered = new Set(all.filter((triangle) => new Set(triangle).size === 3).flat());
  const triangles = all.filter((triangle) => new Set(triangle).size === 3 || triangle.some((at) => !covered.has(at)));
  const turned = findTurned(triangles);
  return joinedAtVertices(triangles.map((triangle, i) => (turned[i] ? reversed(triangle) : triangle))).map(close);
}

/** Whether the faces wind round the point: a ray from it leaves more often than it enters. */
export function contains({ surface, caps }: Solid, point: Vec3): boolean {
  if (!caps) return false;
  let winding = 0;
  for (const faces of [surface, caps.flatMap(fan)]) {
    for (const [a, b, c] of faces) {
      const side = Math.sign(turnAboutRay(point, a, b));
      if (side * turnAboutRay(point, b, c) <= 0 || side * turnAboutRay(point, c, a) <= 0) continue;
      if (side * vec3.dot(areaVector([a, b, c]), vec3.sub(a, point)) > 0) winding += side;
    }
  }
  return winding > 0;
}

/** The part inside the plane. A vertex within `tolerance` of the plane counts as on it, and is not moved. */
export function clipSolid({ surface, caps }: Solid, plane: Plane, tolerance: number): Solid {
  const kept: Triangle[] = [];
  const rim: Edge[] = [];
  const addToRim = ([from, to]: Edge): void => {
    if (Math.min(heightAbove(plane, from), heightAbove(plane, to)) >= -tolerance) rim.push([to, from]);
  };
  for (const triangle of surface) {
    const polygon = clipTriangle(triangle, plane, tolerance);
    for (let i = 2; i < polygon.length; i++) kept.push([polygon[0], polygon[i - 1], polygon[i]]);
    edgesOf(polygon).forEach(addToRim);
  }
  if (!caps) return { surface: kept };
  const keptCaps = caps.map((cap) => clipCap(cap, plane, tolerance));
  keptCaps.flat().forEach(addToRim);
  return { surface: kept, caps: [...keptCaps, rim].filter((cap) => cap.length > 0) };
}

/** One solid of several. A sheet is closed by its own back, so that it adds no volume. */
export function unite(solids: readonly Solid[]): Solid {
  return {
    surface: solids.flatMap(({ surface }) => surface),
    caps: solids.flatMap(({ surface, caps }) => caps ?? surface.map(reversed).map(edgesOf)),
  };
}

/** The polygon of the triangle that is inside the plane. One that lies in the plane goes with the solid behind it. */
export function clipTriangle(triangle: Triangle, plane: Plane, tolerance: number): readonly Vec3[] {
  const heights = triangle.map((point) => heightAbove(plane, point));
  const below = Math.min(heights[0], heights[1], heights[2]) < -tolerance;
  const above = Math.max(heights[0], heights[1], heights[2]) > tolerance;
  if (!above) return below || vec3.dot(areaVector(triangle), plane.normal) >= 0 ? triangle : [];
  if (!below) return [];
  const polygon: Vec3[] = [];
  heights.forEach((height, i) => {
    const next = heights[(i + 1) % 3];
    if (height <= tolerance) polygon.push(triangle[i]);
    if (Math.min(height, next) < -tolerance && Math.max(height, next) > tolerance) {
      // Always from the inner end, so that both triangles at an edge get the very same point.
      const [inner, outer] = height < next ? [i, (i + 1) % 3] : [(i + 1) % 3, i];
      polygon.push(vec3.lerp(triangle[inner], triangle[outer], heights[inner] / (heights[inner] - heights[outer])));
    }
  });
  return polygon;
}

/** Where the edges leave and return lie on one line, so joining them in any pairs gives the same region. */
function clipCap(cap: Cap, plane: Plane, tolerance: number): Cap {
  if (cap.every(([from]) => Math.abs(heightAbove(plane, from)) <= tolerance)) {
    return fan(cap).reduce((sum, face) => sum + vec3.dot(areaVector(face), plane.normal), 0) >= 0 ? cap : [];
  }
  const kept: Edge[] = [];
  const exits: Vec3[] = [];
  const entries: Vec3[] = [];
  for (const [from, to] of cap) {
    const [start, end] = [heightAbove(plane, from), heightAbove(plane, to)];
    if (Math.min(start, end) > tolerance) continue;
    if (Math.max(start, end) <= tolerance) {
      kept.push([from, to]);
      continue;
    }
    const crossing = vec3.lerp(from, to, clamp(start / (start - end), 0, 1));
    kept.push(start < end ? [from, crossing] : [crossing, to]);
    (start < end ? exits : entries).push(crossing);
  }
  return [...kept, ...exits.map((exit, i): Edge => [exit, entries[i] ?? exit])];
}

function edgesOf(polygon: readonly Vec3[]): Edge[] {
  return polygon.map((from, i) => [from, polygon[(i + 1) % polygon.length]]);
}

function reversed([a, b, c]: Triangle): Triangle {
  return [a, c, b];
}

/** RAY · ((a - from) × (b - from)) */
function turnAboutRay(from: Vec3, a: Vec3, b: Vec3): number {
  return vec3.dot(RAY, vec3.cross(vec3.sub(a, from), vec3.sub(b, from)));
}

function close(surface: readonly Triangle[]): Solid {
  // A hole need not be flat, so each triangle of its fan is a cap of its own.
  const patches = joinedAtVertices(openEdges(surface)).flatMap(fan).map(reversed);
  if (area(patches) > MOST_HOLES * area(surface)) return { surface };
  const solid = { surface, caps: patches.map(edgesOf) };
  return solidVolume(solid) >= 0 ? solid : { surface: surface.map(reversed), caps: patches.map(reversed).map(edgesOf) };
}

function area(triangles: readonly Triangle[]): number {
  return triangles.reduce((sum, triangle) => sum + vec3.length(areaVector(triangle)) / 2, 0);
}

/** The edges that no triangle runs back along. */
export function openEdges(triangles: readonly Triangle[]): Edge[] {
  const ends = new Map<Vec3, Vec3[]>();
  for (const triangle of triangles) {
    triangle.forEach((from, i) => {
      const to = triangle[(i + 1) % 3];
      const back = ends.get(to)?.lastIndexOf(from) ?? -1;
      if (back >= 0) ends.get(to)?.splice(back, 1);
      else if (!ends.get(from)?.push(to)) ends.set(from, [to]);
    });
  }
  return [...ends].flatMap(([from, list]) => list.map((to): Edge => [from, to]));
}

/** Triangles from the edges to their middle. Where these overlap or stray outside, their signs cancel. */
function fan(edges: readonly Edge[]): Triangle[] {
  const hub = edges.reduce((sum, [from]) => vec3.addScaled(sum, from, 1 / edges.length), vec3.ZERO);
  return edges.map(([from, to]) => [from, to, hub]);
}

/** Groups triangles or edges that share vertices. */
function joinedAtVertices<T extends readonly Vec3[]>(items: readonly T[]): T[][] {
  return connectedGroups(items, (link) => {
    const firstUser = new Map<Vec3, number>();
    items.forEach((item, i) => {
      for (const vertex of item) {
        const other = firstUser.get(vertex);
        if (other === undefined) firstUser.set(vertex, i);
        else link(i, other);
      }
    });
  });
}

/** Joins the faces of a hull that lie in one plane but for rounding. Left apart, they would make it rock for ever. */
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';

/** Point numbers, anticlockwise seen from outside. */
export type Polygon = readonly number[];

/** A corner that turns the wrong way by more than this sine makes a face concave. */
const CONCAVE = 1e-3;

interface Region {
  readonly faces: readonly Polygon[];
  readonly normal: Vec3;
  /** Null unless its boundary is one simple loop. */
  readonly rim: Polygon | null;
}

/** No corner of a merged face is farther than `tolerance` from the plane of its largest part. */
export function mergeFlatFaces(points: readonly Vec3[], faces: readonly Polygon[], tolerance: number): Polygon[] {
  let regions = growRegions(points, faces, tolerance);
  for (;;) {
    const rims = withoutStraightCorners(points, regions, tolerance);
    // On a finely rounded surface a region may be of any shape, and is then better left as its faces.
    const isSound = regions.map(
      (region, i) => region.faces.length === 1 || (region.rim !== null && isConvex(points, rims[i], region.normal)),
    );
    if (isSound.every(Boolean)) return rims.filter((rim) => rim.length > 2);
    regions = regions.flatMap((region, i) =>
      isSound[i] ? [region] : region.faces.map((face) => ({ ...region, faces: [face], rim: face })),
    );
  }
}

/** The sets of faces that are joined and lie within `tolerance` of one plane, each with its mean normal. */
export function nearlyFlatSides(
  points: readonly Vec3[],
  faces: readonly Polygon[],
  tolerance: number,
): { corners: number[]; normal: Vec3 }[] {
  return growRegions(points, faces, tolerance)
    .filter((region) => region.faces.length > 1)
    .map((region) => ({
      corners: [...new Set(region.faces.flat())],
      normal: vec3.normalize(region.faces.map((face) => areaOf(points, face)).reduce(vec3.add)),
    }));
}

/** Each face, from the largest down, takes over all that are joined to it and lie in its plane. */
function growRegions(points: readonly Vec3[], faces: readonly Polygon[], tolerance: number): Region[] {
  const owners = new Map<number, number>();
  faces.forEach((face, index) => {
    for (const [from, to] of edgesOf(face)) owners.set(from * points.length + to, index);
  });
  const across = ([from, to]: readonly number[]): number => owners.get(to * points.length + from) ?? 0;
  const areas = faces.map((face) => areaOf(points, face));
  const sizes = areas.map(vec3.length);
  const seeds = new Int32Array(faces.length).fill(-1);
  const regions: Region[] = [];
  for (const seed of [...faces.keys()].toSorted((a, b) => sizes[b] - sizes[a])) {
    if (seeds[seed] >= 0) continue;
    const normal = vec3.normalize(areas[seed]);
    const level = vec3.dot(normal, points[faces[seed][0]]);
    const isInPlane = (corner: number): boolean => level - vec3.dot(normal, points[corner]) <= tolerance;
    const members = [seed];
    const boundary: (readonly number[])[] = [];
    seeds[seed] = seed;
    for (const member of members) {
      for (const edge of edgesOf(faces[member])) {
        const other = across(edge);
        if (seeds[other] < 0 && faces[other].every(isInPlane)) {
          seeds[other] = seed;
          members.push(other);
        }
        if (seeds[other] !== seed) boundary.push(edge);
      }
    }
    const rim = members.length === 1 ? faces[seed] : loopOf(boundary);
    regions[seed] = { faces: members.map((member) => faces[member]), normal, rim };
  }
  return regions.filter(Boolean);
}

function loopOf(edges: readonly (readonly number[])[]): Polygon | null {
  const next = new Map(edges.map(([from, to]) => [from, to]));
  const loop = new Set<number>();
  for (let corner = edges[0]?.[0]; corner !== undefined && !loop.has(corner); corner = next.get(corner) ?? corner) {
    loop.add(corner);
  }
  return loop.size === edges.length && loop.size > 2 ? [...loop] : null;
}

/** Leaves out each corner that only two faces share and that lies along the edge between them. */
function withoutStraightCorners(points: readonly Vec3[], regions: readonly Region[], tolerance: number): Polygon[] {
  const degrees = new Int32Array(points.length);
  for (const { rim, faces } of regions) for (const corner of rim ?? faces.flat()) degrees[corner]++;
  return regions.map(({ rim }) =>
    (rim ?? []).filter((corner, i, all) => {
      if (degrees[corner] > 2) return true;
      const [before, after] = [all[(i + all.length - 1) % all.length], all[(i + 1) % all.length]];
      const [from, to] = [points[Math.min(before, after)], points[Math.max(before, after)]];
      const offset = vec3.reject(vec3.sub(points[corner], from), vec3.normalize(vec3.sub(to, from)));
      return vec3.length(offset) > 4 * tolerance;
    }),
  );
}

function isConvex(points: readonly Vec3[], rim: Polygon, normal: Vec3): boolean {
  const sides = edgesOf(rim).map(([from, to]) => vec3.normalize(vec3.sub(points[to], points[from])));
  return sides.every((side, i) => vec3.dot(vec3.cross(side, sides[(i + 1) % sides.length]), normal) > -CONCAVE);
}

function edgesOf(face: Polygon): (readonly number[])[] {
  return face.map((from, i) => [from, face[(i + 1) % face.length]]);
}

/** Along the normal, and twice as long as the face is large. */
export function areaOf(points: readonly Vec3[], face: Polygon): Vec3 {
  const spokes = face.map((corner) => vec3.sub(points[corner], points[face[0]]));
  return spokes.slice(1).reduce((sum, spoke, i) => vec3.add(sum, vec3.cross(spokes[i], spoke)), vec3.ZERO);
}

/**
 * Which edges of a mesh are inner ones: the surface goes on beyond them flat, rising or all but flat, so nothing can
 * strike them. Neighbours are found by place and not by vertex number, so unwelded seams and T-joints count too.
 */
import { pointToConvex } from './closest-point.js';
import { Convex } from './convex.js';
import { Frame } from './frame.js';
import { IntList } from './int-list.js';
import { Separation } from './separation.js';
import type { TriangleMesh } from './triangle-mesh.js';
import { Vector } from './vector.js';

/** The sine of 5°. A ridge that falls away more gently than this is a facet of something smooth. */
export const GENTLE_RIDGE = 0.0872;
/** In metres. A triangle this near to a point of an edge is joined to it there. */
const JOINED = 1e-4;
/** An edge that no one neighbour runs along from end to end is checked at this many points. */
const STATIONS = 32;
/** A ridge that falls away by a smaller sine than this is flat but for the rounding of single precision. */
const FLAT = 1e-4;
/** Where the bits start for the edges that are not even a gentle ridge. */
export const HOLLOW = 3;
/** Where the six bits start for the view from behind. */
const BACK = 6;
const KNOWN = 1 << 12;

const AT_ORIGIN = new Frame();
const JOINT_EXTENTS = new Vector().set(JOINED, JOINED, JOINED);
const own = Convex.triangle();
const other = Convex.triangle();
const found = new IntList();
const separation = new Separation();
const from = new Vector();
const to = new Vector();
const spot = new Vector();
const along = new Vector();
const normal = new Vector();
const outward = new Vector();
const wing = new Vector();

/** Seen from one side: bit i if the edge from corner i to the next is inner, and bit `HOLLOW` + i if it is no ridge. */
export function innerEdges(mesh: TriangleMesh, triangle: number, fromBehind: boolean): number {
  if (mesh.edgeFlags[triangle] === 0) {
    mesh.load(triangle, AT_ORIGIN, own);
    mesh.edgeFlags[triangle] =
      KNOWN | survey(mesh, triangle, 0) | survey(mesh, triangle, 1) | survey(mesh, triangle, 2);
  }
  return (mesh.edgeFlags[triangle] >> (fromBehind ? BACK : 0)) & ((1 << BACK) - 1);
}

/** An edge is inner only if it is so along its whole length, which a narrow bridge from its middle does not make it. */
function survey(mesh: TriangleMesh, triangle: number, edge: number): number {
  const { vertices, planes } = own.placed();
  from.read(vertices, 3 * edge);
  to.read(vertices, 3 * ((edge + 1) % 3));
  outward.cross(along.difference(to, from).normalize(), normal.read(planes, 0));
  let flags = -1;
  for (let station = 0; station < STATIONS && flags !== 0; station++) {
    spot.difference(to, from).scale((station + 0.5) / STATIONS);
    mesh.near(AT_ORIGIN, spot.add(from), JOINT_EXTENTS, found);
    let here = 0;
    let throughout = 0;
    for (let i = 0; i < found.count; i++) {
      if (found.items[i] === triangle) continue;
      mesh.load(found.items[i], AT_ORIGIN, other);
      if (!isJoinedAt(spot)) continue;
      const sides = sidesCovered();
      here |= sides;
      if (isJoinedAt(from) && isJoinedAt(to)) throughout |= sides;
    }
    flags &= here;
    if ((flags & ~throughout) === 0) break;
  }
  return flags << edge;
}

function isJoinedAt(point: Vector): boolean {
  pointToConvex(point, other, separation);
  return separation.gap <= JOINED;
}

/** What the joined triangle makes of edge 0, from both sides. */
function sidesCovered(): number {
  wing.difference(other.frame.origin, spot).reject(along).normalize();
  const rise = wing.dot(normal);
  // A copy of the triangle, as a two-sided model has, lies back over it and covers nothing.
  if (wing.dot(outward) <= 0 && Math.abs(rise) < GENTLE_RIDGE) return 0;
  return cover(rise) | (cover(-rise) << BACK);
}

function cover(rise: number): number {
  return (rise > -GENTLE_RIDGE ? 1 : 0) | (rise > -FLAT ? 1 << HOLLOW : 0);
}

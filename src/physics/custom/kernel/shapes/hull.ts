import { clamp, greater, lesser } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { create } from '../memory/records';
import { Face } from './face';
import { buildSupportTable, hullSupport, supportTableBytes } from './hull-support';
import { Hull, HullEdge, HullFace, HullVertex } from './polyhedron';
import { Shape, ShapeKind } from './shape';
import { RAY_WIDTH, ShapeHit } from './shape-hit';

/** As many as a prism or a wedge has. On such a hull the direction from its middle is a poor guess at a normal. */
const FEW_FACES = 12;

/**
 * `points` holds three f64 for each vertex. `faceSizes` holds an i32 for each face, and `corners` the vertex numbers
 * of one face after another, anticlockwise as seen from outside. All three are copied.
 */
export function createHull(
  points: usize,
  vertexCount: i32,
  faceSizes: usize,
  faceCount: i32,
  corners: usize,
  cornerCount: i32,
): Shape {
  const vertexBytes = usize(vertexCount) * offsetof<HullVertex>();
  const faceBytes = usize(faceCount) * offsetof<HullFace>();
  const edgeBytes = usize(cornerCount) * offsetof<HullEdge>();
  const hull = create<Hull>(
    vertexBytes + faceBytes + edgeBytes + 4 * usize(cornerCount) + supportTableBytes(vertexCount),
  );
  hull.kind = ShapeKind.Hull;
  hull.vertexCount = vertexCount;
  hull.faceCount = faceCount;
  hull.vertices = changetype<usize>(hull) + offsetof<Hull>();
  hull.faces = hull.vertices + vertexBytes;
  hull.edges = hull.faces + faceBytes;
  hull.corners = hull.edges + edgeBytes;
  hull.table = hull.corners + 4 * usize(cornerCount);

  for (let i = 0; i < vertexCount; i++) {
    const vertex = hull.vertex(i).copy(changetype<Vec3>(points + usize(i) * offsetof<Vec3>()));
    hull.outerRadius = max(hull.outerRadius, vertex.length());
  }
  for (let i: usize = 0; i < usize(cornerCount); i++) {
    const vertex = hull.vertex(load<i32>(corners + 4 * i));
    store<HullVertex>(hull.corners + 4 * i, vertex);
    vertex.endEdge++;
  }
  for (let i = 0, first = 0; i < vertexCount; i++) {
    const vertex = hull.vertex(i);
    vertex.firstEdge = first;
    first += vertex.endEdge;
    vertex.endEdge = vertex.firstEdge;
  }
  hull.innerRadius = faceCount > 2 ? Infinity : 0;
  for (let i = 0, first = 0; i < faceCount; i++) {
    const face = hull.face(i);
    face.firstCorner = first;
    face.cornerCount = load<i32>(faceSizes + 4 * usize(i));
    first += face.cornerCount;
    joinFace(hull, face);
    hull.innerRadius = clamp(face.level, 0, hull.innerRadius);
  }
  buildSupportTable(hull);
  return hull;
}

/** Lists its edges, and finds its plane by Newell's method. */
function joinFace(hull: Hull, face: HullFace): void {
  const first = hull.corner(face.firstCorner);
  const sum = vec3().clear();
  let from = hull.corner(face.firstCorner + face.cornerCount - 1);
  for (let i = 0; i < face.cornerCount; i++) {
    const to = hull.corner(face.firstCorner + i);
    const edge = hull.edge(from.endEdge++);
    edge.to = to;
    edge.face = face;
    face.add(vec3().cross(vec3().difference(from, first), vec3().difference(to, first)));
    sum.add(to);
    from = to;
  }
  face.level = face.normalize().dot(sum) / f64(face.cornerCount);
}

/** @inline */
function squarestFaceAt(hull: Hull, vertex: HullVertex, direction: Vec3): HullFace {
  let best = hull.edge(vertex.firstEdge).face;
  let most = best.dot(direction);
  for (let i = vertex.firstEdge + 1; i < vertex.endEdge; i++) {
    const face = hull.edge(i).face;
    const alignment = face.dot(direction);
    best = select(face, best, alignment > most);
    most = greater(most, alignment);
  }
  return best;
}

/** Sets `out` to the normal of the face that a point is highest above. False if the hull has too many to be worth it. */
export function guessHullFace(hull: Hull, point: Vec3, out: Vec3): bool {
  if (hull.faceCount > FEW_FACES) return false;
  let most = -Infinity;
  for (let i = 0; i < hull.faceCount; i++) {
    const face = hull.face(i);
    // Of the two faces of a flat hull that holds the point, the upper wins.
    const height = face.dot(point) - face.level + RAY_WIDTH * face.y;
    if (height > most) out.copy(face);
    most = greater(most, height);
  }
  return true;
}

/** Whether a unit vector is the normal of one of its faces, to the last bits. */
export function isHullNormal(hull: Hull, direction: Vec3): bool {
  return squarestFaceAt(hull, hullSupport(hull, direction), direction).dot(direction) > 1 - 1e-14;
}

/** Of the faces at the farthest vertex, the squarest. It offers that vertex and about `limit` others. */
export function hullFace(hull: Hull, direction: Vec3, limit: i32, out: Face): void {
  const farthest = hullSupport(hull, direction);
  const best = squarestFaceAt(hull, farthest, direction);
  out.normal.copy(best);
  const stride = best.cornerCount <= limit ? 1 : (best.cornerCount + limit - 1) / limit;
  for (let i = 0, next = 0; i < best.cornerCount; i++) {
    const corner = hull.corner(best.firstCorner + i);
    if (i === next) next += stride;
    else if (corner !== farthest) continue;
    out.add().copy(corner);
  }
}

/** The ray is inside while it is beneath every face. */
export function raycastHull(hull: Hull, origin: Vec3, direction: Vec3, hit: ShapeHit): bool {
  let enter = -Infinity;
  let leave = Infinity;
  let entry = hull.face(0);
  for (let i = 0; i < hull.faceCount; i++) {
    const face = hull.face(i);
    const height = face.dot(origin) - face.level - RAY_WIDTH;
    const descent = -face.dot(direction);
    if (descent === 0 && height > 0) return false;
    if (descent < 0) leave = lesser(leave, height / descent);
    if (descent > 0 && height / descent > enter) {
      enter = height / descent;
      entry = face;
    }
    if (enter > leave) return false;
  }
  const distance = (entry.level - entry.dot(origin)) / entry.dot(direction);
  if (!(distance >= 0 && distance <= hit.distance)) return false;
  if (hull.faceCount === 2 && !isWithinRim(hull, vec3().copy(origin).addScaled(direction, distance))) return false;
  hit.distance = distance;
  hit.normal.copy(entry);
  return true;
}

/** A flat hull has no faces round its rim. */
function isWithinRim(hull: Hull, point: Vec3): bool {
  const face = hull.face(0);
  const outward = vec3();
  for (let i = 0, last = face.cornerCount - 1; i < face.cornerCount; last = i++) {
    outward.cross(outward.difference(hull.corner(i), hull.corner(last)), face).normalize();
    if (outward.dot(point) - outward.dot(hull.corner(i)) > RAY_WIDTH) return false;
  }
  return true;
}

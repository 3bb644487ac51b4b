/** Adds one triangle's contact to those that a mesh has given so far. */
import { aabb } from '../../math/aabb';
import { lesser } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { bvhWalk } from '../../shapes/bvh-walk';
import { Shape, ShapeKind } from '../../shapes/shape';
import { shapeHit } from '../../shapes/shape-hit';
import { closestOnTriangle, Triangle, triangle } from '../../shapes/triangle';
import { TriangleShape } from '../../shapes/triangle-shape';
import { loadTriangle } from '../../shapes/triangles';
import { Candidate, Standing } from './candidate';
import { ContactPair } from './contact-pair';
import { ContactSet } from './contact-set';
import { addIfCovered } from './convex-contact';
import { planeFor } from './grouping';
import { addContactPoints, addPatch } from './patch';
import { isFromInside } from './sidedness';

/** In slops. A triangle this near to a point is joined there, so that unwelded seams and T-junctions count too. */
const JOINED: f64 = 0.2;
/** A neighbour that rises from a plane by less than this slope lies in it, but for the rounding of single precision. */
const FLAT: f64 = 1e-4;
/** The cosine of 105°. A normal that is turned further from a face's comes from behind it. */
const FROM_BEHIND: f64 = -0.25;

const enum Edge {
  Exposed,
  /** A neighbour is in the way, and the surface falls away toward it. */
  BehindRidge,
  /** A neighbour is in the way, and the surface goes on flat or rising. */
  Internal,
}

/** The pair holds the candidate's triangles. `b` is the whole of B. */
export function addTriangleContact(pair: ContactPair, b: Shape, found: Candidate, set: ContactSet): void {
  if (addIfCovered(pair, found.coverTolerance(pair), set)) return;
  if (found.standing === Standing.Above) return addFace(pair, found, lowestGap(pair, found), set);
  const isBehind = found.isHeld && found.normal.dot(found.face) < FROM_BEHIND;
  if (isBehind || (pair.a.kind === ShapeKind.Triangle && isFromInside(pair, found.normal))) {
    // A is under the triangle because it has gone through this one or a neighbour, which lifts it out.
    if (found.distance < 0) addFace(pair, found, -pair.shallow, set);
    return;
  }
  if (found.standing === Standing.OnEdge && b.isMesh) {
    const edge = classifyEdge(pair, changetype<TriangleShape>(b), found);
    if (edge === Edge.BehindRidge && pair.isBall) return;
    if (edge !== Edge.Exposed) return addFace(pair, found, lowestGap(pair, found), set);
  }
  const count = set.planeCount;
  const plane = planeFor(pair, found.normal, found.normal.dot(found.point), found.shift, found.isOnFace, set);
  if (plane) addContactPoints(pair, found, plane, set);
  if (plane && plane.count === 0) set.planeCount = count;
}

/** What lies deep beneath the face of a triangle that it barely touches is beside it, as when it leans on a block. */
function lowestGap(pair: ContactPair, found: Candidate): f64 {
  return found.distance < -pair.shallow ? -Infinity : lesser(0, found.distance) - 2 * pair.slop;
}

/** Meets the triangle along its own normal, whatever was measured, with the points whose gaps are above `lowest`. */
function addFace(pair: ContactPair, found: Candidate, lowest: f64, set: ContactSet): void {
  const face = found.face;
  if (pair.isBall && (!found.hits || found.height < -pair.slop)) return;
  const count = set.planeCount;
  const plane = planeFor(pair, face, face.dot(changetype<Triangle>(pair.b).corner(0)), found.shift, true, set);
  if (!plane) return;
  if (pair.isBall) {
    set.addPoint(plane, found.height).copy(pair.pose.origin).addScaled(face, -pair.radiusA);
    return;
  }
  if (addPatch(pair, face, found.shift, lowest, plane, set) > found.distance / 2 && found.distance < -2 * pair.slop) {
    // A body that has been driven into the triangle always gets a point, or nothing would stop it going through.
    set.addPoint(plane, found.distance).copy(found.point).addScaled(face, found.distance);
  }
  // A plane covers other triangles only if it holds all of A above it.
  if (set.planeCount > count && found.height < -pair.shallow && lowest > -Infinity) plane.level = -Infinity;
  if (plane.count === 0) set.planeCount = count;
}

/** An edge is exposed if nothing that is joined to it at the point of contact rises above the plane of contact. */
function classifyEdge(pair: ContactPair, mesh: TriangleShape, found: Candidate): Edge {
  const point = found.point;
  const isSunk = found.distance < -2 * pair.slop && found.triangleOfA < 0;
  if (isSunk && found.normal.dot(pair.pose.origin) < found.normal.dot(point)) return Edge.Internal;
  const joined = JOINED * pair.slop;
  const walk = bvhWalk().around(mesh, aabb().around(point, joined, joined, joined));
  const nearest = shapeHit();
  let edge = Edge.Exposed;
  for (let index = walk.next(0); index >= 0; index = walk.next(0)) {
    if (index === found.triangle) continue;
    const other = loadTriangle(mesh, index, triangle());
    if (!risesFrom(other, point, found.normal, joined)) continue;
    other.findNormal();
    closestOnTriangle(other, point, nearest);
    if (nearest.distance > joined) continue;
    if (!risesFrom(other, point, vec3().copy(found.face).negate(), joined)) return Edge.Internal;
    edge = Edge.BehindRidge;
  }
  return edge;
}

/** Whether some corner is above the plane through a point, by more than `least` and more than rounding. */
function risesFrom(other: Triangle, point: Vec3, normal: Vec3, least: f64): bool {
  for (let i = 0; i < 3; i++) {
    const offset = vec3().difference(other.corner(i), point);
    const height = offset.dot(normal);
    if (height > least && height > FLAT * offset.length()) return true;
  }
  return false;
}

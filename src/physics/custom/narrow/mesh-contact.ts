/** Contact between a part and the triangles near its path. Where it would meet an inner edge, it meets the face. */
import type { Part } from '../bodies/part.js';
import { Bounds } from '../broad/broad-phase.js';
import { Core } from '../geometry/convex.js';
import { IntList } from '../geometry/int-list.js';
import { GENTLE_RIDGE, HOLLOW, innerEdges } from '../geometry/mesh-edges.js';
import { isHidden } from '../geometry/mesh-sight.js';
import type { TriangleMesh } from '../geometry/triangle-mesh.js';
import { Vector } from '../geometry/vector.js';
import { SLOP } from '../tolerances.js';
import { HELD_ABOVE } from './buried-edges.js';
import { findPlane, findPoints, setReach, turnPlane } from './convex-contact.js';
import { Touch } from './manifold.js';
import type { Manifold, ManifoldList } from './manifold.js';

/** An edge is square to a normal, and so is what the normal leans on, if their cosine is below this. */
const SQUARE = 1e-6;
/** In metres. A point on an edge is moved this far toward the triangle's middle, to belong to that triangle alone. */
const INSET = 1e-4;

const found = new IntList();
const center = new Vector();
const half = new Vector();
const face = new Vector();
const lowest = new Vector();
const edge = new Vector();

export function collideWithMesh(
  part: Part,
  other: Part,
  mesh: TriangleMesh,
  boxes: Float64Array,
  out: ManifoldList,
): void {
  const at = part.proxy * Bounds.Size;
  const { motion } = other.body;
  center.x = (boxes[at] + boxes[at + 3] - motion.x) / 2;
  center.y = (boxes[at + 1] + boxes[at + 4] - motion.y) / 2;
  center.z = (boxes[at + 2] + boxes[at + 5] - motion.z) / 2;
  half.x = (boxes[at + 3] - boxes[at] + Math.abs(motion.x)) / 2 + other.slack;
  half.y = (boxes[at + 4] - boxes[at + 1] + Math.abs(motion.y)) / 2 + other.slack;
  half.z = (boxes[at + 5] - boxes[at + 2] + Math.abs(motion.z)) / 2 + other.slack;
  mesh.near(other.convex.frame, center, half, found);

  for (let i = 0; i < found.count; i++) {
    const manifold = out.spare(other);
    mesh.load(found.items[i], other.convex.frame, manifold.triangle);
    if (collideWithTriangle(part, manifold, mesh, found.items[i])) out.count++;
  }
}

function collideWithTriangle(part: Part, manifold: Manifold, mesh: TriangleMesh, triangle: number): boolean {
  const a = part.convex;
  const { planes } = manifold.triangle.placed();
  const { origin } = a.frame;
  const { normal } = manifold;
  const fromBehind = planes[0] * origin.x + planes[1] * origin.y + planes[2] * origin.z < planes[3];
  const plane = fromBehind ? 4 : 0;
  a.farthest(face.read(planes, plane).negate(), lowest);
  normal.copy(face.negate());
  const height = face.x * lowest.x + face.y * lowest.y + face.z * lowest.z - planes[plane + 3];
  setReach(part, manifold);
  if (height > manifold.reach || !findPlane(part, manifold)) return false;

  const cosine = normal.x * face.x + normal.y * face.y + normal.z * face.z;
  if (cosine > 0 && manifold.onFace) return findPoints(part, manifold);
  // A ball on a gentle ridge rests on the edge itself, and on neither face.
  const isRound = a.core === Core.Point;
  const mayRest = isRound && cosine > 0 && 1 - cosine * cosine < GENTLE_RIDGE * GENTLE_RIDGE;
  const inner = (innerEdges(mesh, triangle, fromBehind) >> (mayRest ? HOLLOW : 0)) & 7;
  if (leansOnOuterEdge(manifold, inner)) return findPoints(part, manifold);

  if (isRound && (!manifold.hits || height < -SLOP)) return false;
  if (Math.abs(height) > 2 * SLOP && isOutOfSight(part, manifold, mesh)) return false;
  normal.copy(face);
  setReach(part, manifold);
  if (!isRound) return meetFace(part, manifold);
  manifold.onFace = true;
  manifold.gap = height + face.x * manifold.shift.x + face.y * manifold.shift.y + face.z * manifold.shift.z;
  manifold.point.copy(lowest).add(manifold.shift).addScaled(face, -manifold.gap);
  return findPoints(part, manifold);
}

/** A body that has been driven well into the triangle always gets a point, or nothing would stop it going through. */
function meetFace({ convex, margin }: Part, manifold: Manifold): boolean {
  const hasPoints = turnPlane(convex, manifold, face);
  if (manifold.startGap > -margin) return hasPoints && !isBeside(manifold);
  if (!hasPoints) manifold.addPoint(lowest.copy(face).scale(manifold.startGap).add(manifold.point), manifold.point);
  return true;
}

/** A ridge is a hollow when seen from inside, so a body outside it would meet the back of the face round the corner. */
function isOutOfSight(part: Part, { triangle, point, other }: Manifold, mesh: TriangleMesh): boolean {
  center.difference(triangle.frame.origin, point).normalize().scale(INSET).add(point);
  return isHidden(mesh, other.convex.frame, part.convex.frame.origin, center);
}

/** Whether a body lies deep beneath the face of a triangle that it barely touches, as when it leans on a block's side. */
function isBeside({ points, count, normal: { x, y, z } }: Manifold): boolean {
  for (let a = 0, b = Touch.OnB; a < count * Touch.Size; a += Touch.Size, b += Touch.Size) {
    const height =
      x * (points[a] - points[b]) + y * (points[a + 1] - points[b + 1]) + z * (points[a + 2] - points[b + 2]);
    if (height < -HELD_ABOVE) return true;
  }
  return false;
}

/** Whether the edge that the normal leans on, or either edge at the corner that it leans on, is not an inner one. */
function leansOnOuterEdge({ triangle, normal }: Manifold, inner: number): boolean {
  if (inner === 0 || inner === 7) return inner === 0;
  const { vertices } = triangle.placed();
  const corner = triangle.support(normal);
  const next = (corner + 3) % 9;
  const last = (corner + 6) % 9;
  let edges = (1 << (corner / 3)) | (1 << (last / 3));
  center.read(vertices, corner);
  const towardNext = edge.read(vertices, next).subtract(center).normalize().dot(normal);
  const towardLast = edge.read(vertices, last).subtract(center).normalize().dot(normal);
  if (towardNext > -SQUARE) edges = 1 << (corner / 3);
  else if (towardLast > -SQUARE) edges = 1 << (last / 3);
  return (edges & ~inner) !== 0;
}

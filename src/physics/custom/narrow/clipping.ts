/**
 * The patch where two pieces face each other. Each offers the face or segment that looks most along the normal.
 * The squarer one is the reference; the other is cut to its outline, as seen along the normal.
 */
import { Core } from '../geometry/convex.js';
import type { Convex } from '../geometry/convex.js';
import { Vector } from '../geometry/vector.js';
import { enlarged } from '../storage.js';
import type { Manifold } from './manifold.js';

/** In metres. An outline is taken to be this much wider, so that equal faces are not cut by rounding. */
export const OUTLINE_SLACK = 1e-9;
/** In metres. A face holds a corner that lies this near to its plane. */
const ON_PLANE = 1e-7;
/** The cosine of 6°. Segments that cross at a wider angle touch in one point. */
const SIDE_BY_SIDE = 0.995;
/** A reference that is more oblique to the normal than this cosine gives no useful heights. */
const LEAST_ALIGNMENT = 0.05;
/** A's face must be squarer than B's by this much to be the reference, so that the choice holds still. */
const REFERENCE_BIAS = 1e-6;

/** A polygon or a segment. */
class Outline {
  corners = new Float64Array(3 * 16);
  /** Where the corners end. */
  end = 0;
  readonly normal = new Vector();
  /** The cosine between its normal and the direction that it was asked for. */
  alignment = 0;

  add(corner: Vector): void {
    if (this.end === this.corners.length) this.corners = enlarged(this.corners, 2 * this.end);
    corner.write(this.corners, this.end);
    this.end += 3;
  }
}

const ofA = new Outline();
const ofB = new Outline();
const spare = new Outline();
const toward = new Vector();
const inward = new Vector();
const base = new Vector();
const point = new Vector();
const foot = new Vector();

/** Gives the manifold the points of the patch that are within its reach, perhaps none. Neither piece is a sphere. */
export function clip(a: Convex, manifold: Manifold): void {
  const { piece: b, normal, shift } = manifold;
  manifold.count = 0;
  findOutline(a, toward.copy(normal).negate(), ofA);
  findOutline(b, normal, ofB);
  for (let at = 0; at < ofA.end; at += 3) shift.addTo(ofA.corners, at);

  const aIsReference =
    a.core !== Core.Segment && (b.core === Core.Segment || ofA.alignment > ofB.alignment + REFERENCE_BIAS);
  const reference = aIsReference ? ofA : ofB;
  if (reference.alignment < LEAST_ALIGNMENT) return;
  const bothSegments = a.core === Core.Segment && b.core === Core.Segment;
  const { x, y, z } = a.frame.y;
  if (bothSegments && Math.abs(x * b.frame.y.x + y * b.frame.y.y + z * b.frame.y.z) < SIDE_BY_SIDE) return;
  const patch = cutToOutline(aIsReference ? ofB : ofA, reference, aIsReference ? toward : normal);
  addPoints(a, manifold, patch, reference);
  manifold.reduce();
}

function findOutline(piece: Convex, direction: Vector, out: Outline): void {
  const { vertices, planes, faces } = piece.placed();
  const { x, y, z } = direction;
  out.end = 0;
  if (piece.core === Core.Segment) {
    out.add(point.read(vertices, 0));
    out.add(point.read(vertices, 3));
    out.normal.copy(direction).reject(piece.frame.y).normalize();
    out.alignment = out.normal.x * x + out.normal.y * y + out.normal.z * z;
    return;
  }

  // The squarest face of a box holds its farthest corner, but that of a hull need not.
  const isHull = piece.core === Core.Hull;
  if (isHull) point.read(vertices, piece.support(direction));
  let best = 0;
  let most = -Infinity;
  for (let i = 0; i < planes.length; i += 4) {
    const alignment = planes[i] * x + planes[i + 1] * y + planes[i + 2] * z;
    if (alignment <= most) continue;
    if (isHull && planes[i] * point.x + planes[i + 1] * point.y + planes[i + 2] * point.z < planes[i + 3] - ON_PLANE) {
      continue;
    }
    most = alignment;
    best = i;
  }
  out.normal.read(planes, best);
  out.alignment = most;
  const face = faces[best >> 2];
  for (let i = 0; i < face.length; i++) out.add(point.read(vertices, 3 * face[i]));
}

/** Cuts by one side of the reference after another. `axis` points out of the reference's body. */
function cutToOutline(incident: Outline, reference: Outline, axis: Vector): Outline {
  const { corners, end } = reference;
  let from = incident;
  let to = spare;
  for (let at = 0; at < end && from.end > 0; at += 3) {
    inward.read(corners, at + 3 === end ? 0 : at + 3).subtract(base.read(corners, at));
    if (end > 6) inward.cross(axis, inward);
    if (!cut(from, to)) continue;
    const emptied = from;
    from = to;
    to = emptied;
  }
  return from;
}

/** Keeps what lies on the `inward` side of `base`, and says whether anything was cut off. */
function cut({ corners, end }: Outline, out: Outline): boolean {
  const { x, y, z } = inward;
  const level = x * base.x + y * base.y + z * base.z - OUTLINE_SLACK * (Math.abs(x) + Math.abs(y) + Math.abs(z));
  let outside = 0;
  while (outside < end && x * corners[outside] + y * corners[outside + 1] + z * corners[outside + 2] >= level) {
    outside += 3;
  }
  if (outside === end) return false;

  out.end = 0;
  let last = end - 3;
  let lastDepth = x * corners[last] + y * corners[last + 1] + z * corners[last + 2] - level;
  for (let at = 0; at < end; last = at, at += 3) {
    const depth = x * corners[at] + y * corners[at + 1] + z * corners[at + 2] - level;
    // A segment has one edge where a polygon of two corners would have two.
    if (depth >= 0 !== lastDepth >= 0 && (end > 6 || at > 0)) {
      const share = lastDepth / (lastDepth - depth);
      point.x = corners[last] + share * (corners[at] - corners[last]);
      point.y = corners[last + 1] + share * (corners[at + 1] - corners[last + 1]);
      point.z = corners[last + 2] + share * (corners[at + 2] - corners[last + 2]);
      out.add(point);
    }
    if (depth >= 0) out.add(point.read(corners, at));
    lastDepth = depth;
  }
  return true;
}

/** Pairs each corner of the patch with its foot on the reference, along the normal. */
function addPoints(a: Convex, manifold: Manifold, patch: Outline, reference: Outline): void {
  const { piece: b, shift, reach } = manifold;
  const { x: nx, y: ny, z: nz } = manifold.normal;
  const { x, y, z } = reference.normal;
  const level = x * reference.corners[0] + y * reference.corners[1] + z * reference.corners[2];
  const slant = x * nx + y * ny + z * nz;
  const onA = reference === ofA ? foot : point;
  const onB = reference === ofA ? point : foot;
  for (let at = 0; at < patch.end; at += 3) {
    point.read(patch.corners, at);
    const height = (x * point.x + y * point.y + z * point.z - level) / slant;
    foot.x = point.x - nx * height;
    foot.y = point.y - ny * height;
    foot.z = point.z - nz * height;
    onA.x -= nx * a.radius + shift.x;
    onA.y -= ny * a.radius + shift.y;
    onA.z -= nz * a.radius + shift.z;
    onB.x += nx * b.radius;
    onB.y += ny * b.radius;
    onB.z += nz * b.radius;
    if (nx * (onA.x - onB.x) + ny * (onA.y - onB.y) + nz * (onA.z - onB.z) <= reach) manifold.addPoint(onA, onB);
  }
}

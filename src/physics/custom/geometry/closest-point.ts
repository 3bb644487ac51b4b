/** How a point stands to each kind of convex piece. This is all that a ball needs to collide. */
import * as vec3 from '../../../core/math/vec3.js';
import { Convex, Core } from './convex.js';
import { Frame } from './frame.js';
import { coreDistance } from './gjk.js';
import type { Separation } from './separation.js';
import { nearestWeights } from './triangle-weights.js';
import { Vector } from './vector.js';

/** In metres. A point that is no farther than this from a solid than from the plane of a face lies over that face. */
const OVER_FACE = 1e-11;

const local = new Vector();
const weights = new Vector();
const cornerA = new Vector();
const cornerB = new Vector();
const cornerC = new Vector();
const originPoint = new Convex(Core.Point, new Frame(), vec3.ZERO);

/** Sets the normal, gap, point and `onFace` of `out`, with the point as A. */
export function pointToConvex(point: Vector, piece: Convex, out: Separation): void {
  if (piece.core === Core.Box) toBox(point, piece, out);
  else if (piece.core === Core.Triangle) toTriangle(point, piece, out);
  else if (piece.core === Core.Hull) toHull(point, piece, out);
  else toRound(point, piece, out);
  const { normal, gap } = out;
  out.point.x = point.x - normal.x * gap;
  out.point.y = point.y - normal.y * gap;
  out.point.z = point.z - normal.z * gap;
}

function toRound(point: Vector, piece: Convex, out: Separation): void {
  const { origin, y: axis } = piece.frame;
  const normal = out.normal.difference(point, origin);
  if (piece.core === Core.Segment) {
    const height = normal.x * axis.x + normal.y * axis.y + normal.z * axis.z;
    const along = Math.max(-piece.half.y, Math.min(piece.half.y, height));
    normal.x -= axis.x * along;
    normal.y -= axis.y * along;
    normal.z -= axis.z * along;
  }
  const distance = Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
  if (distance < OVER_FACE && piece.core === Core.Segment) normal.perpendicular(axis);
  normal.normalize();
  out.gap = distance - piece.radius;
  out.onFace = false;
}

function toBox(point: Vector, box: Convex, out: Separation): void {
  const { normal } = out;
  box.frame.toLocal(local.copy(point));
  const overX = Math.abs(local.x) - box.half.x;
  const overY = Math.abs(local.y) - box.half.y;
  const overZ = Math.abs(local.z) - box.half.z;
  const most = Math.max(overX, overY, overZ);
  normal.x = Math.max(overX, 0);
  normal.y = Math.max(overY, 0);
  normal.z = Math.max(overZ, 0);
  const distance = Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
  out.onFace = distance <= Math.max(most, 0) + OVER_FACE;
  out.gap = out.onFace ? most : distance;
  if (!out.onFace) normal.normalize();
  else if (most === overY) normal.set(0, 1, 0);
  else if (most === overX) normal.set(1, 0, 0);
  else normal.set(0, 0, 1);
  if (local.x < 0) normal.x = -normal.x;
  if (local.y < 0) normal.y = -normal.y;
  if (local.z < 0) normal.z = -normal.z;
  box.frame.rotate(normal);
}

function toTriangle(point: Vector, triangle: Convex, out: Separation): void {
  const { vertices, planes } = triangle.placed();
  const a = cornerA.read(vertices, 0).subtract(point);
  const b = cornerB.read(vertices, 3).subtract(point);
  const c = cornerC.read(vertices, 6).subtract(point);
  nearestWeights(a, b, c, weights);
  const { normal } = out;
  normal.x = -(a.x * weights.x + b.x * weights.y + c.x * weights.z);
  normal.y = -(a.y * weights.x + b.y * weights.y + c.y * weights.z);
  normal.z = -(a.z * weights.x + b.z * weights.y + c.z * weights.z);
  const distance = Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
  const height = -(planes[0] * a.x + planes[1] * a.y + planes[2] * a.z);
  out.onFace = (weights.x > 0 && weights.y > 0 && weights.z > 0) || distance <= Math.abs(height) + OVER_FACE;
  out.gap = out.onFace ? Math.abs(height) : distance;
  if (out.onFace) normal.read(planes, height < 0 ? 4 : 0);
  else normal.normalize();
}

function toHull(point: Vector, hull: Convex, out: Separation): void {
  const { planes } = hull.placed();
  let face = 0;
  let most = -Infinity;
  for (let i = 0; i < planes.length; i += 4) {
    const height = planes[i] * point.x + planes[i + 1] * point.y + planes[i + 2] * point.z - planes[i + 3];
    if (height > most) {
      most = height;
      face = i;
    }
  }
  out.onFace = most <= 0 || !coreDistance(originPoint, hull, point, out) || out.gap <= most + OVER_FACE;
  if (!out.onFace) return;
  out.gap = most;
  out.normal.read(planes, face);
}

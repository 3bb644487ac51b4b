/** The points at which two convex shapes face each other across a plane. */
import { lesser } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { supportFace } from '../../shapes/convex';
import { Face, face, MAX_FACE_CORNERS } from '../../shapes/face';
import { ShapeKind } from '../../shapes/shape';
import { Separation } from '../distance/separation';
import { clip } from './clipping';
import { ContactPair } from './contact-pair';
import { ContactPlane, ContactSet } from './contact-set';

/** A face offers about this many corners, which come within 2% of the radius of a round one. */
const SMALL_FACE_CORNERS = 16;
/** A shape that is this many times as large as the other offers more, as that 2% would matter to the other. */
const MUCH_LARGER: f64 = 3;
/** In slops. A face's outline is taken to be this much wider. */
export const OUTLINE_SLACK: f64 = 0.1;
/** In slops. A patch holds the nearest point if one of its own is no more than this much farther. */
const NEAREST_SLACK: f64 = 0.1;
/** The cosine of 2°. Segments that cross at a wider angle touch in one point. */
const SIDE_BY_SIDE: f64 = 0.9994;
/** A face that is more oblique to the normal than this cosine gives no useful heights. */
const LEAST_ALIGNMENT: f64 = 0.05;
/** The cosine of 0.03°. GJK finds a cylinder's normal only so well, and a face's own is exact. */
const ON_FACE: f64 = 1 - 1e-7;

/** Adds the points of a measured plane, among them the nearest. It may correct the plane's normal by a hair. */
export function addContactPoints(pair: ContactPair, found: Separation, plane: ContactPlane, set: ContactSet): void {
  let least = Infinity;
  if (!pair.isBall) {
    const ofB = faceOfB(pair, found.normal);
    if (ofB.count > 2 && ofB.normal.dot(found.normal) > ON_FACE) {
      found.normal.copy(ofB.normal);
      found.isOnFace = true;
    }
    const ofA = faceOfA(pair, found.normal, found.shift);
    if (plane.count === 0) {
      plane.copy(found.normal);
      plane.isOnFace = found.isOnFace;
      plane.level = plane.dot(found.point);
    }
    least = addClipped(pair, ofA, ofB, found.normal, found.shift, -Infinity, plane, set);
  }
  // A patch can miss the nearest point, where a corner or a rounded end meets an edge.
  const gap = found.presentGap;
  if (least > gap + NEAREST_SLACK * pair.slop && gap <= pair.reach(found.normal)) {
    set.addPoint(plane, gap).copy(found.point).addScaled(found.normal, found.distance).subtract(found.shift);
  }
  if (pair.isDome) addCornersOnDome(pair, found, plane, set);
}

/** A face touches a dome at one point, but a slight turn carries that point right across it, so its corners are guarded. */
function addCornersOnDome(pair: ContactPair, found: Separation, plane: ContactPlane, set: ContactSet): void {
  const normal = found.normal;
  const corners = faceOfB(pair, normal);
  const center = vec3().copy(pair.pose.origin).add(found.shift);
  const radius = pair.b.convexRadius;
  for (let i = 0; i < corners.count; i++) {
    const distance = vec3().difference(center, corners.corner(i)).length() - pair.radiusA - radius;
    const gap = distance - normal.dot(found.shift);
    if (gap > pair.reach(normal)) continue;
    set
      .addPoint(plane, gap)
      .difference(corners.corner(i), found.shift)
      .addScaled(normal, radius + distance);
  }
}

/** Adds the points along a normal that was not measured, but for those with gaps under `lowest`. Gives the least gap. */
export function addPatch(
  pair: ContactPair,
  normal: Vec3,
  shift: Vec3,
  lowest: f64,
  plane: ContactPlane,
  set: ContactSet,
): f64 {
  const ofB = faceOfB(pair, normal);
  if (ofB.normal.dot(normal) < LEAST_ALIGNMENT) return Infinity;
  return addClipped(pair, faceOfA(pair, normal, shift), ofB, normal, shift, lowest, plane, set);
}

function faceOfA(pair: ContactPair, normal: Vec3, shift: Vec3): Face {
  const pose = pair.pose;
  const out = face();
  const isSmall = pair.b.kind === ShapeKind.Triangle || pair.a.outerRadius <= MUCH_LARGER * pair.b.outerRadius;
  supportFace(pair.a, pose.unrotate(normal, vec3()).negate(), isSmall ? SMALL_FACE_CORNERS : MAX_FACE_CORNERS, out);
  pose.rotate(out.normal, out.normal);
  for (let i = 0; i < out.count; i++) pose.toWorld(out.corner(i), out.corner(i)).add(shift);
  if (out.discRadius > 0) pose.toWorld(out.center, out.center).add(shift);
  return out;
}

/** @inline */
function faceOfB(pair: ContactPair, normal: Vec3): Face {
  const out = face();
  supportFace(
    pair.b,
    normal,
    pair.b.outerRadius > MUCH_LARGER * pair.a.outerRadius ? MAX_FACE_CORNERS : SMALL_FACE_CORNERS,
    out,
  );
  return out;
}

/** Pairs each corner of the common outline with its foot on the other face. B's is the reference where it can be. */
function addClipped(
  pair: ContactPair,
  ofA: Face,
  ofB: Face,
  normal: Vec3,
  shift: Vec3,
  lowest: f64,
  plane: ContactPlane,
  set: ContactSet,
): f64 {
  if (ofA.count === 2 && ofB.count === 2 && !areSideBySide(ofA, ofB)) return Infinity;
  const alignmentB = ofB.normal.dot(normal);
  const isAReference =
    ofA.count > 2 && (ofB.count === 2 || alignmentB < LEAST_ALIGNMENT || ofA.discRadius > ofB.discRadius);
  const reference = isAReference ? ofA : ofB;
  const axis = vec3().copy(normal);
  if (isAReference) axis.negate();
  const alignment = reference.normal.dot(axis);
  if (alignment < LEAST_ALIGNMENT) return Infinity;
  const patch = clip(isAReference ? ofB : ofA, reference, axis, OUTLINE_SLACK * pair.slop * alignment);

  const level = reference.normal.dot(reference.corner(0));
  const thickness = pair.radiusA + pair.b.convexRadius + normal.dot(shift);
  const reach = pair.reach(normal);
  const perAlignment = 1 / alignment;
  let least = Infinity;
  for (let i = 0; i < patch.count; i++) {
    const corner = patch.corner(i);
    const height = (reference.normal.dot(corner) - level) * perAlignment;
    const gap = height - thickness;
    if (gap > reach || gap < lowest) continue;
    least = lesser(least, gap);
    const toSurface = (isAReference ? height : 0) - pair.radiusA;
    set.addPoint(plane, gap).difference(corner, shift).addScaled(normal, toSurface);
  }
  return least;
}

function areSideBySide(first: Face, second: Face): bool {
  const a = vec3().difference(first.corner(1), first.corner(0)).normalize();
  return abs(vec3().difference(second.corner(1), second.corner(0)).normalize().dot(a)) > SIDE_BY_SIDE;
}

/**
 * Chooses the four points that hold a plane up best: the deepest, and then those that A would tip on to first. A point
 * at a distance d from those so far, and higher by h, is met after a turn of h / d, so it scores d / (h + give),
 * where `give` is the gap that may well close in the time ahead.
 */
import { greater } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { ContactPair } from './contact-pair';
import { ContactPlane, PatchPoint } from './contact-set';
import { RecordList } from './scratch';

/** In slops. Across the patch, height counts as rising by this much to one side, so that rounding settles no tie. */
const TIE: f64 = 0.1;
/** In slops. A point that is nearer than this to those so far, or to the line between them, adds nothing. */
const LEAST_SPREAD: f64 = 0.5;

/** Moves the best of a plane's points, which start at `from`, to the front of them, and gives how many it chose. */
export function reduce(
  points: RecordList<PatchPoint>,
  from: i32,
  plane: ContactPlane,
  size: f64,
  pair: ContactPair,
): i32 {
  const slop = pair.slop;
  const end = from + plane.count;
  const lean = vec3().perpendicularTo(plane);
  lean.addScaled(vec3().cross(plane, lean), 0.6).scale((TIE * slop) / size);
  let best = from;
  let most = -Infinity;
  for (let i = from; i < end; i++) {
    const score = points.at(i).dot(lean) - points.at(i).gap;
    best = select(i, best, score > most);
    most = greater(most, score);
  }
  const a = swap(points, from, best);
  const floor = a.gap - (slop + pair.reach(plane) - pair.margin);

  best = -1;
  most = 0;
  const least = LEAST_SPREAD * slop;
  for (let i = from + 1; i < end; i++) {
    const point = points.at(i);
    const squared = vec3().difference(point, a).reject(plane).lengthSquared();
    const score = (squared - least * least) / ((point.gap - floor) * (point.gap - floor));
    best = select(i, best, score > most);
    most = greater(most, score);
  }
  if (best < 0) return 1;
  const b = swap(points, from + 1, best);

  const left = outwardOf(b, a, plane, vec3());
  best = -1;
  most = 0;
  for (let i = from + 2, level = left.dot(a); i < end; i++) {
    const score = (abs(left.dot(points.at(i)) - level) - least) / (points.at(i).gap - floor);
    best = select(i, best, score > most);
    most = greater(most, score);
  }
  if (best < 0) return 2;
  const c = swap(points, from + 2, best);

  // The last is the one that adds most area, outside any side of that triangle.
  const up = vec3().copy(plane);
  if (left.dot(c) < left.dot(a)) up.negate();
  const ab = vec3().cross(vec3().difference(b, a), up);
  const bc = vec3().cross(vec3().difference(c, b), up);
  const ca = vec3().cross(vec3().difference(a, c), up);
  const leastArea = least * ab.length();
  const levelAb = ab.dot(a) + leastArea;
  const levelBc = bc.dot(b) + leastArea;
  const levelCa = ca.dot(c) + leastArea;
  best = -1;
  most = 0;
  for (let i = from + 3; i < end; i++) {
    const point = points.at(i);
    const area = greater(ab.dot(point) - levelAb, greater(bc.dot(point) - levelBc, ca.dot(point) - levelCa));
    const score = area / (point.gap - floor);
    best = select(i, best, score > most);
    most = greater(most, score);
  }
  if (best < 0) return 3;
  swap(points, from + 3, best);
  return 4;
}

/** Brings a plane's points together, from `from` on. */
export function gatherPoints(points: RecordList<PatchPoint>, from: i32, plane: ContactPlane): void {
  for (let i = from, place = from; place < from + plane.count; i++) {
    if (points.at(i).plane !== plane) continue;
    if (i !== place) swap(points, place, i);
    place++;
  }
}

/**
 * The unit vector to the right of the edge from one point to another, seen from above the plane.
 * @inline
 */
function outwardOf(from: Vec3, to: Vec3, plane: Vec3, out: Vec3): Vec3 {
  return out.cross(out.difference(to, from), plane).normalize();
}

/**
 * Gives the point that is then at `place`.
 * @inline
 */
function swap(points: RecordList<PatchPoint>, place: i32, other: i32): PatchPoint {
  const first = changetype<usize>(points.at(place));
  const second = changetype<usize>(points.at(other));
  for (let at: usize = 0; at < offsetof<PatchPoint>(); at += 8) {
    const word = load<u64>(first + at);
    store<u64>(first + at, load<u64>(second + at));
    store<u64>(second + at, word);
  }
  return points.at(place);
}

/**
 * The distance between two cores, by the method of Gilbert, Johnson and Keerthi: the point of the set {a - b} that is
 * nearest to the origin, approached through simplices of that set's corners.
 */
import type { Convex } from './convex.js';
import type { Separation } from './separation.js';
import { nearestWeights } from './triangle-weights.js';
import { Vector } from './vector.js';

/** Polytopes end exactly, mostly within six rounds. */
const MAX_ROUNDS = 48;
/** A new corner that brings the squared distance down by a smaller share than this is rounding. */
const LEAST_PROGRESS = 1e-11;
/** In square metres. Nearer than this, the direction between the cores is noise. */
const TOUCHING = 1e-18;

class Corner {
  /** a - b */
  readonly offset = new Vector();
  readonly onB = new Vector();
  weight = 0;
}

const corners = [new Corner(), new Corner(), new Corner(), new Corner()];
const nearest = new Vector();
const toward = new Vector();
const weights = new Vector();
const side1 = new Vector();
const side2 = new Vector();

/** Sets `out` for the cores alone, with A moved by `shift`. Returns false, leaving it unset, if they overlap. */
export function coreDistance(a: Convex, b: Convex, shift: Vector, out: Separation): boolean {
  nearest.difference(a.frame.origin, b.frame.origin).add(shift);
  let count = 0;
  let squared = Infinity;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { offset, onB } = corners[count];
    onB.read(b.placed().vertices, b.support(nearest));
    offset.read(a.placed().vertices, a.support(toward.copy(nearest).negate()));
    offset.add(shift).subtract(onB);
    if (offset.x * nearest.x + offset.y * nearest.y + offset.z * nearest.z >= squared * (1 - LEAST_PROGRESS)) break;

    if (count === 3 && holdsOrigin()) return false;
    weigh(count + 1);
    count = dropWeightless(count + 1);
    blend(count, out.point);
    const before = squared;
    squared = nearest.x * nearest.x + nearest.y * nearest.y + nearest.z * nearest.z;
    if (squared < TOUCHING) return false;
    if (squared >= before) break;
  }
  out.gap = Math.sqrt(squared);
  out.normal.copy(nearest).normalize();
  return true;
}

/** Weights for the simplex's point nearest to the origin. The last corner is new, so it takes part. */
function weigh(count: number): void {
  const last = corners[count - 1];
  if (count === 1) last.weight = 1;
  let least = Infinity;
  // A segment is a triangle with a corner repeated, and a tetrahedron has three faces at its new corner.
  for (let face = 0; face < (count === 4 ? 3 : Math.min(1, count - 1)); face++) {
    const first = corners[face];
    const second = corners[(face + 1) % (count - 1)];
    nearestWeights(last.offset, first.offset, second.offset, weights);
    const x = last.offset.x * weights.x + first.offset.x * weights.y + second.offset.x * weights.z;
    const y = last.offset.y * weights.x + first.offset.y * weights.y + second.offset.y * weights.z;
    const z = last.offset.z * weights.x + first.offset.z * weights.y + second.offset.z * weights.z;
    if (x * x + y * y + z * z >= least) continue;
    least = x * x + y * y + z * z;
    for (let i = 0; i < count; i++) corners[i].weight = 0;
    last.weight = weights.x;
    first.weight += weights.y;
    second.weight += weights.z;
  }
}

function dropWeightless(count: number): number {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const corner = corners[i];
    if (corner.weight <= 0) continue;
    corners[i] = corners[kept];
    corners[kept++] = corner;
  }
  return kept;
}

function blend(count: number, pointOnB: Vector): void {
  nearest.set(0, 0, 0);
  pointOnB.set(0, 0, 0);
  for (let i = 0; i < count; i++) {
    const { offset, onB, weight } = corners[i];
    nearest.addScaled(offset, weight);
    pointOnB.addScaled(onB, weight);
  }
  if (count < 3) return;
  // The blend cancels large numbers to leave a small one; the face's own normal keeps its direction exact.
  side1.difference(corners[1].offset, corners[0].offset);
  side2.difference(corners[2].offset, corners[0].offset);
  side1.cross(side1, side2).normalize();
  nearest.subtract(side2.copy(nearest).reject(side1));
}

/** Whether the origin lies on the inner side of all four faces of the tetrahedron. */
function holdsOrigin(): boolean {
  for (let i = 0; i < 4; i++) {
    const base = corners[(i + 1) & 3].offset;
    side1.difference(corners[(i + 2) & 3].offset, base);
    side1.cross(side1, side2.difference(corners[(i + 3) & 3].offset, base));
    side2.difference(corners[i].offset, base);
    const apex = side1.x * side2.x + side1.y * side2.y + side1.z * side2.z;
    const origin = -(side1.x * base.x + side1.y * base.y + side1.z * base.z);
    if (apex * origin < 0 || Math.abs(origin) >= Math.abs(apex)) return false;
  }
  return true;
}

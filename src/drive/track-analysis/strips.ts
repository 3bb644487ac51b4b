/** A road as strips, each from one row of vertices to the next, and the test of a line against one. */
import type { Bounds } from '../../core/math/bounds.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { RoadGrid } from '../../track/road-grid.js';
import type { Surface } from '../../track/track.js';

export interface Strip extends Bounds {
  readonly row: number;
}

/** A line that belongs to a strip: an edge of a facet, or the room that the board needs over one. */
export interface Probe extends Bounds {
  readonly kind: 'edge' | 'headroom';
  readonly from: Vec3;
  readonly step: Vec3;
}

/** A share of a facet. A line through the seam between two must not slip past both. */
const SEAM = 1e-9;

export function stripsOf({ positions }: Surface, { joined, columns }: RoadGrid): Strip[] {
  const strips: Strip[] = [];
  for (let row = 0; row < joined.length; row++) {
    if (joined[row] === 0) continue;
    const min: [number, number, number] = [Infinity, Infinity, Infinity];
    const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
    for (let axis = 0; axis < 3; axis++) {
      for (let i = 3 * row * columns + axis; i < 3 * (row + 2) * columns; i += 3) {
        if (positions[i] < min[axis]) min[axis] = positions[i];
        if (positions[i] > max[axis]) max[axis] = positions[i];
      }
    }
    strips.push({ row, min, max });
  }
  return strips;
}

function overlap(a: Bounds, b: Bounds, margin: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.min[axis] > b.max[axis] + margin || b.min[axis] > a.max[axis] + margin) return false;
  }
  return true;
}

/** Each pair of strips whose boxes come within `margin`, found by a sweep along the axis on which they spread most. */
export function forNearPairs(strips: readonly Strip[], margin: number, visit: (a: Strip, b: Strip) => void): void {
  const spreads = [0, 1, 2].map((axis) => {
    const mean = strips.reduce((sum, { min }) => sum + min[axis], 0) / strips.length;
    return strips.reduce((sum, { min }) => sum + Math.abs(min[axis] - mean), 0);
  });
  const axis = spreads.indexOf(Math.max(...spreads));
  const sorted = strips.toSorted((a, b) => a.min[axis] - b.min[axis]);
  sorted.forEach((a, i) => {
    for (let k = i + 1; k < sorted.length && sorted[k].min[axis] <= a.max[axis] + margin; k++) {
      if (overlap(a, sorted[k], margin)) visit(a, sorted[k]);
    }
  });
}

export function probe(kind: Probe['kind'], from: Vec3, to: Vec3): Probe {
  const min: Vec3 = [Math.min(from[0], to[0]), Math.min(from[1], to[1]), Math.min(from[2], to[2])];
  const max: Vec3 = [Math.max(from[0], to[0]), Math.max(from[1], to[1]), Math.max(from[2], to[2])];
  return { kind, from, step: vec3.sub(to, from), min, max };
}

/** The share of the way along a probe at which it meets a strip, or null. */
export function pierce({ positions }: Surface, columns: number, strip: Strip, line: Probe): number | null {
  if (!overlap(strip, line, 0)) return null;
  const ahead = 3 * columns;
  for (let i = strip.row * ahead; i < (strip.row + 1) * ahead - 3; i += 3) {
    if (isClearOfCell(positions, i, ahead, line)) continue;
    const [right, front] = [vec3.read(positions, i + 3), vec3.read(positions, i + ahead)];
    const share =
      meetTriangle(line, vec3.read(positions, i), right, front) ??
      meetTriangle(line, vec3.read(positions, i + ahead + 3), right, front);
    if (share !== null) return share;
  }
  return null;
}

function isClearOfCell(positions: Float64Array, corner: number, ahead: number, { min, max }: Bounds): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const i = corner + axis;
    if (Math.min(positions[i], positions[i + 3], positions[i + ahead], positions[i + ahead + 3]) > max[axis])
      return true;
    if (Math.max(positions[i], positions[i + 3], positions[i + ahead], positions[i + ahead + 3]) < min[axis])
      return true;
  }
  return false;
}

/** Solves from + t step = a + u (b - a) + v (c - a) by Cramer's rule. */
function meetTriangle({ from, step }: Probe, a: Vec3, b: Vec3, c: Vec3): number | null {
  const [ab, ac, offset] = [vec3.sub(b, a), vec3.sub(c, a), vec3.sub(from, a)];
  const normal = vec3.cross(ab, ac);
  const determinant = -vec3.dot(step, normal);
  // A line in the triangle's plane meets it nowhere in particular.
  if (Math.abs(determinant) <= SEAM * vec3.length(normal)) return null;
  const turn = vec3.cross(offset, step);
  const [t, u, v] = [
    vec3.dot(offset, normal) / determinant,
    vec3.dot(ac, turn) / determinant,
    -vec3.dot(ab, turn) / determinant,
  ];
  return t >= 0 && t <= 1 && u >= -SEAM && v >= -SEAM && u + v <= 1 + SEAM ? t : null;
}

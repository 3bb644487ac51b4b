/**
 * Convex decomposition by cutting the triangles themselves, so flat faces stay exact in any orientation. The part whose
 * hull holds the most empty space is cut in two until little is left, and needless cuts are then undone. A thin part is
 * judged by its silhouette too.
 */
import * as vec3 from '../../core/math/vec3.js';
import { boxAlong } from './boxes.js';
import { bestCut } from './cut-search.js';
import { cheapest, flatten, span, spreadAxes } from './points.js';
import type { Points } from './points.js';
import { boxPolytope, clip, cornerPoints, flip } from './polytope.js';
import type { Plane, Polytope } from './polytope.js';
import { faceNormals, quickhull, sketchHull } from './quickhull.js';
import type { Hull } from './quickhull.js';
import { areaAlong, silhouetteOf, wallsOf } from './silhouette.js';
import type { Silhouette } from './silhouette.js';
import { clipSolid, connectedSolids, contains, solidVolume, unite } from './solid.js';
import type { Solid } from './solid.js';
import { solidHull } from './thickness.js';

/** Cutting stops when this share of the hulls' volume is empty. */
const EMPTY_SHARE = 0.03;
/** And when this share of the thin hulls' area is open. It is less, since things would fall through a hole. */
const OPEN_SHARE = 0.001;
/** Two hulls become one if that adds less than this share to their volume, and to their area seen face on. */
const MERGE_GROWTH = 0.005;
/** A vertex this near a cut, as a share of the model's diagonal, is on it. Above the noise of 32-bit coordinates. */
const ON_CUT = 1e-5;
const SKETCH_CORNERS = 32;

/** What `whole` has inside the convex `cell`. */
interface Part {
  readonly whole: Solid;
  readonly cell: Polytope;
  readonly solid: Solid;
  readonly hull: Hull;
  readonly emptyVolume: number;
  readonly silhouette?: Silhouette;
}

export function decompose(
  points: Points,
  indices: ArrayLike<number>,
  maxPieces: number,
  onProgress: (share: number) => void,
): Hull[] {
  const box = boxAlong(points);
  const diagonal = 2 * vec3.length(box.halfExtents);
  const tolerance = ON_CUT * diagonal;
  const room = boxPolytope({ ...box, halfExtents: [diagonal, diagonal, diagonal] });
  const solids = connectedSolids(points, indices);
  const parts = (solids.length <= maxPieces ? solids : [unite(solids)]).flatMap((solid) =>
    partOf(solid, room, solid, tolerance),
  );
  // A cut may leave one side empty, so the number of parts alone would not end the loop.
  for (let cuts = 0; cuts < 2 * maxPieces && parts.length < maxPieces && !isSnug(parts); cuts++) {
    const worst = cheapest(parts, (part) => -Math.max(part.emptyVolume, openVolume(part)));
    const { whole, cell, solid } = worst;
    const plane = cutOf(worst, tolerance);
    const halves = [plane, flip(plane)].flatMap((side) =>
      partOf(whole, clip(cell, side, tolerance), clipSolid(solid, side, tolerance), tolerance),
    );
    parts.splice(parts.indexOf(worst), 1, ...halves);
    onProgress(parts.length / maxPieces);
  }
  return merge(parts.map(({ hull }) => solidHull(hull.points)));
}

/** The part, or nothing if the cell is empty. Where cuts meet inside the solid, the cell's corner is one of the hull's. */
function partOf(whole: Solid, cell: Polytope, solid: Solid, tolerance: number): Part[] {
  const buried = solid === whole ? [] : cell.map(({ point }) => point).filter((point) => contains(whole, point));
  const points = new Set(buried);
  for (const triangle of solid.surface) for (const point of triangle) points.add(point);
  if (points.size === 0) return [];
  const hull = quickhull(flatten([...points]));
  if (solid.surface.length === 0) return [{ whole, cell, solid, hull, emptyVolume: 0 }];
  const { low, high } = span(hull.points, spreadAxes(hull.points)[2]);
  const isFlat = high - low <= 4 * tolerance;
  const volume = Math.max(0, solidVolume(solid));
  const emptyVolume = isFlat ? 0 : Math.max(0, hull.volume - volume);
  const silhouette = silhouetteOf(solid.surface, hull.points, volume, tolerance);
  return [{ whole, cell, solid, hull, emptyVolume, silhouette }];
}

function openVolume({ silhouette }: Part): number {
  return silhouette ? silhouette.openArea * silhouette.depth : 0;
}

function cutOf(part: Part, tolerance: number): Plane {
  const { solid, hull, emptyVolume, silhouette } = part;
  const walls = silhouette && openVolume(part) > emptyVolume ? wallsOf(silhouette) : [];
  if (!silhouette || walls.length === 0) return bestCut(solid.surface, hull.points, emptyVolume, tolerance);
  return bestCut(walls, quickhull(flatten(walls.flat())).points, openVolume(part), tolerance, silhouette.normal);
}

function isSnug(parts: readonly Part[]): boolean {
  const silhouettes = parts.flatMap(({ silhouette }) => silhouette ?? []);
  return (
    parts.reduce((sum, { hull, emptyVolume }) => sum + emptyVolume - EMPTY_SHARE * hull.volume, 0) <= 0 &&
    silhouettes.reduce((sum, { hullArea, openArea }) => sum + openArea - OPEN_SHARE * hullArea, 0) <= 0
  );
}

function merge(hulls: readonly Hull[]): Hull[] {
  const merged: Hull[] = [];
  for (let hull of hulls) {
    for (let i = merged.length - 1; i >= 0; i--) {
      const union = snugUnion(hull, merged[i]);
      if (!union) continue;
      hull = union;
      merged.splice(i, 1);
      i = merged.length;
    }
    merged.push(hull);
  }
  return merged;
}

function snugUnion(a: Hull, b: Hull): Hull | undefined {
  const apart = vec3.AXES.some((axis) => {
    const [p, q] = [span(a.points, axis), span(b.points, axis)];
    return Math.max(p.low - q.high, q.low - p.high) > MERGE_GROWTH * (p.high - p.low);
  });
  if (apart) return undefined;
  const points = new Float64Array(a.points.length + b.points.length);
  points.set(a.points);
  points.set(b.points, a.points.length);
  const union = quickhull(points);
  const spare = (1 + MERGE_GROWTH) * (a.volume + b.volume) - union.volume;
  if (spare < 0 || spare < sharedVolume(a, b)) return undefined;
  const [, , thin] = spreadAxes(union.points);
  const area = areaAlong(a.points, thin) + areaAlong(b.points, thin);
  return areaAlong(union.points, thin) <= (1 + MERGE_GROWTH) * area ? union : undefined;
}

/** Roughly the volume that is in both. Separate parts of a model often overlap. */
function sharedVolume(a: Hull, b: Hull): number {
  const box = boxAlong(a.points);
  const tolerance = ON_CUT * Math.min(...box.halfExtents);
  const planes = [a, b].flatMap(({ points }) => {
    const sketch = sketchHull(points, SKETCH_CORNERS);
    return faceNormals(sketch).map((normal) => ({ normal, level: span(sketch.points, normal).high }));
  });
  return quickhull(cornerPoints(planes.reduce((solid, plane) => clip(solid, plane, tolerance), boxPolytope(box))))
    .volume;
}

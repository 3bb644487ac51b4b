/** A thin part seen face on. Its hull has next to no volume, so only areas show a hole or a notch. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { outline, outlineArea } from './outline.js';
import { axesAbout, project, span, spreadAxes } from './points.js';
import type { Points } from './points.js';
import { areaVector, openEdges, welder } from './solid.js';
import type { Triangle } from './solid.js';

/** A part is thin under this share of its length. */
const THIN = 0.05;

export interface Silhouette {
  readonly normal: Vec3;
  /** The triangles that face along `normal`. */
  readonly front: readonly Triangle[];
  readonly hullArea: number;
  /** How much of that the part leaves open. */
  readonly openArea: number;
  /** The thickness at which it would no longer be thin. Times this, an area can be weighed against a volume. */
  readonly depth: number;
}

/** The area of the points' hull, seen along a unit vector. */
export function areaAlong(points: Points, direction: Vec3): number {
  const plan = project(points, vec3.ZERO, axesAbout(direction));
  return outlineArea(plan, outline(plan));
}

/** `corners` are those of the part's hull, and `volume` is the part's own. Nothing if the part is not thin. */
export function silhouetteOf(
  surface: readonly Triangle[],
  corners: Points,
  volume: number,
  tolerance: number,
): Silhouette | undefined {
  const [long, wide, thin] = spreadAxes(corners);
  const [length, width, thickness] = [long, wide, thin]
    .map((axis) => span(corners, axis))
    .map(({ low, high }) => high - low);
  const depth = THIN * length;
  if (thickness >= depth || width <= 4 * tolerance) return undefined;
  const [facing, away] = [thin, vec3.negate(thin)].map((normal) => {
    const front = surface.filter((triangle) => vec3.dot(areaVector(triangle), normal) > 0);
    return { normal, front, area: front.reduce((sum, face) => sum + vec3.dot(areaVector(face), normal) / 2, 0) };
  });
  const { normal, front, area } = facing.area >= away.area ? facing : away;
  const hullArea = areaAlong(corners, thin);
  // A slice from the middle of a solid has no face of its own on either side.
  const covered = Math.max(area, volume / Math.max(thickness, tolerance));
  return { normal, front, hullArea, openArea: Math.max(hullArea - covered, 0), depth };
}

/** The sides of the silhouette, were it extruded to its depth. */
export function wallsOf({ normal, front, depth }: Silhouette): Triangle[] {
  const atLevel = (point: Vec3, level: number): Vec3 => vec3.addScaled(point, normal, level - vec3.dot(point, normal));
  const weld = welder();
  return openEdges(front.map(([a, b, c]) => [weld(a), weld(b), weld(c)])).flatMap(([from, to]): Triangle[] => {
    const [a, b, c, d] = [atLevel(from, 0), atLevel(to, 0), atLevel(to, depth), atLevel(from, depth)];
    return [
      [a, b, c],
      [a, c, d],
    ];
  });
}

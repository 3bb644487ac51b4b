/** Where two convex shapes differ: the parts of each one's surface that lie outside the other. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Polygon } from './surfaces.js';

/** As a share of the shape's size. Surfaces closer than this are the same; it covers the facets of a round shape. */
const SAME_SURFACE = 0.004;
/** As a share of the square of the shape's size. A smaller face, as at a sphere's pole, has no usable normal. */
const MIN_AREA = 1e-10;

interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
}

/** Along the normal, and twice as long as the area is large. */
function areaVector(face: Polygon): Vec3 {
  const spokes = face.map((corner) => vec3.sub(corner, face[0]));
  return spokes.map((spoke, i) => vec3.cross(spoke, spokes[(i + 1) % spokes.length])).reduce(vec3.add);
}

function planesOf(faces: readonly Polygon[]): Plane[] {
  const size = faces.reduce((most, [corner]) => Math.max(most, vec3.distance(corner, faces[0][0])), 0);
  return faces.flatMap((face) => {
    const area = areaVector(face);
    if (vec3.length(area) <= MIN_AREA * size * size) return [];
    const normal = vec3.scale(area, 1 / vec3.length(area));
    return [{ normal, offset: vec3.dot(normal, face[0]) + SAME_SURFACE * size }];
  });
}

/** Sutherland and Hodgman's clipping: the part of a polygon where `heights`, one for each corner, are above zero. */
function clip(face: Polygon, heights: readonly number[]): Polygon {
  return face.flatMap((corner, i) => {
    const next = (i + 1) % face.length;
    const kept = heights[i] > 0 ? [corner] : [];
    if (heights[i] > 0 === heights[next] > 0) return kept;
    return [...kept, vec3.lerp(corner, face[next], heights[i] / (heights[i] - heights[next]))];
  });
}

/** The parts of `faces` outside the convex solid with the faces `solid`. All of them, if it has none. */
export function outside(faces: readonly Polygon[], solid: readonly Polygon[]): readonly Polygon[] {
  if (solid.length === 0) return faces;
  const planes = planesOf(solid);
  const parts: Polygon[] = [];
  for (let rest of faces) {
    for (const { normal, offset } of planes) {
      if (rest.length < 3) break;
      if (rest.every((corner) => vec3.dot(normal, corner) <= offset)) continue;
      const heights = rest.map((corner) => vec3.dot(normal, corner) - offset);
      parts.push(clip(rest, heights));
      rest = clip(
        rest,
        heights.map((height) => -height),
      );
    }
  }
  return parts;
}

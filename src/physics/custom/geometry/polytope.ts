import { BOX_FACES, boxCorners } from '../../../core/math/box.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { convexHull } from '../../convex-hull.js';
import type { HullShape } from '../../shape.js';

/** Corners and faces about an inner point. A point or a segment is one with no faces. */
export interface Polytope {
  /** x, y, z for each corner. */
  readonly vertices: Float64Array;
  /** For each face its outward normal n, then d, with n·p = d on the face. */
  readonly planes: Float64Array;
  /** Corner numbers, anticlockwise seen from outside. */
  readonly faces: Faces;
}

type Faces = readonly (readonly number[])[];

export interface CenteredHull extends Polytope {
  /** Where the polytope's origin lies in the shape's frame. */
  readonly center: Vec3;
  /** Of a box about that origin. */
  readonly halfExtents: Vec3;
  readonly innerRadius: number;
}

const hulls = new WeakMap<HullShape, CenteredHull>();

export function polytope(corners: readonly Vec3[], faces: Faces = []): Polytope {
  const planes = faces.flatMap((face) => {
    const first = corners[face[0]];
    const spokes = face.map((corner) => vec3.sub(corners[corner], first));
    const area = spokes.slice(1).reduce((sum, spoke, i) => vec3.add(sum, vec3.cross(spokes[i], spoke)), vec3.ZERO);
    const normal = vec3.normalize(area, vec3.Y);
    return [...normal, vec3.dot(normal, first)];
  });
  return { vertices: Float64Array.from(corners.flat()), planes: Float64Array.from(planes), faces };
}

export function boxPolytope(halfExtents: Vec3): Polytope {
  return polytope(boxCorners(halfExtents), BOX_FACES);
}

/** Worked out once for each shape. */
export function hullPolytope(shape: HullShape): CenteredHull {
  let hull = hulls.get(shape);
  if (!hull) {
    const { vertices, faces } = convexHull(shape);
    const center = vec3.scale(vertices.reduce(vec3.add), 1 / vertices.length);
    const corners = vertices.map((vertex) => vec3.sub(vertex, center));
    const solid = polytope(corners, faces);
    const half = (axis: number): number => corners.reduce((most, corner) => Math.max(most, Math.abs(corner[axis])), 0);
    const innerRadius = faces.reduce((least, _, face) => Math.min(least, solid.planes[4 * face + 3]), Infinity);
    hull = { ...solid, center, halfExtents: [half(0), half(1), half(2)], innerRadius };
    hulls.set(shape, hull);
  }
  return hull;
}

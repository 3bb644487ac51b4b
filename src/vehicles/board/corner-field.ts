/**
 * The smooth surface that flat faces stand for where they meet. Round an outer edge the height is the distance to the
 * edge. An inner corner is filled by a fillet: the surface that a ball of the fillet's radius would touch.
 */
import * as mat3 from '../../core/math/mat3.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Elevation, SurfaceField } from './surface-field.js';
import type { Plane } from './surface.js';

/** In metres: rounding that a point may lie outside a half-space by. */
const SLOP = 1e-6;
/** The determinant of unit normals' dot products, below which they are too near to dependent to meet in a point. */
const DEPENDENT = 1e-4;
/** The cosine of 18°. Two hits whose normals agree better are on one face. */
const SAME_FACE = 0.95;
/** In ride heights: how far a hit may lie off a face's plane and still be on it. */
export const FACE_SLACK = 0.15;

export function isSameFace(a: Plane, b: Plane): boolean {
  return vec3.dot(a.normal, b.normal) > SAME_FACE;
}

/** The way along `face`, square to its crease with `base`, that rises from `base`. */
export function upAlong(face: Plane, base: Plane): Vec3 {
  return vec3.normalize(vec3.reject(base.normal, face.normal));
}

export function heightAbove({ point, normal }: Plane, position: Vec3): number {
  return vec3.dot(vec3.sub(position, point), normal);
}

/** Whether each lies behind the other, as two faces of one block do. */
function meetAtEdge(a: Plane, b: Plane): boolean {
  return heightAbove(a, b.point) < 0 && heightAbove(b, a.point) < 0;
}

/** The move along up to three of the normals that meets their bounds exactly, if each of them has to push. */
function moveAlong(active: readonly Elevation[]): Vec3 | null {
  const normals = [0, 1, 2].map((i) => active.at(i)?.normal);
  const gram = normals.flatMap((a, i) => normals.map((b, j) => (a && b ? vec3.dot(a, b) : Number(i === j))));
  if (vec3.dot(vec3.read(gram, 0), vec3.cross(vec3.read(gram, 3), vec3.read(gram, 6))) < DEPENDENT) return null;
  const needed = vec3.read(
    [0, 1, 2].map((i) => active.at(i)?.height ?? 0),
    0,
  );
  const amounts = mat3.apply(mat3.inverse(gram), needed);
  if (amounts.some((amount) => amount < 0)) return null;
  return active.reduce((move, { normal }, i) => vec3.addScaled(move, normal, amounts[i]), vec3.ZERO);
}

/**
 * The shortest move that goes at least `height` along each `normal`. There are so few that every active set is tried.
 */
function shortestMove(bounds: readonly Elevation[]): Vec3 | null {
  for (let set = 1; set < 1 << bounds.length; set++) {
    const active = bounds.filter((_, i) => set & (1 << i));
    const move = active.length <= 3 ? moveAlong(active) : null;
    if (move && bounds.every(({ normal, height }) => vec3.dot(move, normal) >= height - SLOP)) return move;
  }
  return null;
}

function lowest(elevations: readonly Elevation[]): Elevation {
  return elevations.reduce((a, b) => (b.height < a.height ? b : a));
}

/** Over the nearest point of the convex block that the faces bound. */
export function overBlock(faces: readonly Plane[], point: Vec3): Elevation {
  const overs = faces.map((face) => ({ normal: face.normal, height: heightAbove(face, point) }));
  const move = faces.length > 1 ? shortestMove(overs) : null;
  if (move) return { normal: vec3.normalize(move, faces[0].normal), height: vec3.length(move) };
  return overs.reduce((a, b) => (b.height > a.height ? b : a));
}

/** The faces in groups that are joined by outer edges. */
export function blocksOf(faces: readonly Plane[]): Plane[][] {
  let blocks: Plane[][] = [];
  for (const face of faces) {
    const joined = blocks.filter((block) => block.some((other) => meetAtEdge(face, other)));
    blocks = [...blocks.filter((block) => !joined.includes(block)), [face, ...joined.flat()]];
  }
  return blocks;
}

export function cornerField(blocks: readonly (readonly Plane[])[], radius: number): SurfaceField {
  return (point) => {
    const overs = blocks.map((block) => overBlock(block, point));
    // From the point to the centre of the nearest ball that fits.
    const move = shortestMove(overs.map(({ normal, height }) => ({ normal, height: radius - height })));
    return move ? { normal: vec3.normalize(move, overs[0].normal), height: radius - vec3.length(move) } : lowest(overs);
  };
}

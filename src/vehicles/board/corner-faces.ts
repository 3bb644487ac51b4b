/** Gathers the faces round a board that rides sharp corners. */
import { cos } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Sensing } from './board-step.js';
import type { GroundHit } from './board-world.js';
import { keptFaces, resumesAhead, withEdges } from './corner-edges.js';
import { blocksOf, cornerField, isSameFace } from './corner-field.js';
import { filletRadius, findWalls, fittingRadius } from './corner-walls.js';
import type { SurfaceField } from './surface-field.js';
import type { Plane } from './surface.js';

export interface Corner {
  readonly field: SurfaceField;
  readonly faces: readonly Plane[];
  /** A hit on the face that the board is most nearly square to. */
  readonly foot: GroundHit;
}

/** In radians. A crease up to this sharp is smoothed as rough ground is. Only a sharper one is a corner. */
export const CORNER_ANGLE = 1.1;
/** In radians. A field that leans less from the face under the board is that face. */
const LEAST_BEND = 1e-6;

/** The corner that the board is in, or will reach in this step. `known` is the faces of the last step's. */
export function findCorner(sensing: Sensing, known: readonly Plane[]): Corner | null {
  const { state, rays, velocity, dt } = sensing;
  const { position, rotation } = state;
  const speed = vec3.length(velocity);
  const radius = filletRadius(sensing, speed);
  const reach = radius + speed * dt;

  const up = quat.rotate(rotation, vec3.Y);
  const isKnown = (face: Plane): boolean => known.some((other) => isSameFace(face, other));
  const below = rays.flatMap(({ hit }) => (hit ? [hit] : [])).toSorted((a, b) => a.distance - b.distance);
  // A ray that has gone down a gap may hit the side of it.
  const isFloor = (face: Plane): boolean => vec3.dot(face.normal, up) > cos(CORNER_ANGLE);
  const seen =
    known.length > 0 ? [...keptFaces(sensing, known, reach), ...below.filter(isKnown)] : below.filter(isFloor);
  if (seen.length === 0) return null;
  const squarest = seen.reduce((a, b) => (vec3.dot(b.normal, up) > vec3.dot(a.normal, up) ? b : a));
  const base = seen.find((face) => isSameFace(face, squarest)) ?? squarest;

  const faces = [base];
  const isNew = (face: Plane): boolean => !faces.some((other) => isSameFace(face, other));
  for (const face of seen) if (isKnown(face) && isNew(face)) faces.push(face);

  faces.push(...findWalls(sensing, faces, known, reach));
  const blocks = blocksOf(faces).map((found) => {
    const block = withEdges(
      sensing,
      found,
      faces.filter((face) => !found.includes(face)),
    );
    return block.includes(base) && resumesAhead(sensing, block, base) ? [base] : block;
  });

  const all = blocks.flat();
  const sharp = cos(CORNER_ANGLE);
  // On a face too narrow for the four rays, the corner lasts until the next.
  const narrow = known.length > 0 && below.length < rays.length;
  if (known.length === 0 && !all.some((a) => all.some((b) => vec3.dot(a.normal, b.normal) < sharp))) return null;
  const field = cornerField(blocks, blocks.length > 1 ? fittingRadius(sensing, all, radius) : radius);
  const isBent = (point: Vec3): boolean => vec3.distance(field(point).normal, base.normal) > LEAST_BEND;
  return narrow || isBent(position) || isBent(vec3.addScaled(position, velocity, dt))
    ? { field, faces: all, foot: base }
    : null;
}

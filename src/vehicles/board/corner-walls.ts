/** Finds the walls that a board rides up, and the fillet that it takes them by. */
import { cos } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Sensing } from './board-step.js';
import type { GroundHit } from './board-world.js';
import { FACE_SLACK, heightAbove, isSameFace, upAlong } from './corner-field.js';
import type { Plane } from './surface.js';

/**
 * In ride heights. A face is a wall, and no riser, if it goes on up to the first, or rises from the second to the
 * third.
 */
const [WALL_TOP, WALL_FOOT, LOW_WALL_TOP] = [2.2, 0.25, 0.7];
/** The most of the way across a corridor that a fillet takes. */
const CORRIDOR_SHARE = 0.48;
/** The board's path through a fillet has a radius of this many hull lengths, or of this many seconds of travel. */
const [FILLET_LENGTHS, FILLET_TIME] = [0.75, 0.06];
/** The most of the clearance under the hull that a fillet may take up. */
const CLEARANCE_SHARE = 0.6;
/** A face within the fillet's radius is at most this many radii away along one of the board's axes: √3. */
const FEELER_FACTOR = 1.75;
/** In hull widths from the centre. */
const SIDE_FEELERS = 0.7;
/** A wall is ridden up only if the board closes on it by this share of its speed, so that it can run beside one. */
const LEAST_CLOSING = 0.003;

function isWall({ probe, tuning }: Sensing, from: Vec3, hit: GroundHit, base: Plane): boolean {
  const rising = upAlong(hit, base);
  const height = heightAbove(base, hit.point);
  /** How far before the face's plane a ray is stopped that is aimed at it, so many ride heights up. */
  const shortfall = (level: number): number => {
    const aim = vec3.addScaled(hit.point, rising, (level * tuning.rideHeight - height) / vec3.dot(rising, base.normal));
    const line = vec3.sub(aim, from);
    const met = probe.cast(from, vec3.normalize(line), 2 * vec3.length(line));
    return met ? heightAbove(hit, met.point) / tuning.rideHeight : -Infinity;
  };
  // A ceiling may stop the upper ray, and then there is no room for a flight of stairs either.
  if (shortfall(Math.max(WALL_TOP, height / tuning.rideHeight + 1)) > -FACE_SLACK) return true;
  return height > LOW_WALL_TOP * tuning.rideHeight && Math.abs(shortfall(WALL_FOOT)) < FACE_SLACK;
}

/**
 * The rays that look for walls: along the board's axes, and ahead from each side of the hull, which a pillar may clip.
 */
function feelers(
  { state: { position, rotation }, velocity, hullSize }: Sensing,
  allRound: boolean,
): [origin: Vec3, direction: Vec3][] {
  const ahead = vec3.normalize(velocity);
  const side = vec3.scale(vec3.cross(quat.rotate(rotation, vec3.Y), ahead), SIDE_FEELERS * hullSize[0]);
  const axes = [vec3.Z, vec3.X, vec3.negate(vec3.X), vec3.negate(vec3.Z)].map((axis) => quat.rotate(rotation, axis));
  const central = axes.filter((axis) => allRound || vec3.dot(axis, ahead) > -Math.SQRT1_2);
  const sides = vec3.length(side) > 0 ? [vec3.add(position, side), vec3.sub(position, side)] : [];
  return [
    ...central.map((axis): [Vec3, Vec3] => [position, axis]),
    ...sides.map((origin): [Vec3, Vec3] => [origin, ahead]),
  ];
}

/** On a path of radius r, a corner of the hull that is d from its middle comes about d² / 2r nearer to the fillet. */
export function filletRadius({ tuning, hullSize: [width, height, length] }: Sensing, speed: number): number {
  const clearance = Math.max(tuning.rideHeight - height / 2, height / 2);
  const clearing = (width * width + length * length) / (8 * CLEARANCE_SHARE * clearance);
  return tuning.rideHeight + Math.max(FILLET_LENGTHS * length, FILLET_TIME * speed, clearing);
}

/** The widest fillet, up to `radius`, that fits between each face and whatever is opposite it. */
export function fittingRadius({ probe, state }: Sensing, faces: readonly Plane[], radius: number): number {
  return faces.reduce((least, face) => {
    const opposite = probe.cast(state.position, face.normal, radius / CORRIDOR_SHARE);
    return opposite ? Math.min(least, CORRIDOR_SHARE * heightAbove(face, opposite.point)) : least;
  }, radius);
}

/** The walls within `reach` that are not among `faces`, of which the first is the one under the board. */
export function findWalls(
  sensing: Sensing,
  faces: readonly Plane[],
  known: readonly Plane[],
  reach: number,
): GroundHit[] {
  const { probe, state, tuning, velocity } = sensing;
  const [base] = faces;
  const walls: GroundHit[] = [];
  for (const [origin, direction] of feelers(sensing, known.length > 0)) {
    const wall = probe.cast(origin, direction, FEELER_FACTOR * reach);
    if (!wall || heightAbove(wall, state.position) > reach) continue;
    if ([...faces, ...walls].some((face) => isSameFace(face, wall))) continue;
    const closing = -vec3.dot(velocity, wall.normal) > LEAST_CLOSING * vec3.length(velocity);
    const ridable = closing && vec3.dot(wall.normal, base.normal) >= cos(tuning.maxCorner);
    if (known.some((face) => isSameFace(face, wall)) || (ridable && isWall(sensing, origin, wall, base)))
      walls.push(wall);
  }
  return walls;
}

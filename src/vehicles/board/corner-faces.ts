/** Finds the walls and the outer edges round a board that rides sharp corners. */
import { cos } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Sensing } from './board-step.js';
import type { GroundHit } from './board-world.js';
import { blocksOf, cornerField, heightAbove, overBlock } from './corner-field.js';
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
/** In ride heights. A face is a wall, and no riser, if it goes on up to the first, or rises from the second to the third. */
const [WALL_TOP, WALL_FOOT, LOW_WALL_TOP] = [2.2, 0.25, 0.7];
/** In ride heights: the room that the board needs beyond an edge, both down the face and out from it. */
const EDGE_ROOM = 2.2;
/** Edges are looked for this many steps ahead, and so many hull lengths further. */
const [EDGE_STEPS, EDGE_LENGTHS] = [1.3, 0.1];
/** The most of the way across a corridor that a fillet takes. */
const CORRIDOR_SHARE = 0.48;
/** The board's path through a fillet has a radius of this many hull lengths, or of this many seconds of travel. */
const [FILLET_LENGTHS, FILLET_TIME] = [0.75, 0.06];
/** A face within the fillet's radius is at most this many radii away along one of the board's axes: √3. */
const FEELER_FACTOR = 1.75;
/** In hull widths from the centre. */
const SIDE_FEELERS = 0.7;
/** The cosine of 18°. Two hits whose normals agree better are on one face. */
const SAME_FACE = 0.95;
/** In metres: how far under a face its edge is looked for, which is the thinnest slab that is ridden round. */
const EDGE_DEPTH = 0.04;
/** In ride heights: how far a hit may lie off a face's plane and still be on it. */
const FACE_SLACK = 0.15;
/** A wall is ridden up only if the board closes on it by this share of its speed, so that it can run beside one. */
const LEAST_CLOSING = 0.003;
/** In radians. A field that leans less from the face under the board is that face. */
const LEAST_BEND = 1e-6;

function isSameFace(a: Plane, b: Plane): boolean {
  return vec3.dot(a.normal, b.normal) > SAME_FACE;
}

/** The way along `face`, square to its crease with `base`, that rises from `base`. */
function upAlong(face: Plane, base: Plane): Vec3 {
  return vec3.normalize(vec3.reject(base.normal, face.normal));
}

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

function hasRoomBeyond({ probe, tuning }: Sensing, hit: GroundHit, base: Plane): boolean {
  const origin = vec3.addScaled(hit.point, hit.normal, EDGE_DEPTH);
  const room = EDGE_ROOM * tuning.rideHeight;
  return !probe.cast(origin, vec3.negate(upAlong(hit, base)), room) && !probe.cast(origin, hit.normal, room);
}

/** The nearest point of a block to `point`, moved just inside it, and the way out from there. */
function justInside(block: readonly Plane[], point: Vec3): Plane {
  const { normal, height } = overBlock(block, point);
  const sink = (place: Vec3, face: Plane): Vec3 =>
    vec3.addScaled(place, face.normal, -Math.max(0, heightAbove(face, place) + EDGE_DEPTH));
  return { point: block.reduce(sink, vec3.addScaled(point, normal, -height)), normal };
}

/**
 * Parallel rays can pass on both sides of a thin slab or a point. So the faces of the last step's blocks are kept, for as
 * long as a ray aimed just inside a block's nearest point still finds it.
 */
function keptFaces({ probe, state, tuning }: Sensing, known: readonly Plane[], reach: number): GroundHit[] {
  return blocksOf(known).flatMap((block) => {
    const { point } = justInside(block, state.position);
    const line = vec3.sub(point, state.position);
    const hit = probe.cast(state.position, vec3.normalize(line), Math.min(reach, vec3.length(line) + EDGE_DEPTH));
    if (!hit || overBlock(block, hit.point).height > FACE_SLACK * tuning.rideHeight) return [];
    const touching = block.filter((face) => heightAbove(face, point) > -2 * EDGE_DEPTH);
    // Each face's point lies just behind the others, which is what marks them as one block.
    return touching.map(({ normal }, i) => ({
      ...hit,
      normal,
      point: vec3.addScaled(point, normal, -heightAbove(touching[i], point)),
    }));
  });
}

/**
 * If the point of a block that is nearest to `position` is not really there, an edge lies between: the face beyond it is
 * found by a ray from that point back into the block.
 */
function faceBeyondEdge(
  { probe, tuning }: Sensing,
  block: readonly Plane[],
  others: readonly Plane[],
  position: Vec3,
): GroundHit | null {
  const { point, normal } = justInside(block, position);
  const slack = FACE_SLACK * tuning.rideHeight;
  if (others.some((face) => heightAbove(face, point) < -slack)) return null;
  const length = tuning.rideHeight + slack;
  if (probe.castAcrossJoints(vec3.addScaled(point, normal, tuning.rideHeight), vec3.negate(normal), length, length))
    return null;
  const back = vec3.sub(justInside(block, block[0].point).point, point);
  return probe.cast(point, vec3.normalize(back, normal), vec3.length(back) + EDGE_DEPTH);
}

/**
 * Whether `base` is there again just ahead, beyond an edge of its block, as across the inside of an L. Diving over that edge
 * would ram the other arm.
 */
function resumesAhead(
  { probe, state, tuning, velocity, hullSize, dt }: Sensing,
  block: readonly Plane[],
  base: Plane,
): boolean {
  const along = vec3.reject(velocity, base.normal);
  const height = heightAbove(base, state.position);
  const ahead = vec3.addScaled(vec3.addScaled(state.position, along, dt), vec3.normalize(along), hullSize[2]);
  const slack = FACE_SLACK * tuning.rideHeight;
  if (!block.some((face) => face !== base && heightAbove(face, ahead) > slack)) return false;
  const hit = probe.cast(ahead, vec3.negate(base.normal), height + slack);
  return !!hit && hit.distance > height - slack && isSameFace(hit, base);
}

/** The widest fillet, up to `radius`, that fits between each face and whatever is opposite it. */
function fittingRadius({ probe, state }: Sensing, faces: readonly Plane[], radius: number): number {
  return faces.reduce((least, face) => {
    const opposite = probe.cast(state.position, face.normal, radius / CORRIDOR_SHARE);
    return opposite ? Math.min(least, CORRIDOR_SHARE * heightAbove(face, opposite.point)) : least;
  }, radius);
}

/** The rays that look for walls: along the board's axes, and ahead from each side of the hull, which a pillar may clip. */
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

/** The corner that the board is in, or will reach in this step. `known` is the faces of the last step's. */
export function findCorner(sensing: Sensing, known: readonly Plane[]): Corner | null {
  const { probe, state, rays, tuning, hullSize, velocity, dt } = sensing;
  const { position, rotation } = state;
  const speed = vec3.length(velocity);
  const radius = tuning.rideHeight + Math.max(FILLET_LENGTHS * hullSize[2], FILLET_TIME * speed);
  const reach = radius + speed * dt;

  const up = quat.rotate(rotation, vec3.Y);
  const isKnown = (face: Plane): boolean => known.some((other) => isSameFace(face, other));
  const below = rays.flatMap(({ hit }) => (hit ? [hit] : [])).toSorted((a, b) => a.distance - b.distance);
  const seen = known.length > 0 ? [...keptFaces(sensing, known, reach), ...below.filter(isKnown)] : below;
  if (seen.length === 0) return null;
  const squarest = seen.reduce((a, b) => (vec3.dot(b.normal, up) > vec3.dot(a.normal, up) ? b : a));
  const base = seen.find((face) => isSameFace(face, squarest)) ?? squarest;

  const faces = [base];
  const minFacing = cos(tuning.maxCorner);
  const isNew = (face: Plane): boolean => !faces.some((other) => isSameFace(face, other));
  for (const face of seen) if (isKnown(face) && isNew(face)) faces.push(face);

  for (const [origin, direction] of feelers(sensing, known.length > 0)) {
    const wall = probe.cast(origin, direction, FEELER_FACTOR * reach);
    if (!wall || !isNew(wall) || heightAbove(wall, position) > reach) continue;
    const ridable =
      vec3.dot(wall.normal, base.normal) >= minFacing && -vec3.dot(velocity, wall.normal) > LEAST_CLOSING * speed;
    if (isKnown(wall) || (ridable && isWall(sensing, origin, wall, base))) faces.push(wall);
  }

  const blocks = blocksOf(faces);
  const ahead = vec3.addScaled(
    position,
    vec3.normalize(velocity),
    EDGE_STEPS * speed * dt + EDGE_LENGTHS * hullSize[2],
  );
  for (const block of blocks) {
    const others = faces.filter((face) => !block.includes(face));
    for (const place of [position, ahead]) {
      // Up to three faces meet at a point.
      for (let i = 0; i < 2; i++) {
        const side = faceBeyondEdge(sensing, block, others, place);
        if (!side || block.some((face) => isSameFace(face, side))) break;
        const neighbour = block.reduce((a, b) =>
          vec3.dot(b.normal, side.normal) > vec3.dot(a.normal, side.normal) ? b : a,
        );
        if (vec3.dot(neighbour.normal, side.normal) < minFacing || !hasRoomBeyond(sensing, side, neighbour)) break;
        block.push(side);
      }
    }
  }

  for (const block of blocks)
    if (block.includes(base) && resumesAhead(sensing, block, base)) block.splice(0, Infinity, base);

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

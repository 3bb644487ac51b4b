/** Finds the outer edges that a board rides round. */
import { cos } from '../../core/math/elementary.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Sensing } from './board-step.js';
import type { GroundHit } from './board-world.js';
import { blocksOf, FACE_SLACK, heightAbove, isSameFace, overBlock, upAlong } from './corner-field.js';
import { isLoose } from './ground-probe.js';
import type { Plane } from './surface.js';

/** In ride heights: the room that the board needs beyond an edge, both down the face and out from it. */
const EDGE_ROOM = 2.2;
/** In ride heights out from the face: where rays go down it. They are uneven, so that one finds the next plank. */
const EDGE_DROPS = [0, 0.37, 1];
/** Edges are looked for this many steps ahead, and so many hull lengths further. */
const [EDGE_STEPS, EDGE_LENGTHS] = [1.3, 0.1];
/** In metres: how far under a face its edge is looked for, which is the thinnest slab that is ridden round. */
const EDGE_DEPTH = 0.04;

/** What the board can push about keeps no room: a see-saw would come down on it. */
function hasRoomBeyond({ probe, tuning, mass }: Sensing, hit: GroundHit, base: Plane): boolean {
  if (isLoose(hit.body, mass)) return false;
  const origin = vec3.addScaled(hit.point, hit.normal, EDGE_DEPTH);
  const down = vec3.negate(upAlong(hit, base));
  const room = EDGE_ROOM * tuning.rideHeight;
  const isClear = (out: number): boolean =>
    !probe.cast(vec3.addScaled(origin, hit.normal, out * tuning.rideHeight), down, room);
  return !probe.cast(origin, hit.normal, room) && EDGE_DROPS.every(isClear);
}

/** The nearest point of a block to `point`, moved just inside it, and the way out from there. */
function justInside(block: readonly Plane[], point: Vec3): Plane {
  const { normal, height } = overBlock(block, point);
  const sink = (place: Vec3, face: Plane): Vec3 =>
    vec3.addScaled(place, face.normal, -Math.max(0, heightAbove(face, place) + EDGE_DEPTH));
  return { point: block.reduce(sink, vec3.addScaled(point, normal, -height)), normal };
}

/**
 * Parallel rays can pass on both sides of a thin slab or a point. So the faces of the last step's blocks are kept, for
 * as long as a ray aimed just inside a block's nearest point still finds it.
 */
export function keptFaces({ probe, state, tuning }: Sensing, known: readonly Plane[], reach: number): GroundHit[] {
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
 * If the point of a block that is nearest to `position` is not really there, an edge lies between: the face beyond it
 * is found by a ray from that point back into the block.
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
 * Whether `base` is there again just ahead, beyond an edge of its block, as across the inside of an L. Diving over that
 * edge would ram the other arm.
 */
export function resumesAhead(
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

/**
 * `found` with the faces beyond any of its edges that the board is at, or is about to reach. `others` bound the search.
 */
export function withEdges(sensing: Sensing, found: readonly Plane[], others: readonly Plane[]): Plane[] {
  const { state, tuning, hullSize, velocity, dt } = sensing;
  const distance = EDGE_STEPS * vec3.length(velocity) * dt + EDGE_LENGTHS * hullSize[2];
  const block = [...found];
  for (const place of [state.position, vec3.addScaled(state.position, vec3.normalize(velocity), distance)]) {
    // Up to three faces meet at a point.
    for (let i = 0; i < 2; i++) {
      const side = faceBeyondEdge(sensing, block, others, place);
      if (!side || block.some((face) => isSameFace(face, side))) break;
      const neighbour = block.reduce((a, b) =>
        vec3.dot(b.normal, side.normal) > vec3.dot(a.normal, side.normal) ? b : a,
      );
      if (vec3.dot(neighbour.normal, side.normal) < cos(tuning.maxCorner) || !hasRoomBeyond(sensing, side, neighbour))
        break;
      block.push(side);
    }
  }
  return block;
}

/** Where boards are put down: on the starting grid, and after a respawn among others. */
import { sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Route, Station } from '../../track/track.js';

/** In metres: from the line to the first slot, and from each slot back to the next, which is in the other column. */
const [POLE, STAGGER] = [4, 4];
/** In metres: from the route to each column where there is room, and the least from a board's centre to the edge. */
const [COLUMN, EDGE] = [2, 1.2];
/** In metres: the surface that a board needs before and behind its centre. */
const FOOTING = 2;
/** In metres. A board is not put down this near another. */
const CLEARANCE = 3;

/** `side` is 1 to the right, and -1 to the left. */
function beside(route: Route, distance: number, side: number): Station {
  const station = route.at(distance);
  const offset = side * clamp(station.halfWidth - EDGE, 0, COLUMN);
  if (offset === 0) return { ...station, distance };
  const right = vec3.cross(station.forward, station.up);
  // In a pipe the way aside is an arc. Its chord leans by half as much as the surface at its end.
  const half = (offset * station.crossCurvature) / 2;
  const lean = quat.fromAxisAngle(station.forward, -half);
  const chord = vec3.scale(quat.rotate(lean, right), half === 0 ? offset : (offset * sin(half)) / half);
  const up = quat.rotate(quat.multiply(lean, lean), station.up);
  return { ...station, distance, position: vec3.add(station.position, chord), up };
}

/** The next place behind `distance` that is not in a gap. */
function stepBack(route: Route, distance: number, metres: number): number {
  const hasGap = (at: number): boolean => [-FOOTING, 0, FOOTING].some((shift) => route.at(at + shift).gap);
  let at = distance - metres;
  while (hasGap(at) && distance - at < route.length) at -= STAGGER;
  return at;
}

/** `slot` counts from 0 at the front. Its `distance` is negative. */
export function gridPlace(route: Route, slot: number): Station {
  let distance = stepBack(route, 0, POLE);
  for (let i = 0; i < slot; i++) distance = stepBack(route, distance, STAGGER);
  return beside(route, distance, slot % 2 === 0 ? -1 : 1);
}

/** On the route at `distance` if none of `others` is there, and otherwise beside it or further back. */
export function freePlace(route: Route, distance: number, others: readonly Vec3[]): Station {
  const isFree = ({ position }: Station): boolean => others.every((it) => vec3.distance(it, position) > CLEARANCE);
  for (let tries = 0, at = distance; tries <= 2 * others.length; tries++, at = stepBack(route, at, STAGGER)) {
    const place = [0, -1, 1].map((side) => beside(route, at, side)).find(isFree);
    if (place) return place;
  }
  return beside(route, distance, 0);
}

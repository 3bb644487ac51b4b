/** Where a vehicle is on its track's route, whether it is lost, and where it goes back to. */
import type { ViewFrame } from '../../camera/view-frame.js';
import { shortWay } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Route, Station, Track } from '../../track/track.js';

/** In metres, between the stations that a search looks at. Well under the radius of any bend. */
const SEARCH_SPACING = 4;
/** In metres past the edge of the road. Within this a vehicle is still following the route. */
const FOLLOWING_MARGIN = 6;
/** In metres past the edge of the road. On open ground, a lap that strays further does not count. */
export const OFF_ROUTE_MARGIN = 20;
/** In metres. A station that faces the other way counts as this much further off, which tells a road's sides apart. */
const WRONG_SIDE_PENALTY = 8;
/** In metres: how far behind the place where it was lost a vehicle is put back, and the room it gets for a run-up. */
const SET_BACK = 10;
const RUN_UP = 60;
/** The cosine of the steepest slope on which a ball is put down. */
const LEVEL = 0.95;
/** In metres beyond the track's bounds. Nothing comes back from further out. */
const OUT_OF_BOUNDS = 25;

/** The cosine of the turn from the route past which a vehicle faces backward, and the m/s that count as standing. */
const [BACKWARD, CREEP] = [-0.3, 2];

function misfit(station: Station, { position, up }: ViewFrame): number {
  return vec3.distance(station.position, position) + (WRONG_SIDE_PENALTY * (1 - vec3.dot(station.up, up))) / 2;
}

function searchRoute(route: Route, frame: ViewFrame): { distance: number; misfit: number } {
  let best = { distance: 0, misfit: Infinity };
  for (let along = 0; along < route.length; along += SEARCH_SPACING) {
    const candidate = misfit(route.at(along), frame);
    if (candidate < best.misfit) best = { distance: along, misfit: candidate };
  }
  return best;
}

/** The distance of a vehicle that may be anywhere. In the second half of the lap it counts as behind the line. */
export function findOnRoute(route: Route, frame: ViewFrame): number {
  return shortWay(route.locate(frame.position, searchRoute(route, frame).distance), route.length);
}

/** Whether it faces back along the route, and is not still sliding or reversing the right way. */
export function isWrongWay(route: Route, { forward, velocity }: ViewFrame, distance: number): boolean {
  const ahead = route.at(distance).forward;
  return vec3.dot(forward, ahead) < BACKWARD && vec3.dot(velocity, ahead) < CREEP;
}

/** The distance of another part of the route, if the vehicle has left the part at `distance` and is now on that one. */
export function findRejoin(route: Route, frame: ViewFrame, distance: number): number | null {
  const present = route.at(distance);
  const gone = misfit(present, frame);
  const onRoute = vec3.distance(present.position, frame.position) < present.halfWidth + FOLLOWING_MARGIN;
  if (onRoute && vec3.dot(present.up, frame.up) > 0) return null;
  const best = searchRoute(route, frame);
  return best.misfit < gone - FOLLOWING_MARGIN ? route.locate(frame.position, best.distance) : null;
}

/** Without this, a small circle in the middle of open ground would sweep past the whole route. */
export function isOffRoute(route: Route, { position }: ViewFrame, distance: number): boolean {
  const station = route.at(distance);
  return vec3.distance(station.position, position) > station.halfWidth + OFF_ROUTE_MARGIN;
}

/** The nearest distance before `lostAt` with a run-up that has no gap and, if `level`, is one that a ball can use. */
export function findRestart(route: Route, lostAt: number, level: boolean): number {
  let clear = 0;
  for (let back = -RUN_UP; back < route.length; back += SEARCH_SPACING) {
    const station = route.at(lostAt - back);
    clear = station.gap || (level && station.up[1] < LEVEL) ? 0 : clear + SEARCH_SPACING;
    if (clear > RUN_UP && back >= SET_BACK) return lostAt - back;
  }
  return 0;
}

/** Gravity brings back what has gone too high, so there is no limit above. */
export function isOutOfBounds({ bounds: { min, max } }: Track, position: Vec3): boolean {
  const beyond = (axis: number): boolean => position[axis] > max[axis] + OUT_OF_BOUNDS;
  return position.some((value, axis) => value < min[axis] - OUT_OF_BOUNDS) || beyond(0) || beyond(2);
}

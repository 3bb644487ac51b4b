/** A board in the road's own coordinates: along the route, and across it. */
import { hypot } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Route, Station } from '../../track/track.js';
import type { BoardBody } from '../../vehicles/board/board-world.js';
import type { HoverBoard } from '../../vehicles/board/hover-board.js';

/** A board on any engine. */
export type AnyBoard = HoverBoard<BoardBody>;

export interface RoadPlace {
  /** The route beside the board. */
  readonly station: Station;
  /** In metres to the right of the route, over the surface. */
  readonly offset: number;
  /** In m/s: along the route, and to the right. */
  readonly speed: number;
  readonly drift: number;
}

export function placeOnRoad(route: Route, board: AnyBoard, distance: number): RoadPlace {
  const station = route.at(distance);
  const { position, rotation, velocity, angularVelocity } = board.body;
  const up = quat.rotate(rotation, vec3.Y);
  // The board steers the point under it. In a pipe that point rises off the route's plane as it moves aside.
  const toFoot = vec3.scale(up, board.attached ? -board.rideHeight : 0);
  const foot = vec3.sub(vec3.add(position, toFoot), station.position);
  const aside = vec3.dot(foot, vec3.cross(station.forward, station.up));
  const rise = board.attached ? Math.min(Math.abs(vec3.dot(foot, station.up)), Math.abs(aside)) : 0;
  return {
    station,
    offset: Math.sign(aside) * hypot(aside, rise),
    speed: vec3.dot(velocity, station.forward),
    drift: vec3.dot(vec3.add(velocity, vec3.cross(angularVelocity, toFoot)), vec3.cross(station.forward, up)),
  };
}

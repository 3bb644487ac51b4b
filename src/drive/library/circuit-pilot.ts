/** The rivals' pilot, for a library user's board on any engine. */
import { checkChoice, checkKeys, checkPositive, refuse } from '../../core/checks.js';
import type { Route } from '../../track/track.js';
import type { Controls } from '../../vehicles/board-input.js';
import { racingLine } from '../autopilot/racing-line.js';
import { racingInput } from '../autopilot/racing-pilot.js';
import { racingStyle, STRENGTHS } from '../autopilot/racing-style.js';
import type { Strength } from '../autopilot/racing-style.js';
import { placeOnRoad } from '../autopilot/road-place.js';
import type { AnyBoard, RoadPlace } from '../autopilot/road-place.js';
import { findOnRoute, findRejoin } from '../laps/route-progress.js';
import { frameOf } from '../vehicle.js';
import { Circuit, circuitOf } from './circuit.js';
import type { BoardAccess } from './circuit.js';
import { trackFrom } from './track-source.js';
import type { Point, TrackSpline } from './track-source.js';

export interface AutopilotOptions {
  /** Default `medium`. */
  readonly strength?: Strength;
  /** In m/s: the speed to hold where the road allows it, in place of the strength's own. */
  readonly speed?: number;
}

/** A track's `route`, or a spline or its points where there is no track. */
export type AutopilotRoute = Route | TrackSpline | readonly Point[];

/** Where each board was last found. Pilots keep this themselves, as nothing need be updating the track. */
const lastSeen = new WeakMap<AnyBoard, { readonly route: Route; readonly distance: number }>();

function locate(route: Route, board: AnyBoard): RoadPlace {
  const frame = frameOf(board.body);
  const last = lastSeen.get(board);
  const near = last?.route === route ? route.locate(frame.position, last.distance) : findOnRoute(route, frame);
  const distance = (board.attached ? findRejoin(route, frame, near) : null) ?? near;
  lastSeen.set(board, { route, distance });
  return placeOnRoad(route, board, distance);
}

function circuitFor<Board>(route: AutopilotRoute, access: BoardAccess<Board>): Circuit<Board> {
  const known = circuitOf<Board>(route);
  if (known) return known;
  const spline = (Array.isArray(route) ? { points: route } : route) as TrackSpline | undefined;
  if (!spline?.points) refuse('route', 'the `route` of a track, a spline or a list of points', route);
  return new Circuit(trackFrom({ ...spline, road: false }), access, {}, route);
}

/** Returns what gives the input for the board's next step. Pilots that are given one route see each other. */
export function pilotOn<Board>(
  board: Board,
  route: AutopilotRoute,
  access: BoardAccess<Board>,
  options: AutopilotOptions,
): () => Controls {
  const controller = access.controllerOf(board);
  checkKeys('the options of an autopilot', options, ['strength', 'speed']);
  const strength = checkChoice('strength', options.strength ?? 'medium', STRENGTHS);
  const speed = options.speed === undefined ? null : checkPositive('speed', options.speed);
  const circuit = circuitFor(route, access);
  const racer = circuit.add(board);
  const style = { ...racingStyle(strength, circuit.racers.indexOf(racer)), speed };
  const { track } = circuit;
  const line = racingLine(track);
  return () => {
    racer.piloted = true;
    const traffic = circuit.boards.filter((other) => other !== controller).map((other) => locate(track.route, other));
    return racingInput(controller, line, locate(track.route, controller), traffic, style);
  };
}

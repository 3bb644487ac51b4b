/**
 * Races a board with the same inputs as a person: along the racing line, round other boards, and as fast as the road
 * ahead allows. It has no memory, so a saved session holds all that it needs.
 */
import { clamp, lerp, smoothstep } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import { checkInput } from '../../vehicles/board-input.js';
import type { Controls } from '../../vehicles/board-input.js';
import type { Tuning } from '../../vehicles/board/tuning.js';
import { frameOf } from '../vehicle.js';
import { turnAbout } from './driving-line.js';
import type { RacingLine } from './racing-line.js';
import type { RacingStyle } from './racing-style.js';
import type { AnyBoard, RoadPlace } from './road-place.js';
import { aimDistance, boardSteering, brakeFor, speedWhileTurning, steerFor } from './steering.js';
import { chooseLane } from './traffic.js';

const NO_CONTROLS = checkInput({});
/** In metres off the line: within the first its curvature holds, and past the second the route's may. */
const OFF_LINE = [0.5, 2] as const;
/** In m/s: the fastest that it moves across the road. */
const CROSSING_SPEED = 8;
/** In m/s² and rad/s: the most that the surface may turn it by, through a dip or over a crest, and roll it by. */
const [MAX_LOAD, MAX_ROLL_RATE] = [400, 5];
/** In m/s: what even a square corner can be taken at, at 60 Hz. */
const CORNER_SPEED = 40;
/** In metres: the furthest that it looks for bends. */
const HORIZON = 200;
/** In m/s: more than any board reaches. */
const UNLIMITED = 1e5;
/** In m/s. It creeps on against a board that blocks the whole road. */
const CREEP = 3;
/** In m/s under the wanted speed: where extra boost fades out. */
const HURRY = [1, 5] as const;

/** `traffic` holds the boards on the road. It may hold `own` too. */
export function racingInput(
  board: AnyBoard,
  line: RacingLine,
  own: RoadPlace,
  traffic: readonly RoadPlace[],
  style: RacingStyle,
): Controls {
  const { tuning } = board;
  const { forward, up, velocity } = frameOf(board.body);
  const here = own.station.distance;
  const pace = Math.max(0, vec3.dot(velocity, forward));
  const steering = boardSteering(board);
  const lead = pace * (steering.steerLag + steering.slipLag);
  const ideal = line.valueAt(here, 'offset');

  const cruise =
    style.speed ?? style.pace * style.throttle * tuning.topSpeed * lerp(1, tuning.boostFactor, style.boost);
  const offLine = smoothstep(...OFF_LINE, Math.abs(own.offset - ideal));
  const limit = speedForRoad(line, own, Math.max(cruise, pace), offLine, style, tuning);
  const room = { left: line.valueAt(here + lead, 'left'), right: line.valueAt(here + lead, 'right') };
  const intent = { room, line: clamp(ideal, room.left, room.right), wanted: Math.min(cruise, limit) };
  const lane = chooseLane(own, traffic, { ...intent, lapLength: line.length });

  // In a lane of its own it runs parallel to the route, and on the line it swerves with the line.
  const onLine = 1 - smoothstep(0, OFF_LINE[0], Math.abs(lane.offset - intent.line));
  const steepest = CROSSING_SPEED / Math.max(pace, CROSSING_SPEED);
  const crossing = clamp((lane.offset - own.offset) / aimDistance(lead), -steepest, steepest);
  const error = turnAbout(up, forward, own.station.forward) - onLine * line.valueAt(here, 'slope') - crossing;
  // Up the side of a pipe, part of the route's dip is a bend, and part of its bend is not.
  const upright = vec3.dot(up, own.station.up);
  const sideways = vec3.dot(own.station.up, vec3.cross(up, own.station.forward));
  const bendAt = (distance: number): number => {
    const twist = line.valueAt(distance, 'twist');
    const route = upright * line.valueAt(distance, 'bend') + sideways * line.valueAt(distance, 'dip');
    return route + twist * twist * own.offset - onLine * line.valueAt(distance, 'swerve');
  };
  const steer = steerFor(steering, error, pace * bendAt(here), pace * bendAt(here + lead));

  const { leastSpeed } = line.pointAt(here);
  const allowed = speedWhileTurning(Math.max(Math.min(limit, lane.speed), leastSpeed, CREEP), error);
  const wanted = Math.min(allowed, Math.max(cruise, leastSpeed));
  // What a pad has given is kept for as long as it lasts, so only the road and the traffic bring on the brake.
  return { ...NO_CONTROLS, ...pedalsFor(wanted, pace, style, tuning), steer, brake: brakeFor(pace, allowed) };
}

/** Boost adds thrust as well as speed, so it is held until the wanted speed is near. */
function pedalsFor(wanted: number, pace: number, style: RacingStyle, tuning: Tuning): Partial<Controls> {
  const spare = tuning.topSpeed * (tuning.boostFactor - 1);
  const needed = spare > 0 ? clamp((wanted - tuning.topSpeed) / spare, 0, 1) : 0;
  const boost = Math.max(needed, style.boost * smoothstep(...HURRY, wanted - pace));
  return { throttle: Math.min(1, wanted / tuning.topSpeed), boost };
}

/** The most from which each place ahead can be braked for, v² = limit² + 2 braking s, looked for up to `speed`. */
function speedForRoad(
  line: RacingLine,
  { station, offset }: RoadPlace,
  speed: number,
  offLine: number,
  { commitment }: RacingStyle,
  { cornering, braking }: Tuning,
): number {
  let squared = UNLIMITED * UNLIMITED;
  let shed = 0;
  for (let ahead = 0; shed < Math.min(squared, speed * speed) && ahead < HORIZON; ahead += line.spacing) {
    const { bend, dip, twist, swerve, mostSpeed, flying } = line.pointAt(station.distance + ahead);
    const onLine = Math.abs(bend - swerve);
    const curvature = lerp(onLine, Math.max(onLine, Math.abs(bend)), offLine) + twist * twist * Math.abs(offset);
    const most = Math.min(mostSpeed, MAX_ROLL_RATE / Math.abs(twist));
    const limit = Math.min(
      most * most,
      (commitment * cornering) / curvature,
      flying ? Infinity : Math.max(MAX_LOAD / Math.abs(dip), CORNER_SPEED * CORNER_SPEED),
    );
    squared = Math.min(squared, limit + shed);
    if (!flying) shed += 2 * commitment * braking * line.spacing;
  }
  return Math.sqrt(squared);
}

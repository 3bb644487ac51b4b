/**
 * Races a board with the same inputs as a person: along the racing line, round other boards, and as fast as the road
 * ahead allows. It has no memory, so a saved session holds all that it needs.
 */
import { clamp, lerp, smoothstep } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Controls } from '../../vehicles/board-input.js';
import type { Tuning } from '../../vehicles/board/tuning.js';
import { frameOf } from '../vehicle.js';
import type { Span } from './corridor.js';
import { turnAbout } from './driving-line.js';
import type { RacingLine } from './racing-line.js';
import type { RacingStyle } from './racing-style.js';
import type { AnyBoard, RoadPlace } from './road-place.js';
import { aimDistance, boardSteering, brakeFor, speedWhileTurning, steerFor } from './steering.js';
import { chooseLane } from './traffic.js';

/** In metres off the line: within the first its curvature holds, and past the second the route's may. */
const OFF_LINE = [0.5, 2] as const;
/** It holds its lane this much more tightly than the cruising autopilot, as it runs nearer to edges and boards. */
const AIM_GAIN = 1.3;
/** In metres: how far off it aims for the route on the run-up to a jump. */
const LANDING_AIM = 200;
/** In seconds: how far ahead it looks for a place where two cannot stay side by side. */
const YIELD_TIME = 0.7;
/** A drift takes this many seconds to catch. If it would end within so many metres of the edge, it sheds so many m/s. */
const [CATCH_TIME, EDGE, RESCUE] = [0.25, 1.2, 5];
/** The share of full steering past which a bend leaves too little for corrections. */
const HARD_CORNERING = 0.5;
/** In m/s and radians: the fastest and the most steeply that it crosses the road. Below a crawl it may turn any way. */
const [CROSSING_SPEED, CROSSING_ANGLE, CRAWL] = [8, 0.15, 6];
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
  // A board that is only crossing the line is not on it.
  const soon = own.offset + CATCH_TIME * (own.drift - pace * line.valueAt(here, 'slope'));
  const offLine = smoothstep(...OFF_LINE, Math.max(Math.abs(own.offset - ideal), Math.abs(soon - ideal)));
  const limit = speedForRoad(line, own, Math.max(cruise, pace), offLine, style, tuning);
  const roomAt = (ahead: number): Span => ({
    left: line.valueAt(here + ahead, 'left'),
    right: line.valueAt(here + ahead, 'right'),
  });
  const [room, narrows] = [roomAt(lead), roomAt(pace * YIELD_TIME)];
  const intent = {
    room,
    narrows,
    line: clamp(ideal, room.left, room.right),
    wanted: Math.min(cruise, limit),
    lapLength: line.length,
  };
  const lane = chooseLane(own, traffic, intent);
  const { leastSpeed } = line.pointAt(here);

  // In a lane of its own it runs parallel to the route, and on the line it swerves with the line.
  const onLine = 1 - smoothstep(0, OFF_LINE[0], Math.abs(lane.offset - intent.line));
  const steepest = Math.min(CROSSING_SPEED / pace, pace < CRAWL ? 1 : CROSSING_ANGLE);
  // Whatever drift it has at the lip of a jump, it keeps until it lands.
  const toLane =
    leastSpeed > 0 ? -own.offset / LANDING_AIM : (AIM_GAIN * (lane.offset - own.offset)) / aimDistance(lead);
  const crossing = clamp(toLane, -steepest, steepest);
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

  // At full lock into a bend and still drifting out of it, only less speed will turn it.
  const cornering = (-steer * pace * bendAt(here + lead)) / steering.yawRate;
  const understeers = Math.abs(steer) === 1 && steer * own.drift < 0 && cornering > HARD_CORNERING;
  const safe = Math.min(limit, lane.speed, understeers || isRunningWide(own) ? pace - RESCUE : Infinity);
  const allowed = speedWhileTurning(Math.max(safe, leastSpeed, CREEP), error);
  const wanted = Math.min(allowed, Math.max(cruise, leastSpeed));
  // What a pad has given is kept for as long as it lasts, so only the road and the traffic bring on the brake.
  const { throttle, boost } = pedalsFor(wanted, pace, style, tuning);
  return { throttle, steer, brake: brakeFor(pace, allowed), drift: 0, boost, jump: 0 };
}

/** Whether its drift will carry it too near the edge before the steering has caught it. */
function isRunningWide({ station, offset, drift }: RoadPlace): boolean {
  return offset * drift > 0 && Math.abs(offset + drift * CATCH_TIME) > Math.max(station.halfWidth - EDGE, EDGE);
}

/** Boost adds thrust as well as speed, so it is held until the wanted speed is near. */
function pedalsFor(
  wanted: number,
  pace: number,
  style: RacingStyle,
  tuning: Tuning,
): Pick<Controls, 'throttle' | 'boost'> {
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

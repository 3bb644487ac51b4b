/**
 * Follows a track's route with the same inputs as a person. It has no memory, so it can take over at any moment and a
 * saved session holds all that it needs.
 */
import type { ViewFrame } from '../camera/view-frame.js';
import { atan2 } from '../math/elementary.js';
import { clamp, lerp, smoothstep } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { Vec3 } from '../math/vec3.js';
import { checkPositive } from '../physics/checks.js';
import type { Route } from '../track/track.js';
import type { Controls } from './board-input.js';
import type { DriveSession } from './drive-session.js';
import { BALL_TOP_SPEED } from './rolling-ball.js';

/** In m/s. */
export const CRUISE_SPEED = 40;

/** What the pilot knows of its vehicle. */
interface Handling {
  /** What full throttle holds, and what boost holds, in m/s. */
  readonly topSpeed: number;
  readonly boostSpeed: number;
  /** The sideways and the slowing acceleration to plan on, in m/s². */
  readonly cornering: number;
  readonly braking: number;
  /** Of full steering at the present speed, in rad/s. */
  readonly yawRate: number;
  /** Seconds by which the yaw rate trails the steering, and the line of travel trails the nose. */
  readonly steerLag: number;
  readonly slipLag: number;
}

/** The share of the board's cornering and braking to plan on. The rest is for corrections. */
const MARGIN = 0.8;
/** In seconds. A board with no grip at all is steered as if it had this little. */
const MAX_SLIP_LAG = 0.6;
/** Measured on level road, where friction is the limit. */
const BALL_HANDLING: Handling = {
  topSpeed: BALL_TOP_SPEED,
  boostSpeed: BALL_TOP_SPEED,
  cornering: 7,
  braking: 6,
  yawRate: 0.8,
  steerLag: 0.1,
  slipLag: 0.17,
};

/** The pilot aims to be back on the line this far ahead: metres, plus seconds of travel for each second of lag. */
const AIM_DISTANCE = 5;
const AIM_LAGS = 2.5;
/** The yaw rate for each radian of heading error, times the steering's lag. A half settles with hardly any overshoot. */
const HEADING_GAIN = 0.5;
/** In metres. Curvature is measured over this length, and looked for ahead at this spacing. */
const BEND_LENGTH = 6;
/** In radians off the aim: where the pilot starts to slow down, and where it turns at `TURNING_SPEED` m/s. */
const ASTRAY = [0.35, 1.2] as const;
const TURNING_SPEED = 4;
/** In m/s over the wanted speed: where the brake starts, and where it is full on. */
const OVERSPEED = [1, 4] as const;

/** The input for the session's next step, to hold `speed` in m/s wherever the bends allow it. */
export function autopilot(session: DriveSession, speed: number = CRUISE_SPEED): Controls {
  checkPositive('speed', speed);
  const { frame, lapDistance: here, track } = session;
  const handling = handlingOf(session);
  const pace = Math.max(0, vec3.dot(frame.velocity, frame.forward));

  const error = headingError(track.route, here, frame, pace * AIM_LAGS * (handling.steerLag + handling.slipLag));
  // The nose must lead the line of travel into a bend, by the angle at which the vehicle slips.
  const slip = pace * bend(track.route, here) * handling.slipLag;
  const ahead = pace * bend(track.route, here + pace * (handling.steerLag + handling.slipLag));
  const yawRate = ahead + ((error + slip) * HEADING_GAIN) / handling.steerLag;
  const steer = handling.yawRate > 0 ? clamp(-yawRate / handling.yawRate, -1, 1) : 0;

  const allowed = speedForBends(track.route, here, Math.min(speed, handling.boostSpeed), handling);
  const wanted = lerp(allowed, Math.min(allowed, TURNING_SPEED), smoothstep(...ASTRAY, Math.abs(error)));
  const spare = handling.boostSpeed - handling.topSpeed;
  return {
    throttle: Math.min(1, wanted / handling.topSpeed),
    steer,
    brake: smoothstep(...OVERSPEED, pace - wanted),
    drift: 0,
    boost: spare > 0 ? clamp((wanted - handling.topSpeed) / spare, 0, 1) : 0,
  };
}

function handlingOf({ board, tuning, speed }: DriveSession): Handling {
  if (!board) return BALL_HANDLING;
  return {
    topSpeed: tuning.topSpeed,
    boostSpeed: tuning.topSpeed * tuning.boostFactor,
    cornering: MARGIN * tuning.cornering,
    braking: MARGIN * tuning.braking,
    yawRate: board.maxYawRate(speed),
    steerLag: Math.min(1 / tuning.steerResponse, MAX_SLIP_LAG),
    slipLag: Math.min(1 / tuning.grip, MAX_SLIP_LAG),
  };
}

/** The angle from `from` to `to` as seen along `up`, positive to the left. */
function turnAbout(up: Vec3, from: Vec3, to: Vec3): number {
  return atan2(vec3.dot(vec3.cross(from, to), up), vec3.dot(vec3.reject(from, up), to));
}

/** The aim lies along the route's tangent and not on the route itself, which in a loop would be overhead. */
function headingError(route: Route, distance: number, frame: ViewFrame, lead: number): number {
  const station = route.at(distance);
  const aim = vec3.addScaled(station.position, station.forward, AIM_DISTANCE + lead);
  return turnAbout(frame.up, frame.forward, vec3.sub(aim, frame.position));
}

/** The curvature that needs steering, per metre and positive to the left. A loop has none: the surface does the turning. */
function bend(route: Route, distance: number): number {
  const before = route.at(distance - BEND_LENGTH / 2).forward;
  const after = route.at(distance + BEND_LENGTH / 2).forward;
  return turnAbout(route.at(distance).up, before, after) / BEND_LENGTH;
}

/** The most, up to `speed`, from which each bend ahead can be braked for: v² = cornering / curvature + 2 braking s. */
function speedForBends(route: Route, distance: number, speed: number, { cornering, braking }: Handling): number {
  let squared = speed * speed;
  for (let ahead = 0; 2 * braking * ahead < squared && ahead < route.length; ahead += BEND_LENGTH) {
    const curvature = Math.abs(bend(route, distance + ahead));
    if (curvature > 0) squared = Math.min(squared, cornering / curvature + 2 * braking * ahead);
  }
  return Math.sqrt(squared);
}

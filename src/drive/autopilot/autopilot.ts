/**
 * Follows a track's route with the same inputs as a person. It has no memory, so it can take over at any moment and a
 * saved session holds all that it needs.
 */
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { checkPositive } from '../../core/checks.js';
import type { Controls } from '../../vehicles/board-input.js';
import { lineAbove, turnAbout } from './driving-line.js';
import type { Line, LinePoint } from './driving-line.js';
import { aimDistance, boardSteering, brakeFor, speedWhileTurning, steerFor, TURNING_SPEED } from './steering.js';
import type { Steering } from './steering.js';
import type { DriveReadings } from '../drive-readings.js';
import { BALL_FRICTION, BALL_RADIUS, BALL_TOP_SPEED } from '../../vehicles/ball/rolling-ball.js';

/** In m/s. */
export const CRUISE_SPEED = 40;

/** What the pilot knows of its vehicle. */
interface Handling extends Steering {
  /** Metres above the surface of the point that goes where it is steered. The board steers the point under it. */
  readonly height: number;
  /** What full throttle holds, and what boost holds, in m/s. */
  readonly topSpeed: number;
  readonly boostSpeed: number;
  /** The square of the highest speed at which it can hold the line there. */
  readonly limit: (point: LinePoint) => number;
  /** The slowing to plan on, in m/s². */
  readonly braking: number;
}

/** The share of the board's cornering and braking to plan on. The rest is for corrections. */
const MARGIN = 0.8;
/** The coefficient of friction that the ball plans on. It brakes into bends on the same grip, so it keeps more in hand. */
const BALL_GRIP = 0.65 * BALL_FRICTION;
/** Found by trial on level road. */
const BALL_HANDLING = {
  height: BALL_RADIUS,
  topSpeed: BALL_TOP_SPEED,
  boostSpeed: BALL_TOP_SPEED,
  braking: 8,
  yawRate: 0.8,
  steerLag: 0.1,
  slipLag: 0.17,
};

/** In metres. Bends are looked for at this spacing, up to the horizon. */
const SCAN_SPACING = 6;
const HORIZON = 200;

/** The input for the session's next step, to hold `speed` in m/s wherever the bends allow it. */
export function autopilot(session: DriveReadings, speed: number = CRUISE_SPEED): Controls {
  checkPositive('speed', speed);
  const { frame, lapDistance: here, track } = session;
  const handling = handlingOf(session);
  const pace = Math.max(0, vec3.dot(frame.velocity, frame.forward));
  const line = lineAbove(track.route, handling.height);
  const lead = pace * (handling.steerLag + handling.slipLag);

  // The aim lies along the line's tangent and not on the line itself, which in a loop would be overhead.
  const { position, forward, up, bend } = line(here);
  const aim = vec3.addScaled(position, forward, aimDistance(lead));
  const error = turnAbout(frame.up, frame.forward, vec3.sub(aim, frame.position));
  // Seen from the underside of the road, its left bends are right bends.
  const sweep = pace * vec3.dot(up, frame.up);
  const steer = steerFor(handling, error, sweep * bend, sweep * line(here + lead).bend);

  const allowed = speedForBends(line, here, Math.min(speed, handling.boostSpeed), handling);
  const wanted = speedWhileTurning(allowed, error);
  const spare = handling.boostSpeed - handling.topSpeed;
  return {
    throttle: Math.min(1, wanted / handling.topSpeed),
    steer,
    brake: brakeFor(pace, wanted),
    drift: 0,
    jump: 0,
    boost: spare > 0 ? clamp((wanted - handling.topSpeed) / spare, 0, 1) : 0,
  };
}

function handlingOf({ board, tuning, world }: DriveReadings): Handling {
  if (!board) return { ...BALL_HANDLING, limit: (point) => ballLimit(point, world.gravity) };
  return {
    height: 0,
    topSpeed: tuning.topSpeed,
    boostSpeed: tuning.topSpeed * tuning.boostFactor,
    limit: ({ bend }) => (bend === 0 ? Infinity : (MARGIN * tuning.cornering) / Math.abs(bend)),
    braking: MARGIN * tuning.braking,
    ...boardSteering(board),
  };
}

/**
 * A ball holds a bend while friction can give what the bank does not, with `dip` pressing it on as its weight does:
 * v² |bend| - g bank <= μ (v² dip + g up.y). Where no speed meets that, slowing down is no help.
 */
function ballLimit({ bend, dip, forward, up }: LinePoint, gravity: Vec3): number {
  const bank = Math.sign(bend) * vec3.dot(gravity, vec3.cross(up, forward));
  const supply = bank - BALL_GRIP * vec3.dot(gravity, up);
  const demand = Math.abs(bend) - BALL_GRIP * Math.max(0, dip);
  return supply > 0 && demand > 0 ? Math.max(supply / demand, TURNING_SPEED * TURNING_SPEED) : Infinity;
}

/** The most, up to `speed`, from which each bend ahead can be braked for: v² = limit + 2 braking s. */
function speedForBends(line: Line, distance: number, speed: number, { limit, braking }: Handling): number {
  let squared = speed * speed;
  for (let ahead = 0; 2 * braking * ahead < squared && ahead < HORIZON; ahead += SCAN_SPACING) {
    squared = Math.min(squared, limit(line(distance + ahead)) + 2 * braking * ahead);
  }
  return Math.sqrt(squared);
}

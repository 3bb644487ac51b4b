/**
 * How the ball is driven and what it touches, as pure functions. The game calls these once a step, so a planner that
 * calls them too, with gravity and a bounce, predicts the real motion. Forces act alike on the ground and in the air.
 * On the ground friction spins the ball up, so a force gives between 5/7 and all of F / m.
 */
import { tan } from '../core/math/elementary.js';
import { clamp } from '../core/math/scalar.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Level, Pad, Piece, Platform } from './level.js';
import { pieceDistance, toPieceFrame } from './piece-pose.js';

/** In seconds. */
export const STEP = 1 / 120;
export const GRAVITY = 9.8;
export const BALL_RADIUS = 0.3;
export const BALL_MASS = 1;
export const BALL_RESTITUTION = 0.3;
export const FRICTION = 0.8;

/** The sideways speed that full steering asks for, in m/s. */
export const STEER_SPEED = 6;
/** Per second: the ball answers the stick in about 60 ms. */
const STEER_GAIN = 16;
/** In newtons. */
const MAX_STEER_FORCE = 50;
/** In rad/s. The drive is a critically damped spring to the schedule, and makes up for a bump within a beat. */
const DRIVE_FREQUENCY = 20;
/** In newtons. */
const MAX_DRIVE_FORCE = 60;

/** In metres under the ball. It is above the bounce after a jump, so a bouncing ball can jump again. */
export const GROUND_REACH = 0.12;
/** In seconds: a jump still works this long after the ground ends, and a press waits this long for the ground. */
export const COYOTE_TIME = 0.07;
export const JUMP_BUFFER = 0.1;
/** In seconds after a jump or a pad, during which the ground does not count: the ball is still within its reach. */
export const TAKE_OFF_TIME = 0.15;

/** From the ball's centre, in metres. An obstacle forgives a graze; a pad and a gem are generous. */
export const TOUCH_REACH = { obstacle: 0.25, pad: 0.42, gem: 0.55 } as const;
/** In metres behind the schedule. Only running into a platform's side holds the ball back so far. */
export const CRASH_LAG = 0.6;
/** In metres from the lowest platform in reach down to the ball's centre. */
export const FALL_DEPTH = 0.7;
/** In seconds. It bounds the throw of a pad that is touched just before its landing time. */
const SHORTEST_THROW = 0.3;

/** Along X, in newtons. `steer` 1 is to the right, which is -X. */
export function steerForce(steer: number, velocityX: number): number {
  return clamp(BALL_MASS * STEER_GAIN * (-steer * STEER_SPEED - velocityX), -MAX_STEER_FORCE, MAX_STEER_FORCE);
}

/** Along Z, in newtons: m (ω² e + 2 ω ė), where e = speed × time - z. */
export function driveForce(speed: number, time: number, z: number, velocityZ: number): number {
  const acceleration = DRIVE_FREQUENCY * (DRIVE_FREQUENCY * (speed * time - z) + 2 * (speed - velocityZ));
  return clamp(BALL_MASS * acceleration, -MAX_DRIVE_FORCE, MAX_DRIVE_FORCE);
}

/** The upward velocity just after a jump, whatever it was before. A rising ramp adds its own climb. */
export function jumpVelocity(level: Level, ground: Platform): number {
  return level.jumpSpeed + level.speed * tan(Math.max(0, ground.pitch ?? 0));
}

/** The upward velocity just after a pad, for a ball whose centre is at height `y`. */
export function padVelocity({ landing }: Pad, time: number, y: number): number {
  const flight = Math.max(SHORTEST_THROW, landing.time - time);
  return (landing.height - y) / flight + (GRAVITY * flight) / 2;
}

/** Whether a ball at `position` is on the platform: its centre is over the top face, and it is within reach of it. */
export function standsOn(platform: Platform, time: number, position: Vec3): boolean {
  const local = toPieceFrame(platform, time, position);
  const half = platform.halfExtents;
  const height = local[1] - half[1];
  if (height < 0 || height > BALL_RADIUS + GROUND_REACH) return false;
  return Math.abs(local[0]) <= half[0] && Math.abs(local[2]) <= half[2];
}

export function touches(piece: Exclude<Piece, Platform>, time: number, position: Vec3): boolean {
  return pieceDistance(piece, time, position) < TOUCH_REACH[piece.kind];
}

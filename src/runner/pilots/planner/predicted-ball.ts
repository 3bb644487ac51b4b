import type { RunnerGame } from '../../game.js';
import type { Piece } from '../../level.js';
import { BALL_RADIUS, TAKE_OFF_TIME } from '../../motion.js';
import { TICK } from './horizon.js';

export const TAKE_OFF_TICKS = Math.round(TAKE_OFF_TIME / TICK);
/** A ball that is found rising has taken off at some time unknown. This many ticks take it clear of the ground. */
const CLEARING_TICKS = 3;
/** In seconds: a ball that is let go slides on by this times its sideways speed. */
const SLIDE_TIME = 0.08;

/** `flight` of a ball that is on a platform, and of one that has rolled or bounced off it. */
export const ROLLING = -1;
export const FALLING = -2;

/** The ball as predicted, some way along a candidate path. */
export class PredictedBall {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  vx = 0.5;
  vy = 0.5;
  vz = 0.5;
  /** Angular velocity times the radius, in m/s. */
  wx = 0.5;
  wy = 0.5;
  wz = 0.5;
  /** The tick that it has reached. */
  tick = 0;
  /** Before this tick it is taking off, and does not feel the ground. */
  clearAt = 0;
  /** `ROLLING`, `FALLING`, or the tick of the jump or throw that it is flying from. */
  flight = ROLLING;
  outcome: 'running' | 'finished' | 'lost' = 'running';
  /** The last gem and the last pad that it touched. Neither acts twice. */
  gem: Piece | null = null;
  pad: Piece | null = null;
  /** Of the path so far; see `risks.ts`. */
  cost = 0.5;

  /** The x at which it would come to rest if it were let go. */
  get lane(): number {
    return this.x + this.vx * SLIDE_TIME;
  }

  read({ position, velocity, ball, grounded, canJump }: RunnerGame): void {
    const spin = ball.angularVelocity;
    [this.x, this.y, this.z] = position;
    [this.vx, this.vy, this.vz] = velocity;
    this.wx = spin[0] * BALL_RADIUS;
    this.wy = spin[1] * BALL_RADIUS;
    this.wz = spin[2] * BALL_RADIUS;
    this.tick = 0;
    this.clearAt = !canJump && this.vy > 0 ? CLEARING_TICKS : 0;
    this.flight = grounded ? ROLLING : FALLING;
    this.outcome = 'running';
    this.gem = this.pad = null;
    this.cost = 0;
  }

  copy(other: PredictedBall): void {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    this.vx = other.vx;
    this.vy = other.vy;
    this.vz = other.vz;
    this.wx = other.wx;
    this.wy = other.wy;
    this.wz = other.wz;
    this.tick = other.tick;
    this.clearAt = other.clearAt;
    this.flight = other.flight;
    this.outcome = other.outcome;
    this.gem = other.gem;
    this.pad = other.pad;
    this.cost = other.cost;
  }
}

/** The control laws that the autopilot and the rivals share. */
import { clamp, lerp, smoothstep } from '../../core/math/scalar.js';
import type { AnyBoard } from './road-place.js';

/** How a vehicle answers its steering. */
export interface Steering {
  /** Of full steering at the present speed, in rad/s. */
  readonly yawRate: number;
  /** Seconds by which the yaw rate trails the steering, and the line of travel trails the nose. */
  readonly steerLag: number;
  readonly slipLag: number;
}

/** In seconds. A board with no grip at all is steered as if it had this little. */
const MAX_SLIP_LAG = 0.6;
/** A pilot aims to be back on the line this far ahead: metres, plus seconds of travel for each second of lag. */
const AIM_DISTANCE = 5;
const AIM_LAGS = 2.5;
/** The yaw rate for each radian of heading error, times the steering's lag. A half settles with hardly any overshoot. */
const HEADING_GAIN = 0.5;
/** In radians off the aim: where a pilot starts to slow down, and where it turns at `TURNING_SPEED` m/s. */
const ASTRAY = [0.35, 1.2] as const;
export const TURNING_SPEED = 4;
/** In m/s over the wanted speed: where the brake starts, and where it is full on. */
const OVERSPEED = [1, 4] as const;

export function boardSteering(board: AnyBoard): Steering {
  return {
    yawRate: board.maxYawRate(board.speed),
    steerLag: Math.min(1 / board.tuning.steerResponse, MAX_SLIP_LAG),
    slipLag: Math.min(1 / board.tuning.grip, MAX_SLIP_LAG),
  };
}

/** `lead` is the metres travelled during both lags. */
export function aimDistance(lead: number): number {
  return AIM_DISTANCE + AIM_LAGS * lead;
}

/** `error` is the turn from the nose to the aim. The line turns at `rate` here and `rateAhead` one lead on. All are to the left. */
export function steerFor(
  { yawRate, steerLag, slipLag }: Steering,
  error: number,
  rate: number,
  rateAhead: number,
): number {
  // The nose must lead the line of travel into a bend, by the angle at which the vehicle slips.
  const wanted = rateAhead + ((error + rate * slipLag) * HEADING_GAIN) / steerLag;
  return yawRate > 0 ? clamp(-wanted / yawRate, -1, 1) : 0;
}

export function speedWhileTurning(speed: number, error: number): number {
  const astray = smoothstep(...ASTRAY, Math.abs(error));
  return astray > 0 ? lerp(speed, Math.min(speed, TURNING_SPEED), astray) : speed;
}

export function brakeFor(pace: number, allowed: number): number {
  return smoothstep(...OVERSPEED, pace - allowed);
}

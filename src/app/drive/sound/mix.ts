/** How loud and how high each steady sound is, for what the vehicle is doing. Pure. */
import { clamp } from '../../../core/math/scalar.js';

export interface Ride {
  readonly vehicle: 'board' | 'ball';
  /** In m/s. */
  readonly speed: number;
  /** From 0 to 1: the throttle either way, the boost or a pad's push, and the drift. */
  readonly throttle: number;
  readonly boost: number;
  readonly drift: number;
  readonly airborne: boolean;
  /** Seconds of the scene for each real one. Slow motion lowers every pitch. */
  readonly rate: number;
}

/** Levels are shares of full scale, and the rest are in hertz. */
export interface Mix {
  readonly engine: number;
  readonly enginePitch: number;
  readonly engineCutoff: number;
  readonly wind: number;
  readonly windCentre: number;
  readonly roar: number;
  readonly roarCutoff: number;
  readonly rolling: number;
  readonly rollingCutoff: number;
  /** How often the rolling swells. */
  readonly rollingBeat: number;
  readonly skid: number;
}

/** In m/s: the speeds at which the board's sounds, and the ball's, are half-way to their most. */
const [BOARD_PACE, BALL_PACE] = [45, 14];
/** In hertz. The idle is low, but its harmonics still carry on a laptop's speakers. */
const [IDLE_PITCH, PITCH_RANGE] = [62, 230];

/** From 0 toward 1, so that no tuning and no fall can push a sound out of range. */
function saturate(speed: number, half: number): number {
  return speed / (speed + half);
}

export function mixOf({ vehicle, speed, throttle, boost, drift, airborne, rate }: Ride): Mix {
  const pace = saturate(speed, BOARD_PACE);
  const spin = saturate(speed, BALL_PACE);
  const load = Math.max(throttle, boost);
  const board = Number(vehicle === 'board');
  const grounded = Number(!airborne);
  // A true fifth of the pitch would fall below hearing.
  const slowed = 0.5 + 0.5 * clamp(rate, 0, 1);
  // With nothing to push against, the engine races.
  const revs = pace + 0.12 * load + 0.1 * boost + 0.08 * load * (1 - grounded);
  const enginePitch = (IDLE_PITCH + PITCH_RANGE * revs) * slowed;
  return {
    engine: board * (0.07 + 0.08 * load + 0.06 * pace),
    enginePitch,
    engineCutoff: enginePitch * (3.5 + 3.5 * load + 2 * boost),
    wind: 0.9 * pace * pace * (airborne ? 1.25 : 1),
    windCentre: (250 + 1300 * pace) * slowed,
    roar: 0.42 * boost,
    roarCutoff: (300 + 1100 * boost) * slowed,
    rolling: (1 - board) * grounded * 1.1 * spin,
    rollingCutoff: (120 + 480 * spin) * slowed,
    rollingBeat: (1 + 14 * spin) * rate,
    skid: grounded * 0.6 * drift * pace,
  };
}

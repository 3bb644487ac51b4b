/** The numbers that decide how a board rides, and their limits. */
import { checkKeys, checkRange } from '../../core/checks.js';

export interface Tuning {
  /** From the board's centre to the surface, in metres. */
  readonly rideHeight: number;
  /** How far the rays see beyond the ride height, in metres. */
  readonly reach: number;
  /** The suspension's natural frequency, in rad/s. */
  readonly springFrequency: number;
  /** The suspension's damping ratio: 0 is a bare spring, 1 is critical. */
  readonly springDamping: number;
  /** The natural frequency of the turn toward the surface normal, in rad/s. */
  readonly alignFrequency: number;
  /** The damping ratio of that turn. */
  readonly alignDamping: number;
  /** The share of the surface's bend that is followed without waiting for the springs. */
  readonly feedForward: number;
  /** The sharpest crease that it rides round, inner or outer, in radians. 1.6 takes in the corners of a box. */
  readonly maxCorner: number;

  /** What full throttle holds, in m/s. */
  readonly topSpeed: number;
  /** What full reverse holds, as a share of `topSpeed`. */
  readonly reverseShare: number;
  /** From rest at full throttle, in m/s². */
  readonly acceleration: number;
  /** Under full brake, in m/s². */
  readonly braking: number;
  /** Decay rate of speed with the throttle released, per second. */
  readonly coastDrag: number;
  /** What boost multiplies speed and acceleration by. */
  readonly boostFactor: number;

  /** The yaw rate of full steering at low speed, in rad/s. */
  readonly turnRate: number;
  /** The sideways acceleration of full steering at high speed, in m/s². */
  readonly cornering: number;
  /** How quickly the steering follows its input, per second. */
  readonly steerResponse: number;
  /** Decay rate of side slip, per second. */
  readonly grip: number;
  /** The same while drifting. */
  readonly driftGrip: number;
  /** What drifting multiplies the yaw rate by. */
  readonly driftTurn: number;

  /** How far a jump lifts the board, in metres. */
  readonly jumpHeight: number;
  /** For how long a board that has lost the surface is drawn along its own down, in seconds. */
  readonly gapTime: number;
  /** How hard it is drawn, in m/s². */
  readonly gapPull: number;
  /** Seconds off the surface after which a board with nothing to land on is lost. */
  readonly lostTime: number;
}

export const DEFAULT_TUNING: Tuning = Object.freeze({
  rideHeight: 1,
  reach: 2,
  springFrequency: 18,
  springDamping: 1,
  alignFrequency: 30,
  alignDamping: 1,
  feedForward: 1,
  maxCorner: 1.1,
  topSpeed: 60,
  reverseShare: 0.3,
  acceleration: 32,
  braking: 60,
  coastDrag: 0.3,
  boostFactor: 1.4,
  turnRate: 2.2,
  cornering: 105,
  steerResponse: 12,
  grip: 14,
  driftGrip: 3,
  driftTurn: 1.35,
  jumpHeight: 2.5,
  gapTime: 0.8,
  gapPull: 6,
  lostTime: 2.5,
});

export const TUNING_KEYS = Object.keys(DEFAULT_TUNING) as (keyof Tuning)[];

/** No value may be larger. It is far past anything drivable, and keeps squares and products within range. */
const MAX_VALUE = 1e4;
/** The least of a value that is divided by. */
const MIN_DIVISOR = 0.01;
/** What is accepted, where that is not 0 to `MAX_VALUE`. */
const LIMITS: Partial<Record<keyof Tuning, readonly [low: number, high: number]>> = {
  // Any lower, and the hull lies on the surface.
  rideHeight: [0.2, MAX_VALUE],
  reach: [0.1, MAX_VALUE],
  springFrequency: [MIN_DIVISOR, MAX_VALUE],
  alignFrequency: [MIN_DIVISOR, MAX_VALUE],
  feedForward: [0, 1],
  // Past 120°, a fillet would reach twice its radius along each face.
  maxCorner: [0.1, 2.1],
  topSpeed: [MIN_DIVISOR, MAX_VALUE],
  reverseShare: [0, 1],
  boostFactor: [1, MAX_VALUE],
  lostTime: [MIN_DIVISOR, MAX_VALUE],
};

/** `base` with `changes` made. Throws an `InputError` that names a bad or unknown field. */
export function checkTuning(changes: Partial<Tuning>, base: Tuning): Tuning {
  checkKeys('tuning', changes, TUNING_KEYS);
  const tuning = { ...base };
  for (const key of TUNING_KEYS) {
    const [low, high] = LIMITS[key] ?? [0, MAX_VALUE];
    if (changes[key] !== undefined) tuning[key] = checkRange(key, changes[key], low, high);
  }
  return Object.freeze(tuning);
}

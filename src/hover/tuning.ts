/** The numbers that decide how a board rides, with their ranges, labels and presets. */
import { checkKeys, checkRange } from '../physics/checks.js';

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
  gapTime: 0.8,
  gapPull: 6,
  lostTime: 2.5,
});

/** What a slider needs. Its ends are the useful range; `setTuning` accepts a wider one. */
export interface TuningRange {
  readonly label: string;
  readonly group: 'Suspension' | 'Drive' | 'Steering' | 'Flight';
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

export const TUNING_RANGES: Readonly<Record<keyof Tuning, TuningRange>> = {
  rideHeight: { label: 'Ride height', group: 'Suspension', unit: 'm', min: 0.4, max: 3, step: 0.05 },
  reach: { label: 'Ray reach', group: 'Suspension', unit: 'm', min: 0.5, max: 6, step: 0.1 },
  springFrequency: { label: 'Spring', group: 'Suspension', unit: 'rad/s', min: 2, max: 40, step: 0.5 },
  springDamping: { label: 'Damper', group: 'Suspension', unit: '', min: 0, max: 2, step: 0.05 },
  alignFrequency: { label: 'Align spring', group: 'Suspension', unit: 'rad/s', min: 2, max: 60, step: 0.5 },
  alignDamping: { label: 'Align damper', group: 'Suspension', unit: '', min: 0, max: 2, step: 0.05 },
  feedForward: { label: 'Curve feed-forward', group: 'Suspension', unit: '', min: 0, max: 1, step: 0.05 },
  topSpeed: { label: 'Top speed', group: 'Drive', unit: 'm/s', min: 5, max: 120, step: 1 },
  reverseShare: { label: 'Reverse speed', group: 'Drive', unit: '', min: 0, max: 1, step: 0.05 },
  acceleration: { label: 'Acceleration', group: 'Drive', unit: 'm/s²', min: 5, max: 100, step: 1 },
  braking: { label: 'Braking', group: 'Drive', unit: 'm/s²', min: 5, max: 150, step: 1 },
  coastDrag: { label: 'Coasting drag', group: 'Drive', unit: '1/s', min: 0, max: 2, step: 0.05 },
  boostFactor: { label: 'Boost', group: 'Drive', unit: '×', min: 1, max: 2, step: 0.05 },
  turnRate: { label: 'Turn rate', group: 'Steering', unit: 'rad/s', min: 0.5, max: 5, step: 0.1 },
  cornering: { label: 'Cornering', group: 'Steering', unit: 'm/s²', min: 10, max: 300, step: 5 },
  steerResponse: { label: 'Steering response', group: 'Steering', unit: '1/s', min: 2, max: 40, step: 1 },
  grip: { label: 'Side grip', group: 'Steering', unit: '1/s', min: 0, max: 40, step: 0.5 },
  driftGrip: { label: 'Grip in a drift', group: 'Steering', unit: '1/s', min: 0, max: 10, step: 0.1 },
  driftTurn: { label: 'Turn in a drift', group: 'Steering', unit: '×', min: 1, max: 2.5, step: 0.05 },
  gapTime: { label: 'Gap hold time', group: 'Flight', unit: 's', min: 0, max: 3, step: 0.05 },
  gapPull: { label: 'Gap pull', group: 'Flight', unit: 'm/s²', min: 0, max: 40, step: 0.2 },
  lostTime: { label: 'Respawn after', group: 'Flight', unit: 's', min: 1, max: 10, step: 0.5 },
};

export const TUNING_KEYS = Object.keys(DEFAULT_TUNING) as (keyof Tuning)[];

export interface TuningPreset {
  readonly label: string;
  readonly description: string;
  /** Complete, so that `setTuning(preset.tuning)` leaves nothing of the last one. */
  readonly tuning: Tuning;
}

/** The mark lets a bundler drop the presets from an app that has no use for them. @__NO_SIDE_EFFECTS__ */
function preset(label: string, description: string, changes: Partial<Tuning>): TuningPreset {
  return { label, description, tuning: Object.freeze({ ...DEFAULT_TUNING, ...changes }) };
}

export const TUNING_PRESETS = {
  default: preset('Default', 'Critically damped, with the bend of the surface fed forward.', {}),
  undamped: preset(
    'Undamped spring',
    'A bare spring: it bounces for ever, bottoms out in loops and flies off crests.',
    {
      springFrequency: 10,
      springDamping: 0,
      feedForward: 0,
    },
  ),
  feedback: preset('No feed-forward', 'Spring and damper alone: steady on the flat, squashed in every loop.', {
    feedForward: 0,
  }),
  cloud: preset('Cloud', 'High, soft and slow, with long floating jumps.', {
    rideHeight: 2,
    reach: 3,
    springFrequency: 6,
    springDamping: 0.4,
    alignFrequency: 14,
    topSpeed: 40,
    grip: 6,
    gapTime: 1.5,
    gapPull: 4,
  }),
  ice: preset('Ice', 'Hardly any side grip: point early and slide.', { grip: 2, driftGrip: 0.6, coastDrag: 0.05 }),
  rocket: preset('Rocket', 'Stiff, sharp and very fast.', {
    springFrequency: 26,
    alignFrequency: 40,
    topSpeed: 100,
    acceleration: 60,
    braking: 110,
    cornering: 220,
    grip: 24,
  }),
} as const satisfies Record<string, TuningPreset>;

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

/** A label and a useful range for each number of a board's tuning. */
import type { Tuning } from './tuning.js';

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
  maxCorner: { label: 'Sharpest corner', group: 'Suspension', unit: 'rad', min: 0.3, max: 2.1, step: 0.1 },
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
  jumpHeight: { label: 'Jump height', group: 'Flight', unit: 'm', min: 0, max: 10, step: 0.5 },
  gapTime: { label: 'Gap hold time', group: 'Flight', unit: 's', min: 0, max: 3, step: 0.05 },
  gapPull: { label: 'Gap pull', group: 'Flight', unit: 'm/s²', min: 0, max: 40, step: 0.2 },
  lostTime: { label: 'Respawn after', group: 'Flight', unit: 's', min: 1, max: 10, step: 0.5 },
};

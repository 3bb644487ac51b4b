import { checkKeys, checkRange } from '../core/checks.js';
import { radians } from '../core/math/scalar.js';

export interface CameraSettings {
  /** Vertical, at rest, in radians. */
  readonly fov: number;
  /** How much wider the view is at the highest speeds, in radians. Giving `fov` alone makes this 0. */
  readonly speedFov: number;
  /** Of the chase camera, in metres: behind the vehicle, and above it. */
  readonly distance: number;
  readonly height: number;
  /** Seconds by which the chase camera trails a steady turn. Trailing keeps the boom over the road in a loop. */
  readonly lag: number;
}

export const DEFAULT_CAMERA: CameraSettings = Object.freeze({
  fov: radians(58),
  speedFov: radians(18),
  distance: 5.8,
  height: 2.3,
  lag: 0.11,
});

const LIMITS: Record<keyof CameraSettings, readonly [low: number, high: number]> = {
  fov: [0.01, 3.1],
  speedFov: [0, 1],
  distance: [0.01, 1000],
  height: [-1000, 1000],
  lag: [0.001, 2],
};
const KEYS = Object.keys(LIMITS) as (keyof CameraSettings)[];

/** `base` with `changes` made. Throws an `InputError` that names a bad or unknown field. */
export function checkCameraSettings(changes: Partial<CameraSettings>, base: CameraSettings): CameraSettings {
  checkKeys('camera', changes, KEYS);
  const settings = { ...base, speedFov: changes.fov === undefined ? base.speedFov : 0 };
  for (const key of KEYS) {
    if (changes[key] !== undefined) settings[key] = checkRange(`camera.${key}`, changes[key], ...LIMITS[key]);
  }
  return Object.freeze(settings);
}

/** Any number of flags on poles. Only the few nearest the camera are simulated. */
import type { Ball } from '../../cloth/ball.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Rgb } from '../render/palette.js';
import type { Shading } from '../render/shading.js';

export interface FlagSite {
  /** Where the pole stands. The view draws the pole. */
  readonly foot: Vec3;
  /** Of the pole, in metres. Default 3. On a pole of about 1.2 m a rolling ball brushes the flag. */
  readonly height?: number;
  /** The pole's direction. Default straight up. */
  readonly up?: Vec3;
  readonly color?: Rgb;
}

export interface FlagsOptions {
  /** The mean wind, in m/s. */
  readonly wind?: Vec3;
  /** Of each flag, in metres. Default 1.5, with a height of two thirds of it. */
  readonly width?: number;
}

export class FlagsView {
  constructor(_shading: Shading, _sites: readonly FlagSite[], _options: FlagsOptions = {}) {}

  /** Call after each fixed step. */
  step(_dt: number, _ball: Ball | null): void {}

  /** `blend` runs from the step before last (0) to the last (1). `eye` is the camera's position. */
  draw(_blend: number, _eye: Vec3): void {}

  /** Call when the ball has been put somewhere else, so that it sweeps through nothing on the way. */
  reset(): void {}

  dispose(): void {}
}

/** A ribbon of cloth towed by a ball or a board. */
import type { Ball } from '../../cloth/ball.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Rgb } from '../render/palette.js';
import type { Shading } from '../render/shading.js';

/** The ribbon is tied to the back of this sphere, and kept out of it. */
export interface Tow extends Ball {
  /** Unit vectors that do not spin with a ball. Default +Z and +Y. */
  readonly forward?: Vec3;
  readonly up?: Vec3;
  /** How far below `position`, along `up`, the ground is that the ribbon may lie on. Leave it out in the air. */
  readonly ground?: number | null;
}

export interface RibbonOptions {
  /** In metres. The defaults suit a ball of radius 0.3 m. */
  readonly length?: number;
  readonly width?: number;
}

export class RibbonView {
  constructor(_shading: Shading, _options: RibbonOptions = {}) {}

  /** Call after each fixed step. */
  step(_dt: number, _tow: Tow): void {}

  /** `blend` runs from the step before last (0) to the last (1). */
  draw(_blend: number, _color: Rgb): void {}

  /** Hides the ribbon until the next step, which lays it out afresh. Call at a respawn. */
  reset(): void {}

  dispose(): void {}
}

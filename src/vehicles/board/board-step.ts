/** What sensing, riding and flight are given, and what they hand back. */
import type { Vec3 } from '../../core/math/vec3.js';
import type { BodyState } from '../../physics/world.js';
import type { Controls } from '../board-input.js';
import type { GroundProbe } from './ground-probe.js';
import type { Ray } from './rays.js';
import type { Tuning } from './tuning.js';

export interface StepContext {
  readonly state: BodyState;
  readonly rays: readonly Ray[];
  readonly controls: Controls;
  readonly tuning: Tuning;
  /** The board's, in kilograms. */
  readonly mass: number;
  readonly dt: number;
}

export interface Sensing extends StepContext {
  readonly probe: GroundProbe;
  readonly hullSize: Vec3;
  /** Over the ground that was last ridden. */
  readonly velocity: Vec3;
}

/** How the board is to move through the coming step. */
export interface TargetMotion {
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
  /** Each ray's part in the change of velocity. */
  readonly rayImpulses: readonly Vec3[];
}

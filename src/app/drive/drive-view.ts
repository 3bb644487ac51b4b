/** Draws a drive session: its track, props and vehicle, between fixed steps. */
import type { DriveSession } from '../../hover/drive-session.js';
import type { Quat } from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Stage } from '../render/stage.js';

/** The vehicle as drawn in this frame. */
export interface DrawnVehicle {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly velocity: Vec3;
  readonly forward: Vec3;
  readonly up: Vec3;
}

export declare class DriveView {
  /** Shows the four rays, their hits and their forces. */
  showRays: boolean;
  /** The camera is in the cockpit, so whatever would block its view is left out. */
  cockpit: boolean;
  constructor(stage: Stage, session: DriveSession);
  /** Call after each fixed step. */
  afterStep(): void;
  /** `blend` runs from the step before last (0) to the last (1). `frameSeconds` is real time. */
  draw(blend: number, frameSeconds: number): DrawnVehicle;
  dispose(): void;
}

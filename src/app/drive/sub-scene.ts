import type { CameraView } from '../../camera/camera-rig.js';
import type { DriveCamera } from './drive-camera.js';
import type { HudReadings } from './drive-hud.js';

/** What takes the stage in place of the drive, which waits unchanged until it leaves. */
export interface SubScene {
  readonly readings: HudReadings;
  step(): void;
  /** Draws itself, and moves the camera. */
  follow(camera: DriveCamera, blend: number, seconds: number): CameraView;
}

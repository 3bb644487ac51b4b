/** How a tool joins the driving scene. Each is a folder of its own, and one line in `drive-extensions.ts`. */
import type { Action } from '../input/actions.js';
import type { Widget } from '../panels/action-buttons.js';
import type { SceneContext } from '../shell/scene.js';
import type { DriveCamera, Grabber } from './drive-camera.js';
import type { DriveHost } from './drive-host.js';

export interface DriveParts {
  readonly context: SceneContext;
  /** Its `run` is the one door for changing the drive. Read `run`, `session` and `view` afresh each time. */
  readonly host: DriveHost;
  readonly camera: DriveCamera;
}

export interface DriveExtension {
  readonly actions?: readonly Action[];
  /** For the tool bar. A phone has room for one from each extension. */
  readonly tools?: readonly Widget[];
  /** Lies over the view. Put a panel in a `Drawer`: opening one closes the others. */
  readonly overlay?: Widget;
  /** A small card in the column under the lap. Hide it while it has nothing to say. */
  readonly card?: Widget;
  /** A row across the foot of the window. Rows stack, and all else moves up to clear those that are not `hidden`. */
  readonly strip?: Widget;
  /** Is offered each press on the view before the camera is. */
  readonly grab?: Grabber;
  /** Resolves once it has all that it was waiting for. */
  readonly settled?: Promise<void>;
  /** Runs before each step. It returns `true` if it has moved the drive on itself, or holds it still. */
  step?(): boolean;
  /** Runs after each step, whoever took it. */
  afterStep?(): void;
  /** Runs before each picture, once the camera has moved. */
  draw?(blend: number, seconds: number): void;
  /** Added to `skyroll.state()`. */
  state?(): Record<string, unknown>;
}

export type DriveExtender = (parts: DriveParts) => DriveExtension;

/** What a Babylon developer gives for a board, and gets back. */
import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { CameraRig } from '../camera/camera-rig.js';
import type { CameraSettings } from '../camera/camera-settings.js';
import type { BoardInput } from '../vehicles/board-input.js';
import type { HoverBoard, HoverBoardOptions } from '../vehicles/board/hover-board.js';
import type { BoardAction, KeyBindings } from './board-keys.js';

/** Of a board's centre. */
export interface ScenePlacement {
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

/**
 * Chooses where a lost board goes, given the last safe place. With no `rotation` it is unturned. Null leaves it to
 * fall.
 */
export type SceneRespawnRule = (
  lastSafe: ScenePlacement,
) => (Pick<ScenePlacement, 'position'> & Partial<ScenePlacement>) | null;

export interface SceneBoardOptions extends Pick<HoverBoardOptions, 'rideHeight' | 'topSpeed' | 'tuning'> {
  /** Of the board's centre. Default: the ride height above the origin. */
  readonly position?: Vector3;
  /** Unturned, the nose is along +Z and the top along +Y. */
  readonly rotation?: Quaternion;
  readonly velocity?: Vector3;
  /** In kilograms. Default 100. */
  readonly mass?: number;
  /** The width, height and length of its box, in metres. Default 1.2, 0.3 and 2.2. */
  readonly hullSize?: Vector3;
  readonly findRespawn?: SceneRespawnRule;
  /** Drawn in place of the default deck, as a child of `node`, and handed back on `dispose`. `null` draws nothing. */
  readonly mesh?: TransformNode | null;
  /** Whether `node` is drawn between steps, where the scene steps at a fixed rate. Default true. */
  readonly interpolate?: boolean;
  /** Whether to make a chase camera the scene's active one, or else its settings. Default true. */
  readonly camera?: boolean | Partial<CameraSettings>;
  /** Default true. */
  readonly keyboard?: boolean;
  /** `KeyboardEvent.code`s, in place of the default keys of those actions. */
  readonly keys?: Partial<Record<BoardAction, string | readonly string[]>>;
  /** True for the first pad that is connected, or a pad's index. Default: as `keyboard`. */
  readonly gamepad?: boolean | number;
  /** The layers that the board is in, as on a `PhysicsShape`. Default all. */
  readonly filterMembershipMask?: number;
  /** The layers that it rides and hits, and that block its camera. Default all. */
  readonly filterCollideMask?: number;
}

export type BoardControls = { -readonly [Key in keyof BoardInput]: BoardInput[Key] };

type Readings = 'attached' | 'rideHeight' | 'speed' | 'forwardSpeed' | 'airTime' | 'respawns' | 'tuning';

export interface SceneBoard extends Pick<HoverBoard, Readings | 'setTuning' | 'maxYawRate'> {
  /** At the board's centre. Parent things to it, but give it no parent. */
  readonly node: TransformNode;
  readonly body: PhysicsBody;
  readonly hullSize: Vector3;
  /** A `fov` that is set on it is kept. */
  readonly camera: TargetCamera | null;
  /** What moves the camera. */
  readonly rig: Pick<CameraRig, 'mode' | 'reducedMotion' | 'drag' | 'zoom' | 'settings' | 'configure'>;
  /** Held until it is changed, and added to the keys and the gamepad. A `steer` of 1 is to the right of the screen. */
  input: BoardControls;
  keyboard: boolean;
  readonly keys: KeyBindings;
  gamepad: boolean | number;
  findRespawn: SceneRespawnRule;
  readonly isDisposed: boolean;

  /** Replaces the keys of some actions, and gives the rest their default keys. */
  setKeys(keys: SceneBoardOptions['keys']): void;
  /** Puts the board at rest at `position`, or else where `findRespawn` says. */
  respawn(position?: Vector3, rotation?: Quaternion): void;
  /** Only for an app that calls the plugin's `executeStep` itself: call this before each, with the same seconds. */
  update(dt: number): void;
  /** Disposing of `node` or of the scene does the same. */
  dispose(): void;
}

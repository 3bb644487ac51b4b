/** What a Babylon developer gives for a board, and gets back. */
import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { CameraRig } from '../camera/camera-rig.js';
import type { BoardInput } from '../vehicles/board-input.js';
import type { HoverBoard, HoverBoardOptions } from '../vehicles/board/hover-board.js';

export interface SceneBoardOptions extends Pick<HoverBoardOptions, 'rideHeight' | 'topSpeed' | 'tuning'> {
  /** Of the board's centre. Default: the ride height above the origin. */
  readonly position?: Vector3;
  /** Unturned, the nose is along +Z and the top along +Y. */
  readonly rotation?: Quaternion;
  readonly velocity?: Vector3;
  /** In kilograms. A dynamic body is ridden if it is over ten times as heavy, and otherwise pushed. Default 100. */
  readonly mass?: number;
  /** Drawn in place of the default deck, as a child of `node`, and handed back on `dispose`. `null` draws nothing. */
  readonly mesh?: TransformNode | null;
  /** Whether to make a chase camera the scene's active one. Default true. */
  readonly camera?: boolean;
  /** Default true. */
  readonly keyboard?: boolean;
  /** The layers that the board is in, as on a `PhysicsShape`. Default all. */
  readonly filterMembershipMask?: number;
  /** The layers that it rides and hits, and that block its camera. Default all. */
  readonly filterCollideMask?: number;
}

export type BoardControls = { -readonly [Key in keyof BoardInput]: BoardInput[Key] };

type Readings = 'attached' | 'rideHeight' | 'speed' | 'forwardSpeed' | 'airTime' | 'respawns' | 'tuning';

export interface SceneBoard extends Pick<HoverBoard, Readings | 'setTuning'> {
  /** At the board's centre. Parent things to it, but give it no parent. */
  readonly node: TransformNode;
  readonly body: PhysicsBody;
  readonly camera: TargetCamera | null;
  /** What moves the camera. */
  readonly rig: Pick<CameraRig, 'mode' | 'reducedMotion' | 'drag' | 'zoom'>;
  /** Held until it is changed, and added to the keys. A `steer` of 1 is to the right of the screen. */
  input: BoardControls;
  keyboard: boolean;
  readonly isDisposed: boolean;

  /** Puts the board at rest at `position`, or else at the last safe place. */
  respawn(position?: Vector3, rotation?: Quaternion): void;
  /** Only for an app that calls the plugin's `executeStep` itself: call this before each, with the same seconds. */
  update(dt: number): void;
  /** Disposing of `node` or of the scene does the same. */
  dispose(): void;
}

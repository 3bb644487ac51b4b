/** Everything is checked before anything is made, so that a refusal leaves the scene as it was. */
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { checkCameraSettings, DEFAULT_CAMERA } from '../camera/camera-settings.js';
import type { CameraSettings } from '../camera/camera-settings.js';
import { checkBits, checkBoolean, checkKeys, checkPositive, refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { tuningOf } from '../vehicles/board/hover-board.js';
import { checkHullSize, HULL, HULL_SIZE } from '../vehicles/board/hull.js';
import { checkRespawnRule } from '../vehicles/board/respawn.js';
import type { Tuning } from '../vehicles/board/tuning.js';
import type { SceneBoardOptions, SceneRespawnRule } from './board-contract.js';
import { checkGamepad } from './board-gamepad.js';
import type { GamepadChoice } from './board-gamepad.js';
import { checkBindings } from './board-keys.js';
import type { KeyBindings } from './board-keys.js';
import type { HullOptions } from './hull-body.js';
import { checkQuaternion, checkVector3 } from './vectors.js';

// prettier-ignore
const OPTION_KEYS = [
  'position', 'rotation', 'velocity', 'rideHeight', 'topSpeed', 'tuning', 'mass', 'hullSize', 'findRespawn',
  'mesh', 'interpolate', 'camera', 'keyboard', 'keys', 'gamepad', 'filterMembershipMask', 'filterCollideMask',
];
const EVERY_LAYER = ~0;

export interface BoardSetup {
  readonly tuning: Tuning;
  readonly hull: HullOptions;
  readonly findRespawn: SceneRespawnRule;
  readonly mesh: SceneBoardOptions['mesh'];
  readonly interpolate: boolean;
  readonly hasCamera: boolean;
  readonly camera: CameraSettings;
  readonly keyboard: boolean;
  readonly keys: KeyBindings;
  readonly gamepad: GamepadChoice;
}

function checkHull(options: SceneBoardOptions, { rideHeight }: Tuning): HullOptions {
  const { position, rotation, velocity, hullSize } = options;
  return {
    position: position === undefined ? [0, rideHeight, 0] : checkVector3('position', position),
    rotation: rotation === undefined ? quat.IDENTITY : checkQuaternion('rotation', rotation),
    velocity: velocity === undefined ? vec3.ZERO : checkVector3('velocity', velocity),
    size: hullSize === undefined ? HULL_SIZE : checkHullSize(checkVector3('hullSize', hullSize)),
    mass: checkPositive('mass', options.mass ?? HULL.mass),
    layer: checkBits('filterMembershipMask', options.filterMembershipMask ?? EVERY_LAYER),
    mask: checkBits('filterCollideMask', options.filterCollideMask ?? EVERY_LAYER),
  };
}

function checkMesh(mesh: TransformNode, scene: Scene): TransformNode {
  if (!(mesh instanceof TransformNode) || mesh.getScene() !== scene || mesh.isDisposed()) {
    refuse('mesh', 'a mesh or a TransformNode of this scene, or null', mesh);
  }
  const solid = [mesh, ...mesh.getChildTransformNodes()].find((node) => node.physicsBody);
  if (solid) throw new InputError(`mesh must have no physics body, as the board has its own; "${solid.name}" has one`);
  return mesh;
}

export function checkOptions(scene: Scene, options: SceneBoardOptions): BoardSetup {
  checkKeys('a hover board', options, OPTION_KEYS);
  const { mesh, camera = true, keyboard = true, interpolate = true } = options;
  const tuning = tuningOf(options);
  const hull = checkHull(options, tuning);
  // The camera stands off in proportion to the hull.
  const scale = hull.size[2] / HULL_SIZE[2];
  const framing = {
    ...DEFAULT_CAMERA,
    distance: scale * DEFAULT_CAMERA.distance,
    height: scale * DEFAULT_CAMERA.height,
  };
  return {
    tuning,
    hull,
    findRespawn: checkRespawnRule(options.findRespawn),
    mesh: mesh === undefined || mesh === null ? mesh : checkMesh(mesh, scene),
    interpolate: checkBoolean('interpolate', interpolate),
    hasCamera: camera !== false,
    camera: checkCameraSettings(typeof camera === 'boolean' ? {} : camera, framing),
    keyboard: checkBoolean('keyboard', keyboard),
    keys: checkBindings(options.keys),
    gamepad: checkGamepad(options.gamepad ?? keyboard),
  };
}

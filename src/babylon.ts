/** `skyroll/babylon`: the physics plugin, the board, its camera and named colliders, for someone else's Babylon scene. */
export type { BoardControls, SceneBoard, SceneBoardOptions } from './babylon/board-contract.js';
export { createColliders } from './babylon/model-colliders.js';
export type { ColliderPart, ModelColliderOptions, ModelColliders } from './babylon/model-colliders.js';
export { createHoverBoard } from './babylon/scene-board.js';
export type { ScenePlacement, SceneRespawnRule } from './babylon/board-contract.js';
export type { BoardAction } from './babylon/board-keys.js';
export type { CameraSettings } from './camera/camera-settings.js';
export { CharacterSupportedState } from '@babylonjs/core/Physics/v2/characterController.js';
export { PhysicsCharacterController } from './babylon/plugin/character-controller.js';
export { createPhysicsPlugin } from './babylon/plugin/create-plugin.js';
export type {
  PhysicsPlugin,
  PhysicsPluginOptions,
  PluginSnapshot,
  PluginSolver,
  PluginTwin,
} from './babylon/plugin/plugin-contract.js';
export { compareSolvers } from './babylon/comparing/compare-solvers.js';
export type { CompareSolversOptions } from './babylon/comparing/compare-options.js';
export type { ComparisonReport } from './compare/scene/report.js';
export type { CameraMode } from './camera/camera-rig.js';
export type { Tuning } from './vehicles/board/tuning.js';
export { InputError } from './core/input-error.js';
export { createAutopilot, createTrack } from './babylon/scene-track.js';
export type { SceneAutopilot, SceneTrack } from './babylon/scene-track.js';
export type { AutopilotOptions } from './drive/library/circuit-pilot.js';
export type { TrackOptions } from './drive/library/circuit.js';
export type { Racer } from './drive/library/racer.js';
export type { TrackSource, TrackSpline } from './drive/library/track-source.js';

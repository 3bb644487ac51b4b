/** `skyroll/babylon`: the board, its camera and named colliders, in a Babylon scene that someone else owns. */
export type { BoardControls, SceneBoard, SceneBoardOptions } from './babylon/board-contract.js';
export { createColliders } from './babylon/model-colliders.js';
export type { ColliderPart, ModelColliderOptions, ModelColliders } from './babylon/model-colliders.js';
export { createHoverBoard } from './babylon/scene-board.js';
export type { CameraMode } from './camera/camera-rig.js';
export type { Tuning } from './vehicles/board/tuning.js';
export { InputError } from './core/input-error.js';
export { createAutopilot, createTrack } from './babylon/scene-track.js';
export type { SceneAutopilot, SceneTrack } from './babylon/scene-track.js';
export type { AutopilotOptions } from './drive/library/circuit-pilot.js';
export type { TrackOptions } from './drive/library/circuit.js';
export type { Racer } from './drive/library/racer.js';
export type { TrackSource, TrackSpline } from './drive/library/track-source.js';

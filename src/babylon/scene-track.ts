/** `createTrack` and `createAutopilot`, run by the steps of the host's scene. */
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { pilotOn } from '../drive/library/circuit-pilot.js';
import type { AutopilotOptions, AutopilotRoute } from '../drive/library/circuit-pilot.js';
import { Circuit } from '../drive/library/circuit.js';
import type { BoardAccess, RaceTrack, TrackOptions } from '../drive/library/circuit.js';
import { trackFrom } from '../drive/library/track-source.js';
import type { TrackSource } from '../drive/library/track-source.js';
import type { SceneBoard } from './board-contract.js';
import { hostPhysics } from './host-physics.js';
import { onEachStep } from './step-timing.js';
import { controllerOf } from './scene-board.js';
import { TrackMeshes } from './track-meshes.js';
import { toVector3 } from './vectors.js';

/** It updates itself as the scene renders: `update` is only for an app that calls the plugin's `executeStep`. */
export interface SceneTrack extends RaceTrack<SceneBoard, { position: Vector3; rotation: Quaternion }> {
  /** Its surfaces, props and boost pads, to restyle or to hide. */
  readonly meshes: readonly Mesh[];
}

export interface SceneAutopilot {
  /** While it is false, the board's `input` is cleared once and then left alone. */
  enabled: boolean;
  /** Only for an app that calls the plugin's `executeStep` itself: call this before the board's `update`. */
  update(): void;
  /** Disposing of the board does the same. */
  dispose(): void;
}

const SCENE_BOARDS: BoardAccess<SceneBoard> = {
  controllerOf,
  isGone: (board) => board.isDisposed || board.body.isDisposed,
};

/** Builds a track in a scene. It counts the laps of the boards that are added to it, and ranks them. */
export function createTrack(scene: Scene, source: TrackSource, options: TrackOptions = {}): SceneTrack {
  const physics = hostPhysics(scene);
  const circuit = new Circuit(trackFrom(source), SCENE_BOARDS, options);
  const parts = new TrackMeshes(scene, circuit.track);
  const stop = onEachStep(physics, 'after', (dt) => dt > 0 && track.update(dt));
  const track = circuit.expose(
    {
      grid(slot) {
        const { position, rotation } = circuit.grid(slot);
        return { position: toVector3(position), rotation: new Quaternion(...rotation) };
      },
      dispose() {
        stop();
        parts.dispose();
      },
    },
    (time, dt) => parts.move(time, dt),
  );
  return Object.assign(track, { meshes: parts.meshes });
}

/** Races a board along a route, round the other boards on it, by setting its `input`. It adds the board to the route's track. */
export function createAutopilot(
  board: SceneBoard,
  route: AutopilotRoute,
  options: AutopilotOptions = {},
): SceneAutopilot {
  const nextInput = pilotOn(board, route, SCENE_BOARDS, options);
  const scene = board.node.getScene();
  let driving = false;
  const letGo = (): void => {
    if (driving) board.input = {};
    driving = false;
  };
  const pilot: SceneAutopilot = {
    enabled: true,
    update() {
      if (!pilot.enabled || SCENE_BOARDS.isGone(board)) return letGo();
      const input = nextInput();
      // A board's input steers to the right of the screen, which in a left-handed scene is the controller's left.
      board.input = { ...input, steer: scene.useRightHandedSystem ? input.steer : -input.steer };
      driving = true;
    },
    dispose() {
      stop();
      disposal.remove();
      letGo();
    },
  };
  const stop = onEachStep(hostPhysics(scene), 'first', () => pilot.update());
  const disposal = board.node.onDisposeObservable.add(() => pilot.dispose());
  return pilot;
}

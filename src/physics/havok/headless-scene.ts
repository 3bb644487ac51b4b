import { EngineStore } from '@babylonjs/core/Engines/engineStore.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';

let engine: NullEngine | null = null;

/** A scene that draws nothing. Neither it nor its engine becomes the "last created" one that Babylon falls back on. */
export function createHeadlessScene(): Scene {
  engine ??= createSilentEngine();
  // That map would keep a key for every mesh collider that there has ever been.
  const scene = new Scene(engine, { virtual: true, useGeometryUniqueIdsMap: false });
  scene.useRightHandedSystem = true;
  return scene;
}

/** The constructor prints Babylon's version, which would spoil a program's standard output. */
function createSilentEngine(): NullEngine {
  const log = Logger.Log;
  Logger.Log = () => {};
  try {
    const created = new NullEngine();
    EngineStore.Instances = EngineStore.Instances.filter((instance) => instance !== created);
    return created;
  } finally {
    Logger.Log = log;
  }
}

/** A stranger's scene for the tests: made as Babylon's own guides make one, and run by `scene.render()`. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import { onTestFinished } from 'vitest';
import { loadHavok } from '../physics/havok/havok-module.js';
import type { Havok } from '../physics/havok/havok-module.js';
import { createPhysicsPlugin } from './plugin/create-plugin.js';
import type { PhysicsPluginOptions } from './plugin/plugin-contract.js';

export interface HostOptions {
  readonly rightHanded?: boolean;
  /** The plugin's first argument. */
  readonly useDelta?: boolean;
  /** Skyroll's plugin with these options, in place of Havok's. */
  readonly ours?: PhysicsPluginOptions;
  /** In seconds. */
  readonly lockstep?: number;
}

export interface Host {
  readonly scene: Scene;
  readonly plugin: HavokPlugin;
  readonly havok: Havok;
  /** Renders one frame that took this many milliseconds. */
  readonly frame: (milliseconds: number) => void;
  /** Renders for this many seconds, at 60 frames a second. */
  readonly run: (seconds: number) => void;
}

export async function createHost({
  rightHanded = false,
  useDelta = true,
  lockstep,
  ours,
}: HostOptions = {}): Promise<Host> {
  const havok = await loadHavok();
  Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
  const size = { renderWidth: 800, renderHeight: 600, textureSize: 8 };
  const engine = new NullEngine({
    ...size,
    deterministicLockstep: Boolean(lockstep),
    timeStep: lockstep,
    lockstepMaxSteps: 8,
  });
  onTestFinished(() => engine.dispose());
  // Without this, Babylon refuses thin instances.
  engine.getCaps().instancedArrays = true;
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  scene.activeCamera = new FreeCamera('their camera', new Vector3(0, 5, -10), scene);
  const plugin = ours ? await createPhysicsPlugin(ours) : new HavokPlugin(useDelta, havok);
  scene.enablePhysics(new Vector3(0, -9.81, 0), plugin);
  const frame = (milliseconds: number): void => {
    engine.getDeltaTime = () => milliseconds;
    scene.render();
  };
  const run = (seconds: number): void => {
    for (let i = 0; i < Math.round(60 * seconds); i++) frame(1000 / 60);
  };
  return { scene, plugin: plugin as HavokPlugin, havok, frame, run };
}

/** A slab 1 m thick, with its top at `top`. */
export function addSlab(
  scene: Scene,
  { top = 0, size = 400, mass = 0 } = {},
): PhysicsAggregate & { transformNode: Mesh } {
  const mesh = CreateBox('slab', { width: size, height: 1, depth: size }, scene);
  mesh.position.y = top - 0.5;
  return Object.assign(new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass }, scene), { transformNode: mesh });
}

/** All that a careless guest could leave in the scene, on its engine or in Havok. */
export function census({ scene, havok }: Host): unknown {
  const watched = [scene, scene.getEngine()].flatMap((owner) =>
    Object.entries(owner).flatMap(
      ([name, value]: [string, { observers?: { _willBeUnregistered: boolean }[] } | null]) => {
        const count = value?.observers?.filter((observer) => !observer._willBeUnregistered).length;
        // Compiled shaders are the engine's own cache, which it empties in its own time.
        return count && name !== 'onReleaseEffectsObservable' ? [[name, count]] : [];
      },
    ),
  );
  const lists = [scene.meshes, scene.transformNodes, scene.cameras, scene.materials, scene.geometries, scene.rootNodes];
  const camera = scene.activeCamera?.name;
  return { watched, counts: lists.map((list) => list.length), camera, havok: havok.HP_GetStatistics()[1] };
}

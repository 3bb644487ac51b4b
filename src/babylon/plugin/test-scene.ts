/** Ordinary Babylon scenes for the plugin's tests, which run the same code on Havok's plugin and on ours. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import type { PhysicsAggregateParameters } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import { onTestFinished } from 'vitest';
import type { Vec3 } from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { G } from '../../physics/conformance/fixtures.js';
import { loadHavok } from '../../physics/havok/havok-module.js';
import { toVector3 } from '../vectors.js';
import { createPhysicsPlugin } from './create-plugin.js';
import type { PhysicsPlugin, PhysicsPluginOptions, PluginSolver } from './plugin-contract.js';

/** Havok's own plugin, which shows that a test expects what Babylon means, and ours on each solver. */
export const PLUGINS = ['HavokPlugin', ...SOLVERS] as const;

type BodyOptions = Partial<PhysicsAggregateParameters>;

export interface TestScene {
  readonly scene: Scene;
  readonly plugin: PhysicsPlugin | HavokPlugin;
  /** Renders for this long, at `rate` frames a second. */
  readonly run: (seconds: number, beforeFrame?: () => void, rate?: number) => void;
  /** Of 1 kg, and 1 m unless `size` says otherwise. They do not bounce. */
  readonly box: (position: Vec3, options?: BodyOptions, size?: Vec3) => PhysicsAggregate;
  readonly ball: (position: Vec3, options?: BodyOptions) => PhysicsAggregate;
  /** Its top is the plane y = 0. */
  readonly floor: (options?: BodyOptions) => PhysicsAggregate;
}

export async function openScene(
  kind: PluginSolver | 'HavokPlugin',
  {
    gravity = G,
    rightHanded = false,
    ...options
  }: PhysicsPluginOptions & { gravity?: number; rightHanded?: boolean } = {},
): Promise<TestScene> {
  Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
  const engine = new NullEngine();
  onTestFinished(() => engine.dispose());
  // Without this, Babylon refuses thin instances.
  engine.getCaps().instancedArrays = true;
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  // It sees nothing, so that a frame costs little.
  scene.activeCamera = Object.assign(new FreeCamera('camera', Vector3.Zero(), scene), { layerMask: 0 });
  const plugin =
    kind === 'HavokPlugin'
      ? new HavokPlugin(true, await loadHavok(), options)
      : await createPhysicsPlugin({ solver: kind, ...options });
  scene.enablePhysics(new Vector3(0, -gravity, 0), plugin);

  const run: TestScene['run'] = (seconds, beforeFrame, rate = 60) => {
    engine.getDeltaTime = () => 1000 / rate;
    for (let frames = Math.round(seconds * rate); frames > 0; frames--) {
      beforeFrame?.();
      scene.render();
    }
  };
  const box: TestScene['box'] = (position, more, [width, height, depth] = [1, 1, 1]) => {
    const mesh = Object.assign(CreateBox('box', { width, height, depth }, scene), { position: toVector3(position) });
    return new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 1, restitution: 0, ...more }, scene);
  };
  const ball: TestScene['ball'] = (position, more) => {
    const mesh = Object.assign(CreateSphere('ball', { segments: 4 }, scene), { position: toVector3(position) });
    return new PhysicsAggregate(
      mesh,
      PhysicsShapeType.SPHERE,
      { mass: 1, restitution: 0, radius: 0.5, center: v(), ...more },
      scene,
    );
  };
  return { scene, plugin, run, box, ball, floor: (more) => box([0, -0.5, 0], { mass: 0, ...more }, [100, 1, 100]) };
}

export function at({ transformNode }: Pick<PhysicsAggregate, 'transformNode'>): number[] {
  return transformNode.computeWorldMatrix(true).getTranslation().asArray();
}

export function speedOf({ body }: Pick<PhysicsAggregate, 'body'>): number[] {
  return body.getLinearVelocity().asArray();
}

export function spinOf({ body }: Pick<PhysicsAggregate, 'body'>): number[] {
  return body.getAngularVelocity().asArray();
}

export function v(x = 0, y = 0, z = 0): Vector3 {
  return new Vector3(x, y, z);
}

/** The host's physics engine, which is read and never set. Any Physics V2 plugin will do. */
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { IPhysicsEnginePluginV2 } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsEngine } from '@babylonjs/core/Physics/v2/physicsEngine.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';

/** Both Havok's plugin and ours also place a body from a node. */
type Plugin = IPhysicsEnginePluginV2 & { setPhysicsBodyTransformation(body: PhysicsBody, node: TransformNode): void };

export interface HostPhysics {
  readonly scene: Scene;
  readonly engine: PhysicsEngine;
  readonly plugin: Plugin;
}

export function hostPhysics(scene: Scene): HostPhysics {
  if (typeof scene?.getEngine !== 'function' || !scene.meshes) refuse('scene', 'a Babylon Scene', scene);
  if (scene.isDisposed) throw new InputError('the scene has been disposed of');
  // The method itself is missing until the host imports Babylon's physics.
  const engine = scene.getPhysicsEngine?.();
  if (engine?.getPluginVersion() !== 2) {
    throw new InputError(
      'the scene has no Physics V2: first call scene.enablePhysics(gravity, plugin), with a HavokPlugin or `await createPhysicsPlugin()`',
    );
  }
  return { scene, engine: engine as PhysicsEngine, plugin: engine.getPhysicsPlugin() as Plugin };
}

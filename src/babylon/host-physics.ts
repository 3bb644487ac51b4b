/** The host's physics engine, which is read and never set. */
import type { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import type { PhysicsEngine } from '@babylonjs/core/Physics/v2/physicsEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { clamp } from '../core/math/scalar.js';
import { refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';

export interface HostPhysics {
  readonly scene: Scene;
  readonly engine: PhysicsEngine;
  readonly plugin: HavokPlugin;
}

/** In seconds. Babylon's physics engine shortens any longer step to this. */
const LONGEST_STEP = 0.1;
/** In milliseconds: the frame that `useConstantAnimationDeltaTime` stands for. */
const CONSTANT_FRAME = 16;

export function hostPhysics(scene: Scene): HostPhysics {
  if (typeof scene?.getEngine !== 'function' || !scene.meshes) refuse('scene', 'a Babylon Scene', scene);
  if (scene.isDisposed) throw new InputError('the scene has been disposed of');
  // The method itself is missing until the host imports Babylon's physics.
  const engine = scene.getPhysicsEngine?.();
  if (engine?.getPluginVersion() !== 2) {
    throw new InputError(
      'the scene has no Havok physics: first call scene.enablePhysics(gravity, new HavokPlugin(true, await HavokPhysics()))',
    );
  }
  return { scene, engine: engine as PhysicsEngine, plugin: engine.getPhysicsPlugin() as HavokPlugin };
}

/**
 * The seconds that Havok is about to step by. Babylon does not tell `onBeforePhysicsObservable`, so this retraces its
 * choice. `setTimeStep` counts only on a plugin that was made to ignore the frame's time.
 */
export function comingStep({ scene, engine, plugin }: HostPhysics): number {
  if (!plugin['_useDeltaForWorldStep']) return plugin.getTimeStep();
  const subStep = engine.getSubTimeStep();
  return Math.min((subStep > 0 ? subStep : frameTime(scene)) / 1000, LONGEST_STEP);
}

/** In milliseconds. */
function frameTime(scene: Scene): number {
  const engine = scene.getEngine();
  if (engine.isDeterministicLockStep()) return engine.getTimeStep();
  if (scene.useConstantAnimationDeltaTime) return CONSTANT_FRAME;
  return clamp(engine.getDeltaTime(), Scene.MinDeltaTime, Scene.MaxDeltaTime);
}

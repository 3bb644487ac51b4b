import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import '@babylonjs/core/Physics/v2/physicsEngineComponent.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsEngine } from '@babylonjs/core/Physics/v2/physicsEngine.js';
import type { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { HP_WorldId } from '@babylonjs/havok';
import { InputError } from '../../core/input-error.js';
import { HavokCalls } from './havok-calls.js';
import { HavokEvents } from './havok-events.js';
import type { Havok } from './havok-module.js';

/** In m/s and rad/s. Havok's own limits, 200 and 100, would cap a ball of 0.3 m radius that rolls at 30 m/s. */
const MAX_SPEED = 1e5;
const MAX_SPIN = 1e5;

/** A Havok world installed as a scene's physics engine, and stepped by hand. */
export class HavokStage {
  readonly plugin: HavokPlugin;
  readonly world: HP_WorldId;
  readonly events: HavokEvents;
  readonly calls: HavokCalls;
  /** Where nobody sees nodes, all bodies are made on this one. A node weighs several times what its body does. */
  readonly sharedNode: TransformNode | null;
  /** Counts up, so that a body knows when what it last read from Havok is out of date. */
  steps = 0;
  /** The length of the last step. */
  dt = 1;
  private readonly steppedItself: boolean;

  constructor(
    readonly havok: Havok,
    readonly scene: Scene,
    /** Whether the scene is ours alone: nobody sees its nodes, and it ends with the world. */
    readonly headless: boolean,
  ) {
    if (scene.getPhysicsEngine()) {
      throw new InputError('scene already has a physics engine; dispose of that world first, or leave scene out');
    }
    this.sharedNode = headless ? new TransformNode('bodies', scene) : null;
    this.events = new HavokEvents(havok);
    this.calls = new HavokCalls(havok);
    this.plugin = this.events.plugin;
    this.world = this.plugin.world;
    scene.enablePhysics(Vector3.Zero(), this.plugin);
    this.steppedItself = scene.physicsEnabled;
    scene.physicsEnabled = false;
    this.plugin.setVelocityLimits(MAX_SPEED, MAX_SPIN);
  }

  step(dt: number): void {
    const engine = this.scene.getPhysicsEngine();
    // The plugin uses the list only to move nodes, and bodies that are told to follow theirs.
    const shown = !this.headless && engine instanceof PhysicsEngine ? engine.getBodies() : [];
    this.plugin.setTimeStep(dt);
    this.steps++;
    this.dt = dt;
    this.plugin.executeStep(dt, shown);
  }

  dispose(): void {
    this.calls.dispose();
    this.scene.disablePhysicsEngine();
    this.scene.physicsEnabled = this.steppedItself;
    if (this.headless) this.scene.dispose();
  }
}

/** When the host's physics steps, against when it draws. */
import type { Observable } from '@babylonjs/core/Misc/observable.js';
import { Scene } from '@babylonjs/core/scene.js';
import { clamp } from '../core/math/scalar.js';
import type { HostPhysics } from './host-physics.js';

/** In seconds. Babylon's physics engine shortens any longer step to this. */
const LONGEST_STEP = 0.1;
/** In milliseconds: the frame that `useConstantAnimationDeltaTime` stands for. */
const CONSTANT_FRAME = 16;

/** In milliseconds. */
export function frameTime(scene: Scene): number {
  if (scene.useConstantAnimationDeltaTime) return CONSTANT_FRAME;
  return clamp(scene.getEngine().getDeltaTime(), Scene.MinDeltaTime, Scene.MaxDeltaTime);
}

/** The milliseconds from one step to the next, or 0 if there is one step to a frame. */
function stepPeriod({ scene, engine }: HostPhysics): number {
  const subStep = engine.getSubTimeStep();
  if (subStep > 0) return subStep;
  return scene.getEngine().isDeterministicLockStep() ? scene.getEngine().getTimeStep() : 0;
}

/**
 * The seconds that the plugin is about to step by. Babylon does not tell `onBeforePhysicsObservable`, so this retraces
 * its choice. `setTimeStep` counts only on a plugin that was made to ignore the frame's time, which no public member
 * tells.
 */
export function comingStep(physics: HostPhysics): number {
  const { scene, plugin } = physics;
  if (Reflect.get(plugin, '_useDeltaForWorldStep') === false) return plugin.getTimeStep();
  return Math.min((stepPeriod(physics) || frameTime(scene)) / 1000, LONGEST_STEP);
}

interface SteppingPlugin {
  readonly fixedStep: number | null;
  readonly onBeforeStepObservable: Observable<number>;
  readonly onAfterStepObservable: Observable<number>;
}

/** Skyroll's plugin with a `fixedStep`, which takes any number of steps in a frame and draws its nodes between them. */
export function selfStepping({ plugin }: HostPhysics): SteppingPlugin | null {
  const candidate: object & Partial<SteppingPlugin> = plugin;
  return candidate.fixedStep ? (candidate as SteppingPlugin) : null;
}

/** Calls `listener` with the seconds of each step, which are 0 in a pause. Returns what unsubscribes. */
export function onEachStep(
  physics: HostPhysics,
  when: 'first' | 'before' | 'after',
  listener: (dt: number) => void,
): () => void {
  const { scene, engine } = physics;
  const own = selfStepping(physics);
  const observer = own
    ? (when === 'after' ? own.onAfterStepObservable : own.onBeforeStepObservable).add(
        listener,
        undefined,
        when === 'first',
      )
    : (when === 'after' ? scene.onAfterPhysicsObservable : scene.onBeforePhysicsObservable).add(
        () => scene.getPhysicsEngine() === engine && listener(comingStep(physics)),
        undefined,
        when === 'first',
      );
  return () => observer.remove();
}

/** How far each frame falls between two steps. It keeps its own account of the time that Babylon has yet to step. */
export class StepPhase {
  /** In milliseconds. */
  private unstepped = 0;

  constructor(private readonly physics: HostPhysics) {}

  onStep(): void {
    this.unstepped -= stepPeriod(this.physics);
  }

  /**
   * Call once a frame, after its steps. Returns the share of the last step to draw: 1 where every frame has its own.
   */
  onFrame(): number {
    const period = stepPeriod(this.physics);
    this.unstepped = clamp(this.unstepped + frameTime(this.physics.scene), 0, period);
    return period > 0 ? this.unstepped / period : 1;
  }
}

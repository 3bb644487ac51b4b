/** What the benchmarks ask of a physics engine. */
import type { Scene } from '../../src/compare/stress-scenes/scene.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import type { BodyState } from '../../src/physics/world.js';

/** In m/s and rad/s: above anything in a scene, for the engines that cap speeds. */
export const SPEED_LIMIT = 2000;

export interface Simulation {
  /** Advances by `STEP`. */
  step(): void;
  /** Of the scene's dynamic bodies, in order. */
  states(): BodyState[];
  /** The distance to the first hit, or Infinity. `direction` has unit length. */
  raycast(origin: Vec3, direction: Vec3, length: number): number;
  dispose(): void;
}

export interface EngineScene extends Scene {
  /**
   * Turns on what a peer sells for time: continuous collision, removal of inner edges and gyroscopic torque. Each peer
   * thus shows its best accuracy and its best speed. Ours and Havok have one setting for both.
   */
  readonly careful?: boolean;
}

export type Engine = (scene: EngineScene) => Simulation | Promise<Simulation>;

export function advance(simulation: Simulation, steps: number): void {
  for (let i = 0; i < steps; i++) simulation.step();
}

/** For what an adapter does not build, which no row gives it. */
export function unsupported(what: { readonly type: string }): never {
  throw new Error(`This adapter builds no ${what.type}`);
}

/** Makes each distinct shape once, as the manuals of the engines advise. */
export function shapeCache<S extends object, T>(create: (shape: S) => T): { get(shape: S): T; made: Map<S, T> } {
  const made = new Map<S, T>();
  return {
    made,
    get(shape) {
      const known = made.get(shape) ?? create(shape);
      made.set(shape, known);
      return known;
    },
  };
}

/** What the benchmarks ask of a physics engine. */
import type { Vec3 } from '../../src/core/math/vec3.js';
import type { BodyState } from '../../src/physics/world.js';
import type { Scene } from '../scenes/scene.js';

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

export type Engine = (scene: Scene) => Simulation | Promise<Simulation>;

export function advance(simulation: Simulation, steps: number): void {
  for (let i = 0; i < steps; i++) simulation.step();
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

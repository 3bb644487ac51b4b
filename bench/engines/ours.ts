/** Our solver, through the public `createWorld` with all its argument checks. */
import { addScene, STEP } from '../../src/compare/stress-scenes/scene.js';
import type { Scene } from '../../src/compare/stress-scenes/scene.js';
import { createWorld } from '../../src/physics/create-world.js';
import type { SolverName } from '../../src/physics/world.js';
import type { Simulation } from './engine.js';

export async function simulate(scene: Scene, solver: SolverName = 'custom'): Promise<Simulation> {
  const world = await createWorld({ solver });
  const bodies = addScene(world, scene);
  return {
    step: () => world.step(STEP),
    states: () =>
      bodies.map(({ position, rotation, velocity, angularVelocity }) => ({
        position,
        rotation,
        velocity,
        angularVelocity,
      })),
    raycast: (origin, direction, length) => world.raycast(origin, direction, length)?.distance ?? Infinity,
    dispose() {
      world.dispose();
      // One body is kept, as a game may keep one, and must not keep the rest of its world alive.
      bodies.splice(1);
    },
  };
}

/** Our solver, through the public `createWorld` with all its argument checks. */
import { createWorld } from '../../src/physics/create-world.js';
import type { Shape } from '../../src/physics/shape.js';
import { MASS, STEP } from '../scenes/scene.js';
import type { Scene } from '../scenes/scene.js';
import type { Simulation } from './engine.js';

export async function simulate(scene: Scene<Shape>): Promise<Simulation> {
  const { friction, restitution } = scene;
  const world = await createWorld({ solver: 'custom', gravity: [0, -scene.gravity, 0] });
  for (const body of scene.statics) world.addBody({ ...body, friction, restitution, motion: 'static' });
  const bodies = scene.dynamics.map((body) =>
    world.addBody({ ...body, friction, restitution, mass: MASS, canSleep: false }),
  );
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
    // It holds nothing but what the collector frees.
    dispose() {},
  };
}

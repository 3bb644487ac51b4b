import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../world.js';
import { isFreed } from '../../core/test-freed.js';
import { addBall, addCube, openWorld, run, sheet } from './fixtures.js';

/** Lets bodies land on a mesh and queries it, so that every piece of scratch space has met it. */
function useMesh(world) {
  const ground = world.addBody({ shape: sheet(10), motion: 'static' });
  addBall(world, [0, 0.6, 0]);
  addCube(world, [3, 0.6, 0]);
  run(world, 0.3);
  expect(world.raycast([-3, 1, 0], [0, -1, 0], 2).body).toBe(ground);
  expect(world.closestPoint([-3, 1, 0], 2).body).toBe(ground);
  return new WeakRef(ground.shape);
}

describe.each(SOLVERS)('memory on %s', (solver) => {
  it('frees the mesh of a removed body while the world lives on', async () => {
    const world = await openWorld(solver);
    const mesh = useMesh(world);
    world.removeBody(world.bodies[0]);
    run(world, 0.2);
    expect(await isFreed(mesh)).toBe(true);
  });

  it('frees the meshes of a disposed world', async () => {
    const world = await openWorld(solver);
    const mesh = useMesh(world);
    world.dispose();
    expect(await isFreed(mesh)).toBe(true);
  });
});

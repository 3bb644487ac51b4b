import { describe, expect, it } from 'vitest';
import { addBall, expectNear, G, run } from '../conformance/fixtures.js';
import { createWorld } from '../create-world.js';
import { createHeadlessScene } from './headless-scene.js';

describe('a world of our solver in a given scene', () => {
  it('shows each body as a named node for as long as it is there, and ends with the scene', async () => {
    const scene = createHeadlessScene();
    const world = await createWorld({ solver: 'custom', scene });
    const ball = addBall(world, [1, 0, 3], { name: 'marble' });
    const saved = world.snapshot();
    run(world, 1);
    expectNear(scene.getTransformNodeByName('marble').position.asArray(), [1, -G / 2, 3], 1e-6);
    world.removeBody(ball);
    addBall(world, [0, 0, 0], { name: 'later' });
    world.restore(saved);
    expect(scene.transformNodes.map(({ name, position }) => [name, position.y])).toEqual([['marble', 0]]);
    scene.dispose();
    expect(() => world.step(0.01)).toThrow('disposed');
  });

  it('refuses a scene that is something else', async () => {
    await expect(createWorld({ scene: {} })).rejects.toThrow('scene must be a Babylon Scene');
  });
});

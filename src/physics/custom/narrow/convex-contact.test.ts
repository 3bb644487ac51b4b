import { expect, test } from 'vitest';
import { createWorld } from '../../create-world.js';

test.each([1.0002, 1.5, 3])('a box that comes rim to rim from %f m along the diagonal is stopped', async (start) => {
  const world = await createWorld({ gravity: [0, 0, 0] });
  const shape = { type: 'box', halfExtents: [0.5, 0.5, 0.5] } as const;
  world.addBody({ shape, motion: 'static' });
  const box = world.addBody({ shape, position: [start, start, 0], velocity: [-300, -300, 0] });
  world.step(1 / 60);
  expect(Math.hypot(box.velocity[0] + 300, box.velocity[1] + 300)).toBeGreaterThan(50);
});

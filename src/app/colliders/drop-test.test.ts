import { expect, test } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import { dropParts, DropTest } from './drop-test.js';

/** A shape a millimetre in radius and a kilometre out, as the view magnifies it. */
function setup(kind, shape) {
  const parts = dropParts([{ shape, position: [1000, 0, 0], rotation: quat.IDENTITY }], [1000, 0, 0], 2000);
  return { kind, models: [{ parts, place: vec3.ZERO }], extent: { center: vec3.ZERO, half: [2, 2, 2] as const } };
}

test('a tiny, far-off model is dropped at the size it is seen, and rests on the floor', async () => {
  const [dropTest, world] = [new DropTest(), await createWorld()];
  dropTest.start(setup('drop', { type: 'sphere', radius: 0.001 }), [world]);
  expect(world.bodies[1].position[1]).toBeGreaterThan(1);
  for (let step = 0; step < 180; step++) dropTest.step(1 / 120);
  expect(vec3.length(world.bodies[1].position)).toBeLessThan(0.02);
  dropTest.clear();
  expect(world.bodies).toEqual([]);
});

test('a collider of very many triangles cannot be dropped, and the message says what to do', async () => {
  const [shape, world] = [
    { type: 'mesh', positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: Array.from({ length: 30_003 }, (_, i) => i % 3) },
    await createWorld(),
  ];
  expect(() => new DropTest().start(setup('drop', shape), [world])).toThrow('Choose a fit');
});

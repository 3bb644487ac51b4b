import { expect, test } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import { benchParts, TrialBench } from './trial-bench.js';

/** A shape a millimetre in radius and a kilometre out, as the view magnifies it. */
function trial(kind, shape) {
  const parts = benchParts([{ shape, position: [1000, 0, 0], rotation: quat.IDENTITY }], [1000, 0, 0], 2000);
  return { kind, specimens: [{ parts, place: vec3.ZERO }], extent: { center: vec3.ZERO, half: [2, 2, 2] as const } };
}

test('a tiny, far-off model is dropped at the size it is seen, and rests on the floor', async () => {
  const [bench, world] = [new TrialBench(), await createWorld()];
  bench.start(trial('drop', { type: 'sphere', radius: 0.001 }), [world]);
  expect(world.bodies[1].position[1]).toBeGreaterThan(1);
  for (let step = 0; step < 180; step++) bench.step(1 / 120);
  expect(vec3.length(world.bodies[1].position)).toBeLessThan(0.02);
  bench.clear();
  expect(world.bodies).toEqual([]);
});

test('a collider of triangles cannot be dropped, and the message says what to do', async () => {
  const [shape, world] = [
    { type: 'mesh', positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 2] },
    await createWorld(),
  ];
  expect(() => new TrialBench().start(trial('drop', shape), [world])).toThrow('Choose a fit');
});

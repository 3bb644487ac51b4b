import { expect, onTestFinished, test } from 'vitest';
import { sceneSetup } from '../../compare/lab/scene-setup.js';
import { SolverRun } from '../../compare/lab/solver-run.js';
import { cube, sceneOf, times } from '../../compare/stress-scenes/scene.js';
import { createWorld } from '../../physics/create-world.js';
import { poseAt, record } from './recording.js';

test('a long run of many bodies keeps only some steps, and still plays at the right times', async () => {
  const boxes = times(600, (i) => ({ shape: cube(1), position: [2 * i, 0, 0], velocity: [0, 0, 1] }));
  const setup = sceneSetup(sceneOf(boxes, { gravity: 0 }), { duration: 10, watch: () => ({ observe: () => 0 }) });
  const run = SolverRun.start(await createWorld(), setup, 100);
  onTestFinished(() => run.world.dispose());
  const { bodies, samples } = record(run);
  expect([samples.length, bodies[0].poses.length / 7]).toEqual([1001, 501]);
  for (const step of [0, 333, 500.5, 1000]) expect(poseAt(bodies[599], step).position[2]).toBeCloseTo(step / 100, 9);
});

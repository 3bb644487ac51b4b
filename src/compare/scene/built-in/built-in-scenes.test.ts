import { expect, test } from 'vitest';
import { SOLVERS } from '../../../physics/world.js';
import { SceneRun } from '../scene-run.js';
import { BUILT_IN_SCENES } from './built-in-scenes.js';
import { CHAIN_REACTION } from './chain-reaction.js';

test.each(SOLVERS)('on %s, the machine raises its flag, and only because the marble sets it off', async (solver) => {
  const flagAngle = async (marble: boolean, seconds: number) => {
    const run = await SceneRun.create(CHAIN_REACTION.build(), solver);
    if (!marble) run.world.removeBody(run.bodies.find(({ name }) => name === 'Marble')!);
    for (let step = 0; step < 60 * seconds; step++) run.step(1 / 60);
    const [{ angle }, asleep] = [
      run.joints.at(-1)!,
      run.world.bodies.every((b) => b.motion === 'static' || b.sleeping),
    ];
    run.dispose();
    return { angle, asleep };
  };
  expect((await flagAngle(true, CHAIN_REACTION.seconds)).angle).toBeCloseTo(-Math.PI / 2, 1);
  expect(await flagAngle(false, 8)).toEqual({ angle: expect.closeTo(0, 1), asleep: true });
});

test.each(BUILT_IN_SCENES)('nothing in $name begins inside anything else', async (scene) => {
  const run = await SceneRun.create(scene.build(), 'custom');
  run.step(1e-4);
  const overlaps = run.world.contacts().filter(({ gap }) => gap < -0.002);
  expect(overlaps.map(({ a, b }) => `${a.name} in ${b.name}`)).toEqual([]);
  run.dispose();
});

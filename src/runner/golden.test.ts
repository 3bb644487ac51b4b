// A hash changes only when a run's result does. After a change that is meant to, run Vitest with `--update`.
import { expect, test } from 'vitest';
import { createWorld } from '../physics/create-world.js';
import { RunnerGame } from './game.js';
import { generateLevel } from './levels/generate.js';
import { createPilot } from './pilots/pilots.js';

async function hashOfRun(pilotName, solver) {
  const [pilot, world] = [await createPilot(pilotName), await createWorld({ solver })];
  const game = new RunnerGame(world, generateLevel({ seed: 7, count: 16 }));
  while (game.status === 'running') game.step(pilot.decide(game));
  const hash = `${game.status} ${world.stateHash()}`;
  world.dispose();
  return hash;
}

test('runs keep their bits', async () => {
  expect(await hashOfRun('planner', 'custom')).toMatchInlineSnapshot(`"finished 122b2da4e5afeef0"`);
  expect(await hashOfRun('neural', 'custom')).toMatchInlineSnapshot(`"finished 8547317e20606eeb"`);
  expect(await hashOfRun('planner', 'havok')).toMatchInlineSnapshot(`"finished ae313c1c33b46bac"`);
});

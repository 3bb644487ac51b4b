import { expect, test } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import { NO_INPUT } from '../../runner/game.js';
import { generateLevel } from '../../runner/levels/generate.js';
import { GRAVITY, STEP } from '../../runner/motion.js';
import { RollSession } from './roll-session.js';
import { landingPoint } from './view/landing.js';

const LEVEL = generateLevel({ beats: [4, 4.5, 5, 5.5, 6, 6.5] });

async function rolling(seconds: number): Promise<RollSession> {
  const session = new RollSession(await createWorld({ solver: 'custom' }), LEVEL);
  session.start();
  run(session, seconds);
  return session;
}

function run(session: RollSession, seconds: number, input = NO_INPUT): void {
  for (let i = 0; i < Math.round(seconds / STEP); i++) session.step(input);
}

test('a twin that joins in mid-jump flies with the leader, and takes the lead where it is', async () => {
  const [session, havok] = await Promise.all([rolling(0.2), createWorld({ solver: 'havok' })]);
  run(session, 0.1, { steer: 0.2, jump: true });
  session.setTwin(havok);
  run(session, 0.3);
  const { leader, twin } = session;
  expect(leader.grounded).toBe(false);
  expect(vec3.distance(leader.position, twin!.position)).toBeLessThan(0.01);
  session.lead(havok);
  expect(session.leader).toBe(twin);
  expect(session.twin).toBe(leader);
});

test('switches and restarts leave one ball in each world', async () => {
  const [session, havok] = await Promise.all([rolling(0.2), createWorld({ solver: 'havok' })]);
  const custom = session.leader.world;
  session.lead(havok);
  session.setTwin(custom);
  session.retry();
  session.restart();
  expect(session.step(NO_INPUT)).toBe(false);
  for (const { bodies } of [custom, havok]) expect(bodies.filter(({ name }) => name === 'ball')).toHaveLength(1);
});

test('the landing mark is a jump’s length ahead, 2 v u / g', async () => {
  const session = await rolling(0.2);
  const [, , z] = session.leader.position;
  run(session, 0.1, { steer: 0, jump: true });
  const flight = (2 * LEVEL.speed * LEVEL.jumpSpeed) / GRAVITY;
  expect(Math.abs(landingPoint(session.leader)![2] - z - flight)).toBeLessThan(2 * LEVEL.speed * STEP);
});

import { expect, onTestFinished, test } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import { CONTACT_TESTS } from './contact-tests.js';
import { JOINT_TESTS } from './joint-tests.js';
import { chain, net, ragdolls } from './linkages.js';
import { motor, slammedDoor } from './mechanisms.js';
import { deepestOverlap, escapes, sinkings } from './overlap.js';
import { cradle, doublePendulum } from './pendulums.js';
import { boxPile, drumPile, hullsOnTerrain } from './piles.js';
import { addScene, STEP } from './scene.js';
import { runStressTest } from './stress-test.js';
import { arch, bystanders, cardHouse, columns, heavyOnLight, jenga } from './structures.js';

async function start(scene) {
  const world = await createWorld();
  onTestFinished(() => world.dispose());
  const bodies = addScene(world, scene);
  const run = (steps, dt = STEP) => {
    for (let i = 0; i < steps; i++) world.step(dt);
  };
  return { world, bodies, run };
}

const statesOf = (bodies) => bodies.map((body) => [body.position, body.rotation, body.velocity, body.angularVelocity]);

test.each([...CONTACT_TESTS, ...JOINT_TESTS].map((each) => [each.requirements[0].label, each] as const))(
  '%s',
  async (_, stressTest) => {
    const figures = await runStressTest(stressTest, 'custom');
    stressTest.requirements.forEach(({ label, limit }, i) => expect.soft(figures[i], label).toBeLessThanOrEqual(limit));
  },
);

test('a pile that outgrows the processor’s cache, and so is prefetched, stays in its bin', async () => {
  const pile = boxPile(1000);
  const { bodies, run } = await start(pile);
  run(240);
  expect(escapes(pile, bodies)).toBe(0);
});

test('1,000 boxes that are awake far away change no bit of an island', async () => {
  const scenes = [cardHouse(), arch(), columns(1, 20), heavyOnLight(), ragdolls(2)];
  for (const scene of scenes) {
    const [alone, crowded] = [await start(scene), await start(scene)];
    addScene(crowded.world, bystanders(1000));
    for (const { run } of [alone, crowded]) run(20);
    expect(statesOf(crowded.bodies)).toEqual(statesOf(alone.bodies));
  }
});

test.each([
  ['ragdolls', ragdolls(6), 35],
  ['a heavy chain', chain(24, 1000), 70],
  ['a net', net(6, 'corners'), 30],
  ['a cradle', cradle(5, 1, 0.5), 31],
  ['a door', slammedDoor(15, 1.4), 5],
  ['a motor', motor(10, 8), 80],
])('%s resumes bit for bit, in its own world and in a new one', async (_, scene, steps) => {
  const { world, run } = await start(scene);
  run(steps);
  const saved = structuredClone(world.snapshot());
  const hashesOf = (resumed) => Array.from({ length: 30 }, () => (resumed.step(STEP), resumed.stateHash()));
  const hashes = hashesOf(world);
  const fresh = await createWorld();
  onTestFinished(() => fresh.dispose());
  for (const resumed of [world, fresh]) {
    resumed.restore(saved);
    expect(hashesOf(resumed)).toEqual(hashes);
  }
});

test('the double pendulum follows Lagrange’s equations when its steps are fine', async () => {
  const scene = doublePendulum(Math.PI / 2);
  const { bodies, run } = await start(scene);
  run(2000, 1e-3);
  expect(vec3.distance(bodies[1].position, scene.posesAt(2)[1].position)).toBeLessThan(2e-3);
});

test('overlap is measured edge on edge, between hulls, and in hills', async () => {
  const at = (y, axis = vec3.Y) => ({ position: [0, y, 0], rotation: quat.fromAxisAngle(axis, Math.PI / 4) });
  expect(deepestOverlap(boxPile(2), [at(1, vec3.X), at(0.9 + 0.8 * Math.SQRT2, vec3.Z)])).toBeCloseTo(0.1, 9);
  expect(deepestOverlap(drumPile(2), [at(1), at(1.55)])).toBeCloseTo(0.05, 9);
  expect(sinkings(drumPile(1), [at(0.28)])[0]).toBeCloseTo(0.02, 9);
  const hills = hullsOnTerrain(4);
  const { world } = await start({ ...hills, dynamics: [] });
  for (const [x, z] of [
    [0.2, 1.3],
    [-2.1, 3.8],
  ]) {
    expect(hills.groundAt(x, z)).toBeCloseTo(world.raycast([x, 5, z], [0, -1, 0], 9).point[1], 5);
  }
});

test.each([cardHouse(), arch(), jenga(4)])('a structure is built with no overlap: %#', (scene) => {
  const poses = scene.dynamics.map(({ position, rotation = quat.IDENTITY }) => ({ position, rotation }));
  expect(deepestOverlap(scene, poses)).toBeLessThan(1e-9);
});

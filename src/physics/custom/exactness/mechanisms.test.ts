/** Joints in company that nobody designed. */
import { expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import { box, G } from '../../conformance/fixtures.js';
import { createWorld } from '../../create-world.js';
import { addGround, addPile, DT, energy, expectWithin, KINDS, mostGained, randomShape, run } from './rig.js';

/** Masses from 100 g to 300 kg, in a tree with a few loops. */
function addMechanism(world, random) {
  const join = (a, b) => {
    const type = random.pick(['fixed', 'ball', 'hinge', 'slider']);
    const limits = [-random.range(0, 1), random.range(0, 1)];
    const settings = { ball: { swing: 1, twist: limits }, hinge: { limits }, slider: { limits } }[type];
    world.addJoint({
      type,
      a,
      b,
      anchor: vec3.add(a.position, random.inCube(0.7)),
      axis: random.direction(),
      ...settings,
    });
  };
  const bodies = Array.from({ length: 8 }, (_, i) =>
    world.addBody({
      shape: randomShape(random, KINDS[i % KINDS.length]),
      position: [(i % 3) * 2, 2, Math.floor(i / 3) * 2],
      rotation: random.rotation(),
      mass: Math.pow(10, random.range(-1, 2.5)),
    }),
  );
  bodies.slice(1).forEach((body, i) => join(body, random.pick(bodies.slice(0, i + 1))));
  for (let loops = random.pick([0, 1, 3]); loops > 0; loops--) join(bodies[7 - loops], bodies[loops]);
  return bodies;
}

it('a random mechanism of unlike masses falls on the ground, and is not flung', () =>
  expectWithin(8, { gain: 0.05, metres: 0.05 }, (world, random) => {
    addGround(world, 'box');
    const gain = mostGained(world, addMechanism(world, random), 1.5);
    return { gain, metres: Math.max(...world.joints.map((joint) => joint.error.linear)) };
  }));

it('a hinge whose bodies lie flush bears only the weight', async () => {
  const world = await createWorld();
  const b = world.addBody({ shape: box(0.25), motion: 'static', position: [0, 0.5, 0] });
  const a = world.addBody({ shape: box(0.25), mass: 1, canSleep: false });
  const hinge = world.addJoint({ type: 'hinge', a, b, anchor: [0.25, 0.25, 0], axis: [0, 0, 1], collide: true });
  let most = 0;
  run(world, 5, () => (most = Math.max(most, vec3.length(hinge.force))));
  // A cube that swings down from level about its edge pulls with under three times its weight.
  expect(most).toBeLessThan(3 * G);
});

it('a bridge that is built quite straight bears half a tonne, and does not throw it', async () => {
  const world = await createWorld();
  const planks = Array.from({ length: 20 }, (_, i) =>
    world.addBody({ shape: box(0.24, 0.03, 1), mass: 10, position: [0.25 + 0.5 * i, 0, 0] }),
  );
  for (let i = 0; i <= 20; i++) {
    const [a, b] = i < 20 ? [planks[i], planks[i - 1]] : [planks[19], null];
    world.addJoint({ type: 'hinge', a, b, anchor: [0.5 * i, 0, 0], axis: [0, 0, 1] });
  }
  const load = world.addBody({ shape: box(0.4), mass: 500, position: [5, 1, 0] });
  let highest = 0;
  run(world, 1.5, () => (highest = Math.max(highest, load.position[1])));
  expect(highest).toBeLessThanOrEqual(1);
  expect(load.position[1]).toBeGreaterThan(0);
  expect(Math.max(...world.joints.map((joint) => joint.error.linear))).toBeLessThan(0.002);
});

it.each(['kinematic', 'dynamic'])('a column of 20 stands on a %s platform that is under way', async (motion) => {
  const world = await createWorld();
  const velocity = motion === 'kinematic' ? [1, 1, 0] : [2, 0, 0];
  addGround(world, 'box', { friction: 0 });
  world.addBody({ shape: box(2, 0.1, 2), motion, position: [0, 0.1, 0], velocity });
  const column = Array.from({ length: 20 }, (_, i) =>
    world.addBody({ shape: box(0.25), position: [(i % 2) * 0.02, 0.45 + 0.5 * i, 0], velocity }),
  );
  const start = column[19].position;
  run(world, 8);
  expect(vec3.distance(column[19].position, vec3.addScaled(start, velocity, 8))).toBeLessThan(0.002);
});

it.each([1, 2, 3])('bodies and joints that change at random resume bit for bit, seed %i', async (seed) => {
  const change = (world, tick) => {
    const random = new Random(1000 * seed + tick);
    const [body, joint] = [random.pick(world.bodies.slice(1)), random.pick(world.joints)];
    const changes = [
      () => body.setMotion(random.pick(['dynamic', 'static', 'kinematic'])),
      () => body.setShape(box(random.range(0.1, 0.5))),
      () => body.applyImpulse(random.inCube(3)),
      () => joint.set({ enabled: !joint.enabled }),
      () => joint.set({ collide: !joint.collide }),
      () => world.addBody({ shape: box(0.3), position: [2, 4, 2] }),
    ];
    changes[Math.floor(random.range(0, 30))]?.();
    world.step(random.pick([DT, DT / 2, 3 * DT]));
    return world.stateHash();
  };
  const [world, other] = [await createWorld(), await createWorld()];
  addGround(world, 'mesh');
  addMechanism(world, new Random(seed));
  for (let tick = 0; tick < 40; tick++) change(world, tick);
  other.restore(seed === 1 ? JSON.parse(JSON.stringify(world.snapshot())) : structuredClone(world.snapshot()));
  for (let tick = 40; tick < 80; tick++) expect(change(other, tick), `step ${tick}`).toBe(change(world, tick));
});

it('the second hand of a watch does not fall asleep', async () => {
  const world = await createWorld();
  const a = world.addBody({ shape: box(0.01, 0.001, 0.001) });
  const hinge = world.addJoint({ type: 'hinge', a, axis: [0, 1, 0], motor: { speed: Math.PI / 30 } });
  run(world, 10);
  expect(hinge.angle).toBeCloseTo(Math.PI / 3, 2);
});

it.each([
  ['a spring', { limits: [0, 0.15], spring: { stiffness: 1000, rest: 0.15 } }],
  ['a motor', { motor: { speed: 10 } }],
  ['a servo', { motor: { position: 0.15 } }],
])('a plunger that %s shoots out within one step strikes the ball before it', async (_, settings) => {
  const world = await createWorld({ gravity: [0, 0, 0] });
  const a = world.addBody({ shape: box(0.005), mass: 0.1 });
  const ball = world.addBody({ shape: { type: 'sphere', radius: 0.0135 }, position: [0.06, 0, 0] });
  world.addJoint({ type: 'slider', a, axis: [1, 0, 0], ...settings });
  run(world, 0.2);
  expect(ball.position[0]).toBeGreaterThan(a.position[0]);
});

it('a weak weld does not stop the ball that breaks it', async () => {
  const world = await createWorld({ gravity: [0, 0, 0] });
  const weld = world.addJoint({ type: 'fixed', a: world.addBody({ shape: box(0.05, 1, 1), mass: 1 }), breakForce: 50 });
  const shape = { type: 'sphere', radius: 0.3 };
  const ball = world.addBody({ shape, mass: 100, position: [-1, 0, 0], velocity: [20, 0, 0] });
  run(world, 0.2);
  expect(weld.broken).toBe(true);
  expect(ball.velocity[0]).toBeCloseTo((20 * 100) / 101, 1);
});

it.each([1e-4, 1e-6, 1e-8])('a falling heap with a chain in it is not upset by odd steps of %f s', async (odd) => {
  const world = await createWorld();
  addGround(world, 'box');
  const heap = addPile(world, new Random(1), 40);
  for (let i = 1; i < 8; i++) world.addJoint({ type: 'ball', a: heap[i], b: heap[i - 1] });
  let fastest = 0;
  run(world, 3, () => {
    world.step(odd);
    fastest = Math.max(fastest, ...heap.map((body) => vec3.length(body.velocity)));
  });
  // The highest falls 15 m.
  expect(fastest).toBeLessThan(Math.sqrt(2 * G * 15));
});

it('a body that is thrown up in feeble gravity does not sleep at the top', async () => {
  const world = await createWorld({ gravity: [0, -0.005, 0] });
  const body = world.addBody({ shape: box(0.1), velocity: [0, 0.01, 0] });
  run(world, 4);
  expect(body.velocity[1]).toBeCloseTo(-0.01, 6);
});

it('a chain whose links were all made in one place pulls itself into shape', async () => {
  const world = await createWorld();
  const links = Array.from({ length: 10 }, () => world.addBody({ shape: box(0.25) }));
  links.forEach((a, i) =>
    world.addJoint({ type: 'ball', a, b: links[i - 1], anchor: [0, 0.4, 0], anchorB: [0, -0.4, 0] }),
  );
  run(world, 1);
  expect(links[9].position[1]).toBeCloseTo(-8, 2);
});

it.each([1, 10])('a short double pendulum with %i kg below keeps its energy', async (mass) => {
  const world = await createWorld();
  const rods = [1, mass].map((each, i) =>
    world.addBody({
      shape: box(0.02, 0.15, 0.02),
      mass: each,
      position: [0, 0.15 + 0.3 * i, 0],
      velocity: [0.1 + 0.2 * i, 0, 0],
    }),
  );
  rods.forEach((a, i) =>
    world.addJoint({ type: 'hinge', a, b: rods[i - 1], anchor: [0, 0.3 * i, 0], axis: [0, 0, 1] }),
  );
  world.step(DT);
  const start = energy(...rods);
  let worst = 0;
  run(world, 10, () => (worst = Math.max(worst, Math.abs(energy(...rods) - start))));
  expect(worst / (2 * G * (0.15 + 0.45 * mass))).toBeLessThan(0.01);
});

it('a foot that strikes the ground at 12 m/s keeps within its limits', () =>
  expectWithin(6, { radians: 0.3, metres: 0.02 }, (world, random) => {
    addGround(world, 'box');
    const [y, velocity] = [random.range(0.5, 0.7), [random.range(-2, 2), -12, 0]];
    const leg = world.addBody({ shape: box(0.06, 0.2, 0.06), mass: 30, position: [0, y + 0.3, 0], velocity });
    const foot = world.addBody({ shape: box(0.11, 0.025, 0.045), mass: 1, position: [0.08, y + 0.05, 0], velocity });
    const ankle = world.addJoint({
      type: 'ball',
      a: foot,
      b: leg,
      anchor: [0, y + 0.1, 0],
      swing: 0.4,
      twist: [-0.5, 0.5],
    });
    foot.setAngularVelocity([0, 0, random.range(-6, 6)]);
    const worst = { radians: 0, metres: 0 };
    run(world, 0.3, () => {
      worst.radians = Math.max(worst.radians, ankle.error.angular);
      worst.metres = Math.max(worst.metres, ankle.error.linear);
    });
    return worst;
  }));

it('a servo that follows a moving target has its speed, and stops with it', async () => {
  const world = await createWorld();
  const a = world.addBody({ shape: box(0.5), mass: 10 });
  const hinge = world.addJoint({ type: 'hinge', a, axis: [1, 0, 0] });
  const follow = () => hinge.set({ motor: { position: 2 * Math.min(world.time, 1), maxForce: 1000 } });
  run(world, 0.9, follow);
  expect(a.angularVelocity[0]).toBeCloseTo(2, 3);
  run(world, 0.3, follow);
  expect([hinge.angle, a.angularVelocity[0]]).toEqual([expect.closeTo(2, 4), expect.closeTo(0, 4)]);
});

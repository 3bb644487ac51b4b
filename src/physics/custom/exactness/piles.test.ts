import { describe, expect, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import { box, G } from '../../conformance/fixtures.js';
import { createWorld } from '../../create-world.js';
import {
  addBall,
  addGround,
  addPile,
  DT,
  expectWithin,
  GROUNDS,
  KINDS,
  mostGained,
  randomShape,
  run,
  slope,
} from './rig.js';

describe.each(GROUNDS)('on a %s', (ground) => {
  function addStack(world, random, jitter, options) {
    addGround(world, ground);
    return Array.from({ length: 10 }, (_, i) =>
      world.addBody({
        shape: box(0.5),
        position: [random.range(-jitter, jitter), 0.5 + i, random.range(-jitter, jitter)],
        rotation: quat.fromAxisAngle(vec3.Y, random.range(0, 9 * jitter)),
        ...options,
      }),
    );
  }

  it('a stack of ten stands for 60 s, and falls asleep', () =>
    expectWithin(3, { metres: 5e-3, awake: 0 }, (world, random, seed) => {
      const top = addStack(world, random, (seed % 3) * 0.05, {})[9];
      const start = top.position;
      run(world, 60);
      return { metres: vec3.distance(top.position, start), awake: Number(!top.sleeping) };
    }));

  it('a bouncy box or capsule does not rock for ever', () =>
    expectWithin(12, { awake: 0 }, (world, random, seed) => {
      addGround(world, ground);
      const body = world.addBody({
        shape: randomShape(random, seed % 2 ? 'box' : 'capsule'),
        position: [0, 1, 0],
        rotation: random.rotation(),
        restitution: random.range(0.2, 0.8),
        rollingResistance: 0.1,
        spinFriction: 0.1,
      });
      while (world.time < 20 && !body.sleeping) world.step(DT);
      return { awake: Number(!body.sleeping) };
    }));

  // Chatter is rare, and these seeds are drops that fell into it.
  it.each([69, 456, 658, 1256, 1459])('a bouncy body does not chatter from edge to edge, seed %i', async (seed) => {
    const [world, random] = [await createWorld(), new Random(seed)];
    addGround(world, ground);
    const body = world.addBody({
      restitution: random.range(0.1, 0.9),
      shape: randomShape(random, KINDS[seed % KINDS.length]),
      position: [0, 1, 0],
      rotation: random.rotation(),
      rollingResistance: 0.1,
      spinFriction: 0.1,
    });
    run(world, 20);
    expect(body.sleeping).toBe(true);
  });

  it('a mixed pile gains no energy, and falls asleep', () =>
    expectWithin(2, { gain: 1e-3, awake: 0 }, (world, random) => {
      addGround(world, ground);
      const pile = addPile(world, random, 15, {
        rollingResistance: 0.1,
        spinFriction: 0.1,
        restitution: random.pick([0, 0.4]),
      });
      const gain = mostGained(world, pile, 20);
      return { gain, awake: pile.filter((body) => !body.sleeping).length };
    }));
});

it('an elastic pile in a bin gains no energy', () =>
  expectWithin(4, { gain: 1e-3 }, (world, random, seed) => {
    addGround(world, 'box');
    for (const position of [
      [3, 0, 0],
      [-3, 0, 0],
      [0, 0, 3],
      [0, 0, -3],
    ]) {
      world.addBody({ shape: position[0] ? box(1.3, 200, 9) : box(9, 200, 1.3), position, motion: 'static' });
    }
    const shape = seed % 4 > 1 ? { shape: { type: 'sphere', radius: 0.6 } } : {};
    const pile = addPile(world, random, 12, {
      restitution: 1,
      friction: seed % 2 ? 0.5 : 0,
      velocity: random.inCube(2),
      ...shape,
    });
    return { gain: mostGained(world, pile, 5) };
  }));

describe('sleep', () => {
  it('leaves a sleeper out of the step, until something comes for it', async () => {
    const world = await createWorld();
    addGround(world, 'box');
    const crates = Array.from({ length: 50 }, (_, i) =>
      world.addBody({ shape: box(0.5), position: [i * 1.5, 0.5, 0] }),
    );
    run(world, 1);
    const ball = addBall(world, 0.3, { position: [0, 0.3, 3], velocity: [0, 0, -3], friction: 0 });
    run(world, 0.5);
    expect(world.bodies.filter((body) => body.motion === 'dynamic' && !body.sleeping)).toEqual([ball]);
    run(world, 0.3);
    expect(ball.velocity[2]).toBeGreaterThan(-0.1);
    expect(crates.filter((crate) => !crate.sleeping)).toEqual([crates[0]]);
  });

  it('does not take a body that is slowly but surely on its way', () =>
    expectWithin(6, { distance: 1e-4 }, (world, random) => {
      const angle = random.range(2e-4, 2e-3);
      const rotation = slope(random, angle);
      addGround(world, 'box', { rotation });
      const ball = addBall(world, 0.3, { position: quat.rotate(rotation, [0, 0.3, 0]) });
      const start = ball.position;
      run(world, 3);
      return { distance: vec3.distance(start, ball.position) / ((4.5 * G * Math.sin(angle)) / 1.4) - 1 };
    }));
});

it('a box that started asleep falls when the one beneath it goes', async () => {
  const world = await createWorld();
  addGround(world, 'box');
  const [upper, lower] = [1.5, 0.5].map((y) => world.addBody({ shape: box(0.5), position: [0, y, 0] }));
  for (const body of [upper, lower]) body.setSleeping(true);
  world.step(DT);
  world.removeBody(lower);
  run(world, 1);
  expect(upper.position[1]).toBeCloseTo(0.5, 2);
});

it('a step that is only rounding changes nothing', async () => {
  const world = await createWorld();
  addGround(world, 'box');
  const pile = [0.5, 1.5].map((y) => world.addBody({ shape: box(0.5), position: [0, y, 0] }));
  for (const dt of [DT, 1e-300, 1e-17, 2e-12, 1e-9, DT]) world.step(dt);
  expect(pile.map((body) => body.position[1])).toEqual([expect.closeTo(0.5, 6), expect.closeTo(1.5, 6)]);
});

import { describe, expect, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { box, G, WEIGHTLESS } from '../../conformance/fixtures.js';
import { createWorld } from '../../create-world.js';
import { addBall, addGround, DT, expectWithin, GROUNDS, heading, inertiaShare, run } from './rig.js';

describe.each(GROUNDS)('a kinematic %s', (ground) => {
  it('carries a ball and a box, whichever way it moves', () =>
    expectWithin(4, { ball: 1e-6, box: 1e-5 }, (world, random) => {
      const [velocity, radius] = [random.inCube(10), random.range(0.05, 1)];
      addGround(world, ground, { motion: 'kinematic', velocity });
      const ball = addBall(world, radius, { velocity });
      const crate = world.addBody({ shape: box(0.5), position: [3, 0.5, 0], velocity });
      run(world, 2);
      return {
        ball: vec3.distance(ball.position, vec3.addScaled([0, radius, 0], velocity, 2)),
        box: vec3.distance(crate.position, vec3.addScaled([3, 0.5, 0], velocity, 2)),
      };
    }));

  it('pulled from under a ball, drags it along at k / (1 + k) of its speed', () =>
    expectWithin(4, { speed: 1e-6 }, (world, random, seed) => {
      const platform = addGround(world, ground, { motion: 'kinematic' });
      const ball = addBall(world, random.range(0.05, 1), {}, seed % 2 === 1);
      run(world, 1);
      platform.setVelocity(vec3.scale(heading(random), random.range(0.5, 10)));
      run(world, 1);
      const k = inertiaShare(seed % 2 === 1);
      return { speed: vec3.distance(ball.velocity, vec3.scale(platform.velocity, k / (1 + k))) };
    }));

  it('bats a ball away at (1 + e) times its own speed', () =>
    expectWithin(8, { speed: 1e-6 }, (world, random) => {
      world.setGravity(WEIGHTLESS);
      const [speed, restitution] = [random.range(2, 100), random.pick([0, 0.5, 1])];
      addGround(world, ground, { motion: 'kinematic', velocity: [0, speed, 0] });
      const ball = addBall(world, random.range(0.02, 0.5), { position: [1, 2, 1], restitution });
      run(world, 1.2);
      return { speed: ball.velocity[1] / speed - 1 - restitution };
    }));

  it('as a turntable, sends a ball round a circle at k / (1 + k) of its rate: 2/7 if solid', () =>
    expectWithin(4, { radius: 1e-3, place: 5e-3 }, (world, random, seed) => {
      const [rate, radius, orbit] = [random.range(0.5, 5), random.range(0.05, 0.5), random.range(0.5, 3)];
      const k = inertiaShare(seed % 2 === 1);
      const own = (rate * k) / (1 + k);
      addGround(world, ground, { motion: 'kinematic', angularVelocity: [0, rate, 0] });
      const start = {
        position: [orbit, radius, 0],
        velocity: [0, 0, -orbit * own],
        angularVelocity: [(orbit * (rate - own)) / radius, 0, 0],
      };
      const ball = addBall(world, radius, start, seed % 2 === 1);
      run(world, 8);
      const exact = quat.rotate(quat.fromAxisAngle(vec3.Y, 8 * own), start.position);
      return {
        radius: Math.hypot(ball.position[0], ball.position[2]) / orbit - 1,
        place: vec3.distance(ball.position, exact) / orbit,
      };
    }));

  it('as a turntable, keeps a box in its place', () =>
    expectWithin(3, { metres: 5e-3, radians: 1e-3 }, (world, random) => {
      const [angularVelocity, position] = [
        [0, random.range(0.3, 1.5), 0],
        [random.range(0, 3), 0.2, 0],
      ];
      const table = addGround(world, ground, { motion: 'kinematic', angularVelocity });
      const crate = world.addBody({
        shape: box(0.4, 0.2, 0.3),
        position,
        angularVelocity,
        velocity: table.velocityAt(position),
        friction: 1,
      });
      run(world, 8);
      return {
        metres: vec3.distance(quat.unrotate(table.rotation, crate.position), position),
        radians: quat.angleBetween(table.rotation, crate.rotation),
      };
    }));

  // The slope is read at the start of each step, so it lags by h/2. A distance that grows as t³ is short by 3 h / 2 t.
  it('as it tilts, rolls a ball by x″ = 5/7 (Ω² x - g sin Ω t)', () =>
    expectWithin(4, { distance: 1.1 * ((3 * DT) / 4), gap: 6e-4 }, (world, random) => {
      const [rate, radius, from] = [random.range(0.05, 0.4), random.range(0.05, 0.5), random.range(-2, 2)];
      const depth = ground === 'mesh' ? 0 : 0.5;
      const table = addGround(world, ground, { motion: 'kinematic', angularVelocity: [0, 0, rate] });
      const position = [from, radius, 0];
      const ball = addBall(world, radius, {
        position,
        velocity: table.velocityAt(position),
        angularVelocity: [0, 0, rate],
      });
      run(world, 2);
      const growth = rate * Math.sqrt(5 / 7);
      const swing = (5 * G) / (12 * rate * rate);
      const exact =
        from * Math.cosh(2 * growth) + swing * (Math.sin(2 * rate) - (rate / growth) * Math.sinh(2 * growth));
      const [x, y] = quat.unrotate(table.rotation, vec3.sub(ball.position, table.position));
      return { distance: (x - from) / (exact - from) - 1, gap: y - depth - radius };
    }));
});

it('a swung bat sends a ball off square to the face that meets it, at (1 + e) ω r', () =>
  expectWithin(20, { velocity: 1e-2 }, (world, random) => {
    world.setGravity(WEIGHTLESS);
    const rate = random.range(1, 20);
    const rotation = quat.fromAxisAngle(vec3.Z, -0.7);
    world.addBody({ shape: box(3, 0.05, 1), motion: 'kinematic', angularVelocity: [0, 0, rate], rotation });
    const ball = addBall(world, 0.1, { position: [2, 0.15, 0], restitution: 0.5, friction: 0 });
    while (world.time < 1 && ball.velocity[1] === 0) world.step(DT);
    return { velocity: vec3.distance(ball.velocity, [0, 3 * rate, 0]) / (3 * rate) };
  }));

it('spinning rollers carry a stack level, at the speed of their rims', async () => {
  const world = await createWorld();
  const roller = { shape: { type: 'cylinder', radius: 0.1, halfHeight: 1 }, rotation: quat.layYAlong(vec3.Z) };
  for (let i = -4; i < 26; i++) {
    world.addBody({ ...roller, motion: 'kinematic', position: [0.22 * i, -0.1, 0], angularVelocity: [0, 0, -20] });
  }
  const crates = [0.15, 0.45].map((y) => world.addBody({ shape: box(0.4, 0.15, 0.4), position: [0, y, 0] }));
  run(world, 2);
  expect(crates.map(({ position }) => position[1])).toEqual([expect.closeTo(0.15, 2), expect.closeTo(0.45, 2)]);
  expect(crates[1].position[0]).toBeCloseTo(crates[0].position[0], 1);
  expect(crates[1].velocity[0]).toBeCloseTo(2, 1);
});

it('a bouncy ball that rattles between a bat at 100 m/s and a heavy board stays before the board', () =>
  expectWithin(10, { beyond: 0 }, (world, random) => {
    world.setGravity(WEIGHTLESS);
    const ball = addBall(world, 0.1, { position: [0, 0, 0], restitution: 0.9 });
    const board = world.addBody({ shape: box(0.01, 1, 1), mass: 50, position: [0.41, 0, 0] });
    world.addBody({
      shape: box(0.1),
      motion: 'kinematic',
      position: [-random.range(1, 4), 0, 0],
      velocity: [100, 0, 0],
    });
    run(world, 0.1);
    return { beyond: Math.max(0, ball.position[0] - board.position[0]) };
  }));

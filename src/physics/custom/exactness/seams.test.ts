import { describe, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { box, G } from '../../conformance/fixtures.js';
import { addBall, addTiles, DT, expectWithin, GROUNDS, heading, rolling, run } from './rig.js';

describe.each(GROUNDS)('flush %s tiles', (ground) => {
  /** Along a seam, through the corners, and then at random. */
  const pathOf = (random, seed) =>
    [vec3.X, vec3.normalize([1, 0, -1]), vec3.normalize([1, 0, 1])][seed] ?? heading(random);

  it('neither lift nor slow a rolling ball', () =>
    expectWithin(10, { hop: 1e-4, loss: 1e-4 }, (world, random, seed) => {
      const [size, path] = [random.range(0.5, 3), pathOf(random, seed)];
      const [radius, speed] = seed < 3 ? [0.3, 15] : [random.range(0.02, 1.5), random.range(1, 40)];
      addTiles(world, ground, size, path, 8);
      const ball = addBall(world, radius, {
        restitution: random.range(0, 1),
        ...rolling(radius, vec3.scale(path, speed)),
      });
      let hop = 0;
      run(world, (8 * size) / speed, () => (hop = Math.max(hop, Math.abs(ball.position[1] - radius))));
      return { hop, loss: vec3.length(ball.velocity) / speed - 1 };
    }));

  it('do not trip a sliding box', () =>
    expectWithin(5, { hop: 1e-4, loss: 1e-4 }, (world, random, seed) => {
      const [size, path, speed] = [random.range(1, 3), pathOf(random, seed), random.range(4, 30)];
      addTiles(world, ground, size, path, 6);
      const rotation = quat.fromAxisAngle(vec3.Y, seed);
      const velocity = vec3.scale(path, speed);
      const body = world.addBody({ shape: box(0.4, 0.2, 0.3), position: [0, 0.2, 0], rotation, velocity, friction: 0 });
      let hop = 0;
      run(world, (6 * size) / speed, () => (hop = Math.max(hop, Math.abs(body.position[1] - 0.2))));
      return { hop, loss: vec3.length(body.velocity) / speed - 1 };
    }));

  it('bounce a ball straight up to e² h from the very seam or corner', () =>
    expectWithin(18, { height: 1e-3, sideways: 1e-6 }, (world, random, seed) => {
      const [radius, height, restitution] = [random.range(0.02, 1), random.range(0.5, 8), random.range(0.4, 1)];
      const off = [0, 1e-9, 1e-5, 1e-3, 0.01, 0.1][seed % 6];
      addTiles(world, ground, 1, vec3.X, 1);
      const ball = addBall(world, radius, {
        restitution,
        position: [off, radius + height, random.pick([0, -off, 0.5])],
      });
      while (ball.velocity[1] <= 0 && world.time < 2) world.step(DT);
      const [x, y, z] = ball.velocity;
      const top = ball.position[1] - radius + (y * y) / (2 * G);
      return { height: top / (restitution * restitution * height) - 1, sideways: Math.hypot(x, z) };
    }));
});

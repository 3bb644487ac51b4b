import { describe, it } from 'vitest';
import * as vec3 from '../../../core/math/vec3.js';
import { G } from '../../conformance/fixtures.js';
import { addBall, DT, energy, expectWithin, grid, heading, mostGained, rolling, run } from './rig.js';

describe('a ball on a faceted curve', () => {
  /** The inside of a drum about Z, with its lowest crease at the origin. */
  function loop(radius, facets) {
    const [positions, indices] = [[], []];
    for (let i = 0; i < facets; i++) {
      const [angle, next] = [(2 * Math.PI * i) / facets, 2 * ((i + 1) % facets)];
      for (const z of [-2, 2]) positions.push(radius * Math.sin(angle), radius * (1 - Math.cos(angle)), z);
      indices.push(2 * i, 2 * i + 1, next, 2 * i + 1, next + 1, next);
    }
    return { type: 'mesh', positions, indices };
  }

  /** The most that its energy rose and fell, as shares of what it had above the lowest point. */
  function drift(world, ball, lowest, seconds) {
    const start = energy(ball);
    let [gain, loss] = [0, 0];
    run(world, seconds, () => {
      const change = (energy(ball) - start) / (start - G * lowest);
      [gain, loss] = [Math.max(gain, change), Math.max(loss, -change)];
    });
    return { gain, loss };
  }

  it('keeps its energy round a loop', () =>
    expectWithin(10, { gain: 2e-3, loss: 0.02 }, (world, random) => {
      const [size, radius, facets] = [random.range(2, 6), random.range(0.1, 0.5), random.pick([32, 64, 128, 256])];
      world.addBody({ shape: loop(size, facets), motion: 'static', friction: 2 });
      const velocity = [Math.sqrt(G * size * random.range(5, 12)), 0, 0];
      const position = [0, radius / Math.cos(Math.PI / facets), 0.1];
      const ball = addBall(world, radius, {
        position,
        restitution: random.pick([0, 0.4]),
        ...rolling(radius, velocity),
      });
      return drift(world, ball, radius, 4);
    }));

  it('swings in a drum with the period 2π √(7 (R - r) / 5 g)', () =>
    expectWithin(4, { period: 5e-3 }, (world, random) => {
      const [size, radius, swing] = [random.range(2, 6), random.range(0.1, 0.5), 0.3];
      world.addBody({ shape: loop(size, 256), motion: 'static', friction: 2 });
      const arm = size * Math.cos(Math.PI / 256) - radius;
      const ball = addBall(world, radius, { position: [arm * Math.sin(swing), size - arm * Math.cos(swing), 0] });
      const crossings = [];
      let last = ball.position[0];
      run(world, 9, () => {
        const [x] = ball.position;
        if (x * last < 0) crossings.push(world.time - (DT * x) / (x - last));
        last = x;
      });
      const exact = 2 * Math.PI * Math.sqrt((1.4 * arm) / G) * (1 + (swing * swing) / 16);
      return { period: (crossings[2] - crossings[0]) / exact - 1 };
    }));

  it('keeps its energy in a bowl', () =>
    expectWithin(6, { gain: 2e-3, loss: 0.02 }, (world, random) => {
      const radius = random.range(0.1, 0.5);
      world.addBody({
        shape: grid(24, random.range(0.35, 0.6), (x, z) => (x * x + z * z) / 14),
        motion: 'static',
        friction: 2,
      });
      const above = vec3.addScaled([0, 5, 0], heading(random), 2.5);
      const { distance, normal } = world.sweepSphere(above, radius, [0, -1, 0], 10);
      const velocity = vec3.scale(vec3.normalize(vec3.cross(normal, vec3.Y)), random.range(0, 2.5));
      const ball = addBall(world, radius, {
        position: vec3.addScaled(above, vec3.Y, -distance),
        ...rolling(radius, velocity, normal),
      });
      return drift(world, ball, radius, 8);
    }));

  it('gains no energy on rough ground', () =>
    expectWithin(6, { gain: 2e-3 }, (world, random) => {
      const [radius, rough] = [random.range(0.1, 0.5), random.range(0.01, 0.15)];
      world.addBody({
        shape: grid(24, 0.6, (x, z) => (x * x + z * z) / 20 + random.range(0, rough)),
        motion: 'static',
      });
      const ball = addBall(world, radius, {
        position: vec3.addScaled([0, 1.2, 0], heading(random), 3),
        restitution: random.pick([0, 0.5]),
      });
      return { gain: mostGained(world, [ball], 8) };
    }));
});

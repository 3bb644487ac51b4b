import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../world.js';
import { addBall, box, expectNear, openWorld, run, sheet, sphere, WEIGHTLESS } from './fixtures.js';

const WALLS = { box: box(5, 0.01, 5), mesh: sheet(5, 0.01) };
const cases = Object.keys(WALLS).flatMap((wall) => [30, 300, 1000].map((speed) => ({ speed, wall })));

describe.each(SOLVERS)('continuous collision on %s', (solver) => {
  it.each(cases)('nothing small at $speed m/s passes a thin $wall', async ({ speed, wall }) => {
    const world = await openWorld(solver, WEIGHTLESS);
    world.addBody({ shape: WALLS[wall], motion: 'static' });
    const bullets = [sphere(0.05), box(0.1), { type: 'capsule', radius: 0.05, halfHeight: 0.1 }].map((shape, i) =>
      world.addBody({ shape, position: [2 * i - 2, 3.3 + i, 1], velocity: [0, -speed, 0] }),
    );
    let lowest = Infinity;
    run(world, 0.3, () => (lowest = Math.min(lowest, ...bullets.map((bullet) => bullet.position[1]))));
    expectNear(lowest, 0.06, 0.02);
  });

  it('a step of a whole second drops nothing through the floor', async () => {
    const world = await openWorld(solver);
    world.addBody({ shape: WALLS.box, motion: 'static' });
    const ball = addBall(world, [0, 1, 0]);
    for (let i = 0; i < 3; i++) world.step(1);
    expectNear(ball.position, [0, 0.51, 0], 0.01);
  });

  it('two fast balls do not pass through each other', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const [left, right] = [-1, 1].map((side) => addBall(world, [7 * side, 0, 0], { velocity: [-200 * side, 0, 0] }));
    run(world, 0.1);
    expect(right.position[0] - left.position[0]).toBeGreaterThan(0.98);
  });
});

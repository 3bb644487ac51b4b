import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../world.js';
import { addBall, addCube, addFloor, DT, expectNear, openWorld, record, run, WEIGHTLESS } from './fixtures.js';

describe.each(SOLVERS)('removal on %s', (solver) => {
  it('takes a body out of lists, queries and contacts, and leaves its last state', async () => {
    const world = await openWorld(solver);
    const floor = addFloor(world);
    const cube = addCube(world, [0, 0.5, 0]);
    run(world, 2);
    const events = record(world);
    world.removeBody(cube);
    world.removeBody(cube);
    expect([cube.removed, world.getBody(cube.id), world.bodies, world.contacts()]).toEqual([
      true,
      undefined,
      [floor],
      [],
    ]);
    expect(world.raycast([0, 5, 0], [0, -1, 0], 9, { ignore: cube })?.body).toBe(floor);
    expectNear(cube.position, [0, 0.5, 0], 0.005);
    expect(() => cube.applyImpulse([1, 0, 0])).toThrow(/removed/);
    world.step(DT);
    expect(events).toMatchObject([{ type: 'end', a: floor, b: cube }]);
  });

  it('passes nothing on to the next body', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const first = addBall(world, [0, 0, 0], { velocity: [1, 0, 0] });
    first.applyForce([900, 0, 0]);
    world.removeBody(first);
    const second = addBall(world, [0, 0, 0]);
    run(world, 0.1);
    expect([second.id, second.velocity]).toEqual([2, [0, 0, 0]]);
  });

  it('works from a contact listener, as bodies come and go', async () => {
    const world = await openWorld(solver);
    const floor = addFloor(world);
    let added = 0;
    world.onContact(({ type, a, b }) => type === 'begin' && a === floor && world.removeBody(b));
    run(world, 1, () => addBall(world, [2 * (added % 12) - 12, 1, 2 * Math.floor(added++ / 12)]));
    run(world, 1);
    expect([added, world.bodies.length]).toEqual([120, 1]);
  });

  it('dispose ends every body and refuses further use, leaving other worlds running', async () => {
    const [world, other] = [await openWorld(solver), await openWorld(solver, [0, 1, 0])];
    const [ball, survivor] = [addBall(world, [0, 1, 0]), addBall(other, [0, 1, 0])];
    world.dispose();
    world.dispose();
    expect([ball.removed, ball.position, world.bodies]).toEqual([true, [0, 1, 0], []]);
    expect(() => world.step(DT)).toThrow(/disposed/);
    expect(() => addBall(world, [0, 0, 0])).toThrow(/disposed/);
    expect(() => world.raycast([0, 0, 0], [0, 1, 0], 1)).toThrow(/disposed/);
    run(other, 1);
    expectNear(survivor.velocity, [0, 1, 0], 0.02);
  });
});

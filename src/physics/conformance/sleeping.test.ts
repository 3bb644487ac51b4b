import { describe, expect, it } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../world.js';
import { addBall, addCube, addFloor, DT, expectNear, G, openWorld, run, sphere, WEIGHTLESS } from './fixtures.js';

async function sleepingStack(solver) {
  const world = await openWorld(solver);
  const floor = addFloor(world);
  const [lower, upper] = [0.5, 1.5].map((y) => addCube(world, [0, y, 0]));
  run(world, 3);
  return { world, floor, lower, upper };
}

describe.each(SOLVERS)('sleeping on %s', (solver) => {
  it('a stack at rest falls asleep, and then stays put to the bit', async () => {
    const { world, floor, lower, upper } = await sleepingStack(solver);
    expect([floor.sleeping, lower.sleeping, upper.sleeping]).toEqual([false, true, true]);
    const hash = world.stateHash();
    run(world, 1);
    expect(world.stateHash()).toBe(hash);
  });

  it('a body that is put to sleep stops, and wakes at rest', async () => {
    const world = await openWorld(solver);
    const ball = addBall(world, [0, 9, 0], { velocity: [3, 0, 0], gravityScale: 0 });
    ball.setSleeping(true);
    expect(ball.velocity).toEqual([0, 0, 0]);
    ball.setSleeping(false);
    run(world, 0.2);
    expect(ball.position).toEqual([0, 9, 0]);
  });

  it('a body that covers whole metres or whole turns in four steps is not taken to be at rest', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const balls = [30, 60, 120].map((speed, i) => addBall(world, [0, 2 * i, 0], { velocity: [speed, 0, 0] }));
    const top = addBall(world, [0, -9, 0], { angularVelocity: [0, Math.PI / DT, 0] });
    run(world, 3);
    expectNear(
      balls.map(({ position }) => position[0]),
      [90, 180, 360],
      0.01,
    );
    expect(top.sleeping).toBe(false);
  });

  it('a body that may not sleep keeps what it touches awake', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const cubes = [addCube(world, [0, 0.5, 0]), addCube(world, [0, 1.5, 0], { canSleep: false })];
    const apart = addCube(world, [9, 0.5, 0]);
    run(world, 4);
    expect([...cubes, apart].map((cube) => cube.sleeping)).toEqual([false, false, true]);
  });

  it.each([
    ['an impulse', ({ upper }) => upper.applyImpulse([0, 5, 0])],
    ['a force', ({ upper }) => upper.applyForce([0, 5 / DT, 0])],
    ['a new velocity', ({ upper }) => upper.setVelocity([0, 5, 0])],
    ['a new spin', ({ upper }) => upper.setAngularVelocity([0, 0, 9])],
    ['a new pose', ({ upper }) => upper.setPose([0, 5, 0])],
    ['a new gravity scale', ({ upper }) => upper.setProperties({ gravityScale: -1 })],
    ['new gravity', ({ world }) => world.setGravity([0, G, 0])],
    ['the removal of the body below', ({ world, lower }) => world.removeBody(lower)],
    ['the removal of the floor', ({ world, floor }) => world.removeBody(floor)],
    ['a move of the body below', ({ lower }) => lower.setPose([5, 0.5, 0])],
    ['a move of the floor', ({ floor }) => floor.setPose([0, -5, 0])],
    ['a blow', ({ world }) => addBall(world, [-1.2, 1.5, 0], { mass: 5, velocity: [9, 0, 0] })],
  ])('%s wakes it', async (_, disturb) => {
    const stack = await sleepingStack(solver);
    disturb(stack);
    run(stack.world, 0.2);
    expect(stack.upper.sleeping).toBe(false);
    expect(vec3.distance(stack.upper.position, [0, 1.5, 0])).toBeGreaterThan(0.1);
  });

  it('queries do not wake it', async () => {
    const { world, upper } = await sleepingStack(solver);
    expect(world.raycast([0, 5, 0], [0, -1, 0], 9)?.body).toBe(upper);
    expect(world.overlap(sphere(0.1), [0, 1.5, 0])).toEqual([upper]);
    world.step(DT);
    expect(upper.sleeping).toBe(true);
  });
});

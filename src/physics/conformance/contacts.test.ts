import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../world.js';
import {
  addBall,
  addCube,
  addFloor,
  DT,
  expectNear,
  G,
  openWorld,
  record,
  run,
  sheet,
  WEIGHTLESS,
} from './fixtures.js';

const summary = (events) => events.map(({ type, a, b }) => `${type} ${a.id} ${b.id}`);

describe.each(SOLVERS)('contacts on %s', (solver) => {
  it.each([true, false])('bear the weight, with the normal from b to a (floor first: %s)', async (floorFirst) => {
    const world = await openWorld(solver);
    if (floorFirst) addFloor(world);
    const ball = addBall(world, [1, 0.5, 2], { mass: 3, canSleep: false });
    if (!floorFirst) addFloor(world);
    run(world, 1);
    const [contact, ...others] = world.contacts(ball);
    expect([contact.a.id, contact.b.id, contact.trigger, others]).toEqual([1, 2, false, []]);
    expectNear(contact.point, [1, 0, 2], 0.005);
    expectNear(contact.normal, [0, floorFirst ? -1 : 1, 0], 1e-4);
    expectNear(contact.impulse, 3 * G * DT, 0.005);
  });

  it('add up the corners of a box, and list pairs in order', async () => {
    const world = await openWorld(solver);
    const upper = addCube(world, [0, 1.5, 0], { canSleep: false });
    addFloor(world);
    addCube(world, [0, 0.5, 0]);
    run(world, 2);
    const contacts = world.contacts();
    expect(contacts.map(({ a, b }) => `${a.id} ${b.id}`)).toEqual(['1 3', '2 3']);
    expectNear([contacts[0].impulse, contacts[1].impulse], [G * DT, 2 * G * DT], 0.005);
    expect(world.contacts(upper)).toHaveLength(1);
  });

  it('a bounce begins with its impulse, and ends', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    addFloor(world);
    const ball = addBall(world, [0, 1.52, 0], { mass: 2, velocity: [0, -5, 0], restitution: 0.6 });
    const events = record(world);
    let impulse = 0;
    run(world, 1, () => (impulse += world.contacts()[0]?.impulse ?? 0));
    expect(summary(events)).toEqual(['begin 1 2', 'end 1 2']);
    expectNear(ball.velocity[1], 3, 0.1);
    expectNear(impulse, 2 * (5 + 3), 0.3);
    expect(events[0].impulse).toBeGreaterThan(0);
  });

  it('a fast near miss is no contact', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    addFloor(world);
    addBall(world, [-20, 0.53, 0], { velocity: [60, 0, 0] });
    const events = record(world);
    run(world, 0.5);
    expect(events).toEqual([]);
  });

  it('neither rolling nor sleep nor waking ends a contact', async () => {
    const world = await openWorld(solver);
    world.addBody({ shape: sheet(30), motion: 'static' });
    const cube = addCube(world, [9, 0.5, -9]);
    addBall(world, [-5, 0.5, 0], { velocity: [3, 0, 0], angularVelocity: [0, 0, -6] });
    const events = record(world);
    run(world, 3);
    expect(cube.sleeping).toBe(true);
    cube.applyImpulse([1, 0, 0]);
    run(world, 1);
    expect(summary(events)).toEqual(['begin 1 2', 'begin 1 3']);
  });

  it('are the same whether or not anybody asked for them in the steps before', async () => {
    const [watched, left] = [await openWorld(solver), await openWorld(solver)];
    const pairs = (world) => world.contacts().map(({ a, b }) => `${a.id} ${b.id}`);
    const both = (act) => [watched, left].forEach(act);
    const expectPairsAfter = (seconds, expected) => {
      run(watched, seconds, () => watched.contacts());
      run(left, seconds);
      expect([pairs(watched), pairs(left)]).toEqual([expected, expected]);
    };
    both((world) => {
      addFloor(world);
      addCube(world, [0, 0.5, 0]);
      addCube(world, [0, 1.5, 0]);
      addBall(world, [5, 0.5, 0], { restitution: 1 });
    });
    expectPairsAfter(3 + DT, ['1 2', '1 4', '2 3']);
    expect(left.bodies.slice(1).map((body) => body.sleeping)).toEqual([true, true, true]);

    // A blow from the side and below knocks the sleeping ball into the air.
    both((world) => addBall(world, [6, 0.15, 0], { shape: { type: 'sphere', radius: 0.1 }, velocity: [-30, 0, 0] }));
    expectPairsAfter(0.2, ['1 2', '1 5', '2 3']);
    both((world) => {
      for (const id of [4, 5]) world.removeBody(world.getBody(id));
      world.getBody(3).setPose([3, 0.5, 3]);
    });
    expectPairsAfter(3, ['1 2', '1 3']);
  });

  it.each([DT, 1 / 30, 0.1, 0.25])('of bodies that fell asleep unwatched are listed, at steps of %f s', async (dt) => {
    const world = await openWorld(solver);
    addFloor(world);
    const cubes = Array.from({ length: 8 }, (_, i) => addCube(world, [2 * i - 8, 0.5 + 0.3 * i, 0]));
    for (let time = 0; time < 12; time += dt) world.step(dt);
    expect(cubes.filter((cube) => !cube.sleeping)).toEqual([]);
    expect(world.contacts().map(({ b }) => b.id)).toEqual(cubes.map(({ id }) => id));
  });

  it('list the last step alone, however many went unread', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const ball = addBall(world, [0, 0.5, 0], { mass: 3, canSleep: false });
    for (let steps = 20; steps < 30; steps++) {
      run(world, steps * DT);
      ball.setProperties({ linearDamping: 0 });
      expectNear(world.contacts()[0].impulse, 3 * G * DT, 0.005);
    }
  });

  it('a listener hears what begins after it subscribes, until it unsubscribes', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    addCube(world, [0, 0.5, 0]);
    const late = addBall(world, [3, 2, 0]);
    run(world, 0.2);
    const events = [];
    const stop = world.onContact((event) => events.push(event));
    run(world, 1);
    stop();
    late.setPose([3, 9, 0]);
    run(world, 0.1);
    expect(summary(events)).toEqual(['begin 1 3']);
  });
});

import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import { SOLVERS } from '../world.js';
import {
  addBall,
  addCube,
  addFloor,
  box,
  DT,
  expectNear,
  G,
  openWorld,
  record,
  run,
  sphere,
  WEIGHTLESS,
} from './fixtures.js';

describe.each(SOLVERS)('changes to a body on %s', (solver) => {
  it('a new motion keeps the pose, the velocity and the mass that was given', async () => {
    const world = await openWorld(solver);
    const ball = addBall(world, [0, 0, 0], { motion: 'kinematic', mass: 7, velocity: [2, 0, 0] });
    run(world, 0.5);
    ball.setMotion('dynamic');
    run(world, 0.5);
    expectNear([...ball.position, ball.mass], [2, -G / 8, 0, 7], 0.03);
    ball.setMotion('kinematic');
    run(world, 0.5);
    expectNear(ball.velocity, [2, -G / 2, 0], 0.02);
    const { position } = ball;
    ball.setMotion('static');
    run(world, 0.1);
    expectNear([...ball.position, ...ball.velocity], [...position, 0, 0, 0], 1e-6);
    ball.setMotion('dynamic');
    run(world, 0.5);
    expectNear(ball.velocity, [0, -G / 2, 0], 0.02);
  });

  it('a new shape is seen at once, and weighs by the density', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const body = world.addBody({ shape: sphere(1), density: 2, position: [0, 1, 0] });
    body.setShape({ type: 'compound', children: [{ shape: box(1), position: [0, 2, 0] }] });
    expectNear([body.mass, ...body.centerOfMass, ...body.position], [16, 0, 2, 0, 0, 1, 0], 1e-9);
    expectNear(world.raycast([0, 9, 0], [0, -1, 0], 9).distance, 5, 1e-4);
  });

  const UNDERMINE = [
    ['shrinks', (shelf) => shelf.setShape(box(0.1))],
    ['changes its layers', (shelf) => shelf.setLayers({ mask: 2 })],
    ['becomes a trigger', (shelf) => shelf.setTrigger(true)],
    ['becomes dynamic', (shelf) => shelf.setMotion('dynamic')],
    ['is moved', (shelf) => shelf.setPose([0, -50, 0])],
    ['is removed', (shelf, world) => world.removeBody(shelf)],
    ['starts to sink', (shelf) => (shelf.setMotion('kinematic'), shelf.setVelocity([0, -9, 0]))],
  ];
  describe.each(['none', 'a step before', 'just before'])('with a restore: %s', (restore) => {
    it.each(UNDERMINE)('a stack that sleeps on a shelf falls when that %s', async (_, change) => {
      const world = await openWorld(solver);
      const shelf = addFloor(world);
      const stack = [0.5, 1.5, 2.5].map((y) => addCube(world, [3, y, 0]));
      run(world, 2);
      const saved = world.snapshot();
      if (restore !== 'none') {
        for (const crate of stack) crate.setPose([9, crate.position[1], 0]);
        world.step(DT);
        world.restore(saved);
      }
      if (restore === 'a step before') world.step(DT);
      expect(stack.map((crate) => crate.sleeping)).toEqual([true, true, true]);
      change(shelf, world);
      run(world, 0.5);
      expect(stack[2].position[1]).toBeLessThan(1.5);
    });
  });

  it('a static trigger that is put round a sleeping body reports it', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const crate = addCube(world, [0, 0.5, 0]);
    run(world, 2);
    const events = record(world);
    world.addBody({ shape: box(2), motion: 'static', trigger: true });
    run(world, 0.1);
    expect(events.map(({ type, a, trigger }) => [type, a, trigger])).toEqual([['begin', crate, true]]);
  });

  it('a given centre of mass and inertia rule how it turns, and a zero locks an axis', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const body = addCube(world, [0, 0, 0]);
    body.setMass({ mass: 2, centerOfMass: [1, 0, 0], inertia: [0, 0, 4] });
    body.applyImpulse([0, 4, 0], [2, 0, 0]);
    body.applyImpulse([0, -4, 0]);
    run(world, Math.PI / 2, () => body.applyTorque([5, 5, 0]));
    expectNear(body.angularVelocity, [0, 0, 1], 0.01);
    expectNear(body.position, [1, -1, 0], 0.02);
    body.setMass({ centerOfMass: null, inertia: null });
    expectNear([body.mass, body.centerOfMass[0], body.inertia[0]], [2, 0, 1 / 3], 1e-12);
  });

  it('with no inertia at all a body slides without tipping', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const post = world.addBody({
      shape: box(0.1, 1, 0.1),
      position: [0, 1, 0],
      velocity: [3, 0, 0],
      inertia: [0, 0, 0],
    });
    run(world, 1);
    expectNear([...post.rotation, post.position[0]], [0, 0, 0, 1, 9 / G], 0.03);
  });

  it('an infinite mass turns, and stays where it is', async () => {
    const world = await openWorld(solver);
    const wheel = addCube(world, [0, 0, 0], { mass: Infinity, inertia: [2, 2, 2] });
    wheel.applyImpulse([0, 4, 0], [1, 0, 0]);
    world.restore(JSON.parse(JSON.stringify(world.snapshot())));
    run(world, 0.5, () => wheel.applyTorque([0, 0, 4]));
    expectNear([...wheel.position, ...wheel.angularVelocity], [0, 0, 0, 0, 0, 3], 0.01);
  });

  it('a body that is put to sleep hangs until it is woken or struck', async () => {
    const world = await openWorld(solver);
    const [struck, woken] = [addCube(world, [0, 0, 0]), addCube(world, [5, 0, 0])];
    for (const body of [struck, woken]) body.setSleeping(true);
    addBall(world, [0, 3, 0]);
    run(world, 0.5);
    expectNear([struck.position[1], woken.position[1]], [0, 0], 1e-9);
    woken.setSleeping(false);
    run(world, 0.5);
    expect(Math.max(struck.position[1], woken.position[1])).toBeLessThan(-1);
  });

  it('a kinematic body turns about its origin, wherever its shape is', async () => {
    const world = await openWorld(solver);
    const shape = { type: 'compound', children: [{ shape: box(1, 1, 0.1), position: [1, 0, 0] }] };
    const door = world.addBody({ shape, motion: 'kinematic', angularVelocity: [0, Math.PI, 0] });
    run(world, 1);
    expectNear(door.position, [0, 0, 0], 1e-4);
    expectNear(world.raycast([-1.5, 0, 5], [0, 0, -1], 9).distance, 4.9, 0.01);
  });

  it('moveTo arrives in one step, carries a crate, and then stands still', async () => {
    const world = await openWorld(solver);
    const platform = addFloor(world, { motion: 'kinematic', friction: 1 });
    const crate = addCube(world, [0, 0.5, 0], { friction: 1 });
    run(world, 2);
    for (let t = DT; t < 1 + DT / 2; t += DT) {
      platform.moveTo([t * t, t * t - 1, 0]);
      world.step(DT);
    }
    expectNear([...platform.position, ...crate.position], [1, 0, 0, 1, 1.5, 0], 0.03);
    expectNear(platform.velocity, [2, 2, 0], 0.02);
    world.removeBody(crate);
    const turn = quat.fromRotationVector([0, 0.1, 0]);
    platform.moveTo([1, 0, 2], turn);
    const saved = world.snapshot();
    world.step(DT);
    world.restore(structuredClone(saved));
    run(world, 0.1);
    expectNear([...platform.position, ...platform.rotation, ...platform.velocity], [1, 0, 2, ...turn, 0, 0, 0], 1e-3);
  });

  it('a restore undoes changes, on the same object', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const body = addBall(world, [0, 0.5, 0]);
    const saved = world.snapshot();
    for (const snapshot of [saved, structuredClone(saved)]) {
      body.setShape(box(0.1));
      body.setMotion('static');
      body.setLayers({ layer: 4 });
      world.restore(snapshot);
      expect([body.removed, body.shape.type, body.motion, body.layer]).toEqual([false, 'sphere', 'dynamic', 1]);
      run(world, 0.3);
      expectNear(body.position[1], 0.5, 0.005);
    }
  });
});

import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../world.js';
import { addBall, addCube, addFloor, DT, expectNear, G, openWorld, run, WEIGHTLESS } from './fixtures.js';

describe.each(SOLVERS)('the life of a joint on %s', (solver) => {
  it.each([
    [{}, false],
    [{ collide: true }, true],
    [{ enabled: false }, true],
  ])('with %j its bodies collide: %s', async (settings, collide) => {
    const world = await openWorld(solver, WEIGHTLESS);
    const b = addCube(world, [0, 0, 0], { motion: 'static' });
    const a = addCube(world, [-2, 0, 0], { velocity: [4, 0, 0] });
    world.addJoint({ type: 'slider', a, b, axis: [1, 0, 0] }).set(settings);
    run(world, 1);
    expectNear(a.position[0], collide ? -1 : 2, 0.1);
  });

  it('a rod that was removed does not come back when its body is moved', async () => {
    const world = await openWorld(solver);
    const a = addBall(world, [0, -2, 0]);
    const rod = world.addJoint({ type: 'distance', a, anchorB: [0, 0, 0] });
    run(world, 0.1);
    world.removeJoint(rod);
    a.setPose([0, -2, 0]);
    run(world, 0.5);
    expectNear(a.velocity[1], -G / 2, 0.1);
  });

  it('bodies that rest on each other stop colliding once they are joined, and start again once parted', async () => {
    const world = await openWorld(solver);
    const b = addFloor(world);
    const a = addCube(world, [0, 0.5, 0]);
    run(world, 2);
    const joint = world.addJoint({ type: 'slider', a, b, axis: [0, 1, 0], limits: [-0.05, 0] });
    run(world, 0.5);
    expectNear(a.position[1], 0.45, 0.005);
    world.removeJoint(joint);
    run(world, 2);
    expectNear(a.position[1], 0.5, 0.005);
  });

  it.each([
    ['removed', (world, joint) => world.removeJoint(joint)],
    ['switched off', (_, joint) => joint.set({ enabled: false })],
    ['robbed of its other body', (world, joint) => world.removeBody(joint.b)],
  ])('a body sleeps on it, and falls when it is %s', async (_, release) => {
    const world = await openWorld(solver);
    const b = addCube(world, [0, 0, 0], { motion: 'static' });
    const a = addBall(world, [0, -2, 0]);
    const joint = world.addJoint({ type: 'ball', a, b, anchor: [0, 0, 0] });
    run(world, 2);
    expect(a.sleeping).toBe(true);
    release(world, joint);
    run(world, 0.5);
    expectNear(a.velocity[1], -G / 2, 0.1);
    expect(world.joints).toEqual(joint.enabled ? [] : [joint]);
  });

  it('a push on one body wakes the other, and so does a kinematic one that starts', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const [a, b] = [addBall(world, [0, 0, 0]), addBall(world, [3, 0, 0])];
    const [towed, tug] = [addBall(world, [0, 9, 0]), addBall(world, [3, 9, 0], { motion: 'kinematic' })];
    world.addJoint({ type: 'distance', a, b });
    world.addJoint({ type: 'distance', a: towed, b: tug });
    run(world, 2);
    expect([a.sleeping, b.sleeping, towed.sleeping]).toEqual([true, true, true]);
    b.applyImpulse([2, 0, 0]);
    tug.setVelocity([2, 0, 0]);
    run(world, 0.5);
    expectNear([a.velocity[0], towed.velocity[0]], [1, 2], 0.02);
  });

  it('it breaks once under more than it can bear, says so, and can be mended', async () => {
    const world = await openWorld(solver);
    const a = addBall(world, [0, -1, 0]);
    const joint = world.addJoint({ type: 'ball', a, anchor: [0, 0, 0], breakForce: 2 * G });
    const arm = world.addJoint({ type: 'fixed', a: addCube(world, [7, 0, 0]), anchor: [5, 0, 0], breakTorque: G });
    const breaks = [];
    world.onJointBreak((event) => breaks.push(event));
    run(world, 0.2);
    expect(breaks.map((event) => event.joint)).toEqual([arm]);
    const whole = world.snapshot();
    a.setMass({ mass: 3 });
    run(world, 0.5);
    expect(breaks.map((event) => event.joint)).toEqual([arm, joint]);
    expect(breaks[1].force[1]).toBeGreaterThan(2 * G);
    expect([joint.broken, joint.enabled, a.position[1] < -2]).toEqual([true, false, true]);
    world.restore(whole);
    run(world, 0.2);
    expect([joint.broken, arm.broken, a.mass]).toEqual([false, true, 1]);
    expectNear(a.position, [0, -1, 0], 0.005);
  });

  it('it outlasts a change of shape, motion and pose of its bodies', async () => {
    const world = await openWorld(solver);
    const b = addCube(world, [0, 0, 0]);
    const a = addBall(world, [0, -2, 0], { linearDamping: 3 });
    world.addJoint({ type: 'distance', a, b });
    b.setMotion('static');
    a.setShape({ type: 'box', halfExtents: [0.2, 0.2, 0.2] });
    b.setPose([0, 0.2, 0]);
    run(world, 2);
    expectNear(a.position, [0, -1.8, 0], 0.01);
  });

  function buildWinch(world) {
    const drum = addBall(world, [0, 0, 0]);
    const hinge = world.addJoint({
      type: 'hinge',
      a: drum,
      axis: [0, 0, 1],
      limits: [-1, Infinity],
      motor: { speed: 8 },
    });
    const rope = world.addJoint({ type: 'distance', a: addBall(world, [0, -3, 0]), b: drum, limits: [0, 3] });
    run(world, 1);
    return { hinge, rope };
  }

  it.each([
    ['as it is', (snapshot) => snapshot],
    ['through structuredClone', structuredClone],
    ['through JSON', (snapshot) => JSON.parse(JSON.stringify(snapshot))],
  ])('a snapshot %s brings back its settings and its count of turns', async (_, copy) => {
    const world = await openWorld(solver);
    const { hinge, rope } = buildWinch(world);
    const saved = copy(world.snapshot());
    hinge.set({ motor: { speed: -20 } });
    world.removeJoint(rope);
    const later = world.addJoint({ type: 'fixed', a: rope.a });
    run(world, 0.3);
    world.restore(saved);
    expect([world.joints.length, world.getJoint(1) === hinge, later.removed]).toEqual([2, true, true]);
    run(world, 1);
    expectNear([hinge.angle, world.getJoint(2).distance], [16, 3], 0.1);
    expect(world.addJoint({ type: 'fixed', a: rope.a }).id).toBe(3);
  });

  it.each(SOLVERS)('it goes on in another world, on %s', async (other) => {
    const [world, twin] = [await openWorld(solver), await openWorld(other)];
    const { hinge } = buildWinch(world);
    twin.restore(world.snapshot());
    for (const each of [world, twin]) each.step(DT);
    expectNear(twin.getJoint(1).angle, hinge.angle, 0.01);
    run(twin, 1);
    expectNear(twin.getJoint(2).distance, 3, 0.01);
  });
});

import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../world.js';
import { addBall, addCube, DT, expectNear, G, openWorld, run, WEIGHTLESS } from './fixtures.js';

const ASKEW = vec3.normalize([1, 2, -2]);
const SWING = { limits: [-0.8, 0.8] };
const TURNED = quat.fromRotationVector([0.3, -0.5, 0.8]);

describe.each(SOLVERS)('joints on %s', (solver) => {
  it('a fixed joint makes two bodies one, with the momentum of both', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const a = addCube(world, [0, 0, 0], { rotation: TURNED });
    const b = addCube(world, [2, 0, 0], { mass: 3 });
    const joint = world.addJoint({ type: 'fixed', a, b, anchor: [1, 0, 0] });
    a.applyImpulse([0, 4, 0]);
    run(world, 1);
    expectNear(vec3.addScaled(a.velocity, b.velocity, 3), [0, 4, 0], 0.02);
    expectNear(a.angularVelocity, b.angularVelocity, 0.01);
    expectNear([joint.error.linear, joint.error.angular], [0, 0], 0.002);
    expectNear(vec3.distance(a.position, b.position), 2, 0.002);
  });

  it('a ball joint to the world swings with the period of a pendulum', async () => {
    const world = await openWorld(solver);
    const bob = addBall(world, [2 * Math.sin(0.2), -2 * Math.cos(0.2), 0]);
    world.addJoint({ type: 'ball', a: bob, anchor: [0, 0, 0] });
    while (bob.position[0] > 0) world.step(DT);
    const period = 2 * Math.PI * Math.sqrt((4 + 0.1) / (2 * G));
    expectNear(world.time, period / 4, 2 * DT);
    expectNear(vec3.length(bob.position), 2, 0.002);
  });

  it('a ball joint keeps to its cone, in any direction, and to its twist', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const a = addCube(world, [0, 0, 0]);
    const joint = world.addJoint({ type: 'ball', a, axis: [0, -1, 0], swing: 0.5, twist: [-0.1, 0.3] });
    run(world, 1, () => a.applyTorque([0, -1, 0]));
    expectNear(joint.angle, 0.3, 0.01);
    run(world, 1, () => a.applyTorque([1, 0, 1]));
    expectNear(joint.coordinate('swing'), 0.5, 0.01);
  });

  it.each([
    ['hinge', 'angle', 'applyTorque'],
    ['slider', 'offset', 'applyForce'],
  ])('a %s moves along its axis alone, between its limits', async (type, reading, push) => {
    const world = await openWorld(solver, WEIGHTLESS);
    const b = addCube(world, [0, 0, 0], { motion: 'static', rotation: TURNED });
    const a = addCube(world, [0, 0, 0]);
    const joint = world.addJoint({ type, a, b, axis: ASKEW, limits: [-0.4, 1.5] });
    run(world, 1.5, () => a[push]([0, 5, 0]));
    expectNear(joint[reading], 1.5, 0.005);
    expectNear(type === 'hinge' ? quat.toRotationVector(a.rotation) : a.position, vec3.scale(ASKEW, 1.5), 0.005);
    run(world, 1.5, () => a[push]([0, -5, 0]));
    expectNear(joint[reading], -0.4, 0.005);
  });

  it('a hinge counts whole turns, and stops at a limit beyond them', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const a = addBall(world, [0, 0, 0], { angularVelocity: vec3.scale(ASKEW, 10) });
    const joint = world.addJoint({ type: 'hinge', a, axis: ASKEW });
    run(world, 1);
    expectNear(joint.angle, 10, 0.02);
    joint.set({ limits: [-Infinity, 15] });
    run(world, 1);
    expectNear(joint.angle, 15, 0.05);
  });

  it('a rod keeps its length, and a rope only its greatest', async () => {
    const world = await openWorld(solver, [0, G, 0]);
    const [held, tied] = [addBall(world, [0, -2, 0]), addBall(world, [5, -2, 0])];
    const rod = world.addJoint({ type: 'distance', a: held, anchorB: [0, 0, 0] });
    const rope = world.addJoint({ type: 'distance', a: tied, anchorB: [5, 0, 0], limits: [0, 3] });
    run(world, 0.5);
    expectNear([rod.distance, rope.distance], [2, 2 - G / 8], 0.02);
    rod.set({ length: 1.9 });
    run(world, 1.5);
    expectNear([rod.distance, tied.position[1]], [1.9, 3], 0.01);
  });

  it('a distance with a motor is a winch, and no rod', async () => {
    const world = await openWorld(solver);
    const a = addBall(world, [0, -3, 0]);
    const winch = world.addJoint({ type: 'distance', a, anchorB: [0, 0, 0], motor: { speed: -1 } });
    run(world, 1);
    expectNear(winch.distance, 2, 0.02);
  });

  it('a soft cone gives by the torque over its stiffness', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const a = addCube(world, [0, 0, 0], { mass: 1, angularDamping: 5 });
    const joint = world.addJoint({ type: 'ball', a, swing: 0.3, limitSpring: { stiffness: 4, damping: 1 } });
    for (let step = 0; step < 3 / DT; step++) {
      a.applyTorque([0, 0, 1]);
      world.step(DT);
    }
    expectNear(joint.coordinate('swing'), 0.3 + 1 / 4, 0.02);
  });

  it.each([
    ['radial', 'applyForce', [0, 2, 2]],
    ['distance', 'applyForce', [1, 2, 2]],
    ['angle', 'applyTorque', [0.5, 0.5, 0.5]],
    ['angularY', 'applyTorque', [0, 1, 0]],
    ['angularZ', 'applyTorque', [0, 0, 1]],
    ['linearZ', 'applyForce', [0, 0, 3]],
  ])('a sixDof joint limits its %s', async (axis, push, load) => {
    const world = await openWorld(solver, WEIGHTLESS);
    const a = addCube(world, [0, 0, 0]);
    const joint = world.addJoint({ type: 'sixDof', a, axes: { [axis]: { limits: [-0.2, 0.6] } } });
    run(world, 1.5, () => a[push](load));
    expectNear(joint.coordinate(axis), 0.6, 0.01);
    const moved = push === 'applyForce' ? a.position : quat.toRotationVector(a.rotation);
    expectNear(moved, vec3.scale(vec3.normalize(load), 0.6), 0.01);
  });

  it.each([
    ['locked, with limits on each swing', { angularX: 'locked', angularY: SWING, angularZ: SWING }],
    ['locked, in a cone', { angularX: 'locked', swing: { limits: [0, 1] } }],
    ['limited, with one swing free', { angularX: { limits: [-0.2, 0.2] }, angularZ: SWING }],
  ])('a twist that is %s holds as the body swings round', async (_, axes) => {
    const world = await openWorld(solver, WEIGHTLESS);
    const a = addBall(world, [0, 0, 0], { mass: 10, angularDamping: 2 });
    const joint = world.addJoint({ type: 'sixDof', a, axes });
    run(world, 4, () => {
      a.applyTorque([1, 2 * Math.cos(1.3 * world.time), 2 * Math.sin(1.9 * world.time + 1)]);
      expect(joint.error.angular).toBeLessThan(0.02);
    });
  });

  it('frames that start apart are drawn together', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const a = addCube(world, [0.2, 0, 0], { linearDamping: 5, angularDamping: 5 });
    world.addJoint({ type: 'fixed', a, frameA: { position: [0, 0.1, 0] }, frameB: { rotation: TURNED } });
    run(world, 2);
    expectNear(a.position, quat.rotate(TURNED, [0, -0.1, 0]), 0.005);
    expectNear(quat.angleBetween(a.rotation, TURNED), 0, 0.005);
  });

  it('a joint reports the force and the torque that it bears', async () => {
    const world = await openWorld(solver);
    const a = addCube(world, [2, 0, 0], { mass: 3 });
    const joint = world.addJoint({ type: 'fixed', a, anchor: [0, 0, 0] });
    run(world, 0.2);
    // Havok slows a body that is nearly still, which takes 3% off the load.
    expectNear(vec3.scale(joint.force, 1 / (3 * G)), [0, 1, 0], 0.04);
    expectNear(vec3.scale(joint.torque, 1 / (6 * G)), [0, 0, 1], 0.04);
  });

  it('contradictions and closed loops stay finite and calm', async () => {
    const world = await openWorld(solver);
    const corners = [
      [0, 0, 0],
      [2, 0, 0],
      [2, 0, 2],
      [0, 0, 2],
    ].map((at) => addCube(world, at));
    corners.forEach((a, i) => world.addJoint({ type: 'hinge', a, b: corners[(i + 1) % 4], axis: [0, 1, 0] }));
    world.addJoint({ type: 'distance', a: corners[0], anchorB: [0, 3, 0] });
    world.addJoint({ type: 'distance', a: corners[0], anchorB: [0, 3, 0], length: 2.5 });
    run(world, 2);
    for (const body of corners) expect(vec3.length(body.velocity)).toBeLessThan(15);
    expect(vec3.distance(corners[0].position, [0, 3, 0])).toBeLessThan(3.2);
  });
});

it('a tangle of joints that a kinematic body tears apart stays between its ends, on our solver', async () => {
  for (let seed = 0; seed < 2; seed++) {
    const random = new Random(seed);
    const world = await openWorld('custom');
    const links = Array.from({ length: 12 }, () =>
      addCube(world, random.inCube(2), { mass: 10 ** random.range(-1, 2) }),
    );
    const hand = addCube(world, [0, 3, 0], { motion: 'kinematic', velocity: [2, 0, 0] });
    for (const a of [...links, ...links]) {
      const b = random.pick([...links.filter((link) => link !== a), hand, null]);
      world.addJoint({ type: random.pick(['ball', 'fixed', 'hinge']), a, b, axis: random.direction() });
    }
    for (let step = 0; step < 90; step++) {
      world.step(1 / 60);
      // The hand ends less than 5 m from the origin.
      for (const link of links) expect(vec3.length(link.position)).toBeLessThan(20);
    }
  }
});

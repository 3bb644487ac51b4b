import { describe, expect, it } from 'vitest';
import { createWorld } from '../create-world.js';
import { InputError } from '../../core/input-error.js';
import { SOLVERS } from '../world.js';
import { addBall, addFloor, box, boxCorners, DT, openWorld, run, sheet, sphere } from './fixtures.js';

const add = (options) => (world) => world.addBody({ shape: sphere(1), ...options });
const shaped = (shape) => add({ shape, motion: 'static' });
const join = (options) => (world, ball) => world.addJoint({ a: ball, ...options });
const edited = (edit) => (world) => {
  const saved = structuredClone(world.snapshot());
  edit(saved);
  world.restore(saved);
};

const BAD_CALLS = [
  ['shape.radius', add({ shape: sphere(0) })],
  ['shape.halfExtents[1]', add({ shape: box(1, -1, 1) })],
  ['shape.halfHeight', shaped({ type: 'capsule', radius: 1, halfHeight: NaN })],
  ['shape.type must be one of sphere, box', shaped({ type: 'cone' })],
  ['shape.points', shaped({ type: 'hull', points: boxCorners(1, 0, 0) })],
  ['shape.indices[2]', shaped({ ...sheet(1), indices: [0, 1, 4] })],
  ['shape.children[0].shape.radius', shaped({ type: 'compound', children: [{ shape: sphere(Infinity) }] })],
  ['mass must be given', add({ shape: box(1, 0, 1) })],
  ['mass must be finite', add({ mass: Infinity })],
  ['shape.halfExtents[2]', shaped(box(0, 1, 0))],
  ['shape.heights', shaped({ type: 'heightField', heights: [0, 0, 0], columns: 2, rows: 2, cellSize: 1 })],
  ['shape.children[0].friction', shaped({ type: 'compound', children: [{ shape: sphere(1), friction: -1 }] })],
  ['frictionCombine must be one of', add({ frictionCombine: 'mean' })],
  ['inertia must not be negative', add({ inertia: [1, -1, 1] })],
  ['inertia must be symmetric', add({ inertia: [1, 0.5, 0, 0, 1, 0, 0, 0, 1] })],
  ['centerOfMass[0]', (_, ball) => ball.setMass({ mass: 5, centerOfMass: [NaN, 0, 0] })],
  ['motion must be one of', (_, ball) => ball.setMotion('animated')],
  ['must be kinematic for moveTo', (_, ball) => ball.moveTo([1, 1, 1])],
  ['type must be one of fixed', join({ type: 'weld' })],
  ['axis must be three numbers', join({ type: 'hinge' })],
  ['axis must not be zero', join({ type: 'slider', axis: [0, 0, 0] })],
  ['axisY must not lie along axis', join({ type: 'sixDof', axis: [0, 1, 0], axisY: [0, -2, 0] })],
  ['limits must run from low to high', join({ type: 'hinge', axis: [1, 0, 0], limits: [1, 0] })],
  ['motor.maxForce', join({ type: 'hinge', axis: [1, 0, 0], motor: { speed: 1, maxForce: -1 } })],
  ['a fixed joint has no field "motor"', join({ type: 'fixed', motor: { speed: 1 } })],
  ['axes.linearY.spring.stiffness', join({ type: 'sixDof', axes: { linearY: { spring: { damping: 1 } } } })],
  ['swing', join({ type: 'ball', swing: 4 })],
  ['breakForce', join({ type: 'ball', breakForce: NaN })],
  ['anchorB must be given', join({ type: 'distance' })],
  ['a and b must be two bodies', (world, ball) => world.addJoint({ type: 'ball', a: ball, b: ball })],
  ['b must be a body of this world', join({ type: 'ball', b: {} })],
  ['joint must be a joint of this world', (world) => world.removeJoint({})],
  ['mass', add({ mass: -1 })],
  ['density', add({ density: 0 })],
  ['position[1]', add({ position: [0, NaN, 0] })],
  ['rotation', add({ rotation: [0, 0, 0, 0] })],
  ['velocity', add({ velocity: [1, 2] })],
  ['velocity', add({ motion: 'static', velocity: [1, 0, 0] })],
  ['friction', add({ friction: -0.1 })],
  ['restitution', add({ restitution: 1.5 })],
  ['layer', add({ layer: 0.5 })],
  ['"restitusion"', add({ restitusion: 1 })],
  ['dt', (world) => world.step(0)],
  ['dt', (world) => world.step(16.7)],
  ['gravity[0]', (world) => world.setGravity([Infinity, 0, 0])],
  ['direction', (world) => world.raycast([0, 0, 0], [0, 0, 0], 1)],
  ['maxDistance', (world) => world.closestPoint([0, 0, 0], NaN)],
  ['radius', (world) => world.sweepSphere([0, 0, 0], 0, [0, 1, 0], 1)],
  ['shape', (world) => world.overlap(sheet(1), [0, 0, 0])],
  ['filter.ignore', (world) => world.raycast([0, 0, 0], [0, 1, 0], 1, { ignore: {} })],
  ['listener', (world) => world.onContact(null)],
  ['rotation[3]', (_, ball) => ball.setPose([5, 5, 5], [0, 0, 0, NaN])],
  ['angularVelocity[2]', (_, ball) => ball.setAngularVelocity([0, 0, '1'])],
  ['restitution', (_, ball) => ball.setProperties({ gravityScale: 0, restitution: -1 })],
  ['point[0]', (_, ball) => ball.applyImpulse([1, 0, 0], [NaN, 0, 0])],
  ['force[1]', (_, ball) => ball.applyForce([1, Infinity, 0])],
  ['is static', (world) => world.getBody(1).setVelocity([1, 0, 0])],
  ['snapshot', (world) => world.restore(null)],
  ['snapshot.bodies[1].position[0]', edited((saved) => (saved.bodies[1].position[0] = NaN))],
  ['snapshot.bodies[1].velocity', edited((saved) => delete saved.bodies[1].velocity)],
  ['snapshot.bodies[1].properties.friction', edited((saved) => (saved.bodies[1].properties.friction = -1))],
  ['snapshot.bodies[1].definition.id', edited((saved) => (saved.bodies[1].definition.id = 1))],
  ['snapshot.bodies[1].definition.mass', edited((saved) => (saved.bodies[1].definition.mass = 0))],
  ['snapshot.bodies[1].definition.shape.radius', edited((saved) => (saved.bodies[1].definition.shape.radius = -1))],
  ['snapshot.nextId', edited((saved) => (saved.nextId = 1.5))],
];

describe.each(SOLVERS)('refusals on %s', (solver) => {
  it.each(BAD_CALLS)('name %s, and change nothing', async (field, call) => {
    const [world, twin] = [await openWorld(solver), await openWorld(solver)];
    for (const each of [world, twin]) {
      addFloor(each);
      addBall(each, [0, 0.5, 0], { velocity: [2, 0, 0] });
      each.step(DT);
    }
    expect(() => call(world, world.getBody(2))).toThrow(InputError);
    expect(() => call(world, world.getBody(2))).toThrow(field);
    for (const each of [world, twin]) run(each, 0.1);
    expect([world.stateHash(), world.time]).toEqual([twin.stateHash(), twin.time]);
    expect(addBall(world, [0, 9, 0]).id).toBe(3);
  });

  it('a body of another world is refused', async () => {
    const [world, other] = [await openWorld(solver), await openWorld(solver)];
    const [own, foreign] = [addBall(world, [0, 0, 0]), addBall(other, [0, 0, 0])];
    expect(() => world.removeBody(foreign)).toThrow('body must be a body of this world');
    expect([own.removed, foreign.removed]).toEqual([false, false]);
  });

  it('a world refuses bad options', async () => {
    await expect(createWorld({ solver, gravity: [0, NaN, 0] })).rejects.toThrow('gravity[1]');
    await expect(createWorld({ solver: `${solver}2` })).rejects.toThrow('solver must be one of custom, havok');
  });
});

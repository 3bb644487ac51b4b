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
  SOLIDS,
  WEIGHTLESS,
} from './fixtures.js';

/** Adding 0 turns -0 into 0: the two behave alike, and a solver may keep either. */
const states = (world) =>
  world.bodies.map((b) => [b.id, b.position, b.rotation, b.velocity, b.angularVelocity].flat().map((x) => x + 0));

async function busyWorld(solver) {
  const world = await openWorld(solver);
  world.addBody({ shape: sheet(50), motion: 'static', name: 'ground' });
  addBall(world, [0, 0.5, 0], { velocity: [3, 0, 0], angularVelocity: [0, 0, -6] });
  addCube(world, [0, 0.5, 5], { motion: 'kinematic', velocity: [0, 1, 0] });
  addCube(world, [0, 30, -5], { shape: SOLIDS.compound, velocity: [1, 2, 0], angularVelocity: [0, 2, 0] });
  run(world, 0.5);
  return world;
}

describe.each(SOLVERS)('snapshots on %s', (solver) => {
  it('the same run gives the same hash, and a nudge changes it', async () => {
    const worlds = [await busyWorld(solver), await busyWorld(solver)];
    expect(worlds[0].stateHash()).toBe(worlds[1].stateHash());
    worlds[1].getBody(2).applyImpulse([1e-4, 0, 0]);
    expect(worlds[0].stateHash()).not.toBe(worlds[1].stateHash());
  });

  it('restore brings back state, time, gravity, properties and the same body objects', async () => {
    const world = await busyWorld(solver);
    const [bodies, before, time] = [world.bodies, states(world), world.time];
    const saved = world.snapshot();
    bodies[0].setPose([0, -3, 0]);
    bodies[1].setProperties({ friction: 0 });
    world.removeBody(bodies[3]);
    const later = addBall(world, [9, 9, 9]);
    world.setGravity([1, 0, 0]);
    run(world, 0.5);
    world.restore(saved);
    expect(states(world)).toEqual(before);
    bodies.forEach((body, i) => expect(world.bodies[i]).toBe(body));
    expect([world.time, world.gravity, bodies[1].friction, later.removed]).toEqual([time, [0, -G, 0], 0.5, true]);
    expectNear(world.raycast([-9, 1, 0], [0, -1, 0], 9)?.distance, 1, 1e-4);
    expect(addBall(world, [9, 9, 9]).id).toBe(later.id);
  });

  it.each(SOLVERS)('a cloned snapshot carries the scene on in a world on %s', async (other) => {
    const [world, twin] = [await busyWorld(solver), await openWorld(other, WEIGHTLESS)];
    twin.restore(structuredClone(world.snapshot()));
    expect(states(twin)).toEqual(states(world));
    expect([twin.stateHash(), twin.time, twin.getBody(1).name]).toEqual([world.stateHash(), world.time, 'ground']);
    run(world, 1);
    run(twin, 1);
    for (const body of world.bodies) {
      expectNear(twin.getBody(body.id).position, body.position, 0.02);
      expectNear(twin.getBody(body.id).velocity, body.velocity, 0.01);
    }
  });

  it('a force that waits for its step is saved, and a later one is dropped', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const ball = addBall(world, [0, 0, 0]);
    ball.applyForce([2 / DT, 0, 0]);
    const saved = world.snapshot();
    world.step(DT);
    ball.applyForce([0, 9 / DT, 0]);
    world.restore(saved);
    world.step(DT);
    expectNear(ball.velocity, [2, 0, 0], 1e-5);
  });

  it('sleep and contacts are saved, and restoring raises no event', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const cube = addCube(world, [0, 0.5, 0]);
    addCube(world, [0, 0.5, 0], { motion: 'static', trigger: true });
    run(world, 3);
    const saved = world.snapshot();
    cube.setPose([0, 9, 0]);
    run(world, 0.2);
    const events = record(world);
    world.restore(saved);
    expect([cube.sleeping, world.contacts().length]).toEqual([true, 2]);
    run(world, 0.1);
    expect(cube.sleeping).toBe(true);
    cube.applyImpulse([0.5, 0, 0]);
    run(world, 0.1);
    expect(events).toEqual([]);
    cube.setVelocity([0, 9, 0]);
    run(world, 0.5);
    expect(events.map((event) => event.type)).toEqual(['end', 'end']);
  });
});

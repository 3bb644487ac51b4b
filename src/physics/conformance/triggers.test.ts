import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../world.js';
import {
  addBall,
  addCube,
  addFloor,
  box,
  DT,
  expectNear,
  openWorld,
  record,
  run,
  SOLIDS,
  WEIGHTLESS,
} from './fixtures.js';

const addZone = (world, options) => world.addBody({ shape: box(1), motion: 'static', trigger: true, ...options });
const types = (events) => events.map((event) => event.type);

describe.each(SOLVERS)('triggers on %s', (solver) => {
  it.each(Object.keys(SOLIDS))('a %s reports a passage once, and stops nothing', async (name) => {
    const world = await openWorld(solver, WEIGHTLESS);
    const zone = addZone(world, { shape: SOLIDS[name] });
    const ball = addBall(world, [0, 2, 0], { velocity: [0, -2, 0] });
    const events = [];
    world.onContact((event) => events.push({ ...event, time: world.time }));
    run(world, 2);
    expect(types(events)).toEqual(['begin', 'end']);
    expect(events[0]).toMatchObject({ a: zone, b: ball, trigger: true, impulse: 0 });
    expectNear([events[0].time, events[1].time], [0.5, 1.5], 3 * DT);
    expectNear(ball.velocity, [0, -2, 0], 1e-6);
  });

  it('report a ball that crosses within one step', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    addZone(world, { shape: box(1, 0.05, 1) });
    addBall(world, [0, 7.5, 0], { velocity: [0, -600, 0] });
    const events = record(world);
    run(world, 0.1);
    expect(types(events)).toEqual(['begin', 'end']);
  });

  it('pay no heed to a near miss', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    addZone(world);
    addBall(world, [1.55, 9, 0], { velocity: [0, -40, 0] });
    const events = record(world);
    run(world, 0.5);
    expect(events).toEqual([]);
  });

  it('keep a body that falls asleep inside, until it is taken away', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const zone = addZone(world);
    const cube = addCube(world, [0, 0.5, 0]);
    const events = record(world);
    const visits = () => types(events.filter((event) => event.trigger));
    run(world, 3);
    expect(cube.sleeping).toBe(true);
    expect(world.contacts(zone).map(({ b }) => b.id)).toEqual([cube.id]);
    cube.setPose([0.2, 0.5, 0]);
    run(world, 3);
    expect(visits()).toEqual(['begin']);
    cube.setPose([9, 0.5, 0]);
    world.step(DT);
    expect(visits()).toEqual(['begin', 'end']);
  });

  it('notice a sleeping body when they are put on it or moved about it', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    addCube(world, [0, 0.5, 0]);
    run(world, 3);
    const events = record(world);
    const zone = addZone(world);
    run(world, 3);
    zone.setPose([0.1, 0, 0]);
    run(world, 3);
    expect(types(events)).toEqual(['begin']);
    zone.setPose([9, 0, 0]);
    world.step(DT);
    expect(types(events)).toEqual(['begin', 'end']);
  });

  it('move if kinematic, and see only dynamic bodies in their layers', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    addZone(world, { motion: 'kinematic', position: [-3, 0, 0], velocity: [6, 0, 0], mask: 1 });
    const seen = addBall(world, [0, 0, 0]);
    addBall(world, [2, 0, 0], { layer: 2 });
    addBall(world, [4, 0, 0], { motion: 'static' });
    addBall(world, [6, 0, 0], { motion: 'kinematic' });
    addBall(world, [8, 0, 0], { mask: 0 });
    const events = record(world);
    run(world, 3);
    expect(events.map(({ type, b }) => `${type} ${b.id}`)).toEqual([`begin ${seen.id}`, `end ${seen.id}`]);
  });
});

import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import { box } from '../../conformance/fixtures.js';
import { createWorld } from '../../create-world.js';
import { addPile, DT, grid, KINDS, randomShape } from './rig.js';

describe('a restored world', () => {
  /** A pile that falls on a turntable beside some sleepers, and is pushed, thinned and added to on a timetable. */
  function build(world, random) {
    world.addBody({ shape: grid(12, 2, (x, z) => (x * x + z * z) / 200), motion: 'static' });
    world.addBody({
      shape: box(1.2, 0.1, 1.2),
      motion: 'kinematic',
      position: [1, 0.2, 0],
      angularVelocity: [0, 1, 0],
    });
    world.addBody({ shape: box(1.5), motion: 'static', trigger: true });
    world.addBody({ shape: box(1, 0.2, 1), motion: 'static', position: [-3, 0.2, 0] });
    for (let i = 0; i < 3; i++) world.addBody({ shape: box(0.3), position: [-3, 0.7 + 0.6 * i, 0] });
    addPile(world, random, 12, { restitution: 0.3, rollingResistance: 0.05, spinFriction: 0.02 });
  }

  /** Steps, and then meddles, so that a snapshot holds pending forces and contacts with removed bodies. */
  function advance(world, tick) {
    const events = [];
    const stop = world.onContact(({ type, a, b }) => events.push([type, a.id, b.id]));
    world.step(tick % 7 ? DT : DT / 2);
    stop();
    const random = new Random(tick);
    const pick = () => random.pick(world.bodies.filter((body) => body.id > 7));
    pick().applyForce(random.inCube(300), random.inCube(1));
    if (tick % 25 === 0) world.removeBody(pick());
    if (tick % 25 === 1 && tick > 60)
      world.addBody({ shape: randomShape(random, random.pick(KINDS)), position: [-3, 4, 0], velocity: [0, -5, 0] });
    if (tick % 31 === 0) pick().setPose([0, 3, 0]);
    if (tick % 20 === 0) world.getBody(2).setAngularVelocity([0, tick % 40 ? -1 : 0, 0]);
    return { events, ...stateOf(world) };
  }

  function stateOf(world) {
    return {
      time: world.time,
      hash: world.stateHash(),
      sleepers: world.bodies.filter((body) => body.sleeping).map((body) => body.id),
      contacts: world.contacts().map(({ a, b, impulse, point }) => [a.id, b.id, impulse, ...point].join()),
    };
  }

  it.each([1, 2])('resumes bit for bit from the midst of a mixed pile, seed %i', async (seed) => {
    const world = await createWorld();
    build(world, new Random(seed));
    const [states, snapshots] = [[], new Map()];
    for (let tick = 0; tick < 240; tick++) {
      states.push(advance(world, tick));
      if ([20, 45, 50, 62, 76, 100, 124, 160].includes(tick)) snapshots.set(tick, world.snapshot());
    }
    expect(states.some(({ sleepers }) => sleepers.length > 0)).toBe(true);

    for (const [from, snapshot] of snapshots) {
      const other = await createWorld();
      other.restore(structuredClone(snapshot));
      world.restore(snapshot);
      // A snapshot of a world that has only just been restored is as good as the first.
      if (from % 20 === 0) world.restore(world.snapshot());
      for (const resumed of [world, other]) {
        expect(resumed.stateHash()).toBe(states[from].hash);
        for (let tick = from + 1; tick < from + 60; tick++) {
          expect(advance(resumed, tick), `step ${tick}, resumed from ${from}`).toEqual(states[tick]);
        }
      }
    }
  });
});

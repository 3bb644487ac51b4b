import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../world.js';
import { addBall, expectNear, G, openWorld, run, WEIGHTLESS } from './fixtures.js';

/** Each moves a body of unit mass and unit inertia along one coordinate, which starts at `start`. */
const KINDS = [
  {
    type: 'hinge',
    placing: { axis: [0, 1, 0] },
    reading: 'angle',
    start: 0,
    speed: 'angularVelocity',
    push: 'applyTorque',
  },
  { type: 'slider', placing: { axis: [0, 1, 0] }, reading: 'offset', start: 0, speed: 'velocity', push: 'applyForce' },
  {
    type: 'distance',
    placing: { anchorB: [0, -5, 0], limits: null },
    reading: 'distance',
    start: 5,
    speed: 'velocity',
    push: 'applyForce',
  },
];

describe.each(SOLVERS)('joint drives on %s', (solver) => {
  describe.each(KINDS)('of a $type joint', ({ type, placing, reading, start, speed, push }) => {
    async function rig(settings, initialSpeed = 0) {
      const world = await openWorld(solver, WEIGHTLESS);
      const a = addBall(world, [0, 0, 0], { inertia: [1, 1, 1], canSleep: false, [speed]: [0, initialSpeed, 0] });
      const joint = world.addJoint({ type, a, ...placing, ...settings });
      const load = (force) => () => a[push]([0, force, 0]);
      return { world, joint, load, moved: () => joint[reading] - start, rate: () => a[speed][1] };
    }

    it('a motor gains speed at its greatest force, holds its speed, and can be steered', async () => {
      const { world, joint, rate } = await rig({ motor: { speed: 3, maxForce: 2 } }, 1);
      run(world, 0.5);
      expectNear(rate(), 2, 0.01);
      run(world, 1);
      expectNear(rate(), 3, 0.01);
      joint.set({ motor: { speed: 1 } });
      run(world, 0.5);
      expectNear(rate(), 2, 0.01);
    });

    it('a motor goes to a position no faster than it may, and holds it under load', async () => {
      const { world, joint, moved, load } = await rig({ motor: { position: start + 4, speed: 4, maxForce: 1000 } });
      run(world, 0.5);
      expectNear(moved(), 2, 0.05);
      run(world, 1.5, load(-5));
      expectNear(moved(), 4, 0.01);
      joint.set({ motor: { position: start + 2.5, speed: 0, maxForce: 1e5 } });
      run(world, 1.5);
      expectNear(moved(), 2.5, 0.01);
    });

    it('friction slows it evenly, beside a motor too', async () => {
      const { world, joint, rate } = await rig({ friction: 2 }, 4);
      run(world, 0.5);
      expectNear(rate(), 3, 0.02);
      joint.set({ motor: { speed: 9, maxForce: 3 } });
      run(world, 0.5);
      expectNear(rate(), 3.5, 0.02);
    });

    it('a spring swings at its own frequency', async () => {
      const { world, moved } = await rig({ spring: { stiffness: 4, rest: start + 1 } });
      run(world, Math.PI / 2);
      expectNear(moved(), 2, 0.06);
    });

    it("a drive's damping draws the speed toward its own", async () => {
      const { world, rate } = await rig({ motor: { speed: 5, spring: { stiffness: 50, damping: 1 } } }, 1);
      run(world, 1);
      expectNear(rate(), 5 - 4 / Math.E, 0.03);
    });

    it('a soft limit gives by the load over its stiffness, until it is made hard', async () => {
      const limitSpring = { stiffness: 100, damping: 15 };
      const { world, joint, moved, load } = await rig({ limits: [start - 1, start + 0.5], limitSpring });
      run(world, 2, load(50));
      expectNear(moved(), 1, 0.03);
      joint.set({ limitSpring: null });
      run(world, 2, load(50));
      expectNear(moved(), 0.5, 0.01);
    });
  });

  it('a weak motor keeps its body awake until it is up to speed', async () => {
    const world = await openWorld(solver, WEIGHTLESS);
    const a = addBall(world, [0, 0, 0], { inertia: [1, 1, 1] });
    world.addJoint({ type: 'hinge', a, axis: [0, 1, 0], motor: { speed: 1, spring: { stiffness: 0, damping: 1 } } });
    run(world, 3);
    expectNear(a.angularVelocity[1], 1 - Math.exp(-3), 0.03);
  });

  it('a distance spring rests at the length that it was made with', async () => {
    const world = await openWorld(solver);
    const a = addBall(world, [0, -2, 0]);
    const joint = world.addJoint({ type: 'distance', a, anchorB: [0, 0, 0], spring: { stiffness: G } });
    run(world, Math.PI / Math.sqrt(G));
    expect(joint.axes.distance.limits).toBeNull();
    expectNear(joint.distance, 4, 0.06);
  });
});

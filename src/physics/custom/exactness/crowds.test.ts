/** Many small mechanisms that touch one another, whose joints are iterated and not factored. */
import { expect, it } from 'vitest';
import * as vec3 from '../../../core/math/vec3.js';
import { box, G } from '../../conformance/fixtures.js';
import { createWorld } from '../../create-world.js';
import { addGround, DT, run } from './rig.js';

const [LENGTH, RADIUS] = [0.5, 0.05];

/** Four posts on one loose slab. Each holds eight balls of 1 kg, which hang in line with `angle` to the vertical. */
async function pendulums(angle, settings) {
  const world = await createWorld();
  addGround(world, 'box');
  world.addBody({ shape: box(6, 0.1, 6), position: [0, 0.1, 0], mass: 200, friction: 1 });
  const joints = [-4.5, -1.5, 1.5, 4.5].flatMap((z) => {
    const post = world.addBody({ shape: box(3, 0.1, 1.4), position: [0, 0.3, z], mass: 25, friction: 1 });
    return Array.from({ length: 8 }, (_, i) => {
      const [anchor, side] = [[0, 1.2, z + (i - 3.5) * 0.3], i % 2 ? 1 : -1];
      const position = vec3.addScaled(anchor, [side * Math.sin(angle), -Math.cos(angle), 0], LENGTH);
      const a = world.addBody({ shape: { type: 'sphere', radius: RADIUS }, position, mass: 1 });
      return world.addJoint({ type: 'hinge', a, b: post, anchor, axis: [0, 0, side], ...settings });
    });
  });
  return { world, joints };
}

const heightOf = ({ a }) => a.position[1] - (1.2 - LENGTH);
const energyOf = (joint) =>
  G * heightOf(joint) +
  0.5 * vec3.length(joint.a.velocity) ** 2 +
  0.2 * (RADIUS * vec3.length(joint.a.angularVelocity)) ** 2;

it('their limbs swing on, and gain no energy', async () => {
  const { world, joints } = await pendulums(0.4, {});
  run(world, 10);
  for (const joint of joints) {
    expect(energyOf(joint) / (G * LENGTH * (1 - Math.cos(0.4)))).toBeGreaterThan(0.9);
    expect(energyOf(joint) / (G * LENGTH * (1 - Math.cos(0.4)))).toBeLessThan(1.01);
    expect(joint.distance).toBeLessThan(1e-3);
  }
});

it.each([
  ['a stop', { limits: [-0.2, 1] }, 0.8],
  ['friction', { friction: 1.05 * G * LENGTH * Math.sin(1) }, 1],
])('%s holds a limb up, and reports what it bears', async (_, settings, angle) => {
  const { world, joints } = await pendulums(1, settings);
  run(world, 2);
  for (const joint of joints) {
    expect(heightOf(joint)).toBeCloseTo(LENGTH * (1 - Math.cos(angle)), 2);
    expect(joint.force[1]).toBeCloseTo(G, 1);
    expect(vec3.length(joint.torque)).toBeCloseTo(G * LENGTH * Math.sin(angle), 1);
  }
});

it('they resume bit for bit', async () => {
  const [{ world }, other] = [await pendulums(1, { limits: [-1.5, 0], friction: 0.1 }), await createWorld()];
  run(world, 0.3);
  other.restore(structuredClone(world.snapshot()));
  for (const each of [world, other]) run(each, 30 * DT);
  expect(other.stateHash()).toBe(world.stateHash());
});

import * as quat from '../../../core/math/quat.js';
import { clamp } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import { ball, ballShape, slab } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';

/** In metres: how far the ball flies to the wall, and how high. */
const RANGE = 7;
const HEIGHT = 1.5;
/** In seconds: the least and the most of the rebound that is watched. */
const REBOUND = { least: 0.2, most: 1.5 };

export const thinWall = defineExperiment({
  name: 'thin-wall',
  title: 'A fast ball and a thin wall',
  description:
    'A weightless ball is fired at a wall far thinner than the distance it covers in one step. A solver that only looks ' +
    'for overlaps lets it through. One that looks ahead must still turn it at the right moment and at the right speed.',
  formula: 'gap = d − v t before the impact at t₀ = d / v, and e v (t − t₀) after it',
  parameters: {
    speed: { label: 'Speed', unit: 'm/s', min: 5, max: 500, step: 5, default: 100 },
    thickness: { label: 'Wall thickness', unit: 'mm', min: 1, max: 200, step: 1, default: 10 },
    radius: { label: 'Ball radius', unit: 'm', min: 0.02, max: 0.5, step: 0.01, default: 0.15 },
    restitution: { label: 'Restitution', unit: '', min: 0, max: 1, step: 0.05, default: 0.1 },
  },
  quantity: { label: 'Gap to the wall', unit: 'm' },
  headline: { label: 'Gap to the wall at the end', unit: 'm', tolerance: 1e-3 },
  setup({ speed, thickness, radius, restitution }) {
    const shape = ballShape('solid', radius);
    const halfThickness = thickness / 2000;
    const impact = RANGE / speed;
    const gap = (time: number): number => speed * (time < impact ? impact - time : restitution * (time - impact));
    const placeAt = (time: number): vec3.Vec3 => [-radius - gap(time), HEIGHT, 0];
    return {
      duration: impact + clamp(RANGE / (restitution * speed), REBOUND.least, REBOUND.most),
      camera: { target: [-3, HEIGHT, 0], position: [-6, 3.5, 10] },
      build(world) {
        world.setGravity(vec3.ZERO);
        const ground = world.addBody(slab(-RANGE, 1, 0));
        const wall = world.addBody({
          name: 'wall',
          motion: 'static',
          shape: { type: 'box', halfExtents: [halfThickness, HEIGHT, 2] },
          position: [halfThickness, HEIGHT, 0],
        });
        const body = world.addBody(ball(shape, { position: placeAt(0), velocity: [speed, 0, 0], restitution }));
        return { bodies: [ground, wall, body], observe: () => -radius - body.position[0] };
      },
      markers: (time) => [{ shape, position: placeAt(time), rotation: quat.IDENTITY }],
      exact: gap,
    };
  },
});

import { cos, sin } from '../../../core/math/elementary.js';
import * as quat from '../../../core/math/quat.js';
import { radians } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { ball, ballShape, GRAVITY } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';

export const flight = defineExperiment({
  name: 'flight',
  title: 'Free flight',
  description:
    'A ball is thrown and touches nothing, so any error comes from the integrator alone. One that updates velocity ' +
    'and then position falls too far, by ½ g t times the length of its step.',
  formula: 'y = v t sin θ − ½ g t², x = v t cos θ',
  parameters: {
    speed: { label: 'Speed', unit: 'm/s', min: 0, max: 40, step: 0.5, default: 12 },
    angle: { label: 'Elevation', unit: '°', min: 0, max: 90, step: 1, default: 60 },
    gravity: { label: 'Gravity', unit: 'm/s²', min: 0, max: 25, step: 0.1, default: GRAVITY },
    time: { label: 'Time in the air', unit: 's', min: 0.5, max: 5, step: 0.1, default: 2 },
  },
  quantity: { label: 'Height', unit: 'm' },
  headline: { label: 'Final height', unit: 'm', tolerance: 0.001 },

  setup({ speed, angle, gravity, time: duration }) {
    const shape = ballShape();
    const velocity: Vec3 = [speed * cos(radians(angle)), speed * sin(radians(angle)), 0];
    const at = (time: number): Vec3 => [velocity[0] * time, (velocity[1] - (gravity * time) / 2) * time, 0];
    const [width, end] = at(duration);
    const top = at(velocity[1] < gravity * duration ? velocity[1] / gravity : duration)[1];
    const bottom = Math.min(0, end);
    const target: Vec3 = [width / 2, (top + bottom) / 2, 0];
    return {
      duration,
      camera: { target, position: vec3.add(target, [0, 1, 4 + Math.max(width, 1.3 * (top - bottom))]) },
      exact: (time) => at(time)[1],
      markers: (time) => [{ shape, position: at(time), rotation: quat.IDENTITY }],
      build(world) {
        world.setGravity([0, -gravity, 0]);
        const body = world.addBody(ball(shape, { velocity }));
        return { bodies: [body], observe: () => body.position[1] };
      },
    };
  },
});

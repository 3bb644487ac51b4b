import * as quat from '../../../math/quat.js';
import { radians } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import { ball, BALL_KIND, BALL_RADIUS, ballShape, inertiaFactor } from '../apparatus.js';
import { rolled, slab, slopeAccelerations } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';

const DURATION = 2;

export const incline = defineExperiment({
  name: 'incline',
  title: 'Rolling down an incline',
  description:
    'A ball is let go on a slope. Part of its energy goes into spin, so it gains speed more slowly than a sliding ' +
    'block would, and a hollow ball more slowly than a solid one. With too little friction it slips as it rolls.',
  formula: 's = ½ a t², a = g sin θ / (1 + k), or g (sin θ − μ cos θ) if it slips; k = 2/5 solid, 2/3 hollow',
  parameters: {
    angle: { label: 'Slope', unit: '°', min: 1, max: 60, step: 1, default: 20 },
    friction: { label: 'Friction', unit: '', min: 0, max: 1, step: 0.01, default: 0.8 },
    ball: BALL_KIND,
  },
  quantity: { label: 'Distance down the slope', unit: 'm' },
  headline: { label: 'Distance after 2 s', unit: 'm', tolerance: 0.001 },

  setup({ angle, friction, ball: kind }) {
    const shape = ballShape(kind);
    const tilt = rolled(radians(angle));
    const downhill = quat.rotate(tilt, vec3.X);
    const start = quat.rotate(tilt, [0, BALL_RADIUS, 0]);
    const { center, rim } = slopeAccelerations(radians(angle), friction, inertiaFactor(kind));
    const exact = (time: number): number => (center * time * time) / 2;
    const length = exact(DURATION);
    const middle = vec3.scale(downhill, length / 2);
    return {
      duration: DURATION,
      camera: { target: middle, position: vec3.add(middle, [0, 1.5, 4 + length]) },
      exact,
      markers: (time) => [
        {
          shape,
          position: vec3.addScaled(start, downhill, exact(time)),
          rotation: rolled((rim * time * time) / (2 * BALL_RADIUS)),
        },
      ],
      build(world) {
        const ground = world.addBody(slab(0, length, friction, tilt));
        const body = world.addBody(ball(shape, { position: start, friction }));
        return { bodies: [ground, body], observe: () => vec3.dot(vec3.sub(body.position, start), downhill) };
      },
    };
  },
});

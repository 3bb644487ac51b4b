import * as quat from '../../../math/quat.js';
import * as vec3 from '../../../math/vec3.js';
import type { Vec3 } from '../../../math/vec3.js';
import { ball, BALL_RADIUS, ballShape } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';

/** In seconds. It is no whole number of steps at any step rate on offer, as a real impact is not. */
const IMPACT_TIME = 0.5137;
const DURATION = 1.25;

export const collision = defineExperiment({
  name: 'collision',
  title: 'Two balls colliding',
  description:
    'A smooth ball of 1 kg strikes another at rest, without gravity: head-on at an offset of 0, and glancing above ' +
    'it. The struck ball leaves along the line of centres at the moment of impact, so a solver that finds that ' +
    'moment early or late sends it the wrong way.',
  formula: 'v₂ = (1 + e) v cos φ · m₁ / (m₁ + m₂) along the line of centres, sin φ = offset; v₂ cos φ of it is forward',
  parameters: {
    offset: { label: 'Offset (0 is head-on)', unit: 'diameters', min: 0, max: 0.95, step: 0.05, default: 0.5 },
    speed: { label: 'Speed', unit: 'm/s', min: 1, max: 30, step: 0.5, default: 5 },
    restitution: { label: 'Restitution', unit: '', min: 0, max: 1, step: 0.01, default: 0.9 },
    mass: { label: 'Mass of the struck ball', unit: 'kg', min: 0.1, max: 10, step: 0.1, default: 1 },
  },
  quantity: { label: 'Forward speed of the struck ball', unit: 'm/s' },
  headline: { label: 'Forward speed of the struck ball', unit: 'm/s', tolerance: 0.001 },

  setup({ offset, speed, restitution, mass }) {
    const shape = ballShape();
    const normal: Vec3 = [Math.sqrt(1 - offset * offset), 0, -offset];
    const velocity: Vec3 = [speed, 0, 0];
    const atImpact = vec3.scale(normal, -2 * BALL_RADIUS);
    const struckAfter = vec3.scale(normal, ((1 + restitution) * speed * normal[0]) / (1 + mass));
    const strikerAfter = vec3.addScaled(velocity, struckAfter, -mass);
    const positions = (time: number): Vec3[] => {
      const since = time - IMPACT_TIME;
      if (since < 0) return [vec3.addScaled(atImpact, velocity, since), vec3.ZERO];
      return [vec3.addScaled(atImpact, strikerAfter, since), vec3.scale(struckAfter, since)];
    };
    return {
      duration: DURATION,
      camera: { target: vec3.ZERO, position: [0, 2 + 0.8 * speed, 2 + 0.6 * speed] },
      exact: (time) => (time < IMPACT_TIME ? 0 : struckAfter[0]),
      markers: (time) => positions(time).map((position) => ({ shape, position, rotation: quat.IDENTITY })),
      build(world) {
        world.setGravity(vec3.ZERO);
        const material = { friction: 0, restitution };
        const striker = world.addBody(
          ball(shape, { name: 'striker', position: positions(0)[0], velocity, ...material }),
        );
        const struck = world.addBody(ball(shape, { name: 'struck ball', mass, ...material }));
        return { bodies: [striker, struck], observe: () => struck.velocity[0] };
      },
    };
  },
});

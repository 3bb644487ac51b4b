import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { ball, BALL_RADIUS, ballShape } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';

/** In seconds. It is no whole number of steps at any step rate on offer, as a real impact is not. */
const IMPACT_TIME = 0.5137;
const DURATION = 1.25;
/** Where the head-on and the glancing pair meet. The second scatters to both sides, so the first is above it. */
const PLACES: readonly Vec3[] = [[0, 1, -2.5], vec3.ZERO];

interface Impact {
  readonly speed: number;
  readonly restitution: number;
  /** Of the struck ball, in units of the striker's. */
  readonly mass: number;
}

/** The exact motion of a striker and of a ball that waits at `place`. */
interface Pair {
  readonly positions: (time: number) => [striker: Vec3, struck: Vec3];
  readonly struckAfter: Vec3;
}

function pairAt(place: Vec3, offset: number, { speed, restitution, mass }: Impact): Pair {
  const normal: Vec3 = [Math.sqrt(1 - offset * offset), 0, -offset];
  const velocity: Vec3 = [speed, 0, 0];
  const atImpact = vec3.addScaled(place, normal, -2 * BALL_RADIUS);
  const struckAfter = vec3.scale(normal, ((1 + restitution) * speed * normal[0]) / (1 + mass));
  const strikerAfter = vec3.addScaled(velocity, struckAfter, -mass);
  return {
    struckAfter,
    positions(time) {
      const since = time - IMPACT_TIME;
      if (since < 0) return [vec3.addScaled(atImpact, velocity, since), place];
      return [vec3.addScaled(atImpact, strikerAfter, since), vec3.addScaled(place, struckAfter, since)];
    },
  };
}

export const collision = defineExperiment({
  name: 'collision',
  title: 'Two balls colliding',
  description:
    'A smooth ball of 1 kg strikes another at rest, without gravity: head-on in the far pair, and glancing in the ' +
    'near one. The struck ball leaves along the line of centres at the moment of impact, so a solver that finds that ' +
    'moment early or late sends it the wrong way.',
  formula: 'v₂ = (1 + e) v cos φ · m₁ / (m₁ + m₂) along the line of centres, sin φ = offset; v₂ cos φ of it is forward',
  parameters: {
    pair: { label: 'Pair to plot', choices: ['glancing', 'head-on'], default: 'glancing' },
    offset: { label: 'Glancing pair’s offset', unit: 'diameters', min: 0, max: 0.95, step: 0.05, default: 0.5 },
    speed: { label: 'Speed', unit: 'm/s', min: 1, max: 30, step: 0.5, default: 5 },
    restitution: { label: 'Restitution', unit: '', min: 0, max: 1, step: 0.01, default: 0.9 },
    mass: { label: 'Mass of the struck ball', unit: 'kg', min: 0.1, max: 10, step: 0.1, default: 1 },
  },
  quantity: { label: 'Forward speed of the struck ball', unit: 'm/s' },
  headline: { label: 'Velocity error, head-on plus glancing', unit: 'm/s', tolerance: 0.001 },

  setup({ pair: plotted, offset, ...impact }) {
    const { speed, restitution, mass } = impact;
    const shape = ballShape();
    const pairs = [0, offset].map((each, lane) => pairAt(PLACES[lane], each, impact));
    const shown = plotted === 'head-on' ? 0 : 1;
    return {
      duration: DURATION,
      camera: { target: vec3.ZERO, position: [0, 2 + 0.8 * speed, 2 + 0.6 * speed] },
      subject: 2 * shown + 1,
      exact: (time) => (time < IMPACT_TIME ? 0 : pairs[shown].struckAfter[0]),
      exactHeadline: 0,
      markers: (time) =>
        pairs
          .flatMap(({ positions }) => positions(time))
          .map((position) => ({ shape, position, rotation: quat.IDENTITY })),
      build(world) {
        world.setGravity(vec3.ZERO);
        const material = { friction: 0, restitution };
        const balls = pairs.map(({ positions }) => {
          const [from, at] = positions(0);
          return {
            striker: world.addBody(
              ball(shape, { name: 'striker', position: from, velocity: [speed, 0, 0], ...material }),
            ),
            struck: world.addBody(ball(shape, { name: 'struck ball', position: at, mass, ...material })),
          };
        });
        return {
          bodies: balls.flatMap(({ striker, struck }) => [striker, struck]),
          observe: () => balls[shown].struck.velocity[0],
          headline: () =>
            balls.reduce((sum, { struck }, lane) => sum + vec3.distance(struck.velocity, pairs[lane].struckAfter), 0),
        };
      },
    };
  },
});

import { atan2 } from '../../../core/math/elementary.js';
import * as quat from '../../../core/math/quat.js';
import { degrees, radians } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import { BALL_KIND, BALL_RADIUS, bisect, inertiaFactor, rolled } from '../apparatus.js';
import type { BallKind } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';
import type { Setup } from '../experiment.js';
import { ballOnSlope } from './incline.js';

/** In seconds. */
const DURATION = 2;
/**
 * In m/s², over the second half of a run, when any settling is over. Slip that grows faster counts as slipping. A
 * perfect solver reaches it at most 0.006° past the true threshold.
 */
const SLIP_GROWTH = 0.001;
/** In degrees. Thirteen halvings find the threshold to 0.006°. */
const SEARCH = { low: 0, high: 89, halvings: 13 };

function slipOnSlope(angle: number, friction: number, kind: BallKind): Setup {
  const { scene, center, rim, addBodies } = ballOnSlope(angle, friction, kind, DURATION);
  const tilt = rolled(radians(angle));
  const downhill = quat.rotate(tilt, vec3.X);
  const toContact = quat.rotate(tilt, [0, -BALL_RADIUS, 0]);
  return {
    ...scene,
    exact: (time) => (center - rim) * time,
    build(world) {
      const [ground, body] = addBodies(world);
      return {
        bodies: [ground, body],
        observe: () => vec3.dot(body.velocityAt(vec3.add(body.position, toContact)), downhill),
        headline(samples) {
          const [middle, last] = [samples[samples.length >> 1], samples[samples.length - 1]];
          const growth = (last.observed - middle.observed) / (last.time - middle.time);
          // A solver that overshoots into negative slip, and is coming back to none, is not slipping.
          return Math.min(growth, last.observed / last.time);
        },
      };
    },
  };
}

export const slip = defineExperiment({
  name: 'slip',
  title: 'From rolling to slipping',
  description:
    'Friction can spin a ball up only so fast. Past one slope it cannot keep pace, and the point of contact starts ' +
    'to slide. The view shows the slope that you choose; the score finds the threshold of each solver by bisection.',
  formula: 'tan θ = μ (1 + k) / k: 7/2 μ solid, 5/2 μ hollow; beyond it, slip = g t (sin θ − μ cos θ (1 + k) / k)',
  parameters: {
    angle: { label: 'Slope shown', unit: '°', min: 1, max: 80, step: 1, default: 40 },
    friction: { label: 'Friction', unit: '', min: 0.02, max: 1, step: 0.01, default: 0.2 },
    ball: BALL_KIND,
  },
  quantity: { label: 'Slip at the contact', unit: 'm/s' },
  headline: { label: 'Least slope that slips', unit: '°', tolerance: 0.05 },

  setup({ angle, friction, ball: kind }) {
    const k = inertiaFactor(kind);
    return {
      ...slipOnSlope(angle, friction, kind),
      exactHeadline: degrees(atan2(friction * (1 + k), k)),
      search(trial) {
        const slips = async (tried: number): Promise<boolean> =>
          (await trial(slipOnSlope(tried, friction, kind))) > SLIP_GROWTH;
        return bisect(SEARCH.low, SEARCH.high, SEARCH.halvings, slips);
      },
    };
  },
});

import { acos, cos, sin } from '../../../core/math/elementary.js';
import * as quat from '../../../core/math/quat.js';
import type { Quat } from '../../../core/math/quat.js';
import { clamp, degrees, radians } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { BoxShape } from '../../../physics/shape.js';
import { defineExperiment } from '../experiment.js';
import { integrateRotation } from '../../stress-scenes/fine-integration.js';

/** In metres. The width, along X, is between these, which makes X the middle axis. */
const LENGTH = 2;
const THICKNESS = 0.3;
const POSITION: Vec3 = [0, 2, 0];
/** In radians: how far the box spins in a run. It flips at least once in that, whatever the sliders say. */
const TOTAL_TURN = 40;
/** How finely the exact motion is sampled for the headline. */
const EXACT_SAMPLES = 2000;

/** The time for which a tilt, in degrees and taken as straight between evenly spaced samples, is past a right angle. */
function timeFlipped(tilts: readonly number[], interval: number, duration: number): number {
  let total = 0;
  for (let i = 1; i < tilts.length; i++) {
    // The last step may run past the duration.
    const share = clamp(duration / interval - (i - 1), 0, 1);
    const from = tilts[i - 1] - 90;
    const to = from + share * (tilts[i] - tilts[i - 1]);
    if (from > 0 || to > 0)
      total += (share * interval * (Math.max(0, from) + Math.max(0, to))) / (Math.abs(from) + Math.abs(to));
  }
  return total;
}

function tiltOf(rotation: Quat): number {
  return degrees(acos(clamp(quat.rotate(rotation, vec3.X)[0], -1, 1)));
}

export const tumble = defineExperiment({
  name: 'tumble',
  title: 'A tumbling box',
  description:
    'A weightless box is spun almost about its middle axis, which is unstable: it flips over, again and again, while ' +
    'its angular momentum stays fixed. A solver without the gyroscopic term keeps the spin fixed instead, and never flips.',
  formula: 'I ω′ + ω × I ω = 0 (Euler’s equations), integrated finely',
  parameters: {
    spin: { label: 'Spin', unit: 'rad/s', min: 2, max: 20, step: 0.5, default: 5 },
    nudge: { label: 'Angle off the middle axis', unit: '°', min: 0.5, max: 30, step: 0.5, default: 3 },
    width: { label: 'Width', unit: 'm', min: 0.6, max: 1.6, step: 0.05, default: 1.1 },
  },
  quantity: { label: 'Tilt of the middle axis', unit: '°' },
  headline: { label: 'Time spent flipped', unit: 's', tolerance: 1e-3 },
  setup({ spin, nudge, width }) {
    const shape: BoxShape = { type: 'box', halfExtents: [width / 2, THICKNESS / 2, LENGTH / 2] };
    const [xx, yy, zz] = [width * width, THICKNESS * THICKNESS, LENGTH * LENGTH];
    // Only the ratios of the moments matter.
    const moments: Vec3 = [yy + zz, xx + zz, xx + yy];
    const angularVelocity: Vec3 = [spin * cos(radians(nudge)), spin * sin(radians(nudge)), 0];
    const momentum: Vec3 = [moments[0] * angularVelocity[0], moments[1] * angularVelocity[1], 0];
    const rotationAt = integrateRotation((rotation) => {
      const [x, y, z] = quat.unrotate(rotation, momentum);
      return quat.rotate(rotation, [x / moments[0], y / moments[1], z / moments[2]]);
    }, spin);
    const duration = TOTAL_TURN / spin;
    const interval = duration / EXACT_SAMPLES;
    const exact = (time: number): number => tiltOf(rotationAt(time));
    return {
      duration,
      camera: { target: POSITION, position: [2, 3.2, 4] },
      build(world) {
        world.setGravity(vec3.ZERO);
        const body = world.addBody({
          name: 'box',
          shape,
          mass: 1,
          position: POSITION,
          angularVelocity,
          canSleep: false,
        });
        return {
          bodies: [body],
          observe: () => tiltOf(body.rotation),
          headline: (samples) =>
            timeFlipped(
              samples.map(({ observed }) => observed),
              samples[1].time,
              duration,
            ),
        };
      },
      markers: (time) => [{ shape, position: POSITION, rotation: rotationAt(time) }],
      exact,
      exactHeadline: timeFlipped(
        Array.from({ length: EXACT_SAMPLES + 1 }, (_, i) => exact(i * interval)),
        interval,
        duration,
      ),
    };
  },
});

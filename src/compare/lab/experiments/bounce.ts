import * as quat from '../../../core/math/quat.js';
import { ball, BALL_RADIUS, ballShape, GRAVITY, slab } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';

/** In m/s. Infinitely many bounces fit in a finite time; those slower than this rise less than 1e-19 m. */
const REST_SPEED = 1e-9;
/** A run goes on this many times as long as the exact bounces, so that a late solver's last peak is seen. */
const OVERRUN = 1.25;

function exactHeight(drop: number, restitution: number, time: number): number {
  // The drop is the second half of a flight that left the floor at the speed of the first impact.
  let speed = Math.sqrt(2 * GRAVITY * drop);
  let aloft = time + speed / GRAVITY;
  while (aloft > (2 * speed) / GRAVITY) {
    aloft -= (2 * speed) / GRAVITY;
    speed *= restitution;
    if (speed < REST_SPEED) return 0;
  }
  return (speed - (GRAVITY * aloft) / 2) * aloft;
}

/** Each is the top of the parabola through the three samples around it, so that sampling adds no error. */
export function peakHeights(heights: readonly number[]): number[] {
  return heights.flatMap((height, i) => {
    const [before, after] = [heights[i - 1], heights[i + 1]];
    if (!(height > before && height >= after)) return [];
    const slope = (after - before) / 2;
    return [height + (slope * slope) / (2 * (2 * height - before - after))];
  });
}

export const bounce = defineExperiment({
  name: 'bounce',
  title: 'Repeated bounces',
  description:
    'A dropped ball keeps the same share of its speed at every bounce. It meets the floor partway through a step, ' +
    'and whatever a solver gains or loses there compounds. A ball that has stopped bouncing scores a height of 0.',
  formula: 'hₙ = e²ⁿ h₀',
  parameters: {
    height: { label: 'Drop', unit: 'm', min: 0.5, max: 10, step: 0.1, default: 3 },
    restitution: { label: 'Restitution', unit: '', min: 0.1, max: 1, step: 0.01, default: 0.8 },
    bounces: { label: 'Bounces', unit: '', min: 1, max: 10, step: 1, default: 4, whole: true },
  },
  quantity: { label: 'Height', unit: 'm' },
  headline: { label: 'Peak after the last bounce', unit: 'm', tolerance: 0.001 },

  setup({ height, restitution, bounces }) {
    const shape = ballShape();
    const exact = (time: number): number => exactHeight(height, restitution, time);
    let peak = height;
    let lastLanding = Math.sqrt((2 * height) / GRAVITY);
    for (let i = 0; i < bounces; i++) {
      peak *= restitution * restitution;
      lastLanding += 2 * Math.sqrt((2 * peak) / GRAVITY);
    }
    return {
      duration: OVERRUN * lastLanding,
      camera: { target: [0, height / 2 + BALL_RADIUS, 0], position: [0, height / 2 + 1.5, 3.5 + 1.3 * height] },
      exact,
      exactHeadline: peak,
      markers: (time) => [{ shape, position: [0, exact(time) + BALL_RADIUS, 0], rotation: quat.IDENTITY }],
      build(world) {
        const ground = world.addBody({ ...slab(0, 0, 0), restitution });
        const body = world.addBody(ball(shape, { position: [0, height + BALL_RADIUS, 0], restitution }));
        return {
          bodies: [ground, body],
          observe: () => body.position[1] - BALL_RADIUS,
          headline: (samples) => peakHeights(samples.map(({ observed }) => observed))[bounces - 1] ?? 0,
        };
      },
    };
  },
});

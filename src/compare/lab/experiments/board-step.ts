import { createHoverBoard } from '../../../vehicles/board/hover-board.js';
import { HULL } from '../../../vehicles/board/hull.js';
import { DEFAULT_TUNING } from '../../../vehicles/board/tuning.js';
import { cos, exp, sin } from '../../../core/math/elementary.js';
import * as quat from '../../../core/math/quat.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { slab } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';

/** In radians of the bare spring's swing: four periods. */
const TOTAL_PHASE = 8 * Math.PI;
/** In metres: where the damped and the undamped board stand, along X. */
const LANES = [-1.2, 1.2];

/** x(t) / x(0) for x″ + 2 ζ ω x′ + ω² x = 0 from rest, where `phase` is ω t. */
function response(phase: number, damping: number): number {
  const split = Math.sqrt(Math.abs(1 - damping * damping));
  if (split === 0) return exp(-phase) * (1 + phase);
  if (damping < 1) return exp(-damping * phase) * (cos(split * phase) + (damping / split) * sin(split * phase));
  const [slow, fast] = [damping - split, damping + split];
  return (fast * exp(-slow * phase) - slow * exp(-fast * phase)) / (2 * split);
}

export const boardStep = defineExperiment({
  name: 'board-step',
  title: 'The board’s step response',
  description:
    'Two hover boards are let go above their ride height. The damped one settles, and the undamped one swings for ' +
    'ever. The controller gives one impulse a step, which keeps the spring’s frequency and decay but puts it about half a ' +
    'step ahead, on either solver.',
  formula: 'x″ + 2 ζ ω x′ + ω² x = 0: x = x₀ (1 + ω t) e^(−ω t) if ζ = 1, and x₀ cos ω t if ζ = 0',
  parameters: {
    board: { label: 'Board to plot', choices: ['damped', 'undamped'], default: 'damped' },
    // The springs are linear to 0.75 m, and the hull touches 0.85 m down.
    lift: { label: 'Release above ride height', unit: 'm', min: 0.05, max: 0.6, step: 0.05, default: 0.5 },
    frequency: { label: 'Spring', unit: 'rad/s', min: 3, max: 30, step: 0.5, default: DEFAULT_TUNING.springFrequency },
    damping: {
      label: 'Damped board’s ζ',
      unit: '',
      min: 0.1,
      max: 2,
      step: 0.05,
      default: DEFAULT_TUNING.springDamping,
    },
  },
  quantity: { label: 'Height above ride height', unit: 'm' },
  headline: { label: 'Greatest height error of either board', unit: 'm', tolerance: 1e-4 },
  setup({ board: plotted, lift, frequency, damping }) {
    const { rideHeight } = DEFAULT_TUNING;
    const dampings = [damping, 0];
    const shown = plotted === 'damped' ? 0 : 1;
    const stretch = (lane: number, time: number): number => lift * response(frequency * time, dampings[lane]);
    const placeAt = (lane: number, time: number): Vec3 => [LANES[lane], rideHeight + stretch(lane, time), 0];
    return {
      duration: TOTAL_PHASE / frequency,
      camera: { target: [0, rideHeight, 0], position: [2.5, 2.2, 6] },
      build(world) {
        const ground = world.addBody(slab(LANES[0], LANES[1], 0));
        const boards = dampings.map((springDamping, lane) =>
          createHoverBoard(world, {
            position: placeAt(lane, 0),
            tuning: { springFrequency: frequency, springDamping },
          }),
        );
        let worst = 0;
        return {
          bodies: [ground, ...boards.map(({ body }) => body)],
          control(_, dt) {
            for (const board of boards) board.update({}, dt);
          },
          observe(time) {
            const seen = boards.map(({ body }) => body.position[1] - rideHeight);
            worst = Math.max(worst, ...seen.map((height, lane) => Math.abs(height - stretch(lane, time))));
            return seen[shown];
          },
          headline: () => worst,
        };
      },
      markers: (time) =>
        LANES.map((_, lane) => ({ shape: HULL.shape, position: placeAt(lane, time), rotation: quat.IDENTITY })),
      subject: shown,
      exact: (time) => stretch(shown, time),
      exactHeadline: 0,
    };
  },
});

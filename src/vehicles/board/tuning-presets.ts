/** Whole tunings to try, of which some show what a part of the controller is for. */
import { DEFAULT_TUNING } from './tuning.js';
import type { Tuning } from './tuning.js';

export interface TuningPreset {
  readonly label: string;
  readonly description: string;
  /** Complete, so that `setTuning(preset.tuning)` leaves nothing of the last one. */
  readonly tuning: Tuning;
}

function preset(label: string, description: string, changes: Partial<Tuning>): TuningPreset {
  return { label, description, tuning: Object.freeze({ ...DEFAULT_TUNING, ...changes }) };
}

export const TUNING_PRESETS = {
  default: preset('Default', 'Critically damped, with the bend of the surface fed forward.', {}),
  undamped: preset(
    'Undamped spring',
    'A bare spring: it bounces for ever, bottoms out in loops and flies off crests.',
    {
      springFrequency: 10,
      springDamping: 0,
      feedForward: 0,
    },
  ),
  feedback: preset('No feed-forward', 'Spring and damper alone: steady on the flat, squashed in every loop.', {
    feedForward: 0,
  }),
  cloud: preset('Cloud', 'High, soft and slow, with long floating jumps.', {
    rideHeight: 2,
    reach: 3,
    springFrequency: 6,
    springDamping: 0.4,
    alignFrequency: 14,
    topSpeed: 40,
    grip: 6,
    gapTime: 1.5,
    gapPull: 4,
  }),
  ice: preset('Ice', 'Hardly any side grip: point early and slide.', { grip: 2, driftGrip: 0.6, coastDrag: 0.05 }),
  rocket: preset('Rocket', 'Stiff, sharp and very fast.', {
    springFrequency: 26,
    alignFrequency: 40,
    topSpeed: 100,
    acceleration: 60,
    braking: 110,
    cornering: 220,
    grip: 24,
  }),
} as const satisfies Record<string, TuningPreset>;

/** The sounds that the pieces and the effects share. */
import { analogue, fixed, hiss, layered, riser, skin, struck } from './voices.js';

export const KICK = layered([skin(170, 50, 0.024, 0.085), 1], [hiss(1500, 6000, 0.004), 0.35]);
export const SNARE = layered([skin(280, 185, 0.012, 0.04), 0.6], [hiss(1200, 8000, 0.055), 1]);
export const BIG_SNARE = layered([skin(240, 160, 0.015, 0.06), 0.7], [hiss(700, 6500, 0.1), 1]);
export const CLAP = layered([hiss(900, 3200, 0.05, 3), 2]);
export const HAT = hiss(7000, 14000, 0.014);
export const OPEN_HAT = hiss(6500, 13000, 0.06);
export const SHAKER = hiss(4500, 10000, 0.022);
export const CYMBAL = hiss(3500, 11000, 0.45);
export const RISER = riser(400, 7000);

// prettier-ignore
export const WOOD_BLOCK = fixed(struck([[1, 0.8, 0.014], [2.6, 0.3, 0.006]]), 86);
// prettier-ignore
export const MARIMBA = struck([[1, 0.8, 0.2], [2, 0.08, 0.1], [3.98, 0.3, 0.05], [9.9, 0.1, 0.012]]);
// prettier-ignore
export const BELL = struck([[1, 0.7, 0.45], [2, 0.25, 0.25], [3.01, 0.14, 0.15], [5.4, 0.07, 0.05]]);
// prettier-ignore
export const ELECTRIC_PIANO = struck([[1, 0.7, 0.9], [2, 0.35, 0.45], [3, 0.16, 0.25], [4, 0.08, 0.15], [7.1, 0.06, 0.03]], 0.05);
// prettier-ignore
export const FINGER_BASS = struck([[1, 0.75, 0.7], [2, 0.45, 0.3], [3, 0.25, 0.15], [4, 0.12, 0.09], [6, 0.08, 0.04]], 0.015);

export const PLUCK = analogue({
  detune: [-0.003, 0.003],
  hollow: 0.5,
  cutoff: 700,
  sweep: 5000,
  fall: 0.05,
  decay: 0.22,
  release: 0.05,
});

/** A saw over a sine, so that it has weight on large speakers and is still heard on a phone's. */
export const SYNTH_BASS = layered(
  [analogue({ detune: [0], cutoff: 320, sweep: 1700, fall: 0.06, damping: 0.9, release: 0.012 }), 0.7],
  [struck([[1, 1, 1]], 0.012), 0.45],
);

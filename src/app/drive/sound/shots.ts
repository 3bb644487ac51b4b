/** The drive's short sounds, made with the runner's synthesiser. */
import { Random } from '../../../core/math/random.js';
import { BELL, MARIMBA } from '../../../runner/music/synth/instruments.js';
import { analogue, fixed, hiss, layered, skin, struck } from '../../../runner/music/synth/voices.js';
import type { Voice } from '../../../runner/music/synth/voices.js';
import { arpeggio } from '../../../runner/music/synth/effects.js';
import type { Cue } from './cues.js';

export type Impact = 'hull' | 'landing' | 'prop' | 'pad';
export type Shot = Impact | Cue;

/** In seconds: a fade-in, as noise that starts at full level clicks. */
const ONSET = 0.001;

/** A panel's modes, which are not harmonic. */
const PLATE = struck([
  [1, 1, 0.07],
  [2.32, 0.6, 0.05],
  [3.87, 0.4, 0.035],
  [6.1, 0.2, 0.02],
]);

function beep(pitch: number, seconds: number): Voice {
  const voice = fixed(analogue({ detune: [0], hollow: 1, cutoff: 1800, attack: 0.005, release: 0.03 }), pitch);
  return (tone) => voice({ ...tone, seconds });
}

const SHOTS: Readonly<Record<Shot, Voice>> = {
  hull: layered([skin(170, 55, 0.03, 0.07), 0.42], [fixed(PLATE, 57), 0.16], [hiss(400, 3500, 0.04), 0.4]),
  landing: layered([skin(130, 52, 0.04, 0.09), 0.45], [hiss(150, 900, 0.08), 0.6]),
  prop: layered([skin(420, 230, 0.01, 0.025), 0.36], [fixed(PLATE, 68), 0.06], [hiss(700, 3000, 0.012), 0.3]),
  pad: layered([skin(160, 1200, 0.25, 0.14), 0.3], [skin(240, 1800, 0.25, 0.12), 0.12], [hiss(1200, 5000, 0.14), 0.2]),
  countdown: layered([beep(69, 0.13), 0.26]),
  go: layered([beep(81, 0.45), 0.26]),
  checkpoint: arpeggio(BELL, [84, 91], 0.22, 0.07),
  missed: layered([beep(58, 0.12), 0.26], [beep(53, 0.28), 0.26, 0.17]),
  finish: arpeggio(BELL, [72, 76, 79, 84], 0.2, 0.08),
  // It waits for the finish, which it comes with.
  medal: layered([arpeggio(MARIMBA, [79, 84, 88, 91, 96], 0.22, 0.09), 1, 0.55]),
};

export function renderShot(shot: Shot, rate: number): Float32Array {
  const samples = SHOTS[shot]({ frequency: 0, seconds: 0, rate, random: new Random(1) });
  for (let i = 0; i < ONSET * rate; i++) samples[i] *= i / (ONSET * rate);
  return samples;
}

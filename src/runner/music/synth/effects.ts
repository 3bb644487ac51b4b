/** The game's short sounds. The pitched ones are in C major, and are moved into the key of the piece when played. */
import { Random } from '../../../core/math/random.js';
import { BELL, MARIMBA, WOOD_BLOCK } from './instruments.js';
import { fixed, hiss, layered, skin } from './voices.js';
import type { Voice } from './voices.js';

/** The pitches one after another, `gap` seconds apart. */
export function arpeggio(voice: Voice, pitches: readonly number[], level: number, gap: number): Voice {
  return layered(...pitches.map((pitch, i) => [fixed(voice, pitch), level, i * gap] as const));
}

const EFFECTS = {
  jump: layered([skin(240, 760, 0.09, 0.045), 0.26], [hiss(1500, 5000, 0.03), 0.06]),
  land: layered([skin(190, 85, 0.02, 0.035), 0.36], [hiss(300, 1800, 0.015), 0.3]),
  gem: layered([fixed(MARIMBA, 84), 0.22], [fixed(MARIMBA, 96), 0.09, 0.035]),
  pad: layered([skin(130, 1100, 0.2, 0.11), 0.28], [hiss(2000, 8000, 0.1), 0.08]),
  crash: layered([skin(210, 38, 0.08, 0.15), 0.42], [hiss(150, 2600, 0.13), 0.6], [hiss(4000, 11000, 0.07), 0.2, 0.02]),
  checkpoint: arpeggio(BELL, [79, 84, 91], 0.14, 0.07),
  finish: arpeggio(BELL, [72, 76, 79, 84, 88, 91, 96], 0.15, 0.075),
  click: layered([WOOD_BLOCK, 0.7]),
} satisfies Record<string, Voice>;

export type EffectName = keyof typeof EFFECTS;

export function renderEffect(name: EffectName, rate: number): Float32Array {
  return EFFECTS[name]({ frequency: 0, seconds: 0, rate, random: new Random(1) });
}

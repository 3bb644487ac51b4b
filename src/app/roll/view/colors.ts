/** What each colour of the course means. Amber and cyan are the solvers', so only the ball wears them. */
import { rgb } from '../../render/palette.js';
import type { Rgb } from '../../render/palette.js';

export const COLORS = {
  ramp: rgb('#3df5b0'),
  moving: rgb('#4d8dff'),
  rotating: rgb('#ff7ae6'),
  pad: rgb('#a6ff3d'),
  obstacle: rgb('#ff2d4d'),
  gem: rgb('#fff06a'),
  checkpoint: rgb('#ffffff'),
  reached: rgb('#5dff8f'),
} as const;

interface Theme {
  readonly platform: Rgb;
  readonly scenery: Rgb;
}

const THEMES: readonly Theme[] = [
  { platform: rgb('#9d7bff'), scenery: rgb('#ff6ad5') },
  { platform: rgb('#8a8cff'), scenery: rgb('#8fb0ff') },
  { platform: rgb('#c96bff'), scenery: rgb('#7dffd0') },
  { platform: rgb('#b39bff'), scenery: rgb('#ffc2e8') },
];

/** Each stretch between two checkpoints has its own. */
export function themeOf(stretch: number): Theme {
  return THEMES[stretch % THEMES.length];
}

/** The colours of the cell flags' overlay. */
import { ALL_FLAGS, FLAG } from '../../../crowd/rules/flags.js';
import type { FlagName } from '../../../crowd/rules/flags.js';
import { rgb } from '../../render/palette.js';

export const FLAG_CSS: Readonly<Record<FlagName, string>> = {
  ground: '#ff3b4d',
  sea: '#2ec5ff',
  amphibious: '#ff9a2e',
  air: '#ffffff',
  buildable: '#4d5bff',
  blight: '#c24dff',
  harvest: '#ffe14d',
};

/** What the overlay shows when no one flag is chosen. A cell takes the colour of the first that it has. */
export const SUMMARY_FLAGS: readonly FlagName[] = ['air', 'ground', 'harvest', 'amphibious', 'buildable', 'blight'];

const OPACITY = 0.55;

/** One RGBA texel for each combination of flags. */
export function flagPalette(only: FlagName | null): Uint32Array {
  const bytes = new Uint8Array(4 * (ALL_FLAGS + 1));
  for (let flags = 0; flags <= ALL_FLAGS; flags++) {
    const shown = (only ? [only] : SUMMARY_FLAGS).find((name) => flags & FLAG[name]);
    if (shown)
      bytes.set(
        [...rgb(FLAG_CSS[shown]), OPACITY].map((share) => 255 * share),
        4 * flags,
      );
  }
  return new Uint32Array(bytes.buffer);
}

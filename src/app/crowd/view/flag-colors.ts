/** The colours of the cell flags' overlay. */
import { ALL_FLAGS, FLAG } from '../../../crowd/rules/flags.js';
import type { FlagName } from '../../../crowd/rules/flags.js';
import { TERRAIN_KINDS, TERRAIN_RULES } from '../../../crowd/rules/terrain.js';
import type { CrowdWorld } from '../../../crowd/world/crowd-world.js';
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
const SUMMARY_FLAGS: readonly FlagName[] = ['air', 'ground', 'harvest', 'amphibious', 'buildable', 'blight', 'sea'];

const OPACITY = 0.55;

/**
 * Each cell's flags, for `flagPalette`. The summary leaves out the sea flag that all land has, and where a flag was
 * painted on bare terrain it shows that, and not what the terrain closes anyway.
 */
export function shownFlags(world: CrowdWorld, only: FlagName | null, into: Uint8Array): Uint8Array {
  const flags = world.effectiveFlags(into);
  if (only) return flags;
  const usual = TERRAIN_KINDS.map((kind) => TERRAIN_RULES[kind].closed | FLAG.blight);
  const { terrainFlags, terrainKinds } = world;
  for (let cell = 0; cell < flags.length; cell++) {
    // Terrain that closes ground closes harvest with it.
    const own = terrainFlags[cell] | (terrainFlags[cell] & FLAG.ground ? FLAG.harvest : 0);
    const painted = flags[cell] & ~own ? 0 : terrainFlags[cell] & ~usual[terrainKinds[cell]];
    flags[cell] = painted || flags[cell] & ~FLAG.sea;
  }
  return flags;
}

/** The flag whose colour a cell takes. */
function colorOf(flags: number, only: FlagName | null): FlagName | undefined {
  return (only ? [only] : SUMMARY_FLAGS).find((name) => flags & FLAG[name]);
}

/** The flags whose colours some cell takes. */
export function colorsUsed(cells: Uint8Array, only: FlagName | null): ReadonlySet<FlagName | undefined> {
  const found = new Uint8Array(ALL_FLAGS + 1);
  for (let cell = 0; cell < cells.length; cell++) found[cells[cell]] = 1;
  return new Set(Array.from(found, (isFound, flags) => (isFound ? colorOf(flags, only) : undefined)));
}

/** One RGBA texel for each combination of flags. */
export function flagPalette(only: FlagName | null): Uint32Array {
  const bytes = new Uint8Array(4 * (ALL_FLAGS + 1));
  for (let flags = 0; flags <= ALL_FLAGS; flags++) {
    const shown = colorOf(flags, only);
    if (shown)
      bytes.set(
        [...rgb(FLAG_CSS[shown]), OPACITY].map((share) => 255 * share),
        4 * flags,
      );
  }
  return new Uint32Array(bytes.buffer);
}

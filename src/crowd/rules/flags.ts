/** The flags of a pathing cell. One set of bits serves cells, what a unit blocks, and what stops it. */

/** The side of a pathing cell, in game units. */
export const CELL_SIZE = 32;

/** A set bit closes the cell to that collision type. For `blight` it means that the cell is blighted. */
export const FLAG = { ground: 1, sea: 2, amphibious: 4, air: 8, buildable: 16, blight: 32, harvest: 64 } as const;
export type FlagName = keyof typeof FLAG;
export const FLAG_NAMES = Object.keys(FLAG) as readonly FlagName[];
export const ALL_FLAGS = 127;

/** What a solid thing on the surface closes. Harvest is not among them, so workers pass through ordinary units. */
export const SURFACE_FLAGS = FLAG.ground | FLAG.sea | FLAG.amphibious | FLAG.buildable;

/** The bits that a terrain edit addresses: "any" is all the others. */
export function flagMask(flag: FlagName | 'any'): number {
  return flag === 'any' ? ALL_FLAGS : FLAG[flag];
}

export function flagNames(mask: number): FlagName[] {
  return FLAG_NAMES.filter((name) => mask & FLAG[name]);
}

/** Kinds of terrain. A kind decides how a cell is drawn, and the flags it starts with. */
import { ALL_FLAGS, FLAG } from './flags.js';

/** `CrowdWorld.terrainKinds` holds indices into this list. */
export const TERRAIN_KINDS = ['grass', 'dirt', 'rock', 'shallows', 'water', 'cliff', 'boundary'] as const;
export type TerrainKind = (typeof TERRAIN_KINDS)[number];

export interface TerrainRule {
  readonly closed: number;
  /** Of the ground, in game units, for drawing. Water's surface is at 0. */
  readonly height: number;
}

export const TERRAIN_RULES: Readonly<Record<TerrainKind, TerrainRule>> = {
  grass: { closed: FLAG.sea, height: 0 },
  dirt: { closed: FLAG.sea, height: 0 },
  rock: { closed: FLAG.sea | FLAG.buildable, height: 0 },
  shallows: { closed: FLAG.buildable, height: -12 },
  water: { closed: FLAG.ground | FLAG.buildable, height: -48 },
  cliff: { closed: FLAG.ground | FLAG.sea | FLAG.amphibious | FLAG.buildable, height: 96 },
  boundary: { closed: ALL_FLAGS & ~FLAG.blight, height: 192 },
};

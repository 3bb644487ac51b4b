/** The kinds of unit and structure. Distances are game units, speeds are game units a second. */
import { type PathingTexture, solidTexture, textureFromRows } from './textures.js';
import type { MovementType } from './types.js';

export interface UnitKind {
  readonly label: string;
  readonly collisionSize: number;
  readonly movement: MovementType;
  readonly speed: number;
  readonly maxHealth: number;
  /** Of one attack; 0 for a unit that has none. */
  readonly damage: number;
  /** From the edge of its circle to the edge of the target. */
  readonly range: number;
  /** Above the ground, if its movement type can have one. */
  readonly height?: number;
  readonly harvests?: true;
  /** It regenerates on blight only. */
  readonly needsBlight?: true;
  readonly mine?: true;
  /** Only a stencil for placing it: a unit's texture blocks nothing. */
  readonly texture?: PathingTexture;
}

const UNITS = {
  worker: {
    label: 'Worker',
    collisionSize: 16,
    movement: 'foot',
    speed: 190,
    maxHealth: 200,
    damage: 5,
    range: 90,
    harvests: true,
  },
  guard: { label: 'Guard', collisionSize: 31, movement: 'foot', speed: 270, maxHealth: 400, damage: 12, range: 90 },
  archer: { label: 'Archer', collisionSize: 32, movement: 'foot', speed: 270, maxHealth: 300, damage: 18, range: 400 },
  rider: { label: 'Rider', collisionSize: 32, movement: 'horse', speed: 350, maxHealth: 800, damage: 30, range: 100 },
  catapult: {
    label: 'Catapult',
    collisionSize: 48,
    movement: 'foot',
    speed: 220,
    maxHealth: 400,
    damage: 60,
    range: 900,
  },
  scout: { label: 'Scout', collisionSize: 8, movement: 'foot', speed: 320, maxHealth: 100, damage: 4, range: 90 },
  drifter: {
    label: 'Drifter',
    collisionSize: 16,
    movement: 'hover',
    speed: 270,
    maxHealth: 300,
    damage: 10,
    range: 500,
    height: 32,
  },
  glider: {
    label: 'Glider',
    collisionSize: 8,
    movement: 'fly',
    speed: 350,
    maxHealth: 300,
    damage: 15,
    range: 400,
    height: 220,
  },
  boat: { label: 'Boat', collisionSize: 48, movement: 'float', speed: 300, maxHealth: 700, damage: 35, range: 600 },
  newt: {
    label: 'Newt',
    collisionSize: 31,
    movement: 'amphibious',
    speed: 270,
    maxHealth: 400,
    damage: 14,
    range: 90,
    harvests: true,
  },
  husk: {
    label: 'Husk',
    collisionSize: 31,
    movement: 'foot',
    speed: 270,
    maxHealth: 350,
    damage: 12,
    range: 90,
    needsBlight: true,
  },
  trap: {
    label: 'Trap',
    collisionSize: 8,
    movement: 'foot',
    speed: 150,
    maxHealth: 100,
    damage: 0,
    range: 0,
    mine: true,
  },
  totem: {
    label: 'Totem',
    collisionSize: 16,
    movement: 'immobile',
    speed: 0,
    maxHealth: 200,
    damage: 0,
    range: 0,
    texture: solidTexture(4),
  },
} satisfies Record<string, UnitKind>;

export type UnitKindName = keyof typeof UNITS;
export const UNIT_KINDS: Readonly<Record<UnitKindName, UnitKind>> = UNITS;
export const UNIT_KIND_NAMES = Object.keys(UNITS) as readonly UnitKindName[];

export interface StructureKind {
  readonly label: string;
  /** A doodad is scenery: it blocks, but nothing reaches it. */
  readonly category: 'building' | 'destructible' | 'doodad';
  readonly collisionSize: number;
  readonly texture: PathingTexture;
  readonly maxHealth: number;
  /** For drawing and driving. */
  readonly height: number;
  /** It can be built on blight only. */
  readonly needsBlight?: true;
  /** Workers bring their loads here. */
  readonly depot?: true;
  readonly resource?: 'gold' | 'wood';
}

const STRUCTURES = {
  hall: {
    label: 'Hall',
    category: 'building',
    collisionSize: 176,
    texture: solidTexture(10, 1),
    maxHealth: 1500,
    height: 220,
    depot: true,
  },
  barracks: {
    label: 'Barracks',
    category: 'building',
    collisionSize: 112,
    texture: solidTexture(6, 1),
    maxHealth: 1200,
    height: 150,
  },
  farm: {
    label: 'Farm',
    category: 'building',
    collisionSize: 72,
    texture: solidTexture(4),
    maxHealth: 500,
    height: 90,
  },
  tower: {
    label: 'Tower',
    category: 'building',
    collisionSize: 48,
    texture: textureFromRows(['b##b', '#XX#', '#XX#', 'b##b']),
    maxHealth: 500,
    height: 280,
  },
  barrow: {
    label: 'Barrow',
    category: 'building',
    collisionSize: 96,
    texture: solidTexture(4, 1),
    maxHealth: 900,
    height: 110,
    needsBlight: true,
  },
  'gold-mine': {
    label: 'Gold mine',
    category: 'building',
    collisionSize: 128,
    texture: solidTexture(8, 1),
    maxHealth: 100_000,
    height: 150,
    resource: 'gold',
  },
  tree: {
    label: 'Tree',
    category: 'destructible',
    collisionSize: 32,
    texture: solidTexture(2),
    maxHealth: 50,
    height: 170,
    resource: 'wood',
  },
  gate: {
    label: 'Gate',
    category: 'destructible',
    collisionSize: 48,
    texture: textureFromRows(['########', '########']),
    maxHealth: 500,
    height: 130,
  },
  boulder: {
    label: 'Boulder',
    category: 'doodad',
    collisionSize: 0,
    texture: solidTexture(2),
    maxHealth: 1,
    height: 56,
  },
  spire: {
    label: 'Spire',
    category: 'doodad',
    collisionSize: 0,
    texture: textureFromRows(['XX', 'XX']),
    maxHealth: 1,
    height: 340,
  },
} satisfies Record<string, StructureKind>;

export type StructureKindName = keyof typeof STRUCTURES;
export const STRUCTURE_KINDS: Readonly<Record<StructureKindName, StructureKind>> = STRUCTURES;
export const STRUCTURE_KIND_NAMES = Object.keys(STRUCTURES) as readonly StructureKindName[];

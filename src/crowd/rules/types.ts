/** A unit's three separate properties: how it moves, how it plans, and what it collides with. */
import { ALL_FLAGS, FLAG, SURFACE_FLAGS } from './flags.js';

export const MOVEMENT_TYPES = [
  'foot',
  'horse',
  'hover',
  'fly',
  'float',
  'amphibious',
  'none',
  'wind-walk',
  'mine',
  'immobile',
  'unknown',
] as const;
export type MovementType = (typeof MOVEMENT_TYPES)[number];

export const PATHING_TYPES = ['ground', 'air', 'sea', 'amphibious'] as const;
export type PathingType = (typeof PATHING_TYPES)[number];

export const COLLISION_TYPES = ['any', 'ground', 'sea', 'amphibious', 'air', 'buildable', 'blight', 'harvest'] as const;
export type CollisionType = (typeof COLLISION_TYPES)[number];

export interface MovementRule {
  readonly pathing: PathingType;
  readonly collision: CollisionType;
  readonly moves: boolean;
  /** Nothing stops it: not terrain, not units, not the map's edge. */
  readonly passesEverything: boolean;
  readonly setsOffMines: boolean;
  readonly hasHeight: boolean;
}

const FOOT: MovementRule = {
  pathing: 'ground',
  collision: 'ground',
  moves: true,
  passesEverything: false,
  setsOffMines: true,
  hasHeight: false,
};
const NONE: MovementRule = { ...FOOT, collision: 'any', passesEverything: true, setsOffMines: false };

export const MOVEMENT_RULES: Readonly<Record<MovementType, MovementRule>> = {
  foot: FOOT,
  horse: FOOT,
  hover: { ...FOOT, setsOffMines: false, hasHeight: true },
  fly: { ...FOOT, pathing: 'air', collision: 'air', setsOffMines: false, hasHeight: true },
  float: { ...FOOT, pathing: 'sea', collision: 'sea' },
  amphibious: { ...FOOT, pathing: 'amphibious', collision: 'amphibious' },
  none: NONE,
  'wind-walk': { ...FOOT, collision: 'harvest' },
  mine: { ...FOOT, collision: 'buildable', setsOffMines: false },
  immobile: { ...FOOT, moves: false },
  unknown: NONE,
};

/** The cell flags that a route avoids. */
export const PATHING_MASKS: Readonly<Record<PathingType, number>> = {
  ground: FLAG.ground,
  air: FLAG.air,
  sea: FLAG.sea,
  amphibious: FLAG.amphibious,
};

export interface CollisionRule {
  /** The flags that the unit's square closes. */
  readonly blocks: number;
  /** The flags that stop it, in a cell or in another unit's square. */
  readonly stoppedBy: number;
}

export const COLLISION_RULES: Readonly<Record<CollisionType, CollisionRule>> = {
  // All dry land closes sea, so that flag would leave a walker nowhere to go.
  any: { blocks: SURFACE_FLAGS, stoppedBy: ALL_FLAGS & ~(FLAG.blight | FLAG.sea) },
  ground: { blocks: SURFACE_FLAGS, stoppedBy: FLAG.ground },
  sea: { blocks: SURFACE_FLAGS, stoppedBy: FLAG.sea },
  amphibious: { blocks: SURFACE_FLAGS, stoppedBy: FLAG.amphibious },
  air: { blocks: 0, stoppedBy: FLAG.air },
  buildable: { blocks: 0, stoppedBy: FLAG.buildable },
  blight: { blocks: 0, stoppedBy: FLAG.blight },
  harvest: { blocks: 0, stoppedBy: FLAG.harvest },
};

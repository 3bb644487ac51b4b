/** What abilities and states do to a unit's types. None of them touches the pathing type. */
import { FLAG, SURFACE_FLAGS } from './flags.js';
import type { CollisionType, MovementType } from './types.js';

export const ABILITIES = ['collisionOff', 'windWalk', 'tornadoWander', 'mine', 'groupSeparation'] as const;
export type Ability = (typeof ABILITIES)[number];

/**
 * `mined`: has ever had the mine ability. `harvesting`: has harvest collision. `working`: chops, or waits at a mine.
 * `submerged`: has dived. `inside`: is within a gold mine, where it neither blocks nor can be reached.
 */
export const STATES = ['mined', 'harvesting', 'working', 'submerged', 'inside'] as const;
export type State = (typeof STATES)[number];

/** The states of a worker with no order to harvest. */
export const OFF_DUTY = { harvesting: false, working: false, inside: false } as const;

export interface SpecialCase {
  readonly when: Ability | State;
  readonly movement?: MovementType;
  readonly collision?: CollisionType;
  /** Replaces what the collision type blocks. */
  readonly blocks?: number;
  readonly invisible?: true;
}

/** Where several hold at once, a later row wins. */
export const SPECIAL_CASES: readonly SpecialCase[] = [
  { when: 'harvesting', collision: 'harvest' },
  { when: 'mined', movement: 'mine', collision: 'buildable' },
  { when: 'mine', invisible: true },
  { when: 'tornadoWander', movement: 'fly', collision: 'air' },
  { when: 'windWalk', movement: 'wind-walk', collision: 'harvest' },
  { when: 'collisionOff', movement: 'none' },
  { when: 'submerged', invisible: true },
  { when: 'working', blocks: SURFACE_FLAGS | FLAG.harvest },
  { when: 'inside', blocks: 0, invisible: true },
];

/** Items have harvest collision and, unlike units that have it, block it. */
export const ITEM_RULE = { collision: 'harvest', blocks: FLAG.harvest } as const;

/** What the library shows of the things on a map, and what may be set on them. Distances are game units. */
import type { StructureKindName, UnitKindName } from '../rules/catalogue.js';
import type { CollisionType, MovementType, PathingType } from '../rules/types.js';

export interface CrowdUnitSettings {
  /** Changing it turns the unit into another, with that kind's size, movement, speed and height. */
  kind: UnitKindName;
  /** A player, from 0 to 255. */
  owner: number;
  /** The radius of the attack circle, which also picks the pathing square. */
  collisionSize: number;
  /** The movement type before abilities. It alone decides the pathing type. */
  baseMovement: MovementType;
  /** In place of the collision type that follows from `baseMovement`. */
  baseCollision: CollisionType | null;
  /** Game units a second. */
  speed: number;
  /** Counts only while the movement type can have a height. */
  baseHeight: number;
  collisionOff: boolean;
  windWalk: boolean;
  tornadoWander: boolean;
  mine: boolean;
  groupSeparation: boolean;
  /** Only for a unit that swims. */
  submerged: boolean;
}

/** A guard of player 0, unless told otherwise. */
export interface CrowdUnitOptions extends Partial<CrowdUnitSettings> {
  x: number;
  y: number;
  health?: number;
}

/** It is live: its fields follow the game. `Crowd.change` changes it. */
export interface CrowdUnit extends Readonly<CrowdUnitSettings> {
  readonly type: 'unit';
  readonly id: number;
  /** The true position. */
  readonly x: number;
  readonly y: number;
  /** A unit vector. */
  readonly facingX: number;
  readonly facingY: number;
  readonly health: number;
  /** Of the pathing square. */
  readonly side: number;
  /** The pathing centre, where the model is drawn, is (x + shift, y + shift). */
  readonly shift: number;
  readonly movement: MovementType;
  readonly pathing: PathingType;
  readonly collision: CollisionType;
  readonly invisible: boolean;
  /** Above the ground. */
  readonly height: number;
}

export interface CrowdStructureOptions {
  kind: StructureKindName;
  /** The centre, which snaps so that the texture lies on whole cells. */
  x: number;
  y: number;
  owner?: number;
  collisionSize?: number;
  /** Rows of the letters `.bg#aBGX`, north first, in place of the kind's own. */
  texture?: readonly string[];
  health?: number;
}

export interface CrowdStructure {
  readonly type: 'building' | 'destructible' | 'doodad';
  readonly id: number;
  readonly kind: StructureKindName;
  readonly x: number;
  readonly y: number;
  readonly owner: number;
  readonly collisionSize: number;
  /** Of a gold mine or a tree, also what is left to harvest. */
  readonly health: number;
}

export interface CrowdItem {
  readonly type: 'item';
  readonly id: number;
  readonly x: number;
  readonly y: number;
}

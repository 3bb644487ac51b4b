/** The crowd as the library promises it. A refused call throws `InputError` and changes nothing. */
import type { MoveShape, MoveState, Obstacle, Point } from '../movement/mover.js';
import type { AreaEffect } from '../orders/effects.js';
import type { Activity, CrowdEvent, Resource, Stock } from '../orders/field.js';
import type { FlagName } from '../rules/flags.js';
import type { TerrainKind } from '../rules/terrain.js';
import type { PathingType } from '../rules/types.js';
import type { Stencil } from '../world/placement.js';
import type {
  CrowdItem,
  CrowdStructure,
  CrowdStructureOptions,
  CrowdUnit,
  CrowdUnitOptions,
  CrowdUnitSettings,
} from './things.js';

export interface CrowdOptions {
  /** The text of a saved map or of a Moving AI `.map` file. Without one, the map is open grass. */
  map?: string;
  /** Of the open grass, in cells of 32. 64 each unless given. */
  columns?: number;
  rows?: number;
  shape?: MoveShape;
}

export type CrowdActivity = Activity | MoveState;

export interface Crowd {
  readonly world: CrowdMap;
  readonly mover: CrowdMover;
  /** Game seconds so far. */
  readonly time: number;
  /** Advances 1/30 s, and returns what has happened since the tick before. */
  tick(): CrowdEvent[];
  /** Sends the units to a point as one group. */
  move(ids: readonly number[], goal: Point): void;
  /** Returns the ids of those that took the order: the units that have an attack. */
  attack(ids: readonly number[], targetId: number): number[];
  /** Returns the ids of those that took the order: the units that can harvest. */
  harvest(ids: readonly number[], sourceId: number): number[];
  /** Ends the units' orders. They make way for nobody. */
  stop(ids: readonly number[]): void;
  /** Like `stop`, but group separation does not move the units either. */
  hold(ids: readonly number[]): void;
  /** Hurts every circle that it touches, of any owner, and returns their ids. */
  areaEffect(effect: AreaEffect): number[];
  /** The unit keeps its order, and steps to the nearest free place if it no longer fits. */
  change(id: number, changes: Partial<CrowdUnitSettings>): void;
  activityOf(id: number): CrowdActivity;
  /** What a worker carries, if anything. */
  loadOf(id: number): Resource | null;
  /** What an owner's workers have delivered. */
  stockOf(owner: number): Stock;
}

export interface CrowdMover {
  /** What units stop each other with. Setting it parts those that overlap in the new shape. */
  shape: MoveShape;
  /** The way ahead, from the unit's position on. Empty without an order, and until the tick after one. */
  pathOf(id: number): Point[];
  /** What touches a `stuck` or `unreachable` unit and stops it. */
  obstaclesOf(id: number): Obstacle[];
}

export interface CrowdPath {
  /** True positions: the start, each turn, and the end. */
  readonly points: readonly Point[];
  readonly length: number;
  /** False if the square cannot come to stand on the goal, and the path ends as near as it can. */
  readonly reached: boolean;
}

/** A unit will do. */
export interface CrowdPathOptions {
  /** 0 unless given, which takes one cell. */
  readonly collisionSize?: number;
  /** Ground unless given. */
  readonly pathing?: PathingType;
}

/** x runs east and y north from the south-west corner. Ids are unique among units, structures and items. */
export interface CrowdMap {
  readonly columns: number;
  readonly rows: number;
  /** In game units. */
  readonly width: number;
  readonly height: number;
  /** Each list is in the order of adding, and stays as it is when things come or go: read it again. */
  readonly units: readonly CrowdUnit[];
  readonly structures: readonly CrowdStructure[];
  readonly items: readonly CrowdItem[];
  /** Undefined once it is dead or removed. */
  get(id: number): CrowdUnit | CrowdStructure | CrowdItem | undefined;
  remove(id: number): void;

  /** Puts a unit there, whatever is in the way. */
  addUnit(options: CrowdUnitOptions): CrowdUnit;
  /** Refuses a unit whose true circle does not fit, as the editor does. */
  placeUnit(options: CrowdUnitOptions): CrowdUnit;
  /** Why `placeUnit` would refuse, or null if the unit fits. */
  placementProblem(options: CrowdUnitOptions): string | null;
  /** Puts a structure there, whatever is in the way. */
  addStructure(options: CrowdStructureOptions): CrowdStructure;
  /** Refuses a structure unless its whole stencil is green. */
  placeStructure(options: CrowdStructureOptions): CrowdStructure;
  stencil(options: CrowdStructureOptions): Stencil;
  addItem(at: Point): CrowdItem;

  /** Lays a kind of terrain over a rectangle of cells, cut off at the map's edge. */
  fillTerrain(column: number, row: number, columns: number, rows: number, kind: TerrainKind, height?: number): void;
  /** Opens or closes a flag of the cell whose lower left corner is (x, y). Closing `blight` spreads blight. */
  setTerrainFlag(x: number, y: number, flag: FlagName | 'any', closed: boolean): void;
  terrainAt(x: number, y: number): TerrainKind;
  /** The flags that terrain, textures, items and units' squares together close in the cell that holds a point. */
  closedAt(x: number, y: number): FlagName[];
  /** `closedAt` as bits: 1, 2, 4 and so on for ground, sea, amphibious, air, buildable, blight and harvest. */
  flagsAt(x: number, y: number): number;
  /** Whether a unit is amphibious and over an open sea flag. */
  swims(id: number): boolean;

  /** The shortest path in eight directions, whatever units stand on it. Null if the square cannot stand at `from`. */
  findPath(from: Point, to: Point, options?: CrowdPathOptions): CrowdPath | null;
  /** The text of a map file, for `createCrowd({ map })` and the page. */
  save(): string;
}

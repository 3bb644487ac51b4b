/** A world behind the library's checks. The page, map files and scenarios use the world itself, which allows more. */
import { checkChoice, checkFinite, checkKeys, checkNonNegative, checkPositive, refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { writeCrowdMap } from '../map-file.js';
import type { Point } from '../movement/mover.js';
import { type FlagName, flagNames } from '../rules/flags.js';
import { TERRAIN_KINDS, type TerrainKind } from '../rules/terrain.js';
import { textureFromRows } from '../rules/textures.js';
import { PATHING_TYPES } from '../rules/types.js';
import { checkPoint } from '../world/checks.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import { PathQuery } from '../world/path-query.js';
import { placeStructure, placeUnit, type Stencil, stencil, unitPlacementProblem } from '../world/placement.js';
import type { StructureOptions } from '../world/structure.js';
import { checkSubmerging, swims } from '../world/surface.js';
import { CHOSEN_SETTINGS, createUnit } from '../world/unit.js';
import type { CrowdMap, CrowdPath, CrowdPathOptions } from './contract.js';
import type { CrowdItem, CrowdStructure, CrowdStructureOptions, CrowdUnit, CrowdUnitOptions } from './things.js';

export class CheckedMap implements CrowdMap {
  readonly columns: number;
  readonly rows: number;
  readonly width: number;
  readonly height: number;
  readonly #world: CrowdWorld;
  readonly #paths: PathQuery;
  readonly #units: () => readonly CrowdUnit[];
  readonly #structures: () => readonly CrowdStructure[];
  readonly #items: () => readonly CrowdItem[];

  constructor(world: CrowdWorld) {
    ({ columns: this.columns, rows: this.rows, width: this.width, height: this.height } = world);
    this.#world = world;
    this.#paths = new PathQuery(world);
    this.#units = frozenCopy(world.units, () => world.unitVersion);
    this.#structures = frozenCopy(world.structures, () => world.structureVersion);
    this.#items = frozenCopy(world.items, () => world.structureVersion);
  }

  get units(): readonly CrowdUnit[] {
    return this.#units();
  }

  get structures(): readonly CrowdStructure[] {
    return this.#structures();
  }

  get items(): readonly CrowdItem[] {
    return this.#items();
  }

  get(id: number): CrowdUnit | CrowdStructure | CrowdItem | undefined {
    return this.#world.get(checkFinite('id', id));
  }

  remove(id: number): void {
    this.#world.remove(this.#world.get(id) ?? refuse('id', 'that of a unit, structure or item on the map', id));
  }

  addUnit(options: CrowdUnitOptions): CrowdUnit {
    this.#checkUnit(options);
    this.#world.requireCell(options.x, options.y);
    return this.#world.addUnit(options);
  }

  placeUnit(options: CrowdUnitOptions): CrowdUnit {
    this.#checkUnit(options);
    return placeUnit(this.#world, options);
  }

  placementProblem(options: CrowdUnitOptions): string | null {
    this.#checkUnit(options);
    return unitPlacementProblem(this.#world, options);
  }

  addStructure(options: CrowdStructureOptions): CrowdStructure {
    return this.#world.addStructure(checkStructure(options));
  }

  placeStructure(options: CrowdStructureOptions): CrowdStructure {
    return placeStructure(this.#world, checkStructure(options));
  }

  stencil(options: CrowdStructureOptions): Stencil {
    return stencil(this.#world, checkStructure(options));
  }

  addItem(at: Point): CrowdItem {
    checkKeys('item', at, ['x', 'y']);
    return this.#world.addItem(at);
  }

  fillTerrain(column: number, row: number, columns: number, rows: number, kind: TerrainKind, height?: number): void {
    this.#world.fillTerrain(column, row, columns, rows, kind, height);
  }

  setTerrainFlag(x: number, y: number, flag: FlagName | 'any', closed: boolean): void {
    this.#world.setTerrainFlag(x, y, flag, closed);
  }

  terrainAt(x: number, y: number): TerrainKind {
    return TERRAIN_KINDS[this.#world.terrainKinds[this.#world.requireCell(checkFinite('x', x), checkFinite('y', y))]];
  }

  closedAt(x: number, y: number): FlagName[] {
    return flagNames(this.flagsAt(x, y));
  }

  flagsAt(x: number, y: number): number {
    return this.#world.flagsAt(checkFinite('x', x), checkFinite('y', y));
  }

  swims(id: number): boolean {
    return swims(this.#world, this.#world.requireUnit(id));
  }

  findPath(from: Point, to: Point, options: CrowdPathOptions = {}): CrowdPath | null {
    const [start, goal] = [checkPoint('from', from), checkPoint('to', to)];
    // A unit has more fields than these two, none of them misspelt.
    if ((options as Partial<CrowdUnit> | null)?.type !== 'unit')
      checkKeys('options', options, ['collisionSize', 'pathing']);
    const { collisionSize = 0, pathing = 'ground' } = options;
    checkNonNegative('collisionSize', collisionSize);
    checkChoice('pathing', pathing, PATHING_TYPES);
    return this.#paths.find(start, goal, collisionSize, pathing);
  }

  save(): string {
    return writeCrowdMap(this.#world);
  }

  #checkUnit(options: CrowdUnitOptions): void {
    checkKeys('unit', options, ['x', 'y', 'health', ...CHOSEN_SETTINGS]);
    checkPlaceAndHealth(options);
    if (options.submerged) checkSubmerging(this.#world, createUnit(0, options));
  }
}

function checkStructure(options: CrowdStructureOptions): StructureOptions {
  checkKeys('structure', options, ['kind', 'x', 'y', 'owner', 'collisionSize', 'texture', 'health']);
  checkPlaceAndHealth(options);
  const { texture: rows, ...rest } = options;
  if (rows === undefined) return rest;
  if (!Array.isArray(rows) || Array.from(rows).some((row) => typeof row !== 'string')) {
    throw new InputError('texture must be a list of rows, each a string of letters');
  }
  return { ...rest, texture: textureFromRows(rows) };
}

function checkPlaceAndHealth({ x, y, health }: Point & { health?: number }): void {
  checkFinite('x', x);
  checkFinite('y', y);
  if (health !== undefined) checkPositive('health', health);
}

/** A caller may remove things as it walks a list, and must not be able to reorder the world's own. */
function frozenCopy<Thing>(list: readonly Thing[], version: () => number): () => readonly Thing[] {
  let copy: readonly Thing[] = [];
  let copiedAt = -1;
  return () => {
    if (copiedAt !== version()) [copy, copiedAt] = [Object.freeze([...list]), version()];
    return copy;
  };
}

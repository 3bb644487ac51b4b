/** The map and what is on it. It knows who blocks what; it moves nothing. */
import { checkBoolean, checkChoice, checkWholeNumber, refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { ALL_FLAGS, CELL_SIZE, FLAG, type FlagName, flagMask } from '../rules/flags.js';
import { ITEM_RULE } from '../rules/special-cases.js';
import { TERRAIN_KINDS, TERRAIN_RULES, type TerrainKind } from '../rules/terrain.js';
import { COLLISION_TYPES } from '../rules/types.js';
import { checkNumber, checkPlace } from './checks.js';
import { endCell, firstCell, squareCovers } from './square-cells.js';
import { createStructure, forEachTextureCell, type Item, type Structure, type StructureOptions } from './structure.js';
import { changeUnit, createUnit, type Unit, type UnitOptions, type UnitSettings } from './unit.js';

export const MAX_CELLS_A_SIDE = 2048;
/** In game units, up or down. It fits `heights`. */
export const MAX_GROUND_HEIGHT = 32_767;
export type Entity = Unit | Structure | Item;

/** Cells. Any rectangle that is meant to cover a whole map is smaller. */
const MAX_FILL_SIDE = 1_000_000;
/** Changed cells that are remembered. A reader further behind is better off starting again. */
const MAX_LOGGED_CHANGES = 4096;
const BEYOND_THE_EDGE = ALL_FLAGS & ~FLAG.blight;

/** Cell arrays are indexed by `row * columns + column`. Cell 0 has its lower left corner at (0, 0), in the south-west. */
export class CrowdWorld {
  readonly columns: number;
  readonly rows: number;
  /** In game units. */
  readonly width: number;
  readonly height: number;
  /** The `FLAG` bits that the terrain alone closes. Change them with `setTerrainFlag`. */
  readonly terrainFlags: Uint8Array;
  /** Indices into `TERRAIN_KINDS`. */
  readonly terrainKinds: Uint8Array;
  /** Of the ground, in game units. No rule reads them. */
  readonly heights: Int16Array;
  /** The bits that terrain, textures and items close together. Harvest is closed wherever ground is. */
  readonly blocked: Uint8Array;
  /** Each list is in the order of adding. Change them through the methods. */
  readonly units: Unit[] = [];
  readonly structures: Structure[] = [];
  readonly items: Item[] = [];
  /** Rises with each cell of `blocked` that changes. See `changedCellsSince`. */
  version = 0;
  /** Rises with each edit of a terrain flag, kind or height. */
  terrainVersion = 0;
  /** Rises when a structure or an item comes or goes. */
  structureVersion = 0;
  /** Rises when a unit comes, goes or is updated, but not when it moves. */
  unitVersion = 0;

  private readonly entities = new Map<number, Entity>();
  private readonly covers = new Map<number, { entity: Structure | Item; flags: number }[]>();
  /** The `version` at which each unit was added. */
  private readonly addedAt = new WeakMap<Unit, number>();
  private changeLog: number[] = [];
  private nextId = 1;

  constructor(columns: number, rows: number, terrain: TerrainKind = 'grass') {
    checkWholeNumber('columns', columns, 1, MAX_CELLS_A_SIDE);
    checkWholeNumber('rows', rows, 1, MAX_CELLS_A_SIDE);
    checkChoice('terrain', terrain, TERRAIN_KINDS);
    this.columns = columns;
    this.rows = rows;
    this.width = columns * CELL_SIZE;
    this.height = rows * CELL_SIZE;
    const { closed, height } = TERRAIN_RULES[terrain];
    this.terrainFlags = new Uint8Array(columns * rows).fill(closed);
    this.terrainKinds = new Uint8Array(columns * rows).fill(TERRAIN_KINDS.indexOf(terrain));
    this.heights = new Int16Array(columns * rows).fill(height);
    this.blocked = new Uint8Array(columns * rows).fill(withHarvest(closed));
  }

  /** The index of the cell that holds a point, or -1 beyond the edge. */
  cellAt(x: number, y: number): number {
    return this.cellIndex(Math.floor(x / CELL_SIZE), Math.floor(y / CELL_SIZE));
  }

  /** The index of the cell whose lower left corner this is. Any other point is refused. */
  cellAtCorner(x: number, y: number): number {
    checkPlace({ x, y });
    if (x % CELL_SIZE !== 0 || y % CELL_SIZE !== 0) {
      throw new InputError(
        `a cell is addressed by its lower left corner, at multiples of ${CELL_SIZE}, not (${x}, ${y})`,
      );
    }
    return this.requireCell(x, y);
  }

  cellIndex(column: number, row: number): number {
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows ? row * this.columns + column : -1;
  }

  /** A cell of `blocked`. Beyond the edge everything is closed. */
  blockedAt(column: number, row: number): number {
    const cell = this.cellIndex(column, row);
    return cell < 0 ? BEYOND_THE_EDGE : this.blocked[cell];
  }

  /** All the bits of `blocked` under a square, given by its centre. A cell that it only touches does not count. */
  blockedUnder(centreX: number, centreY: number, side: number): number {
    let flags = 0;
    for (let row = firstCell(centreY, side); row < endCell(centreY, side); row++) {
      for (let column = firstCell(centreX, side); column < endCell(centreX, side); column++) {
        flags |= this.blockedAt(column, row);
      }
    }
    return flags;
  }

  /** The cells of `blocked` that changed after `version`, or null if that is too long ago to tell. */
  changedCellsSince(version: number): number[] | null {
    const start = this.changeLog.length - (this.version - version);
    return start < 0 ? null : this.changeLog.slice(start);
  }

  /** The units that were on the map when a cell under their square changed, after `version`. It may list more. */
  unitsOnChangedCells(version: number): Unit[] {
    const changed = this.changedCellsSince(version) ?? this.changeLog;
    const first = this.version - changed.length;
    const changedAt = new Map(changed.map((cell, index) => [cell, first + index + 1]));
    return this.units.filter((unit) => {
      const { x, y, shift, side } = unit;
      const since = Math.max(version, this.addedAt.get(unit)!);
      if (since < first) return true;
      for (let row = firstCell(y + shift, side); row < endCell(y + shift, side); row++) {
        for (let column = firstCell(x + shift, side); column < endCell(x + shift, side); column++) {
          if ((changedAt.get(this.cellIndex(column, row)) ?? 0) > since) return true;
        }
      }
      return false;
    });
  }

  /** The structures and items that close any of the bits of `mask` in a cell. */
  coversOf(cell: number, mask = ALL_FLAGS): (Structure | Item)[] {
    return (this.covers.get(cell) ?? []).filter(({ flags }) => withHarvest(flags) & mask).map(({ entity }) => entity);
  }

  /** `blocked`, with what units' squares close beneath them. */
  effectiveFlags(out: Uint8Array = new Uint8Array(this.blocked.length)): Uint8Array {
    out.set(this.blocked);
    for (const { x, y, shift, side, blocks } of this.units) {
      if (blocks === 0) continue;
      const [endColumn, endRow] = [
        Math.min(endCell(x + shift, side), this.columns),
        Math.min(endCell(y + shift, side), this.rows),
      ];
      for (let row = Math.max(firstCell(y + shift, side), 0); row < endRow; row++) {
        for (let column = Math.max(firstCell(x + shift, side), 0); column < endColumn; column++) {
          out[row * this.columns + column] |= blocks;
        }
      }
    }
    return out;
  }

  /** One cell of `effectiveFlags`, by any point in it. */
  flagsAt(x: number, y: number): number {
    const [column, row] = [Math.floor(x / CELL_SIZE), Math.floor(y / CELL_SIZE)];
    let flags = this.blockedAt(column, row);
    for (const unit of this.units) if (squareCovers(unit, column, row)) flags |= unit.blocks;
    return flags;
  }

  /** Opens or closes a flag of the cell whose lower left corner is (x, y). Closing `blight` spreads blight. */
  setTerrainFlag(x: number, y: number, flag: FlagName | 'any', closed: boolean): void {
    checkChoice('flag', flag, COLLISION_TYPES);
    checkBoolean('closed', closed);
    const cell = this.cellAtCorner(x, y);
    const flags = this.terrainFlags[cell];
    this.setTerrainFlags(cell, closed ? flags | flagMask(flag) : flags & ~flagMask(flag));
  }

  /** All of one cell's terrain flags at once. */
  setTerrainFlags(cell: number, flags: number): void {
    checkWholeNumber('cell', cell, 0, this.blocked.length - 1);
    checkWholeNumber('flags', flags, 0, ALL_FLAGS);
    this.terrainFlags[cell] = flags;
    this.terrainVersion++;
    this.refresh(cell);
  }

  /** Gives a cell, by column and row, a kind's look and flags. Blight stays. */
  setTerrain(column: number, row: number, kind: TerrainKind, height?: number): void {
    checkChoice('terrain', kind, TERRAIN_KINDS);
    checkWholeNumber('column', column, 0, this.columns - 1);
    checkWholeNumber('row', row, 0, this.rows - 1);
    checkHeight(height);
    const cell = row * this.columns + column;
    this.terrainKinds[cell] = TERRAIN_KINDS.indexOf(kind);
    this.heights[cell] = height ?? TERRAIN_RULES[kind].height;
    this.setTerrainFlags(cell, TERRAIN_RULES[kind].closed | (this.terrainFlags[cell] & FLAG.blight));
  }

  /** `setTerrain` over a rectangle of cells, cut off at the map's edge. One that misses the map is refused. */
  fillTerrain(column: number, row: number, columns: number, rows: number, kind: TerrainKind, height?: number): void {
    checkWholeNumber('columns', columns, 0, MAX_FILL_SIDE);
    checkWholeNumber('rows', rows, 0, MAX_FILL_SIDE);
    checkWholeNumber('column', column, Math.min(1 - columns, 0), this.columns - 1);
    checkWholeNumber('row', row, Math.min(1 - rows, 0), this.rows - 1);
    checkChoice('terrain', kind, TERRAIN_KINDS);
    checkHeight(height);
    for (let r = Math.max(row, 0); r < Math.min(row + rows, this.rows); r++) {
      for (let c = Math.max(column, 0); c < Math.min(column + columns, this.columns); c++)
        this.setTerrain(c, r, kind, height);
    }
  }

  get(id: number): Entity | undefined {
    return this.entities.get(id);
  }

  requireUnit(id: number): Unit {
    const unit = this.get(id);
    return unit?.type === 'unit' ? unit : refuse('id', 'that of a unit on the map', id);
  }

  has(entity: Entity): boolean {
    return this.entities.get(entity.id) === entity;
  }

  /** Puts a unit exactly there, whatever is in the way. `placeUnit` asks the editor's rule first. */
  addUnit(options: UnitOptions): Unit {
    const unit = this.register(createUnit(this.nextId, options));
    this.units.push(unit);
    this.addedAt.set(unit, this.version);
    this.unitVersion++;
    return unit;
  }

  /** Changes a unit's size, types, abilities or states. */
  updateUnit(unit: Unit, changes: Partial<UnitSettings>): void {
    changeUnit(unit, changes);
    this.unitVersion++;
  }

  /** Makes a unit's speed a multiple of the one that was set. 1 ends the trim. */
  trimSpeed(unit: Unit, factor: number): void {
    const speed = unit.untrimmedSpeed * factor;
    if (speed === unit.speed) return;
    Object.assign(unit, { speed });
    this.unitVersion++;
  }

  /** Puts a structure there, whatever is in the way. `placeStructure` asks its stencil first. */
  addStructure(options: StructureOptions): Structure {
    const structure = createStructure(this.nextId, options);
    // A centre can snap onto the north or east edge, which belongs to no cell.
    const { x, y } = structure;
    if (x < 0 || y < 0 || x > this.width || y > this.height) this.refuseOutside(x, y);
    this.structures.push(this.register(structure));
    this.cover(structure, true);
    return structure;
  }

  addItem({ x, y }: { x: number; y: number }): Item {
    checkPlace({ x, y });
    this.requireCell(x, y);
    const item = this.register<Item>({ type: 'item', id: this.nextId, x, y });
    this.items.push(item);
    this.cover(item, true);
    return item;
  }

  /** Does nothing if it is gone already. */
  remove(entity: Entity): void {
    if (!this.has(entity)) return;
    this.entities.delete(entity.id);
    const list = this.listOf(entity);
    list.splice(list.indexOf(entity), 1);
    if (entity.type === 'unit') this.unitVersion++;
    else this.cover(entity, false);
  }

  /** Puts back what `remove` took, under its old id. Does nothing if it is on the map. */
  reinsert(entity: Entity): void {
    if (this.has(entity)) return;
    this.entities.set(entity.id, entity);
    const list = this.listOf(entity);
    list.splice(list.findLastIndex(({ id }) => id < entity.id) + 1, 0, entity);
    if (entity.type === 'unit') this.unitVersion++;
    else this.cover(entity, true);
  }

  private listOf({ type }: Entity): Entity[] {
    return type === 'unit' ? this.units : type === 'item' ? this.items : this.structures;
  }

  private register<Added extends Entity>(entity: Added): Added {
    this.entities.set(this.nextId++, entity);
    return entity;
  }

  /** `cellAt`, but a point beyond the edge is refused. */
  requireCell(x: number, y: number): number {
    const cell = this.cellAt(x, y);
    return cell < 0 ? this.refuseOutside(x, y) : cell;
  }

  private refuseOutside(x: number, y: number): never {
    throw new InputError(`(${x}, ${y}) is outside the map, which is ${this.width} by ${this.height}`);
  }

  private cover(entity: Structure | Item, present: boolean): void {
    const apply = (cell: number, flags: number): void => {
      if (cell < 0) return;
      const covers = this.covers.get(cell) ?? [];
      if (present) covers.push({ entity, flags });
      else
        covers.splice(
          covers.findIndex((cover) => cover.entity === entity),
          1,
        );
      if (covers.length > 0) this.covers.set(cell, covers);
      else this.covers.delete(cell);
      if (present) this.setBlocked(cell, this.blocked[cell] | flags);
      else this.refresh(cell);
    };
    if (entity.type === 'item') apply(this.cellAt(entity.x, entity.y), ITEM_RULE.blocks);
    else forEachTextureCell(entity, (column, row, flags) => apply(this.cellIndex(column, row), flags));
    this.structureVersion++;
  }

  private refresh(cell: number): void {
    const covered = this.covers.get(cell)?.reduce((all, { flags }) => all | flags, 0) ?? 0;
    this.setBlocked(cell, this.terrainFlags[cell] | covered);
  }

  private setBlocked(cell: number, closed: number): void {
    const flags = withHarvest(closed);
    if (flags === this.blocked[cell]) return;
    this.blocked[cell] = flags;
    this.version++;
    this.changeLog.push(cell);
    if (this.changeLog.length > 2 * MAX_LOGGED_CHANGES) this.changeLog = this.changeLog.slice(-MAX_LOGGED_CHANGES);
  }
}

function checkHeight(height: number | undefined): void {
  if (height === undefined) return;
  checkNumber('height', height);
  checkWholeNumber('height', Math.round(height), -MAX_GROUND_HEIGHT, MAX_GROUND_HEIGHT);
}

/** Terrain and textures that stop ground units stop harvest collision too. Units' squares do not. */
function withHarvest(flags: number): number {
  return flags & FLAG.ground ? flags | FLAG.harvest : flags;
}

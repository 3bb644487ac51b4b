/** The crowd's map file: terrain as rows of letters, and whatever differs from the defaults. Orders are not stored. */
import * as v from 'valibot';
import { whole } from '../core/files/schema-parts.js';
import { checkFileSize, readStoredFile, type StoredFormat } from '../core/files/stored-file.js';
import { InputError } from '../core/input-error.js';
import { relocate } from './orders/depenetration.js';
import { STRUCTURE_KIND_NAMES, STRUCTURE_KINDS, UNIT_KIND_NAMES } from './rules/catalogue.js';
import { CELL_SIZE, flagMask, flagNames } from './rules/flags.js';
import { OFF_DUTY } from './rules/special-cases.js';
import { TERRAIN_KINDS, TERRAIN_RULES, type TerrainKind } from './rules/terrain.js';
import { textureFromRows, textureToRows } from './rules/textures.js';
import { COLLISION_TYPES, MOVEMENT_TYPES } from './rules/types.js';
import { CrowdWorld, MAX_CELLS_A_SIDE, MAX_GROUND_HEIGHT } from './world/crowd-world.js';
import type { Structure } from './world/structure.js';
import { changeUnit, createUnit, type Unit } from './world/unit.js';

export const MAX_CROWD_MAP_BYTES = 16_000_000;
/** Of each of units, structures and items. */
const MAX_THINGS = 50_000;
/** Of all textures together, which bounds the memory that a small file can claim. */
const MAX_TEXTURE_CELLS = 1_000_000;
const FORMAT = 'skyroll-crowd-map';

const TERRAIN_LETTERS: Readonly<Record<TerrainKind, string>> = {
  grass: '.',
  dirt: ',',
  rock: '^',
  shallows: '-',
  water: '~',
  cliff: '#',
  boundary: '@',
};
const KIND_OF_LETTER = new Map(TERRAIN_KINDS.map((kind) => [TERRAIN_LETTERS[kind], kind]));

const finite = v.pipe(v.number(), v.finite());
const optionalNumber = v.optional(finite);
const optionalSwitch = v.optional(v.boolean());
const point = { x: finite, y: finite };

function word<const Words extends readonly string[]>(words: Words): v.GenericSchema<string, Words[number]> {
  return v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(words));
}

function things<Entry>(entry: v.GenericSchema<unknown, Entry>): v.GenericSchema<unknown, Entry[]> {
  return v.optional(v.pipe(v.array(entry), v.maxLength(MAX_THINGS)), []);
}

const runSchema = v.strictObject({
  ...point,
  count: v.optional(whole(1)),
  closed: v.optional(v.array(word(COLLISION_TYPES))),
  height: v.optional(whole(-MAX_GROUND_HEIGHT, MAX_GROUND_HEIGHT)),
});

const structureSchema = v.strictObject({
  kind: word(STRUCTURE_KIND_NAMES),
  ...point,
  owner: optionalNumber,
  collisionSize: optionalNumber,
  health: optionalNumber,
  texture: v.optional(v.array(v.string())),
});

const unitOverrides = {
  owner: optionalNumber,
  collisionSize: optionalNumber,
  baseMovement: v.optional(word(MOVEMENT_TYPES)),
  baseCollision: v.optional(v.nullable(word(COLLISION_TYPES))),
  speed: optionalNumber,
  baseHeight: optionalNumber,
  health: optionalNumber,
  collisionOff: optionalSwitch,
  windWalk: optionalSwitch,
  tornadoWander: optionalSwitch,
  mine: optionalSwitch,
  groupSeparation: optionalSwitch,
  mined: optionalSwitch,
  submerged: optionalSwitch,
};
const unitSchema = v.strictObject({ kind: word(UNIT_KIND_NAMES), ...point, ...unitOverrides });

const schema = v.strictObject({
  format: v.string(),
  version: v.number(),
  terrain: v.pipe(
    v.array(v.pipe(v.string(), v.minLength(1), v.maxLength(MAX_CELLS_A_SIDE))),
    v.minLength(1),
    v.maxLength(MAX_CELLS_A_SIDE),
  ),
  cells: v.optional(v.array(runSchema), []),
  structures: things(structureSchema),
  items: things(v.strictObject(point)),
  units: things(unitSchema),
});

type StoredMap = v.InferOutput<typeof schema>;
type Run = v.InferOutput<typeof runSchema>;

const MAP_FORMAT: StoredFormat<StoredMap> = { format: FORMAT, version: 1, maxBytes: MAX_CROWD_MAP_BYTES, schema };

/** A refusal is an `InputError` that names the file, the field and the cause. */
export function readCrowdMap(text: string, fileName: string): CrowdWorld {
  const map = readStoredFile(text, fileName, MAP_FORMAT);
  const each = <Entry>(field: string, entries: readonly Entry[], read: (entry: Entry, index: number) => void): void =>
    entries.forEach((entry, index) => {
      try {
        read(entry, index);
      } catch (error) {
        throw error instanceof InputError ? new InputError(`${fileName}: ${field}[${index}]: ${error.message}`) : error;
      }
    });

  const world = new CrowdWorld(map.terrain[0].length, map.terrain.length);
  each('terrain', map.terrain, (line, index) => readTerrainRow(world, line, world.rows - 1 - index));
  const edited = new Uint8Array(world.blocked.length);
  each('cells', map.cells, (run) => readRun(world, run, edited));
  let textureCells = 0;
  each('structures', map.structures, ({ texture: lines, ...options }) => {
    const texture = lines ? textureFromRows(lines) : STRUCTURE_KINDS[options.kind].texture;
    textureCells += texture.cells.length;
    checkCount('texture cells', textureCells, MAX_TEXTURE_CELLS);
    world.addStructure({ ...options, texture });
  });
  each('items', map.items, (item) => world.addItem(item));
  each('units', map.units, (unit) => world.addUnit(unit));
  return world;
}

function checkCount(what: string, count: number, most: number): void {
  if (count > most) throw new InputError(`a map file holds at most ${most.toLocaleString('en-US')} ${what}`);
}

function readTerrainRow(world: CrowdWorld, line: string, row: number): void {
  if (line.length !== world.columns) {
    throw new InputError(`the row has ${line.length} cells, but the first has ${world.columns}`);
  }
  for (let column = 0; column < world.columns; column++) {
    const kind = KIND_OF_LETTER.get(line[column]);
    if (!kind) {
      const known = [...KIND_OF_LETTER.keys()].join(' ');
      throw new InputError(`unknown character ${JSON.stringify(line[column])} at column ${column + 1}; use ${known}`);
    }
    if (kind !== 'grass') world.setTerrain(column, row, kind);
  }
}

function readRun(world: CrowdWorld, { x, y, count = 1, closed, height }: Run, edited: Uint8Array): void {
  const first = world.cellAtCorner(x, y);
  if (x + count * CELL_SIZE > world.width) throw new InputError(`${count} cells run past the map's east edge`);
  const flags = closed?.reduce((all, flag) => all | flagMask(flag), 0);
  for (let cell = first; cell < first + count; cell++) {
    if (edited[cell]) throw new InputError(`the cell at (${x + (cell - first) * CELL_SIZE}, ${y}) is listed twice`);
    edited[cell] = 1;
    if (flags !== undefined) world.setTerrainFlags(cell, flags);
    if (height !== undefined) world.heights[cell] = height;
  }
}

/** One row or thing a line, so that the file can be read and compared. Refuses a world too large to load again. */
export function writeCrowdMap(world: CrowdWorld): string {
  for (const field of ['units', 'structures', 'items'] as const) checkCount(field, world[field].length, MAX_THINGS);
  const textureCells = world.structures.reduce((sum, { texture }) => sum + texture.cells.length, 0);
  checkCount('texture cells', textureCells, MAX_TEXTURE_CELLS);
  const lists = {
    terrain: storeTerrain(world),
    cells: storeRuns(world),
    structures: world.structures.map(storeStructure),
    items: world.items.map(({ x, y }) => ({ x, y })),
    units: unitsOffDuty(world).map(storeUnit),
  };
  const fields = Object.entries(lists)
    .filter(([, list]) => list.length > 0)
    .map(([key, list]) => `  "${key}": [\n${list.map((entry) => `    ${JSON.stringify(entry)}`).join(',\n')}\n  ]`);
  const text = `{\n  "format": "${FORMAT}",\n  "version": ${MAP_FORMAT.version},\n${fields.join(',\n')}\n}\n`;
  checkFileSize(text.length, 'The map', MAX_CROWD_MAP_BYTES);
  return text;
}

function storeTerrain({ columns, rows, terrainKinds }: CrowdWorld): string[] {
  return Array.from({ length: rows }, (_, row) => {
    const kinds = terrainKinds.subarray(row * columns, (row + 1) * columns);
    return Array.from(kinds, (kind) => TERRAIN_LETTERS[TERRAIN_KINDS[kind]]).join('');
  }).reverse();
}

/** Eastward runs of like cells whose flags or height are not those of their kind. */
function storeRuns({ columns, terrainKinds, terrainFlags, heights }: CrowdWorld): Run[] {
  const runs: Run[] = [];
  const alike = (a: number, b: number): boolean =>
    terrainKinds[a] === terrainKinds[b] && terrainFlags[a] === terrainFlags[b] && heights[a] === heights[b];
  for (let cell = 0, count = 1; cell < terrainKinds.length; cell += count) {
    for (count = 1; (cell + count) % columns !== 0 && alike(cell, cell + count);) count++;
    const rule = TERRAIN_RULES[TERRAIN_KINDS[terrainKinds[cell]]];
    const closed = terrainFlags[cell] === rule.closed ? undefined : flagNames(terrainFlags[cell]);
    const height = heights[cell] === rule.height ? undefined : heights[cell];
    if (closed === undefined && height === undefined) continue;
    runs.push({ x: (cell % columns) * CELL_SIZE, y: Math.floor(cell / columns) * CELL_SIZE, count, closed, height });
  }
  return runs;
}

function storeStructure({ kind, x, y, owner, collisionSize, health, texture }: Structure): object {
  const rule = STRUCTURE_KINDS[kind];
  const lines = textureToRows(texture);
  return {
    kind,
    x,
    y,
    ...(owner !== 0 && { owner }),
    ...(collisionSize !== rule.collisionSize && { collisionSize }),
    ...(health !== rule.maxHealth && { health: Math.max(health, 0) }),
    ...(lines.join() !== textureToRows(rule.texture).join() && { texture: lines }),
  };
}

/** Copies of the units as they will load: with no trim on their speed, and harvesters out of each other's squares. */
function unitsOffDuty(world: CrowdWorld): Unit[] {
  const units = world.units.map((unit) => ({ ...unit, speed: unit.untrimmedSpeed }));
  const onDuty = (unit: Unit): boolean => unit.harvesting || unit.inside;
  const [others, harvesters] = [units.filter((unit) => !onDuty(unit)), units.filter(onDuty)];
  for (const unit of units) if (unit.working || onDuty(unit)) changeUnit(unit, OFF_DUTY);
  relocate(world, 'squares', others, harvesters);
  return units;
}

function storeUnit(unit: Unit): object {
  const { kind, x, y } = unit;
  const plain = createUnit(0, { kind, x, y });
  const keys = (Object.keys(unitOverrides) as (keyof typeof unitOverrides)[]).filter(
    // The default of group separation follows the movement type.
    (key) => unit[key] !== plain[key] || (key === 'groupSeparation' && unit.baseMovement !== plain.baseMovement),
  );
  return {
    kind,
    x,
    y,
    ...Object.fromEntries(keys.map((key) => [key, unit[key]])),
    ...(unit.health < 0 && { health: 0 }),
  };
}

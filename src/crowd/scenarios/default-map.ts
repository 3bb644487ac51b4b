/** Two camps on high ground, either side of a river with two fords that runs south into a bay. */
import { sin } from '../../core/math/elementary.js';
import { Random } from '../../core/math/random.js';
import { createCrowd, type Crowd } from '../crowd.js';
import type { StructureKindName, UnitKindName } from '../rules/catalogue.js';
import { CELL_SIZE, FLAG } from '../rules/flags.js';
import type { TerrainKind } from '../rules/terrain.js';
import { CrowdWorld } from '../world/crowd-world.js';
import { stencil } from '../world/placement.js';
import type { Scenario } from './scenario.js';

// Places in this file are in cells.
const COLUMNS = 160;
const ROWS = 128;
/** Of the high ground, in game units. */
const PLATEAU_HEIGHT = 96;
/** Each has a ramp on the side that faces the river, along its middle row. */
const PLATEAUS = [
  { column: 22, row: 84, radius: 30, rampSide: 1 },
  { column: 140, row: 84, radius: 26, rampSide: -1 },
] as const;
const RAMP = { halfWidth: 5, length: 10 } as const;
const FORD_ROWS = [84, 54] as const;
const BLIGHT = { column: 137, row: 82, radius: 20 } as const;
/** Column, row and radius. */
const WOODS = [
  [6, 106, 15],
  [28, 110, 8],
  [2, 68, 8],
  [8, 18, 17],
  [34, 38, 7],
  [62, 120, 11],
  [104, 118, 10],
  [154, 104, 11],
  [150, 26, 15],
  [126, 42, 6],
] as const;

function createDefaultMap(): CrowdWorld {
  const world = new CrowdWorld(COLUMNS, ROWS);
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const [kind, height] = highGround(column, row) ?? [lowGround(column, row)];
      world.setTerrain(column, row, kind, height);
      if (kind !== 'cliff' && shoreDistance(column, row, BLIGHT) < 0)
        world.setTerrainFlag(column * CELL_SIZE, row * CELL_SIZE, 'blight', true);
    }
  }
  addCamps(world);
  addArmies(world);
  addScenery(world);
  return world;
}

/** The default map, with its workers at work. */
function createDefaultCrowd(): Crowd {
  const crowd = createCrowd({ world: createDefaultMap() });
  const { units, structures } = crowd.world;
  const workers = units.filter(({ kind }) => kind === 'worker');
  crowd.harvest(
    workers.slice(0, 4).map(({ id }) => id),
    structures.find(({ kind }) => kind === 'gold-mine')!.id,
  );
  const trees = structures.filter(({ kind }) => kind === 'tree');
  for (const { id, x, y } of workers.slice(4)) {
    const away = (tree: { x: number; y: number }): number => Math.abs(tree.x - x) + Math.abs(tree.y - y);
    crowd.harvest([id], trees.reduce((a, b) => (away(b) < away(a) ? b : a)).id);
  }
  return crowd;
}

export const DEFAULT_SCENARIO: Scenario = {
  id: 'two-fords',
  title: 'Two Fords',
  text: 'Drag a box round some units, and right-click or tap to move, attack or harvest. Walkers cross at the fords, boats keep to the water, newts take both, and gliders fly over it all.',
  focus: { x: 2500, y: 2500, span: 3500 },
  overlays: [],
  create: createDefaultCrowd,
};

/** Cells outside the wavy outline of a disc; negative within it. */
function shoreDistance(column: number, row: number, disc: { column: number; row: number; radius: number }): number {
  const [dx, dy] = [column - disc.column, row - disc.row];
  return (
    Math.sqrt(dx * dx + dy * dy) - disc.radius + 1.4 * sin(column / 5 + row / 9) + 1.1 * sin(row / 4 - column / 11)
  );
}

function highGround(column: number, row: number): [TerrainKind, number] | null {
  for (const plateau of PLATEAUS) {
    const along = (column - plateau.column) * plateau.rampSide - (plateau.radius - RAMP.length / 2 - 1);
    const across = Math.abs(row + 0.5 - plateau.row);
    if (along >= 0 && along < RAMP.length && across < RAMP.halfWidth + 2) {
      const height = Math.round(PLATEAU_HEIGHT * (1 - (along + 0.5) / RAMP.length));
      return across < RAMP.halfWidth ? ['rock', height] : ['cliff', PLATEAU_HEIGHT];
    }
    const outside = shoreDistance(column, row, plateau);
    if (outside < -2.5) return [across < 2.5 && along > -16 ? 'dirt' : 'grass', PLATEAU_HEIGHT];
    if (outside < 0) return ['cliff', PLATEAU_HEIGHT];
  }
  return null;
}

function lowGround(column: number, row: number): TerrainKind {
  const island = shoreDistance(column, row, { column: 92, row: 12, radius: 5 });
  if (island < 2) return island < 0 ? 'rock' : 'shallows';
  const river = Math.abs(column - 84 - 4 * sin(row / 11)) - 6.5;
  const shore = Math.min(river, shoreDistance(column, row, { column: 84, row: 6, radius: 34 }));
  const fromRoad = Math.min(...FORD_ROWS.map((ford) => Math.abs(row - ford + 1.5 * sin(column / 7))));
  if (shore < 0) return shore < -2 && fromRoad > 5 ? 'water' : 'shallows';
  return shore < 1.5 || (fromRoad < 2.5 && Math.abs(column - 84) < 36) ? 'dirt' : 'grass';
}

function addCamps(world: CrowdWorld): void {
  const camps: [StructureKindName, number, number, number][] = [
    ['hall', 26, 85, 0],
    ['gold-mine', 6, 83, 0],
    ['barracks', 28, 66, 0],
    ['farm', 17, 66, 0],
    ['farm', 38, 72, 0],
    ['farm', 38, 98, 0],
    ['tower', 43, 92, 0],
    ['tower', 43, 76, 0],
    ['hall', 143, 83, 1],
    ['barrow', 132, 94, 1],
    ['barrow', 133, 71, 1],
    ['tower', 123, 92, 1],
    ['tower', 123, 76, 1],
    ['spire', 92, 12, 0],
    ['spire', 72, 100, 0],
    ['spire', 98, 98, 0],
  ];
  for (const [kind, column, row, owner] of camps)
    world.addStructure({ kind, x: column * CELL_SIZE, y: row * CELL_SIZE, owner });
}

function addArmies(world: CrowdWorld): void {
  /** A file of units from south to north. */
  const file = (owner: number, kind: UnitKindName, count: number, column: number, row: number): void => {
    const spacing = kind === 'boat' || kind === 'catapult' ? 7 : 4;
    for (let i = 0; i < count; i++) {
      const unit = world.addUnit({ kind, owner, x: column * CELL_SIZE, y: (row + spacing * i) * CELL_SIZE });
      [unit.facingX, unit.facingY] = [owner === 0 ? 1 : -1, 0];
    }
  };
  file(0, 'worker', 4, 16, 78);
  file(0, 'worker', 1, 22, 95);
  file(0, 'worker', 1, 28, 95);
  file(0, 'guard', 6, 71, 66);
  file(0, 'guard', 6, 68, 66);
  file(0, 'archer', 5, 64, 68);
  file(0, 'catapult', 2, 59, 68);
  file(0, 'rider', 3, 64, 54);
  file(0, 'scout', 2, 70, 58);
  file(0, 'drifter', 2, 66, 91);
  file(0, 'glider', 3, 59, 90);
  file(0, 'newt', 3, 73, 42);
  file(0, 'boat', 1, 84, 68);
  file(0, 'boat', 2, 72, 19);
  file(1, 'husk', 6, 99, 66);
  file(1, 'husk', 6, 102, 66);
  file(1, 'archer', 4, 106, 68);
  file(1, 'catapult', 2, 111, 63);
  file(1, 'scout', 2, 100, 58);
  file(1, 'glider', 3, 108, 92);
  file(1, 'husk', 3, 130, 79);
  file(1, 'boat', 2, 104, 9);
}

function addScenery(world: CrowdWorld): void {
  const random = new Random(7);
  const plant = (kind: StructureKindName, column: number, row: number): void => {
    const options = { kind, x: column * CELL_SIZE, y: row * CELL_SIZE };
    if (stencil(world, options).allowed) world.addStructure(options);
  };
  for (let row = 1; row < ROWS; row += 2) {
    for (let column = 1; column < COLUMNS; column += 2) {
      const depth = Math.max(
        ...WOODS.map(([c, r, radius]) => -shoreDistance(column, row, { column: c, row: r, radius })),
      );
      const blighted = world.blockedAt(column, row) & FLAG.blight;
      if (depth > random.range(0, 2) && !blighted) plant('tree', column, row);
      else if (depth > -8 && depth < -3 && row < 50 && random.next() < 0.04) plant('boulder', column, row);
    }
  }
}

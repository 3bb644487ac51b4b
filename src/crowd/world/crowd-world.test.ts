import { describe, expect, it } from 'vitest';
import { InputError } from '../../core/input-error.js';
import { readMovingAiMap } from '../moving-ai/map-reader.js';
import { ALL_FLAGS, FLAG, FLAG_NAMES, flagNames } from '../rules/flags.js';
import { textureFromRows } from '../rules/textures.js';
import { CrowdWorld } from './crowd-world.js';
import { worldFromMovingAi } from './moving-ai-world.js';
import { placeStructure, placeUnit, stencil, unitPlacementProblem } from './placement.js';
import { areaReaches, attackReaches, targetsInArea } from './reach.js';
import { regenerates, swims } from './surface.js';
import { squaresOverlap, stops } from './unit.js';

const closedCells = (flags: Uint8Array, flag: number) => [...flags.keys()].filter((cell) => flags[cell] & flag);

describe('four guards around a fifth', () => {
  /** Flood fill over the fifth's positions, in steps far smaller than a square. */
  function escapes(offsets: number[][]) {
    const world = new CrowdWorld(32, 32);
    const fifth = placeUnit(world, { x: 512, y: 512 });
    const ring = offsets.map(([x, y]) => placeUnit(world, { x: 512 + x, y: 512 + y }));
    const free = (x: number, y: number) =>
      !ring.some((guard) => stops(guard, fifth) && squaresOverlap(fifth, guard, 512 + x, 512 + y));
    expect(free(0, 0)).toBe(true);
    const seen = new Set(['0,0']);
    for (const key of seen) {
      const [x, y] = key.split(',').map(Number);
      if (Math.hypot(x, y) > 250) return true;
      for (const [dx, dy] of [
        [8, 0],
        [-8, 0],
        [0, 8],
        [0, -8],
      ])
        if (free(x + dx, y + dy)) seen.add(`${x + dx},${y + dy}`);
    }
    return false;
  }

  it.each([91, 100, 120])('trap it in a + and not in an X, both at a distance of %d', (r) => {
    const d = r * Math.SQRT1_2;
    expect(
      escapes([
        [r, 0],
        [-r, 0],
        [0, r],
        [0, -r],
      ]),
    ).toBe(false);
    expect(
      escapes([
        [d, d],
        [-d, d],
        [d, -d],
        [-d, -d],
      ]),
    ).toBe(true);
  });

  it('let it out of a + whose corner gaps are a square wide', () => {
    expect(
      escapes([
        [128, 0],
        [-128, 0],
        [0, 128],
        [0, -128],
      ]),
    ).toBe(true);
  });
});

describe('terrain edits', () => {
  it.each(FLAG_NAMES)('set %s in one cell and leave the other flags', (flag) => {
    const world = new CrowdWorld(2, 2);
    world.setTerrainFlag(32, 0, 'any', false);
    world.setTerrainFlag(32, 0, flag, true);
    expect([...world.terrainFlags]).toEqual([FLAG.sea, FLAG[flag], FLAG.sea, FLAG.sea]);
    expect(flagNames(world.blocked[1])).toEqual(flag === 'ground' ? ['ground', 'harvest'] : [flag]);
    world.setTerrainFlag(32, 0, 'any', true);
    world.setTerrainFlag(32, 0, flag, false);
    expect(world.terrainFlags[1]).toBe(ALL_FLAGS - FLAG[flag]);
  });

  it.each([
    [16, 0, /multiples of 32/],
    [NaN, 0, /x must be a finite number/],
    [64, 0, /outside/],
    [0, -32, /outside/],
  ])('refuse the address (%d, %d)', (x, y, cause) => {
    expect(() => new CrowdWorld(2, 2).setTerrainFlag(x, y, 'ground', true)).toThrow(cause);
  });

  it.each([
    ['unit', FLAG.ground, (world: CrowdWorld) => world.addUnit({ x: 144, y: 144 })],
    ['building', FLAG.ground, (world: CrowdWorld) => world.addStructure({ kind: 'farm', x: 128, y: 128 })],
    ['destructible', FLAG.ground, (world: CrowdWorld) => world.addStructure({ kind: 'tree', x: 128, y: 128 })],
    ['doodad', FLAG.air, (world: CrowdWorld) => world.addStructure({ kind: 'spire', x: 128, y: 128 })],
    ['item', FLAG.harvest, (world: CrowdWorld) => world.addItem({ x: 130, y: 130 })],
  ])('never override what a %s blocks', (_, flag, add) => {
    const world = new CrowdWorld(8, 8);
    const thing = add(world);
    world.setTerrainFlag(128, 128, 'any', false);
    expect(world.flagsAt(128, 128) & flag).toBe(flag);
    world.remove(thing);
    expect(world.flagsAt(128, 128)).toBe(0);
  });

  it('let an amphibious unit swim by the sea flag, whatever the ground looks like', () => {
    const world = new CrowdWorld(2, 2);
    const [newt, guard] = [world.addUnit({ kind: 'newt', x: 5, y: 5 }), world.addUnit({ x: 5, y: 5 })];
    expect(swims(world, newt)).toBe(false);
    world.setTerrainFlag(0, 0, 'sea', false);
    expect([swims(world, newt), swims(world, guard)]).toEqual([true, false]);
  });

  it('let blight decide regeneration and building for those that need it', () => {
    const world = new CrowdWorld(12, 6);
    const [husk, guard] = [world.addUnit({ kind: 'husk', x: 340, y: 90 }), world.addUnit({ x: 340, y: 90 })];
    const state = () => [
      regenerates(world, husk),
      regenerates(world, guard),
      stencil(world, { kind: 'barrow', x: 96, y: 96 }).allowed,
    ];
    expect(state()).toEqual([false, true, false]);
    for (let y = 0; y < 192; y += 32) for (let x = 0; x < 384; x += 32) world.setTerrainFlag(x, y, 'blight', true);
    expect(state()).toEqual([true, true, true]);
  });
});

describe('what closes a cell', () => {
  it("counts a unit's shifted square, and not its texture", () => {
    const world = new CrowdWorld(6, 6);
    const totem = world.addUnit({ kind: 'totem', x: 80, y: 80 });
    expect(closedCells(world.effectiveFlags(), FLAG.buildable)).toEqual([7, 8, 13, 14]);
    expect(closedCells(world.blocked, FLAG.ground)).toEqual([]);
    totem.x += 1;
    expect(closedCells(world.effectiveFlags(), FLAG.ground)).toEqual([7, 8, 9, 13, 14, 15]);
    expect(closedCells(world.effectiveFlags(), FLAG.harvest)).toEqual([]);
  });

  it("counts a building's texture, however large its circle", () => {
    const world = new CrowdWorld(4, 4);
    world.addStructure({ kind: 'farm', x: 70, y: 60, collisionSize: 500, texture: textureFromRows(['ga', 'b.']) });
    expect([FLAG.ground, FLAG.air, FLAG.buildable].map((flag) => closedCells(world.effectiveFlags(), flag))).toEqual([
      [9],
      [10],
      [5],
    ]);
  });

  it('keeps a cell closed until the last of two overlapping textures goes', () => {
    const world = new CrowdWorld(3, 2);
    const [west, east] = [32, 64].map((x) => world.addStructure({ kind: 'tree', x, y: 32 }));
    expect(world.coversOf(1, FLAG.harvest)).toEqual([west, east]);
    world.remove(west);
    world.remove(west);
    expect(closedCells(world.blocked, FLAG.ground)).toEqual([1, 2, 4, 5]);
    expect([world.structures, world.get(west.id)]).toEqual([[east], undefined]);
  });

  it('closes everything beyond the edge, but not to a square that touches it', () => {
    const world = new CrowdWorld(2, 2);
    expect([32, 31, 33].map((x) => world.blockedUnder(x, 32, 64) & FLAG.air)).toEqual([0, FLAG.air, FLAG.air]);
  });

  it('logs the cells that change, until a reader is too far behind', () => {
    const world = new CrowdWorld(100, 100);
    world.setTerrainFlag(32, 0, 'air', true);
    world.setTerrainFlag(32, 0, 'air', true);
    world.addItem({ x: 70, y: 0 });
    expect([0, 1, 2].map((version) => world.changedCellsSince(version))).toEqual([[1, 2], [2], []]);
    world.fillTerrain(0, 0, 100, 100, 'cliff');
    expect(world.changedCellsSince(2)).toBeNull();
    expect(world.changedCellsSince(world.version - 2)).toEqual([9998, 9999]);
  });
});

describe('placement', () => {
  it('uses true circles with no shift', () => {
    const world = new CrowdWorld(16, 16);
    const guard = placeUnit(world, { x: 200, y: 200 });
    // 31 + 32 apart along (-0.6, -0.8): the circles touch, while the squares overlap.
    expect(unitPlacementProblem(world, { kind: 'archer', x: 162.3, y: 149.7 })).toMatch(/overlaps that of Guard 1/);
    expect(squaresOverlap(guard, placeUnit(world, { kind: 'archer', x: 162.1, y: 149.5 }))).toBe(true);
    expect(unitPlacementProblem(world, { kind: 'glider', x: 200, y: 200 })).toBeNull();
    expect(unitPlacementProblem(world, { x: 31, y: 400 })).toBeNull();
    expect(() => placeUnit(world, { x: 30, y: 400 })).toThrow(/closed/);
  });

  it("uses a unit's texture as its stencil", () => {
    const world = new CrowdWorld(8, 8);
    world.setTerrainFlag(64, 64, 'buildable', true);
    expect(unitPlacementProblem(world, { kind: 'totem', x: 128, y: 128 })).toMatch(/stencil/);
    expect(unitPlacementProblem(world, { kind: 'totem', x: 160, y: 128 })).toBeNull();
  });

  it('colours the stencil cell by cell, for terrain, units and the edge', () => {
    const world = new CrowdWorld(8, 8);
    const red = (x: number, y: number) =>
      stencil(world, { kind: 'farm', x, y })
        .cells.filter((cell) => !cell.allowed)
        .map((cell) => `${cell.column},${cell.row}`);
    expect(red(32, 64)).toEqual(['-1,0', '-1,1', '-1,2', '-1,3']);
    world.setTerrain(2, 2, 'rock');
    world.addUnit({ kind: 'scout', x: 176, y: 176 });
    world.addUnit({ kind: 'glider', x: 112, y: 112 });
    expect(red(128, 128)).toEqual(['2,2', '5,5']);
    expect(() => placeStructure(world, { kind: 'farm', x: 128, y: 128 })).toThrow(/2 of its 16 cells/);
    expect(placeStructure(world, { kind: 'farm', x: 190, y: 60 })).toMatchObject({ x: 192, y: 64 });
    expect(world.structures).toHaveLength(1);
  });
});

describe('reach', () => {
  const world = new CrowdWorld(32, 32);
  // Its texture spans 64 each way and its circle 72, so the circle sticks out at the sides and the texture at corners.
  const farm = world.addStructure({ kind: 'farm', x: 512, y: 512 });
  const at = (x: number, y: number) => world.addUnit({ x: 512 + x, y: 512 + y, collisionSize: 20 });

  it('attacks the union of circle and texture', () => {
    expect([108, 107.9].map((range) => attackReaches(at(200, 0), farm, range))).toEqual([true, false]);
    expect([30, 29.9].map((range) => attackReaches(at(64 + 30, 64 + 40), farm, range))).toEqual([true, false]);
  });

  it('uses the circle alone for area effects', () => {
    expect([8, 7.9].map((radius) => areaReaches(512 + 48, 512 + 64, radius, farm))).toEqual([true, false]);
  });

  it("measures from a unit's true position, with no limit to its circle", () => {
    const giant = world.addUnit({ x: 512, y: 512, collisionSize: 300 });
    expect([80, 79.9].map((range) => attackReaches(at(400, 0), giant, range))).toEqual([true, false]);
    expect(targetsInArea(world, 112, 512, 100)).toEqual([giant]);
  });
});

it('refuses a bad value and leaves the unit as it was', () => {
  const world = new CrowdWorld(2, 2);
  const guard = world.addUnit({ x: 0, y: 0 });
  const before = { ...guard };
  expect(() => world.updateUnit(guard, { windWalk: true, collisionSize: -1 })).toThrow(/collisionSize .* but is -1/);
  expect(() => world.updateUnit(guard, { kind: 'constructor' as any })).toThrow(/kind must be one of/);
  expect(() => world.updateUnit(guard, { windWalk: 'no' as any })).toThrow(/windWalk must be true or false/);
  expect(() => world.addUnit({ x: NaN, y: 0 })).toThrow(InputError);
  expect(() => new CrowdWorld(4096, 1)).toThrow(/columns .* 2048/);
  expect(world.units).toEqual([before]);
});

it('puts the top row of a Moving AI map in the north', () => {
  const world = worldFromMovingAi(readMovingAiMap('type octile\nheight 2\nwidth 3\nmap\n@T.\nWSG\n'));
  expect(closedCells(world.blocked, FLAG.ground)).toEqual([0, 3, 4]);
  expect(closedCells(world.blocked, FLAG.sea)).toEqual([2, 3, 4, 5]);
  expect(closedCells(world.blocked, FLAG.air)).toEqual([]);
});

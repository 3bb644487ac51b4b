import { describe, expect, it } from 'vitest';
import { CrowdWorld } from '../world/crowd-world.js';
import { setsOffMines } from '../world/surface.js';
import { createUnit, pathingCentre, stops, type UnitOptions } from '../world/unit.js';
import { FLAG, flagNames } from './flags.js';
import { textureFromRows, textureToRows } from './textures.js';
import { COLLISION_TYPES, MOVEMENT_TYPES, PATHING_TYPES } from './types.js';

const unit = (options: Partial<UnitOptions> = {}) => createUnit(1, { x: 100, y: 200, ...options });
const types = (options: Partial<UnitOptions>) => {
  const { movement, pathing, collision } = unit(options);
  return [movement, pathing, collision];
};

describe('two collisions from one size', () => {
  it.each([
    [0, 32, 0],
    [15.99, 32, 0],
    [16, 64, -16],
    [31, 64, -16],
    [31.99, 64, -16],
    [32, 96, 0],
    [47.99, 96, 0],
    [48, 128, -16],
    [5000, 128, -16],
  ])('gives size %d a square of %d, shifted by %d', (collisionSize, side, shift) => {
    const sized = unit({ collisionSize });
    expect([sized.collisionSize, sized.side]).toEqual([collisionSize, side]);
    expect(pathingCentre(sized)).toEqual({ x: 100 + shift, y: 200 + shift });
  });

  it('shifts flyers too, and not buildings', () => {
    expect(pathingCentre(unit({ kind: 'glider', collisionSize: 16 }))).toEqual({ x: 84, y: 184 });
    expect(new CrowdWorld(20, 20).addStructure({ kind: 'farm', x: 320, y: 320 })).toMatchObject({ x: 320, y: 320 });
  });
});

describe('three separate properties', () => {
  it('has eleven, four and eight types', () => {
    expect([MOVEMENT_TYPES, PATHING_TYPES, COLLISION_TYPES].map((list) => new Set(list).size)).toEqual([11, 4, 8]);
  });

  it.each([
    ['foot', 'ground', 'ground'],
    ['horse', 'ground', 'ground'],
    ['hover', 'ground', 'ground'],
    ['fly', 'air', 'air'],
    ['float', 'sea', 'sea'],
    ['amphibious', 'amphibious', 'amphibious'],
    ['none', 'ground', 'any'],
    ['wind-walk', 'ground', 'harvest'],
    ['mine', 'ground', 'buildable'],
    ['immobile', 'ground', 'ground'],
    ['unknown', 'ground', 'any'],
  ] as const)('gives %s movement %s pathing and %s collision', (baseMovement, pathing, collision) => {
    expect(types({ baseMovement })).toEqual([baseMovement, pathing, collision]);
    expect(unit({ baseMovement }).pathingMask).toBe(FLAG[pathing]);
    expect(unit({ baseMovement }).canMove).toBe(baseMovement !== 'immobile');
  });

  it.each([
    ['horse', 'foot'],
    ['unknown', 'none'],
  ] as const)('makes %s act as %s', (a, b) => {
    expect({ ...unit({ baseMovement: a }), baseMovement: b, movement: b }).toEqual(unit({ baseMovement: b }));
  });

  it('lets hover alone of the walkers have a height and set off no mines', () => {
    const walkers = (['foot', 'horse', 'hover'] as const).map((baseMovement) => unit({ baseMovement, baseHeight: 40 }));
    expect(walkers.map((walker) => walker.height)).toEqual([0, 0, 40]);
    expect(walkers.map(setsOffMines)).toEqual([true, true, false]);
  });

  it('changes the pathing type by turning into another unit, never by an ability', () => {
    const world = new CrowdWorld(8, 8);
    const guard = world.addUnit({ x: 0, y: 0, health: 200 });
    world.updateUnit(guard, { collisionOff: true, windWalk: true, tornadoWander: true, mine: true });
    expect(guard.pathing).toBe('ground');
    world.updateUnit(guard, { kind: 'glider' });
    expect(guard).toMatchObject({ pathing: 'air', side: 32, groupSeparation: true, health: 150 });
  });

  const solid = ['any', 'ground', 'sea', 'amphibious', 'buildable'];
  it.each([
    ['any', solid],
    ['ground', solid],
    ['sea', solid],
    ['amphibious', solid],
    ['air', []],
    ['buildable', []],
    ['blight', []],
    ['harvest', []],
  ] as const)('lets %s collision stop %j', (baseCollision, stopped) => {
    const blocker = unit({ baseCollision });
    expect(COLLISION_TYPES.filter((other) => stops(blocker, unit({ baseCollision: other })))).toEqual(stopped);
  });

  it.each(COLLISION_TYPES.slice(1))('stops %s collision by its own flag', (baseCollision) => {
    expect(flagNames(unit({ baseCollision }).stoppedBy)).toEqual([baseCollision]);
  });
});

describe('special cases', () => {
  it('collision off: passes everything, still blocks others and plans ground routes', () => {
    const phased = unit({ collisionOff: true });
    expect(types({ collisionOff: true })).toEqual(['none', 'ground', 'ground']);
    expect(phased.stoppedBy).toBe(0);
    expect([stops(phased, unit()), stops(unit(), phased)]).toEqual([true, false]);
  });

  it('wind walk: a flyer plans over a wall that stops it', () => {
    const world = new CrowdWorld(1, 1, 'cliff');
    const flyer = unit({ kind: 'glider', windWalk: true });
    expect(types({ kind: 'glider', windWalk: true })).toEqual(['wind-walk', 'air', 'harvest']);
    expect(world.blocked[0] & flyer.pathingMask).toBe(0);
    expect(world.blocked[0] & flyer.stoppedBy).not.toBe(0);
    expect(stops(unit(), flyer)).toBe(false);
  });

  it('tornado wander: a ground unit plans around a wall that would not stop it', () => {
    const world = new CrowdWorld(1, 1, 'cliff');
    const tornado = unit({ tornadoWander: true });
    expect(types({ tornadoWander: true })).toEqual(['fly', 'ground', 'air']);
    expect(world.blocked[0] & tornado.pathingMask).not.toBe(0);
    expect(world.blocked[0] & tornado.stoppedBy).toBe(0);
  });

  it('mine: cannot cross unbuildable ground, and removing it undoes only the invisibility', () => {
    const world = new CrowdWorld(1, 1, 'rock');
    const guard = world.addUnit({ x: 0, y: 0 });
    expect(world.blocked[0] & guard.stoppedBy).toBe(0);
    for (const mine of [true, false]) {
      world.updateUnit(guard, { mine });
      expect(guard).toMatchObject({ invisible: mine, movement: 'mine', collision: 'buildable', blocks: 0 });
      expect(world.blocked[0] & guard.stoppedBy).not.toBe(0);
    }
  });

  it('harvesting: passes ground units, but even an amphibious worker stops where they do', () => {
    const [water] = new CrowdWorld(1, 1, 'water').blocked;
    const worker = unit({ kind: 'newt', harvesting: true });
    expect(water & unit({ kind: 'newt' }).stoppedBy).toBe(0);
    expect(water & worker.stoppedBy).not.toBe(0);
    expect([worker.collision, stops(unit(), worker), stops(worker, unit())]).toEqual(['harvest', false, false]);
  });

  it('items: stop harvesters and wind-walkers, but not ground collision', () => {
    const world = new CrowdWorld(1, 1);
    world.addItem({ x: 5, y: 5 });
    const movers = [unit({ harvesting: true }), unit({ windWalk: true }), unit(), unit({ kind: 'glider' })];
    expect(movers.map((mover) => (world.blocked[0] & mover.stoppedBy) !== 0)).toEqual([true, true, false, false]);
  });

  it.each([true, false])('chopping or waiting: blocks ground and harvest (harvest collision: %s)', (harvesting) => {
    const worker = unit({ kind: 'worker', working: true, harvesting });
    const movers = [unit(), unit({ harvesting: true }), unit({ kind: 'glider' })];
    expect(movers.map((mover) => stops(worker, mover))).toEqual([true, true, false]);
  });

  it('group separation: on for flyers by default, and usable on any unit', () => {
    const units = [
      unit({ kind: 'glider' }),
      unit(),
      unit({ kind: 'glider', groupSeparation: false }),
      unit({ groupSeparation: true }),
    ];
    expect(units.map((each) => each.groupSeparation)).toEqual([true, false, false, true]);
  });
});

describe('textures', () => {
  it('sets ground, air and buildable separately for each cell', () => {
    const lines = ['aBGX', '.bg#'];
    const texture = textureFromRows(lines);
    const bits = texture.cells.map((flags) =>
      [FLAG.air, FLAG.ground, FLAG.buildable].map((bit) => (flags & bit ? 1 : 0)).join(''),
    );
    expect(bits).toEqual(['000', '001', '010', '011', '100', '101', '110', '111']);
    expect(textureToRows(texture)).toEqual(lines);
  });

  it.each([
    [[], /1 to 64 cells/],
    [['#'.repeat(65)], /1 to 64 cells/],
    [['##', '#'], /row 2 has 1 cells, not 2/],
    [['#?'], /row 1 .* "\?"/],
  ])('refuses %j', (lines, cause) => {
    expect(() => textureFromRows(lines)).toThrow(cause);
  });
});

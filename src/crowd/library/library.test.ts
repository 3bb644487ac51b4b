import { describe, expect, test } from 'vitest';
import { createCrowd, type Crowd, type CrowdUnit, type CrowdUnitSettings } from '../../index.js';
import { Random } from '../../core/math/random.js';

function run(crowd: Crowd, seconds: number) {
  return Array.from({ length: Math.round(seconds * 30) }, () => crowd.tick()).flat();
}

/** Pairs that overlap among the units that both block and are stopped, by brute force. */
function overlaps({ world, mover }: Crowd) {
  const solid = world.units.filter(
    (unit) => unit.collision === 'ground' && !unit.collisionOff && !(unit.kind === 'worker' && unit.invisible),
  );
  const depth = (a: CrowdUnit, b: CrowdUnit) =>
    mover.shape === 'circles'
      ? a.collisionSize + b.collisionSize - Math.hypot(a.x - b.x, a.y - b.y)
      : (a.side + b.side) / 2 -
        Math.max(Math.abs(a.x + a.shift - b.x - b.shift), Math.abs(a.y + a.shift - b.y - b.shift));
  return solid.flatMap((a, i) => solid.slice(0, i).flatMap((b) => (depth(a, b) > 1e-5 ? [[b.id, a.id]] : [])));
}

function camp(workers: number) {
  const crowd = createCrowd({ columns: 56, rows: 32 });
  crowd.world.placeStructure({ kind: 'hall', x: 256, y: 512 });
  const mine = crowd.world.placeStructure({ kind: 'gold-mine', x: 1300, y: 512 });
  const units = Array.from({ length: workers }, (_, i) =>
    crowd.world.placeUnit({ kind: 'worker', x: 600, y: 200 + 70 * i }),
  );
  const ids = units.map(({ id }) => id);
  crowd.harvest(ids, mine.id);
  return { crowd, mine, units, ids };
}

describe('editing', () => {
  test('units are placed by their true circles', () => {
    const { world } = createCrowd();
    world.placeUnit({ x: 200, y: 200 });
    expect(world.placementProblem({ x: 261, y: 200 })).toMatch(/overlaps that of Guard 1/);
    expect(world.placementProblem({ x: 262, y: 200 })).toBeNull();
    expect(world.placementProblem({ x: -5, y: 200 })).toMatch(/outside the map/);
    expect(world.units).toHaveLength(1);
  });

  test('a texture of letters is the stencil, and closes each flag separately once it is built', () => {
    const { world } = createCrowd();
    const options = { kind: 'farm', x: 64, y: 64, texture: ['ga', 'b.'] } as const;
    world.setTerrainFlag(64, 64, 'air', true);
    expect(world.stencil(options).cells.filter(({ allowed }) => !allowed)).toMatchObject([{ column: 2, row: 2 }]);
    world.setTerrainFlag(64, 64, 'air', false);
    const { id } = world.placeStructure(options);
    expect([world.closedAt(32, 32), world.closedAt(64, 64), world.closedAt(32, 64)]).toEqual([
      ['sea', 'buildable'],
      ['sea', 'air'],
      ['ground', 'sea', 'amphibious', 'harvest'],
    ]);
    world.remove(id);
    expect([world.closedAt(32, 64), world.get(id), world.structures]).toEqual([['sea'], undefined, []]);
  });

  test('units can be removed while their list is walked, orders and all', () => {
    const { crowd } = camp(4);
    run(crowd, 3);
    for (const { id } of crowd.world.units) crowd.world.remove(id);
    expect([crowd.world.units, run(crowd, 1)]).toEqual([[], []]);
  });

  test('a Moving AI map loads with its top row in the north, and saves as a map of ours', () => {
    const first = createCrowd({ map: '\uFEFFtype octile\r\nheight 2\r\nwidth 2\r\nmap\r\nTW\r\n.S\r\n' });
    const { world } = createCrowd({ map: first.world.save() });
    expect([32, 0].flatMap((y) => [0, 32].map((x) => world.terrainAt(x, y)))).toEqual([
      'cliff',
      'water',
      'grass',
      'shallows',
    ]);
  });

  test('a map saved in mid-harvest loads with plain speeds and no overlap, and saving disturbs nothing', () => {
    const [{ crowd, units }, twin] = [camp(9), camp(9)];
    run(crowd, 20);
    expect(units.some(({ speed }) => speed !== 190)).toBe(true);
    for (let i = 0; i < 20; i++) {
      run(crowd, 0.2);
      const loaded = createCrowd({ map: crowd.world.save() });
      expect([new Set(loaded.world.units.map(({ speed }) => speed)), overlaps(loaded)]).toEqual([new Set([190]), []]);
    }
    run(twin.crowd, 24);
    expect(units).toEqual(twin.units);
  });
});

describe('units that block each other never overlap', () => {
  test('after 900 workers packed by their circles switch to squares', () => {
    const crowd = createCrowd({ columns: 128, rows: 128, shape: 'circles' });
    for (let i = 0; i < 900; i++)
      crowd.world.placeUnit({ kind: 'worker', x: 1500 + 32 * (i % 30), y: 1500 + 32 * Math.floor(i / 30) });
    crowd.mover.shape = 'squares';
    expect(overlaps(crowd)).toEqual([]);
    expect(crowd.world.units[0]).toMatchObject({ x: 1500, y: 1500 });
  });

  test('after a unit that cannot move grows, which stays where it is', () => {
    const crowd = createCrowd();
    const [totem] = (['totem', 'guard'] as const).map((kind, i) =>
      crowd.world.addUnit({ kind, x: 500 + 64 * i, y: 500 }),
    );
    crowd.change(totem.id, { collisionSize: 48 });
    expect([totem.x, totem.y, overlaps(crowd)]).toEqual([500, 500, []]);
  });

  test('and making room crosses no wall', () => {
    const crowd = createCrowd({ columns: 40, rows: 12 });
    crowd.world.fillTerrain(0, 2, 40, 1, 'cliff');
    const row = Array.from({ length: 15 }, (_, i) => crowd.world.addUnit({ x: 48 + 64 * i, y: 48 }));
    const walker = crowd.world.addUnit({ x: 48, y: 48, windWalk: true });
    crowd.change(walker.id, { windWalk: false });
    expect([walker.x, walker.y]).toEqual([row[14].x + 64, 48]);
  });

  test.each([1, 2, 3])('through random orders, changes and switches of shape, seed %i', (seed) => {
    const random = new Random(seed);
    const { crowd, mine } = camp(6);
    for (let i = 0; i < 24; i++) crowd.world.addUnit({ x: 700 + 70 * (i % 4), y: 300 + 70 * Math.floor(i / 4) });
    const ids = crowd.world.units.map(({ id }) => id);
    const changes: Partial<CrowdUnitSettings>[] = [
      ...['windWalk', 'collisionOff', 'tornadoWander'].flatMap((key) =>
        [true, false, false].map((on) => ({ [key]: on })),
      ),
      ...[4, 16, 31, 47, 60, 140].map((collisionSize) => ({ collisionSize })),
      ...(['worker', 'glider', 'guard'] as const).map((kind) => ({ kind })),
    ];
    for (let step = 0; step < 200; step++) {
      if (step % 20 === 0) crowd.move(ids, { x: random.range(600, 1000), y: random.range(300, 700) });
      if (step % 20 === 1) crowd.harvest(ids, mine.id);
      if (step % 13 === 0) crowd.mover.shape = crowd.mover.shape === 'squares' ? 'circles' : 'squares';
      crowd.change(random.pick(ids), random.pick(changes));
      expect(overlaps(crowd), `step ${step}`).toEqual([]);
      run(crowd, 0.3);
    }
  });
});

describe('rules', () => {
  test('a unit with collision off leaves the map, and comes back onto it when that ends', () => {
    const crowd = createCrowd({ columns: 10, rows: 10 });
    const unit = crowd.world.addUnit({ x: 200, y: 200, collisionOff: true });
    crowd.move([unit.id], { x: 3000, y: 200 });
    run(crowd, 12);
    expect(unit).toMatchObject({ x: 3000, movement: 'none', collision: 'ground', pathing: 'ground' });
    crowd.change(unit.id, { collisionOff: false });
    expect([unit.x + unit.shift + unit.side / 2, unit.y]).toEqual([320, expect.closeTo(200)]);
  });

  test.each([
    ['ground', false],
    ['amphibious', false],
    ['air', false],
    ['buildable', false],
    ['harvest', false],
    ['sea', true],
    ['blight', true],
  ] as const)('a walker with any collision meets a line of closed %s, and passes: %s', (flag, passes) => {
    const crowd = createCrowd({ columns: 20, rows: 6 });
    for (let y = 0; y < 192; y += 32) crowd.world.setTerrainFlag(320, y, flag, true);
    const unit = crowd.world.addUnit({ x: 80, y: 112, baseCollision: 'any' });
    crowd.move([unit.id], { x: 560, y: 112 });
    run(crowd, 4);
    expect(unit.x).toBeCloseTo(passes ? 560 : 320 - 32 + 16);
  });

  test.each(['move', 'attack', 'harvest', 'stop', 'hold'] as const)(
    'an order to %s ends harvest collision',
    (order) => {
      const { crowd, mine, units, ids } = camp(1);
      while (!crowd.loadOf(ids[0]) && crowd.time < 20) {
        expect(units[0].collision).toBe('ground');
        crowd.tick();
      }
      expect(units[0].collision).toBe('harvest');
      if (order === 'move') crowd.move(ids, mine);
      else crowd[order](ids, mine.id);
      expect(units[0].collision).toBe('ground');
    },
  );

  test('a worker takes harvest collision on its first return with wood', () => {
    const { crowd, units, ids } = camp(1);
    crowd.harvest(ids, crowd.world.placeStructure({ kind: 'tree', x: 800, y: 200 }).id);
    while (!crowd.loadOf(ids[0]) && crowd.time < 20) crowd.tick();
    expect([crowd.loadOf(ids[0]), units[0].collision]).toEqual(['wood', 'harvest']);
  });

  test('group separation spreads ground units that have collision off', () => {
    const crowd = createCrowd();
    const [a, b] = [500, 504].map((x) => crowd.world.addUnit({ x, y: 500, collisionOff: true, groupSeparation: true }));
    run(crowd, 3);
    expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeGreaterThan(64);
  });

  test('a unit can turn amphibious and submerge in one change, and surfaces when the sea flag closes', () => {
    const crowd = createCrowd({ columns: 8, rows: 8 });
    crowd.world.fillTerrain(0, 0, 8, 8, 'shallows');
    const unit = crowd.world.addUnit({ x: 100, y: 100 });
    crowd.change(unit.id, { kind: 'newt', submerged: true });
    expect([crowd.world.swims(unit.id), unit.invisible]).toEqual([true, true]);
    crowd.world.setTerrainFlag(96, 96, 'sea', true);
    crowd.tick();
    expect([crowd.world.swims(unit.id), unit.invisible]).toEqual([false, false]);
  });
});

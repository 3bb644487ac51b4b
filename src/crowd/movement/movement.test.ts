import { describe, expect, it } from 'vitest';
import { Random } from '../../core/math/random.js';
import { InputError } from '../../core/input-error.js';
import { CrowdWorld } from '../world/crowd-world.js';
import { Movement } from './movement.js';
import { addBlock, findOverlap } from './test-crowds.js';

const TICK = 1 / 30;
const SIZES = [
  { collisionSize: 8, side: 32 },
  { collisionSize: 31, side: 64 },
  { collisionSize: 32, side: 96 },
  { collisionSize: 48, side: 128 },
];

function setUp(columns = 40, rows = 40) {
  const world = new CrowdWorld(columns, rows);
  const movement = new Movement(world);
  const send = (units, x, y) =>
    movement.move(
      units.map(({ id }) => id),
      { x, y },
    );
  const busy = ({ id }) => ['moving', 'stuck'].includes(movement.stateOf(id));
  /** Until all are at rest. */
  function run(seconds, eachTick = () => {}) {
    for (let tick = 0; tick < seconds / TICK && world.units.some(busy); tick++) {
      movement.tick(TICK);
      eachTick();
      if (world.units.length < 50 || tick % 20 === 0) {
        const overlap = findOverlap(world, movement.shape);
        if (overlap) throw new Error(overlap);
      }
    }
  }
  return { world, movement, send, run, busy };
}

const places = (world) => world.units.map(({ x, y }) => [x, y]);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

describe.each(SIZES)('a square of $side', ({ collisionSize, side }) => {
  const cells = side / 32;

  it('passes a narrower gap by, for one of exactly its size', () => {
    const { world, movement, send, run } = setUp();
    world.fillTerrain(20, 0, 2, 40, 'cliff');
    world.fillTerrain(20, 5, 2, cells - 1, 'grass');
    world.fillTerrain(20, 30, 2, cells, 'grass');
    const unit = world.addUnit({ x: 200.3, y: 190.7, collisionSize });
    send([unit], 1100.5, 200.25);
    let last = { ...unit };
    run(20, () => {
      expect(distance(last, unit)).toBeLessThan(unit.speed * TICK + 1e-6);
      last = { ...unit };
    });
    expect(movement.stateOf(unit.id)).toBe('arrived');
    expect(distance(unit, { x: 1100.5, y: 200.25 })).toBeLessThan(1e-6);
  });

  it.each([0, 1])('is trapped by a + and leaves an X of owner %i', (owner) => {
    const plus = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ];
    const cross = [
      [1, 1],
      [-1, 1],
      [1, -1],
      [-1, -1],
    ];
    for (const ring of [plus, cross]) {
      const { world, movement, send, run } = setUp();
      const others = ring.map(([i, j]) =>
        world.addUnit({ x: 500.3 + i * side, y: 507 + j * side, collisionSize, owner }),
      );
      const before = places(world);
      const unit = world.addUnit({ x: 500.3, y: 507, collisionSize });
      send([unit], 1100, 1000);
      run(10);
      expect(places(world).slice(0, 4)).toEqual(before);
      expect(movement.stateOf(unit.id)).toBe(ring === plus ? 'stuck' : 'arrived');
      expect(movement.obstaclesOf(unit.id)).toEqual(
        ring === plus ? others.map(({ id }) => ({ kind: 'unit', id })) : [],
      );
    }
  });

  it('meets a group of another owner head-on, and passes', () => {
    const { world, send, run, busy } = setUp(50 * cells, 20 * cells);
    const block = { y: 7 * side, collisionSize, count: 30, across: 5, pitch: 1.2 * side, slack: 0.15 * side };
    const random = new Random(side);
    const west = addBlock(world, random, { ...block, x: 10 * side, speed: 5 * side });
    const east = addBlock(world, random, { ...block, x: 34 * side, speed: 5 * side, owner: 1 });
    send(west, 44 * side, 10 * side);
    send(east, 6 * side, 10 * side);
    run(40);
    expect(world.units.filter(busy)).toEqual([]);
    expect(west.filter(({ x }) => x < 37 * side)).toEqual([]);
    expect(east.filter(({ x }) => x > 13 * side)).toEqual([]);
  });
});

describe('a route', () => {
  it('ends at the nearest reachable point, and cuts no corner to get farther', () => {
    const { world, movement, send, run } = setUp(20, 20);
    for (let i = 0; i < 20; i++) world.setTerrain(i, 19 - i, 'cliff');
    const unit = world.addUnit({ x: 48, y: 48, kind: 'scout' });
    send([unit], 496, 496);
    run(10);
    expect(movement.stateOf(unit.id)).toBe('unreachable');
    expect([unit.x, unit.y]).toEqual([expect.closeTo(304), expect.closeTo(304)]);
    expect(movement.obstaclesOf(unit.id)).toContainEqual({ kind: 'cell', x: 320, y: 288 });
  });

  it('follows a wall that is built on the way', () => {
    const { world, movement, send, run } = setUp();
    const unit = world.addUnit({ x: 200, y: 200 });
    send([unit], 1100, 200);
    run(0.5);
    expect(movement.pathOf(unit.id)).toHaveLength(2);
    world.fillTerrain(20, 0, 2, 30, 'cliff');
    run(TICK);
    expect(Math.max(...movement.pathOf(unit.id).map(({ y }) => y))).toBeGreaterThan(960);
    run(20);
    expect(unit.x).toBeCloseTo(1100);
  });

  it('leads out of a cup of standing units', () => {
    const { world, send, run } = setUp(60, 60);
    for (let i = -5; i <= 5; i++) world.addUnit({ x: 1000, y: 900 + 70 * i, owner: 1 });
    for (let i = 1; i < 5; i++) for (const y of [550, 1250]) world.addUnit({ x: 1000 - 70 * i, y, owner: 1 });
    const unit = world.addUnit({ x: 300, y: 900 });
    send([unit], 1600, 900);
    run(30);
    expect(unit.x).toBeCloseTo(1600);
  });

  it('ends beside a unit that stands on the goal', () => {
    const { world, movement, send, run } = setUp();
    const other = world.addUnit({ x: 800, y: 300, owner: 1 });
    const unit = world.addUnit({ x: 200, y: 200 });
    send([unit], 800, 300);
    run(10);
    expect(movement.stateOf(unit.id)).toBe('arrived');
    expect(distance(unit, other)).toBeLessThan(128);
  });

  it('catches up with a moving target', () => {
    const { world, movement, send, run } = setUp();
    world.fillTerrain(15, 0, 2, 20, 'cliff');
    const prey = world.addUnit({ x: 700, y: 200, speed: 60 });
    const unit = world.addUnit({ x: 200, y: 200 });
    send([prey], 1200, 1200);
    movement.approach(unit.id, { at: prey, reached: () => distance(unit, prey) < 120 });
    run(10);
    expect([movement.stateOf(unit.id), movement.stateOf(prey.id)]).toEqual(['arrived', 'moving']);
  });

  it('is refused for a missing unit or goal, and nobody moves', () => {
    const { world, movement } = setUp();
    const { id } = world.addUnit({ x: 200, y: 200 });
    expect(() => movement.move([id, 99], { x: 0, y: 0 })).toThrow(InputError);
    expect(() => movement.move([id], { x: NaN, y: 0 })).toThrow(InputError);
    expect(movement.stateOf(id)).toBe('idle');
  });
});

describe('at a wall', () => {
  /** How far east the unit is when it first turns north, and whether it arrives. */
  function cross(settings, rows = 30, goalX = 1100) {
    const { world, movement, send } = setUp();
    world.fillTerrain(20, 0, 2, rows, 'cliff');
    const unit = world.addUnit({ x: 200, y: 200, ...settings });
    send([unit], goalX, 200);
    let turnsAt;
    for (let tick = 0; tick < 600; tick++) {
      movement.tick(TICK);
      if (unit.y > 201) turnsAt ??= unit.x;
    }
    return { turnsAt, arrives: Math.abs(unit.x - goalX) < 1e-6 };
  }

  it('a flyer goes straight over', () => {
    expect(cross({ kind: 'glider' })).toEqual({ turnsAt: undefined, arrives: true });
  });

  it('a wind-walking flyer plans again only when it hits', () => {
    expect(cross({ kind: 'glider', windWalk: true })).toEqual({ turnsAt: expect.closeTo(640 - 16), arrives: true });
  });

  it.each(['tornadoWander', 'collisionOff'])('a ground unit with %s still plans round', (ability) => {
    const { turnsAt, arrives } = cross({ [ability]: true });
    expect(turnsAt).toBeLessThan(220);
    expect(arrives).toBe(true);
  });

  it('collision off passes a closed wall and the edge of the map', () => {
    expect(cross({ collisionOff: true }, 40, 1500).arrives).toBe(true);
    expect(cross({}, 40).arrives).toBe(false);
  });
});

describe('a crowd', () => {
  it.each([
    { shape: 'squares', count: 500 },
    { shape: 'circles', count: 100 },
  ] as const)('of $count $shape gets through a gap three squares wide', ({ shape, count }) => {
    const { world, movement, send, run, busy } = setUp(160, 80);
    world.fillTerrain(60, 0, 4, 80, 'cliff');
    world.fillTerrain(60, 38, 4, 6, 'grass');
    const block = { x: 200, y: 200, count, across: 20, pitch: 84, slack: 16, speed: 500 };
    movement.shape = shape;
    send(addBlock(world, new Random(count), block), 3600, 1300);
    run(200);
    expect(world.units.filter((unit) => unit.x < 64 * 32 || busy(unit))).toEqual([]);
  });

  it.each([1, 2, 3])('of mixed sizes rests round its goal, the same way twice, seed %i', (seed) => {
    const [first, second] = [0, 1].map(() => {
      const { world, send, run, busy } = setUp(100, 60);
      const random = new Random(seed);
      const units = addBlock(world, random, { x: 200, y: 200, count: 30, across: 5, pitch: 170, slack: 20 });
      for (const unit of units) world.updateUnit(unit, { collisionSize: random.pick(SIZES).collisionSize });
      send(units, 2200, 1000);
      run(30);
      expect(units.filter((unit) => busy(unit) || distance(unit, { x: 2200, y: 1000 }) > 700)).toEqual([]);
      return places(world);
    });
    expect(first).toEqual(second);
  });

  it.each([true, false])('of flyers spreads only if group separation is %s', (groupSeparation) => {
    const { world, movement, send } = setUp(60, 60);
    const units = Array.from({ length: 20 }, () => world.addUnit({ x: 300, y: 300, kind: 'glider', groupSeparation }));
    send(units, 1200, 1200);
    for (let tick = 0; tick < 400; tick++) movement.tick(TICK);
    const gaps = units.flatMap((a, i) => units.slice(0, i).map((b) => distance(a, b)));
    if (groupSeparation) expect(Math.min(...gaps)).toBeGreaterThan(50);
    else expect(Math.max(...gaps)).toBeLessThan(1e-6);
    const before = places(world);
    movement.tick(TICK);
    expect(places(world)).toEqual(before);
  });
});

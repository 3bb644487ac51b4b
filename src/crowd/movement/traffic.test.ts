import { describe, expect, it } from 'vitest';
import { Random } from '../../core/math/random.js';
import { CrowdWorld } from '../world/crowd-world.js';
import { Movement } from './movement.js';
import { addBlock, findOverlap } from './test-crowds.js';

const TICK = 1 / 30;
const BLOCK = { across: 8, pitch: 80, slack: 12 };
const ids = (units) => units.map(({ id }) => id);

/** The game seconds until all are at rest, or `limit`. */
function secondsToRest(world, movement, limit, eachTick = () => {}) {
  const busy = ({ id }) => ['moving', 'stuck'].includes(movement.stateOf(id));
  let tick = 0;
  for (; tick < limit / TICK && world.units.some(busy); tick++) {
    movement.tick(TICK);
    eachTick();
    if (tick % 60 === 0) expect(findOverlap(world)).toBeUndefined();
  }
  return tick * TICK;
}

/** A lane 30 cells long from column 45, with guards of another owner at either end. */
function lane(width, seed, count = 48) {
  const world = new CrowdWorld(120, 40);
  world.fillTerrain(45, 0, 30, 40, 'cliff');
  world.fillTerrain(45, 20 - width / 2, 30, width, 'grass');
  const random = new Random(seed);
  const west = addBlock(world, random, { ...BLOCK, count, x: 600, y: 400 });
  const east = addBlock(world, random, { ...BLOCK, count, x: 2600, y: 400, owner: 1 });
  return { world, movement: new Movement(world), west, east };
}

describe('groups that meet in a lane', () => {
  it.each([2, 6, 10])('of %i cells pass', (width) => {
    const { world, movement, west, east } = lane(width, width);
    movement.move(ids(west), { x: 3400, y: 640 });
    movement.move(ids(east), { x: 440, y: 640 });
    expect(secondsToRest(world, movement, 120)).toBeLessThan(120);
    expect(west.filter(({ x }) => x < 75 * 32)).toEqual([]);
    expect(east.filter(({ x }) => x > 45 * 32)).toEqual([]);
  });

  it.each([
    [2, 1],
    [2, 48],
    [4, 48],
    [6, 48],
    [10, 48],
  ])('of %i cells, %i a side, pass and come to rest when their goals are in it', (width, count) => {
    const { world, movement, west, east } = lane(width, width, count);
    movement.move(ids(west), { x: 70 * 32, y: 640 });
    movement.move(ids(east), { x: 50 * 32, y: 640 });
    const passed = new Set();
    const notePassing = () => {
      if (west.some(({ x }) => x > 66 * 32)) passed.add('west');
      if (east.some(({ x }) => x < 54 * 32)) passed.add('east');
    };
    expect(secondsToRest(world, movement, 300, notePassing)).toBeLessThan(300);
    expect(passed.size).toBe(2);
  });
});

it('a queue at one gap spills over to the next, though that is the longer way for all', () => {
  const world = new CrowdWorld(110, 60);
  world.fillTerrain(50, 0, 2, 60, 'cliff');
  for (const row of [20, 34]) world.fillTerrain(50, row, 2, 2, 'grass');
  const units = addBlock(world, new Random(1), { ...BLOCK, count: 80, across: 10, x: 200, y: 200 });
  const movement = new Movement(world);
  movement.move(ids(units), { x: 2900, y: 21 * 32 });
  const northern = new Set();
  secondsToRest(world, movement, 90, () => {
    for (const { id, x, y } of units) if (Math.abs(x - 51 * 32) < 32 && y > 30 * 32) northern.add(id);
  });
  expect(northern.size).toBeGreaterThan(10);
  expect(units.filter(({ x }) => x < 52 * 32)).toEqual([]);
});

it.each([
  { sets: 'before', moves: true },
  { sets: 'after', moves: false },
])('a group at rest in a lane, and an enemy that sets out $sets it stops: it makes way is $moves', ({ moves }) => {
  const world = new CrowdWorld(120, 20);
  world.fillTerrain(30, 0, 30, 20, 'cliff');
  world.fillTerrain(30, 8, 30, 4, 'grass');
  const group = [0, 1, 2, 3].map((i) => world.addUnit({ x: 1300 + 64 * (i >> 1), y: 304 + 64 * (i & 1) }));
  const enemy = world.addUnit({ x: 3600, y: 320, owner: 1 });
  const movement = new Movement(world);
  movement.move(ids(group), { x: 1340, y: 336 });
  if (!moves) secondsToRest(world, movement, 10);
  movement.move([enemy.id], { x: 200, y: 320 });
  secondsToRest(world, movement, 30);
  expect(movement.stateOf(enemy.id)).toBe(moves ? 'arrived' : 'stuck');
});

it('units that are sent to a rally point one by one all arrive', () => {
  const world = new CrowdWorld(60, 60);
  const movement = new Movement(world);
  const units = addBlock(world, new Random(2), { ...BLOCK, count: 16, x: 100, y: 100 }).toReversed();
  for (const { id } of units) {
    movement.move([id], { x: 1300, y: 1300 });
    secondsToRest(world, movement, 20);
  }
  expect(new Set(units.map(({ id }) => movement.stateOf(id)))).toEqual(new Set(['arrived']));
});

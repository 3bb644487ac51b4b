import { expect, test } from 'vitest';
import { Random } from '../core/math/random.js';
import { InputError } from '../core/input-error.js';
import { createCrowd, type Crowd, TICK_SECONDS } from './crowd.js';
import { addBlock, findOverlap } from './movement/test-crowds.js';
import { squaresOverlap } from './world/unit.js';

function run(crowd: Crowd, seconds: number) {
  return Array.from({ length: Math.round(seconds / TICK_SECONDS) }, () => crowd.tick()).flat();
}

function camp(workers: number, mineX = 1300) {
  const crowd = createCrowd({ columns: 56, rows: 32 });
  const hall = crowd.world.addStructure({ kind: 'hall', x: 256, y: 512 });
  const mine = crowd.world.addStructure({ kind: 'gold-mine', x: mineX, y: 512 });
  const units = Array.from({ length: workers }, (_, i) =>
    crowd.world.addUnit({ kind: 'worker', x: 600, y: 300 + 80 * i }),
  );
  const ids = units.map(({ id }) => id);
  crowd.harvest(ids, mine.id);
  return { crowd, hall, mine, units, ids };
}

test('an attacker chases, strikes once a second however often it is told to, and rests after the kill', () => {
  const crowd = createCrowd();
  const archer = crowd.world.addUnit({ kind: 'archer', x: 200, y: 200 });
  const husk = crowd.world.addUnit({ kind: 'husk', owner: 1, x: 1400, y: 200, health: 3 * 18 });
  crowd.move([husk.id], { x: 1400, y: 1200 });
  const hits = [];
  while (crowd.world.has(husk) && crowd.time < 20) {
    crowd.attack([archer.id], husk.id);
    if (crowd.tick().some(({ type }) => type === 'hit')) hits.push(crowd.time);
  }
  expect(hits).toHaveLength(3);
  expect(hits[2] - hits[1]).toBeCloseTo(1);
  crowd.tick();
  expect(crowd.activityOf(archer.id)).toBe('idle');
});

test('any order ends harvest collision and the trim on speed, and parts workers that overlap', () => {
  const { crowd, units, ids } = camp(2);
  run(crowd, 20);
  expect(units.map(({ collision }) => collision)).toEqual(['harvest', 'harvest']);
  expect(units[0].speed).not.toBe(190);
  for (const unit of units) Object.assign(unit, { x: 800, y: 512 });
  crowd.stop(ids);
  expect(units).toMatchObject(ids.map(() => ({ collision: 'ground', speed: 190, inside: false })));
  expect(squaresOverlap(units[0], units[1])).toBe(false);
});

test.each([1248, 1280, 1312])('the trim makes a round to a mine at x = %d last whole mining turns', (mineX) => {
  const { crowd } = camp(1, mineX);
  const times = [];
  while (crowd.time < 40) if (crowd.tick().length > 0) times.push(crowd.time);
  // Untrimmed, each cell more would add 64 / 190 = 0.34 s, so at most one of the three could pass.
  const period = times.at(-1)! - times.at(-2)!;
  expect(Math.abs(period - Math.round(period))).toBeLessThan(0.1);
});

test('a mine holds one worker, those who wait block harvest, and all of its gold reaches the hall', () => {
  const { crowd, mine, units } = camp(6, 900);
  mine.health = 195;
  let blockers = 0;
  let mostInside = 0;
  while (crowd.time < 40) {
    crowd.tick();
    mostInside = Math.max(mostInside, units.filter(({ inside }) => inside).length);
    blockers += units.filter(({ id, working }) => working && crowd.activityOf(id) === 'waiting').length;
  }
  expect([mostInside, blockers > 0, crowd.world.has(mine)]).toEqual([1, true, false]);
  expect(crowd.stockOf(0)).toEqual({ gold: 195, wood: 0 });
});

test('a worker sent to a tree deep in a wood cuts one at the edge, and goes on to the next', () => {
  const { crowd, ids } = camp(1);
  const trees = [640, 704, 768].flatMap((x) =>
    [768, 832, 896].map((y) => crowd.world.addStructure({ kind: 'tree', x, y, health: 10 })),
  );
  crowd.harvest(ids, trees[4].id);
  run(crowd, 30);
  expect(crowd.stockOf(0).wood).toBeGreaterThanOrEqual(30);
});

test('a miner that is removed frees the mine', () => {
  const { crowd, units } = camp(2);
  while (!units.some(({ inside }) => inside) && crowd.time < 10) crowd.tick();
  crowd.world.remove(units.find(({ inside }) => inside)!);
  run(crowd, 8);
  expect(crowd.stockOf(0).gold).toBe(10);
});

test('a unit that grows steps clear of its neighbour', () => {
  const crowd = createCrowd();
  const [a, b] = [500, 564].map((x) => crowd.world.addUnit({ x, y: 500 }));
  crowd.change(a.id, { kind: 'catapult' });
  expect([a.side, a.x, a.y, b.x]).toEqual([128, 468, 500, 564]);
});

test.each([
  { rest: 'placed', owner: 0, inPlus: 'stuck' },
  { rest: 'arrived', owner: 1, inPlus: 'stuck' },
  { rest: 'arrived', owner: 0, inPlus: 'stuck' },
  { rest: 'stop', owner: 0, inPlus: 'stuck' },
  { rest: 'hold', owner: 0, inPlus: 'stuck' },
])(
  'among four guards ($rest, owner $owner) a fifth ends $inPlus in a +, and leaves an X',
  ({ rest, owner, inPlus }) => {
    const outcomes = [0, Math.PI / 4].map((turn) => {
      const crowd = createCrowd({ columns: 40, rows: 40 });
      const ring = [0, 1, 2, 3].map((i) => {
        const angle = turn + (i * Math.PI) / 2;
        return crowd.world.addUnit({ x: 512 + 100 * Math.cos(angle), y: 512 + 100 * Math.sin(angle), owner });
      });
      const fifth = crowd.world.addUnit({ x: 512, y: 512 });
      if (rest !== 'placed') for (const { id, x, y } of ring) crowd.move([id], { x, y });
      run(crowd, 0.5);
      if (rest === 'stop' || rest === 'hold') crowd[rest](ring.map(({ id }) => id));
      crowd.move([fifth.id], { x: 1100, y: 1000 });
      run(crowd, 8);
      return crowd.activityOf(fifth.id);
    });
    expect(outcomes).toEqual([inPlus, 'arrived']);
  },
);

test.each([
  { place: 'in the open', laneRows: 48, seconds: 60 },
  { place: 'in a lane ten squares wide', laneRows: 20, seconds: 200 },
  { place: 'in a lane two squares wide', laneRows: 4, seconds: 200 },
])(
  '100 guards pass 100 of another owner head-on $place',
  ({ laneRows, seconds }) => {
    const crowd = createCrowd({ columns: 160, rows: 48 });
    const { world } = crowd;
    world.fillTerrain(60, 0, 40, 48, 'cliff');
    world.fillTerrain(60, 24 - laneRows / 2, 40, laneRows, 'grass');
    const random = new Random(1);
    const block = { y: 400, count: 100, across: 10, pitch: 76, slack: 10 };
    const west = addBlock(world, random, { ...block, x: 1000 });
    const east = addBlock(world, random, { ...block, x: 3400, owner: 1 });
    crowd.move(
      west.map(({ id }) => id),
      { x: 4500, y: 768 },
    );
    crowd.move(
      east.map(({ id }) => id),
      { x: 620, y: 768 },
    );
    const underWay = () => world.units.filter(({ id }) => crowd.activityOf(id) !== 'arrived').length;
    while (underWay() > 0 && crowd.time < seconds) {
      run(crowd, 1);
      expect(findOverlap(world)).toBeUndefined();
    }
    expect(underWay()).toBe(0);
    expect(Math.min(...west.map(({ x }) => x))).toBeGreaterThan(100 * 32);
    expect(Math.max(...east.map(({ x }) => x))).toBeLessThan(60 * 32);
  },
  30_000,
);

test('the same orders give the same result', () => {
  const [first, second] = [camp(5), camp(5)].map(({ crowd }) => [run(crowd, 15), crowd.world.units]);
  expect(first).toEqual(second);
});

test('a refused order names its cause and changes nothing', () => {
  const { crowd, ids, hall } = camp(1);
  const refusals: [() => unknown, RegExp][] = [
    [() => crowd.move([...ids, 99], { x: 0, y: 0 }), /unit on the map, but is 99/],
    [() => crowd.move(ids, { x: NaN, y: 0 }), /goal.x/],
    [() => crowd.stop(ids[0] as never), /list of unit ids/],
    [() => crowd.attack(ids, 99), /target/],
    [() => crowd.harvest(ids, hall.id), /neither a gold mine nor a tree/],
    [() => crowd.areaEffect({ x: 0, y: 0, radius: -1 }), /radius/],
    [() => crowd.change(ids[0], { size: 3 } as never), /no field "size"/],
    [() => crowd.change(ids[0], { submerged: true }), /cannot submerge/],
  ];
  for (const [order, cause] of refusals) {
    expect(order).toThrow(InputError);
    expect(order).toThrow(cause);
  }
  expect(crowd.activityOf(ids[0])).toBe('fetching');
});

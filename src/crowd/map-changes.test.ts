import { afterEach, describe, expect, test, vi } from 'vitest';
import { Random } from '../core/math/random.js';
import { createCrowd } from './crowd.js';
import { Routes } from './movement/routes.js';
import { addBlock, findOverlap } from './movement/test-crowds.js';

afterEach(() => void vi.restoreAllMocks());

function run(crowd, seconds) {
  for (let tick = 0; tick < 30 * seconds; tick++) crowd.tick();
}

describe('a unit in closed cells', () => {
  test.each([
    ['a cliff', (world) => world.fillTerrain(8, 8, 20, 20, 'cliff')],
    ['water', (world) => world.fillTerrain(0, 0, 40, 90, 'water')],
    ['more cliff than the map remembers', (world) => world.fillTerrain(0, 0, 96, 90, 'cliff')],
    ['a hall', (world) => world.addStructure({ kind: 'hall', x: 512, y: 512 })],
  ])('steps out of %s laid over it, and its order goes on', (_, cover) => {
    const crowd = createCrowd({ columns: 100, rows: 100 });
    const units = addBlock(crowd.world, new Random(1), { x: 440, y: 440, count: 9, across: 3, pitch: 70, slack: 4 });
    crowd.move([units[8].id], { x: 3000, y: 3100 });
    crowd.tick();
    cover(crowd.world);
    crowd.tick();
    expect(findOverlap(crowd.world)).toBeUndefined();
    run(crowd, 20);
    expect([units[8].x, units[8].y]).toEqual([expect.closeTo(3000), expect.closeTo(3100)]);
  });

  test('that was put there stays until it has an order, and a flyer stays over a cliff', () => {
    const crowd = createCrowd();
    const flyer = crowd.world.addUnit({ kind: 'glider', x: 400, y: 400 });
    crowd.world.fillTerrain(8, 8, 20, 20, 'cliff');
    const unit = crowd.world.addUnit({ x: 500, y: 500 });
    crowd.world.fillTerrain(50, 50, 2, 2, 'cliff');
    crowd.tick();
    expect([flyer.x, flyer.y, unit.x, unit.y]).toEqual([400, 400, 500, 500]);
    crowd.move([unit.id], { x: 1500, y: 100 });
    run(crowd, 10);
    expect(crowd.activityOf(unit.id)).toBe('arrived');
  });
});

describe('a change to the map', () => {
  /** One unit goes round a wall in the south, and one straight along the north. */
  function twoRoutes() {
    const crowd = createCrowd({ columns: 100, rows: 100 });
    crowd.world.fillTerrain(50, 0, 2, 20, 'cliff');
    const [south, north] = [200, 3000].map((y) => crowd.world.addUnit({ x: 200, y }));
    for (const { id, y } of [south, north]) crowd.move([id], { x: 3000, y });
    run(crowd, 0.5);
    return { crowd, south, north };
  }

  test.each([
    ['far from both', (world) => world.fillTerrain(40, 60, 6, 6, 'cliff'), []],
    ['that stops neither', (world) => world.setTerrainFlag(1600, 640, 'blight', true), []],
    ['across one', (world) => world.fillTerrain(60, 88, 2, 12, 'cliff'), ['north']],
    ['across the other', (world) => world.fillTerrain(50, 20, 2, 6, 'cliff'), ['south']],
    ['that opens a short cut', (world) => world.fillTerrain(50, 4, 2, 4, 'grass'), ['south']],
  ])('%s plans only the routes that it touches', (_, change, touched) => {
    const { crowd, ...units } = twoRoutes();
    const plan = vi.spyOn(Routes.prototype, 'plan');
    change(crowd.world);
    crowd.tick();
    expect(plan.mock.calls.map(([{ unit }]) => unit)).toEqual(touched.map((name) => units[name]));
  });

  test('that opens a far door leads a unit on to the goal that it could not reach', () => {
    const crowd = createCrowd({ columns: 100, rows: 100 });
    crowd.world.fillTerrain(50, 0, 2, 100, 'cliff');
    const unit = crowd.world.addUnit({ x: 200, y: 200 });
    crowd.move([unit.id], { x: 3000, y: 200 });
    run(crowd, 0.5);
    crowd.world.fillTerrain(50, 90, 2, 4, 'grass');
    run(crowd, 30);
    expect(unit.x).toBeCloseTo(3000);
  });

  test.each([1, 2, 3])('at random leaves each route as short as a new one, seed %i', (seed) => {
    const random = new Random(seed);
    const length = (points) =>
      points.slice(1).reduce((sum, at, i) => sum + Math.hypot(at.x - points[i].x, at.y - points[i].y), 0);
    for (let round = 0; round < 10; round++) {
      const crowd = createCrowd({ columns: 60, rows: 60 });
      const edit = () => {
        const [columns, rows] = random.below(2) ? [2, 20] : [20, 2];
        crowd.world.fillTerrain(
          random.below(60),
          6 + random.below(54),
          columns,
          rows,
          random.pick(['cliff', 'cliff', 'grass']),
        );
      };
      for (let i = 0; i < 15; i++) edit();
      const unit = crowd.world.addUnit({ x: 48, y: 48, speed: 1 });
      const goal = { x: 48 + 32 * random.below(58), y: 1840 };
      crowd.move([unit.id], goal);
      for (let i = 0; i < 15; i++) {
        crowd.tick();
        edit();
      }
      crowd.tick();
      const kept = crowd.mover.pathOf(unit.id);
      const fresh = createCrowd({ world: crowd.world });
      fresh.move([unit.id], goal);
      fresh.tick();
      const planned = fresh.mover.pathOf(unit.id);
      expect(kept.at(-1)).toEqual(planned.at(-1));
      expect(length(kept) / length(planned)).toBeCloseTo(1, 1);
    }
  });
});

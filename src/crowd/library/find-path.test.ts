import { expect, test } from 'vitest';
import { createCrowd, type CrowdMap } from '../../index.js';
import { Random } from '../../core/math/random.js';

test.each([
  [15, 1],
  [31, 2],
  [47, 3],
  [500, 4],
])('size %i passes a gap of %i cells, and no narrower one', (collisionSize, cells) => {
  const { world } = createCrowd({ columns: 30, rows: 16 });
  const ask = () => world.findPath({ x: 101, y: 103 }, { x: 801, y: 99 }, { collisionSize })!;
  world.fillTerrain(14, 0, 2, 16, 'cliff');
  world.fillTerrain(14, 9, 2, cells - 1, 'grass');
  expect([ask().reached, ask().points.at(-1)!.x < 14 * 32]).toEqual([false, true]);
  world.fillTerrain(14, 9, 2, cells, 'grass');
  expect([ask().reached, ask().points[0], ask().points.at(-1)]).toEqual([true, { x: 101, y: 103 }, { x: 801, y: 99 }]);
  world.addStructure({ kind: 'boulder', x: 15 * 32, y: 10 * 32 });
  expect(ask().reached).toBe(false);
});

test('the pathing type decides what is in the way, and a unit brings its own', () => {
  const { world } = createCrowd({ columns: 30, rows: 8 });
  world.fillTerrain(14, 0, 2, 8, 'water');
  const [from, to] = [112, 816].map((x) => ({ x, y: 112 }));
  const answers = (['ground', 'air', 'sea', 'amphibious'] as const).map(
    (pathing) => world.findPath(from, to, { pathing })?.reached,
  );
  expect(answers).toEqual([false, true, undefined, true]);
  const newt = world.addUnit({ kind: 'newt', ...from });
  expect(world.findPath(newt, to, newt)).toEqual({ points: [from, to], length: 704, reached: true });
  expect(world.findPath(newt, { x: 5000, y: 112 }, newt)).toMatchObject({ length: 944 - 112, reached: false });
});

/** In cells, from every place of a square to the south-west one, by relaxing until nothing changes. */
function distances(world: CrowdMap, cells: number) {
  const { columns, rows } = world;
  const offsets = [...Array(cells * cells).keys()].map((i) => [i % cells, Math.floor(i / cells)]);
  const open = Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) =>
      offsets.every(([i, j]) => !(world.flagsAt((x + i) * 32, (y + j) * 32) & 1)),
    ),
  );
  const best = open.map((row) => row.map(() => Infinity));
  best[0][0] = 0;
  const queue = [[0, 0]];
  for (const [x, y] of queue) {
    for (const i of [-1, 0, 1]) {
      for (const j of [-1, 0, 1]) {
        if (!open[y + j]?.[x + i] || !open[y][x + i] || !open[y + j][x]) continue;
        if (best[y][x] + Math.hypot(i, j) >= best[y + j][x + i] - 1e-9) continue;
        best[y + j][x + i] = best[y][x] + Math.hypot(i, j);
        queue.push([x + i, y + j]);
      }
    }
  }
  return best;
}

test.each([
  [0, 1, 16],
  [16, 2, 48],
  [32, 3, 48],
  [48, 4, 80],
])('paths of size %i are as short as brute force finds, while the map changes', (collisionSize, cells, first) => {
  const random = new Random(cells);
  const { world } = createCrowd({ columns: 32, rows: 24 });
  const whole = (below: number) => Math.floor(random.range(0, below));
  for (let round = 0; round < 12; round++) {
    for (let i = 0; i < 3; i++)
      world.fillTerrain(4 + whole(28), whole(24), 1 + whole(2), 1 + whole(4), i ? 'cliff' : 'dirt');
    const best = distances(world, cells);
    for (let i = 0; i < 20; i++) {
      const [x, y] = [whole(32), whole(24)];
      const path = world.findPath({ x: first, y: first }, { x: first + 32 * x, y: first + 32 * y }, { collisionSize })!;
      expect(path.reached ? path.length : Infinity).toBeCloseTo(32 * best[y][x], 6);
    }
  }
});

test('ends within a cell are joined directly, unless that would cut a corner', () => {
  const { world } = createCrowd({ columns: 12, rows: 12 });
  const at = { x: 200, y: 200 };
  expect(world.findPath(at, at)).toEqual({ points: [at], length: 0, reached: true });
  expect(world.findPath(at, { x: 203, y: 204 }).length).toBe(5);
  world.fillTerrain(7, 7, 1, 1, 'cliff');
  expect(world.findPath({ x: 218, y: 208 }, { x: 208, y: 218 }).length).toBe(20);
});

import { describe, expect, test } from 'vitest';
import { Random } from '../../core/math/random.js';
import { InputError } from '../../core/input-error.js';
import { PathFinder } from './path-finder.js';
import { costsFrom } from './test-dijkstra.js';
import { maze, noise, rooms, woods } from './test-maps.js';

const KINDS = {
  'sparse noise': noise(0.08),
  noise: noise(0.25),
  'dense noise': noise(0.42),
  rooms: rooms(5),
  'a narrow maze': maze(1),
  'a wide maze': maze(3),
  woods,
};

function draw(...rows) {
  const cells = Uint8Array.from(rows.join(''), (symbol) => (symbol === '.' ? 1 : 0));
  return new PathFinder({ width: rows[0].length, height: rows.length, cells });
}

/** Walks a path cell by cell. NaN if it meets a wall, cuts a corner, or has a waypoint that is no turn. */
function walk({ width, cells }, [first, ...rest]) {
  let { x, y } = first;
  let length = 0;
  let heading = '';
  for (const to of rest) {
    const [dx, dy] = [Math.sign(to.x - x), Math.sign(to.y - y)];
    if (heading === `${dx} ${dy}` || (dx === 0 && dy === 0)) return NaN;
    heading = `${dx} ${dy}`;
    for (; x !== to.x || y !== to.y; x += dx, y += dy) {
      if (!cells[y * width + x + dx] || !cells[(y + dy) * width + x] || !cells[(y + dy) * width + x + dx]) return NaN;
      length += Math.hypot(dx, dy);
    }
  }
  return length;
}

function faultsFrom(finder, grid, random) {
  const { width, height } = grid;
  const start = finder.nearestWalkable(random.below(width), random.below(height));
  if (!start) return grid.cells.includes(1) ? ['no walkable cell found'] : [];
  const costs = costsFrom(grid, start.x, start.y);
  const faults = [];
  for (let i = 0; i < 12; i++) {
    const [x, y] = [random.below(width + 4) - 2, random.below(height + 4) - 2];
    const gap = (u, v) => (u - x) ** 2 + (v - y) ** 2;
    let least = Infinity;
    for (let cell = 0; cell < costs.length; cell++) {
      if (costs[cell] < Infinity) least = Math.min(least, gap(cell % width, Math.floor(cell / width)));
    }
    const { waypoints, length, reached } = finder.findPath(start.x, start.y, x, y);
    const end = waypoints.at(-1);
    const checks = {
      start: waypoints[0].x === start.x && waypoints[0].y === start.y,
      nearest: gap(end.x, end.y) === least,
      reached: reached === (least === 0),
      optimal: Math.abs(length - costs[end.y * width + end.x]) < 1e-9,
      walkable: Math.abs(length - walk(grid, waypoints)) < 1e-9,
      distance: finder.distance(start.x, start.y, x, y) === (reached ? length : null),
    };
    for (const [name, passed] of Object.entries(checks)) if (!passed) faults.push({ name, start, x, y });
  }
  return faults;
}

describe.each(Object.entries(KINDS))('in %s', (_, make) => {
  test.each([1, 2, 3, 4])("paths match Dijkstra's through edits, seed %i", (seed) => {
    const random = new Random(seed);
    for (let map = 0; map < 4; map++) {
      const grid = make(1 + random.below(48), 1 + random.below(36), random);
      const finder = new PathFinder(grid);
      for (let round = 0; round < 12; round++) {
        if (round % 6 === 1) finder.prepare();
        expect(faultsFrom(finder, grid, random)).toEqual([]);
        for (let edits = 1 + random.below(6); edits > 0; edits--) {
          const [x, y] = [random.below(grid.width), random.below(grid.height)];
          const walkable = round % 6 > 2 && random.below(3) > 0;
          grid.cells[y * grid.width + x] = walkable ? 1 : 0;
          finder.setWalkable(x, y, walkable);
        }
      }
    }
  });
});

test('a maze follows a wall that is opened and closed again, and a corridor that is cut', () => {
  const grid = maze(1)(41, 41, new Random(1));
  const finder = new PathFinder(grid);
  finder.prepare();
  for (let x = 1; x < grid.width; x += 2) {
    for (let flip = 0; flip < 2; flip++) {
      grid.cells[20 * grid.width + x] ^= 1;
      finder.setWalkable(x, 20, grid.cells[20 * grid.width + x] === 1);
      expect(finder.distance(0, 0, 40, 40) ?? Infinity).toBe(costsFrom(grid, 0, 0).at(-1));
    }
  }
});

test('a path goes round a corner, and never between two', () => {
  expect(draw('..', '#.').distance(0, 0, 1, 1)).toBe(2);
  expect(draw('.#', '#.').distance(0, 0, 1, 1)).toBeNull();
});

test('a door that opens after preparation is used, and one that closes parts the rooms', () => {
  const finder = draw('...#...', '...#...', '...#...', '...#...', '.......');
  finder.prepare();
  finder.setWalkable(3, 0, true);
  expect(finder.distance(0, 1, 6, 1)).toBeCloseTo(4 + 2 * Math.SQRT2, 12);
  finder.setWalkable(3, 0, false);
  finder.setWalkable(3, 4, false);
  expect(finder.findPath(0, 1, 6, 1)).toEqual({
    waypoints: [
      { x: 0, y: 1 },
      { x: 2, y: 1 },
    ],
    length: 2,
    reached: false,
  });
});

test('a blocked goal is approached from the side of the start, and a blocked start has no path', () => {
  const finder = draw('.....', '..#..', '.....');
  expect(finder.nearestReachable(4, 1, 2, 1)).toEqual({ x: 3, y: 1 });
  expect(finder.nearestReachable(0, 1, 2, 1)).toEqual({ x: 1, y: 1 });
  expect(finder.findPath(2, 1, 0, 0)).toBeNull();
});

test('a bad grid or cell is refused', () => {
  expect(() => new PathFinder({ width: 2, height: 2, cells: new Uint8Array(3) })).toThrow('cells.length');
  expect(() => new PathFinder({ width: 2049, height: 1, cells: new Uint8Array(2049) })).toThrow('width');
  expect(() => draw('..').setWalkable(2, 0, true)).toThrow(InputError);
  expect(() => draw('..').findPath(0, 0, NaN, 0)).toThrow(InputError);
});

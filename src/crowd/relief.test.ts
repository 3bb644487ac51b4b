import { expect, test } from 'vitest';
import * as vec3 from '../core/math/vec3.js';
import { relief, surfaceHeight } from './relief.js';
import { CrowdWorld } from './world/crowd-world.js';

test('an L of cliff has its top and its outer walls, facing out, and no wall within', () => {
  const world = new CrowdWorld(8, 8);
  world.fillTerrain(1, 1, 4, 2, 'cliff', 96);
  world.fillTerrain(1, 3, 2, 3, 'cliff', 96);
  const areas = relief(world).map(([a, b, c]) => vec3.cross(vec3.sub(b, a), vec3.sub(c, b)));
  // 14 cells of 2 m by 2 m, and 18 sides of 2 m by 6 m, which cancel in pairs.
  expect(areas.reduce((sum, area) => sum + vec3.length(area), 0)).toBe(14 * 4 + 18 * 12);
  expect(areas.reduce((sum, area) => vec3.add(sum, area))).toEqual([0, 14 * 4, 0]);
});

test('even steps make an even slope, a cliff keeps its edge, and water is level', () => {
  const world = new CrowdWorld(12, 5, 'water');
  for (let column = 1; column < 8; column++) world.fillTerrain(column, 0, 1, 5, 'grass', 8 * column);
  world.fillTerrain(8, 0, 2, 5, 'cliff', 200);
  for (const x of [40, 64, 100, 200]) expect(surfaceHeight(world, x, 80)).toBeCloseTo((x - 16) / 4);
  expect([255, 257, 321].map((x) => surfaceHeight(world, x, 80))).toEqual([52 + (4 * 31) / 32, 200, 0]);
});

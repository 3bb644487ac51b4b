import { expect, test } from 'vitest';
import { createCrowd } from '../crowd.js';
import { squaresOverlap } from '../world/unit.js';

test('two throngs that become squares part, each on its own side of a thin wall', () => {
  const crowd = createCrowd({ columns: 129, rows: 96 });
  const { world } = crowd;
  world.fillTerrain(64, 0, 1, 96, 'cliff');
  crowd.shape = 'circles';
  const sides = Array.from({ length: 1250 }, (_, i) => (i % 2 ? 1 : -1));
  const units = sides.map((side, i) =>
    world.addUnit({ kind: 'worker', x: 2080 + side * (48 + 32 * ((i >> 1) % 25)), y: 1100 + 32 * Math.floor(i / 50) }),
  );
  crowd.shape = 'squares';
  expect(units.map(({ x }) => Math.sign(x - 2080))).toEqual(sides);
  expect(units.filter(({ x }) => Math.abs(x - 2080) < 48)).toEqual([]);
  expect(units.filter((a) => units.some((b) => a !== b && squaresOverlap(a, b, a.x, a.y)))).toEqual([]);
});

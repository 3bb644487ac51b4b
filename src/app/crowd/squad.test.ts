import { expect, test } from 'vitest';
import { CrowdWorld } from '../../crowd/world/crowd-world.js';
import { placeSquad } from './squad.js';

test('a squad stands clear of cliffs, and its squares clear of each other', () => {
  const world = new CrowdWorld(64, 64);
  world.fillTerrain(34, 0, 30, 64, 'cliff');
  const units = placeSquad(world, { kind: 'guard', x: 1000, y: 1000 }, 60);
  expect(units).toHaveLength(60);
  for (const a of units) {
    expect(a.x + a.collisionSize).toBeLessThanOrEqual(34 * 32);
    expect(units.filter((b) => Math.abs(a.x - b.x) < 64 && Math.abs(a.y - b.y) < 64)).toEqual([a]);
  }
});

test('a squad is cut short by a small map, and refused whole on a closed cell', () => {
  expect(placeSquad(new CrowdWorld(8, 8), { kind: 'guard', x: 128, y: 128 }, 50)).toHaveLength(9);
  const rock = new CrowdWorld(8, 8, 'cliff');
  expect(() => placeSquad(rock, { kind: 'guard', x: 128, y: 128 }, 50)).toThrow('cannot be placed there');
  expect(rock.units).toEqual([]);
});

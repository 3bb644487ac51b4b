import { expect, test } from 'vitest';
import { CrowdWorld } from '../../../crowd/world/crowd-world.js';
import { Trails } from './trails.js';

test('a trail has a corner where the unit turned aside or back, and none on a straight walk', () => {
  const world = new CrowdWorld(32, 32);
  const unit = world.addUnit({ kind: 'scout', x: 100, y: 100 });
  const trails = new Trails();
  trails.extend(world.units);
  for (const [dx, dy] of [
    [10, 0],
    [0, 10],
    [0, -5],
  ]) {
    for (let tick = 0; tick < 20; tick++) {
      [unit.x, unit.y] = [unit.x + dx, unit.y + dy];
      trails.extend(world.units);
    }
  }
  expect(trails.of(unit)).toEqual([
    { x: 100, y: 100 },
    { x: 300, y: 100 },
    { x: 300, y: 300 },
  ]);
});

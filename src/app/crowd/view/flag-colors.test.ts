import { expect, test } from 'vitest';
import { CrowdWorld } from '../../../crowd/world/crowd-world.js';
import { colorsUsed, shownFlags } from './flag-colors.js';

function summary(world: CrowdWorld) {
  const cells = shownFlags(world, null, new Uint8Array(world.columns * world.rows));
  return [...colorsUsed(cells, null)].filter(Boolean).join();
}

test('the summary shows a painted flag before what the terrain closes anyway', () => {
  expect(summary(new CrowdWorld(1, 1))).toBe('');
  const lake = new CrowdWorld(1, 1, 'water');
  expect(summary(lake)).toBe('ground');
  lake.setTerrainFlag(0, 0, 'sea', true);
  expect(summary(lake)).toBe('sea');
});

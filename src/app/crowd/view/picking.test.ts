import { expect, test } from 'vitest';
import { CrowdWorld } from '../../../crowd/world/crowd-world.js';
import { unitStance } from './looks.js';
import { entityAlong, groundAlong } from './picking.js';

/** Down to (x, y) from the south, at 45°. */
const toward = (x: number, y: number) => (height: number) => ({ x, y: y - height });

test('a line of sight stops on top of a cliff that is in its way', () => {
  const world = new CrowdWorld(16, 16);
  world.fillTerrain(0, 4, 4, 2, 'cliff', 96);
  expect(groundAlong(world, 96, toward(50, 250))).toEqual({ x: 50, y: 154 });
  expect(groundAlong(world, 96, toward(300, 250))).toEqual({ x: 300, y: 250 });
});

test('things are picked where they are drawn: at the pathing centre, and aloft', () => {
  const world = new CrowdWorld(32, 32);
  const guard = world.addUnit({ kind: 'guard', x: 116, y: 116 });
  const glider = world.addUnit({ kind: 'glider', x: 400, y: 100, baseHeight: 200 });
  const farm = world.addStructure({ kind: 'farm', x: 704, y: 704 });
  const pick = (x: number, y: number) => entityAlong(world, (unit) => unitStance(world, unit), toward(x, y));
  expect([pick(80, 100), pick(135, 116)]).toEqual([guard, null]);
  expect([pick(400, 300), pick(400, 100)]).toEqual([glider, null]);
  expect([pick(760, 650), pick(780, 704)]).toEqual([farm, null]);
});

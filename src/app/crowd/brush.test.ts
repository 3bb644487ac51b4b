import { expect, test } from 'vitest';
import { FLAG } from '../../crowd/rules/flags.js';
import { CrowdWorld } from '../../crowd/world/crowd-world.js';
import { cellsUnder, paint as paintCells } from './brush.js';

const paint = (world, brush, from, to) => paintCells(world, brush, cellsUnder(world, brush, from, to));
const closed = (world: CrowdWorld) => [...world.terrainFlags.keys()].filter((i) => world.terrainFlags[i] & FLAG.air);

test('a quick stroke skips no cell, and stops at the edge', () => {
  const world = new CrowdWorld(6, 4);
  paint(world, { stroke: 'close', flag: 'air', terrain: 'grass', width: 1 }, { x: 40, y: 70 }, { x: 900, y: 70 });
  expect(closed(world)).toEqual([13, 14, 15, 16, 17]);
});

test('a wide brush lies about the pointer, and opens what it closed', () => {
  const world = new CrowdWorld(6, 4);
  const at = { x: 90, y: 40 };
  paint(world, { stroke: 'close', flag: 'air', terrain: 'grass', width: 2 }, at, at);
  expect(closed(world)).toEqual([2, 3, 8, 9]);
  paint(world, { stroke: 'open', flag: 'air', terrain: 'grass', width: 1 }, at, at);
  expect(closed(world)).toEqual([2, 3, 9]);
});

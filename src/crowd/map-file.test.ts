import { describe, expect, it } from 'vitest';
import { readAnyMap } from './any-map.js';
import { MAX_CROWD_MAP_BYTES, readCrowdMap, writeCrowdMap } from './map-file.js';
import { STRUCTURE_KIND_NAMES, UNIT_KIND_NAMES } from './rules/catalogue.js';
import { FLAG } from './rules/flags.js';
import { TERRAIN_KINDS } from './rules/terrain.js';
import { CrowdWorld } from './world/crowd-world.js';

/** Version 1, as it was first written. It must always load. */
const VERSION_1 = `{
  "format": "skyroll-crowd-map",
  "version": 1,
  "terrain": [
    "@#^,-~",
    "......",
    "......"
  ],
  "cells": [
    {"x":32,"y":0,"count":2,"closed":["sea","blight"],"height":8}
  ],
  "structures": [
    {"kind":"tower","x":128,"y":16,"owner":1,"health":20,"texture":["Xb"]}
  ],
  "items": [
    {"x":5,"y":40}
  ],
  "units": [
    {"kind":"trap","x":40.5,"y":50,"collisionSize":20,"mine":false}
  ]
}
`;

const withFields = (fields: object) => JSON.stringify({ ...JSON.parse(VERSION_1), ...fields });

describe('the crowd map file', () => {
  it('reads version 1', () => {
    const world = readCrowdMap(VERSION_1, 'a.json');
    expect([world.columns, world.rows]).toEqual([6, 3]);
    expect([...world.terrainKinds.subarray(12)].map((kind) => TERRAIN_KINDS[kind])).toEqual([
      'boundary',
      'cliff',
      'rock',
      'dirt',
      'shallows',
      'water',
    ]);
    expect([...world.heights.subarray(0, 4)]).toEqual([0, 8, 8, 0]);
    expect([world.blocked[2] & FLAG.blight, world.blocked[3] & FLAG.air, world.blocked[6] & FLAG.harvest]).toEqual([
      FLAG.blight,
      FLAG.air,
      FLAG.harvest,
    ]);
    expect(world.structures).toMatchObject([{ kind: 'tower', column: 3, row: 0, owner: 1, health: 20 }]);
    expect(world.units).toMatchObject([{ x: 40.5, side: 64, movement: 'mine', invisible: false }]);
    expect(writeCrowdMap(world)).toBe(VERSION_1);
  });

  it('forgives a BOM, CRLF and letter case', () => {
    const text = `\uFEFF${VERSION_1.replaceAll('\n', '\r\n').replace('trap', 'Trap').replace('blight', ' BLIGHT')}`;
    expect(writeCrowdMap(readCrowdMap(text, 'a.json'))).toBe(VERSION_1);
  });

  it('keeps every flag, kind and setting', () => {
    const world = new CrowdWorld(16, 16);
    for (let cell = 0; cell < 256; cell++) {
      world.setTerrain(cell % 16, cell >> 4, TERRAIN_KINDS[(cell >> 2) % 7], cell % 5 ? undefined : -cell);
      if (cell % 3 === 0) world.setTerrainFlags(cell, cell % 128);
    }
    STRUCTURE_KIND_NAMES.forEach((kind, i) =>
      world.addStructure({ kind, x: 56 * i, y: 511, owner: i, collisionSize: i }),
    );
    UNIT_KIND_NAMES.forEach((kind, i) => world.addUnit({ kind, x: i / 3, y: 1 - i, windWalk: i % 2 === 0, speed: i }));
    world.addUnit({ x: 0, y: 0, baseMovement: 'fly', baseCollision: 'sea', groupSeparation: false, mined: true });
    const loaded = readCrowdMap(writeCrowdMap(world), 'a.json');
    for (const key of ['terrainFlags', 'terrainKinds', 'heights', 'blocked', 'structures', 'units'] as const) {
      expect(loaded[key]).toEqual(world[key]);
    }
  });

  it.each([
    [{ version: 2 }, 'needs a newer Skyroll'],
    [{ terrain: ['...', '..'] }, 'a.json: terrain[1]: the row has 2 cells, but the first has 3'],
    [{ terrain: ['.?'] }, 'terrain[0]: unknown character "?" at column 2'],
    [{ terrain: ['.'.repeat(2049)] }, 'terrain[0] must have at most 2048'],
    [{ cells: [{ x: 1, y: 0 }] }, 'cells[0]: a cell is addressed by its lower left corner'],
    [{ cells: [{ x: 0, y: 0, count: 7 }] }, 'east edge'],
    [
      {
        cells: [
          { x: 0, y: 0, count: 2 },
          { x: 32, y: 0 },
        ],
      },
      'cells[1]: the cell at (32, 0) is listed twice',
    ],
    [{ items: [{ x: 999, y: 0 }] }, 'items[0]: (999, 0) is outside the map'],
    [{ units: [{ kind: 'dragon', x: 0, y: 0 }] }, 'units[0].kind must be one of'],
    [{ units: [{ kind: 'guard', x: 0, y: 0, speed: -1 }] }, 'units[0]: speed must be'],
    [{ structures: [{ kind: 'farm', x: 0, y: 0, texture: ['?'] }] }, 'structures[0]: texture row 1'],
  ])('refuses a bad field and names it: case %#', (fields, cause) => {
    expect(() => readCrowdMap(withFields(fields), 'a.json')).toThrow(cause);
  });

  it('refuses a file over the limit', () => {
    expect(() => readCrowdMap(' '.repeat(MAX_CROWD_MAP_BYTES + 1), 'a.json')).toThrow('over the limit');
  });
});

it.each([
  ['// mine\n{ "format": "skyroll-crowd-map" }', 'not valid JSON'],
  [' ', 'the file is empty'],
])('%j is not taken for a Moving AI map', (text, cause) => {
  expect(() => readAnyMap(text, 'map')).toThrow(cause);
});

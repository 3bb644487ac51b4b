import { expect, test } from 'vitest';
import { createCrowd, InputError } from '../../index.js';

const at = { x: 300, y: 300 };
const farm = { kind: 'farm', ...at };

function setUp(): any {
  const crowd = createCrowd({ columns: 20, rows: 20 });
  crowd.world.addUnit({ x: 100, y: 100 });
  crowd.world.addStructure({ kind: 'tree', x: 512, y: 512 });
  return crowd;
}

function refuses(call: (crowd: any) => unknown, cause: RegExp) {
  const crowd = setUp();
  const before = crowd.world.save();
  expect(() => call(crowd)).toThrow(InputError);
  expect(() => call(crowd)).toThrow(cause);
  expect(crowd.world.save()).toBe(before);
  expect([crowd.activityOf(1), crowd.mover.shape, crowd.world.addItem(at).id]).toEqual(['idle', 'squares', 3]);
}

test.each<[string, unknown[], RegExp]>([
  ['addUnit', [{ ...at, colisionSize: 3 }], /no field "colisionSize"/],
  ['addUnit', [{ ...at, harvesting: true }], /no field "harvesting"/],
  ['addUnit', [{ x: 640, y: 0 }], /outside the map/],
  ['addUnit', [{ x: '5', y: 0 }], /x must be a finite number, but is "5"/],
  ['addUnit', [{ ...at, health: 0 }], /health/],
  ['addUnit', [{ ...at, submerged: true }], /cannot submerge/],
  ['placeUnit', [{ x: 110, y: 100 }], /overlaps that of Guard 1/],
  ['placementProblem', [{ ...at, collisionSize: -1 }], /collisionSize/],
  ['addStructure', [{ ...farm, x: -500 }], /outside the map/],
  ['addStructure', [{ ...farm, texture: '##' }], /texture must be a list/],
  ['addStructure', [{ ...farm, texture: ['##', '#'] }], /texture row 2/],
  ['placeStructure', [{ ...farm, x: 500, y: 500 }], /cannot be built/],
  ['stencil', [{ ...farm, size: 1 }], /no field "size"/],
  ['addItem', [{ x: 5, y: -1 }], /outside the map/],
  ['remove', [99], /id must be/],
  ['swims', [2], /id must be that of a unit/],
  ['fillTerrain', [0, 0, -1, 2, 'cliff'], /columns must be/],
  ['fillTerrain', [0, 0, 1, 2.5, 'cliff'], /rows must be/],
  ['fillTerrain', [64, 0, 2, 2, 'cliff'], /column must be/],
  ['fillTerrain', [0, 0, 0, 0, 'lava'], /terrain must be one of/],
  ['fillTerrain', [0, 0, 2, 2, 'cliff', 1e6], /height/],
  ['setTerrainFlag', [0, 0, 'ground'], /closed must be true or false/],
  ['setTerrainFlag', [5, 0, 'ground', true], /multiples of 32/],
  ['terrainAt', [-1, 0], /outside the map/],
  ['findPath', [at, at, { size: 3 }], /no field "size"/],
  ['findPath', [at, at, { pathing: 'fly' }], /pathing must be one of/],
])('%s refuses %j', (method, values, cause) => {
  expect.hasAssertions();
  refuses(({ world }) => world[method](...values), cause);
});

test('options and the mover refuse what they do not know', () => {
  expect.hasAssertions();
  refuses(() => createCrowd({ colums: 3 } as never), /no field "colums"/);
  refuses(({ world }) => createCrowd({ map: world.save(), rows: 3 }), /not both/);
  refuses(() => createCrowd({ map: '' }), /^map: /);
  refuses(() => createCrowd({ map: 'type octile\nheight 2\nwidth 2\nmap\n..\n.\n' }), /line 6/);
  refuses(({ mover }) => (mover.shape = 'round'), /shape must be one of/);
  refuses(({ mover }) => mover.pathOf(2), /id must be that of a unit/);
  refuses((crowd) => crowd.change(1, { inside: true }), /no field "inside"/);
  refuses((crowd) => crowd.stockOf(0.5), /owner/);
});

const unit = { ...at, kind: 'guard', owner: 1, collisionSize: 5, speed: 5, health: 5, baseMovement: 'fly', mine: true };
const structure = { ...farm, owner: 1, collisionSize: 5, health: 5, texture: ['#'] };

/** Every copy of `value` with one part, at any depth, replaced by something that is valid nowhere. */
function spoiled(value: any): any[] {
  if (typeof value !== 'object') return [];
  return Object.keys(value).flatMap((key) =>
    [NaN, Infinity, null, '1', 1n, Symbol('odd'), () => 1, ...spoiled(value[key])].map((bad) =>
      Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: bad }),
    ),
  );
}

test.each<[string, unknown[]]>([
  ['move', [[1], at]],
  ['attack', [[1], 2]],
  ['harvest', [[1], 2]],
  ['stop', [[1]]],
  ['hold', [[1]]],
  ['areaEffect', [{ x: 100, y: 100, radius: 5, damage: 5 }]],
  ['change', [1, { kind: 'scout', baseHeight: 5, windWalk: true, submerged: false }]],
  ['activityOf', [1]],
  ['loadOf', [1]],
  ['stockOf', [0]],
  ['mover.pathOf', [1]],
  ['mover.obstaclesOf', [1]],
  ['world.get', [1]],
  ['world.remove', [1]],
  ['world.addUnit', [unit]],
  ['world.placeUnit', [unit]],
  ['world.placementProblem', [unit]],
  ['world.addStructure', [structure]],
  ['world.placeStructure', [structure]],
  ['world.stencil', [structure]],
  ['world.addItem', [at]],
  ['world.fillTerrain', [0, 0, 2, 2, 'cliff', 5]],
  ['world.setTerrainFlag', [0, 0, 'air', true]],
  ['world.terrainAt', [0, 0]],
  ['world.closedAt', [0, 0]],
  ['world.swims', [1]],
  ['world.findPath', [at, at, { collisionSize: 5, pathing: 'air' }]],
])('%s refuses a value of the wrong type in any place', (name, values) => {
  const [method, part] = name.split('.').reverse();
  const call = (crowd: any, list: unknown[]) => (part ? crowd[part] : crowd)[method](...list);
  expect(() => call(setUp(), values)).not.toThrow();
  for (const list of spoiled(values)) refuses((crowd) => call(crowd, list), /must|cannot|unknown character/);
});

test('createCrowd refuses a value of the wrong type in any place', () => {
  for (const [options] of [{ columns: 4, rows: 4, shape: 'circles' }, { map: '' }].flatMap((each) => spoiled([each])))
    expect(() => createCrowd(options)).toThrow(InputError);
});

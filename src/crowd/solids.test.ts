import { describe, expect, test } from 'vitest';
import { DriveRun } from '../drive/run/drive-run.js';
import { SOLVERS } from '../physics/world.js';
import { mapState } from './map-state.js';
import { mapTrack } from './solids.js';
import { CrowdWorld } from './world/crowd-world.js';

test("a unit's body is its shifted square, a building's is its blocking cells, and a flyer has none", () => {
  const world = new CrowdWorld(64, 64);
  world.addUnit({ kind: 'guard', x: 336, y: 176 });
  world.addUnit({ kind: 'glider', x: 500, y: 500 });
  world.addStructure({ kind: 'hall', x: 1600, y: 1600 });
  expect(mapTrack('Map', structuredClone(mapState(world))).props).toMatchObject([
    { name: 'Hall', motion: 'static', position: [100, 220 / 32, -100], shape: { halfExtents: [10, 220 / 32, 10] } },
    { name: 'Guard', motion: 'static', position: [20, 2, -10], shape: { halfExtents: [2, 2, 2] } },
  ]);
});

test('the lap lies on dry land, clear of every solid', () => {
  const world = new CrowdWorld(60, 40, 'water');
  world.fillTerrain(40, 0, 20, 40, 'grass');
  world.fillTerrain(40, 0, 20, 22, 'cliff');
  const { route } = mapTrack('Map', world);
  for (let along = 0; along < route.length; along++) {
    const [x, , z] = route.at(along).position;
    expect(Math.min(x - 80, 120 - x, -z - 44, 80 + z)).toBeGreaterThan(2.9);
  }
});

test.each([
  [300, 300],
  [6000, 400],
  [3000, 6100],
])('the start is beside the army at (%i, %i) and heads towards it, though the largest clearing is far', (x, y) => {
  const world = new CrowdWorld(200, 200);
  for (let i = 0; i < 9; i++) world.addUnit({ kind: 'guard', x: x + 70 * (i % 3), y: y + 70 * Math.floor(i / 3) });
  world.addUnit({ kind: 'guard', x: 3200, y: 3200, owner: 1 });
  const { route } = mapTrack('Map', world);
  const [start, ahead] = [0, 1].map((along) => {
    const { position } = route.at(along);
    return Math.hypot(position[0] - (x + 70) / 16, position[2] + (y + 70) / 16);
  });
  expect(start).toBeLessThan(35);
  expect(start - ahead).toBeGreaterThan(0.5);
});

test('a map with no room, or with too many solids, is refused', () => {
  expect(() => mapTrack('Rock', new CrowdWorld(8, 8, 'cliff'))).toThrow('Rock has no open, level square');
  const world = new CrowdWorld(8, 8);
  for (let i = 0; i < 10_001; i++) world.addUnit({ x: i, y: 0 });
  expect(() => mapTrack('Army', world)).toThrow('10001 solid bodies');
});

describe.each(SOLVERS)('on %s', (solver) => {
  const world = new CrowdWorld(40, 16);
  // A line of squares whose west faces are at x = 512, or 32 m. The start is 16 m from it, heading east.
  for (let y = 48; y < 512; y += 64) world.addUnit({ kind: 'guard', x: 560, y });
  const track = mapTrack('Map', world);

  test.each(['ball', 'board'] as const)('a line of units stops the %s', async (vehicle) => {
    const run = await DriveRun.create({ track, solver, vehicle });
    let furthest = 0;
    for (let i = 0; i < 240; i++) {
      run.step({ throttle: 1 });
      furthest = Math.max(furthest, run.leader.body.position[0]);
    }
    expect(furthest).toBeGreaterThan(30);
    expect(furthest).toBeLessThan(32);
    run.dispose();
  });

  const hill = new CrowdWorld(60, 20);
  // A ramp of 3 m from x = 40 m, a narrower terrace, and a cliff that faces it at x = 80 m.
  for (let step = 1; step <= 6; step++) hill.fillTerrain(19 + step, 0, 40, 16, 'grass', 8 * step);
  hill.fillTerrain(40, 0, 20, 20, 'cliff', 192);
  const slope = mapTrack('Hill', hill);

  test.each(['ball', 'board'] as const)('the %s climbs a ramp, and a cliff stops it', async (vehicle) => {
    const run = await DriveRun.create({ track: slope, solver, vehicle });
    let furthest = run.leader.body.position;
    for (let i = 0; i < 480; i++) {
      run.step({ throttle: 1 });
      if (run.leader.body.position[0] > furthest[0]) furthest = run.leader.body.position;
    }
    expect(furthest[0]).toBeGreaterThan(78);
    expect(furthest[0]).toBeLessThan(80);
    expect(furthest[1]).toBeGreaterThan(3);
    run.dispose();
  });
});

import { describe, expect, test } from 'vitest';
import type { Collider, ColliderSet } from '../../colliders/collider.js';
import { crater } from '../../colliders/samples/crater.js';
import { box, node } from '../../colliders/samples/solids.js';
import { Recorder } from '../../drive/recording/recorder.js';
import { DriveRun } from '../../drive/run/drive-run.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { buildModelTrack } from './model-track.js';
import { packModel } from './track-model.js';

function boxes(...parts: [size: Vec3, position: Vec3][]): ColliderSet {
  const colliders = parts.map(([size, position]): Collider => {
    const shape = { type: 'box', halfExtents: vec3.scale(size, 0.5) } as const;
    const labels = { name: 'UBX_Block', mesh: 'Block', meshes: ['Block'], explanation: '' };
    return { ...labels, kind: 'box', source: 'UBX', shape, position, rotation: [0, 0, 0, 1] };
  });
  return { colliders, renderMeshes: [node('Block', ...parts.map((part) => box(...part)))], warnings: [] };
}

const FAR: Vec3 = [300, -40, 70];
const prop = await buildModelTrack(packModel('prop', 'Block', boxes([[2, 3, 1], FAR])));
const bare = { colliders: [], renderMeshes: crater().meshes, warnings: [] };
const ground = await buildModelTrack(packModel('ground', 'Crater', bare));

describe.each(SOLVERS)('on %s', (solver) => {
  test('a prop stands ahead, is knocked away, and comes back with a rewind', async () => {
    const run = await DriveRun.create({ track: prop, solver });
    const where = () => run.leader.world.bodies.find(({ name }) => name === 'model')!.position;
    const stood = where();
    expect(vec3.distance(stood, vec3.add(prop.start.position, [0, 0, 12.5]))).toBeLessThan(0.02);
    for (let i = 0; i < 150; i++) run.step({ throttle: 1 });
    expect(vec3.distance(where(), stood)).toBeGreaterThan(2);
    run.seek(30);
    expect(vec3.distance(where(), stood)).toBeLessThan(0.05);
    run.dispose();
  });

  test('ground is ridden from the start, and again after a respawn', async () => {
    const run = await DriveRun.create({ track: ground, solver });
    for (const respawns of [0, 1]) {
      for (let i = 0; i < 90; i++) run.step({ throttle: 0.5 });
      expect(run.leader).toMatchObject({ airborne: false, hullContacts: 0, respawns });
      expect(run.leader.speed).toBeGreaterThan(3);
      run.apply({ type: 'respawn' });
    }
    run.dispose();
  });
});

test('a run on a model says that it cannot be saved', async () => {
  const run = await DriveRun.create({ track: ground });
  expect(() => new Recorder(run).take()).toThrow('cannot hold a model');
  run.dispose();
});

test.each<[string, [Vec3, Vec3][], number]>([
  ['a narrow strip', [[[8, 2, 200], FAR]], 2],
  [
    'two islands',
    [
      [[60, 2, 60], FAR],
      [[60, 2, 60], vec3.add(FAR, [100, 0, 0])],
    ],
    2,
  ],
  ['a block too small to ride', [[[2, 2, 2], FAR]], 0],
])('the start is on level ground with room ahead: %s', async (_, parts, height) => {
  const { start, route } = await buildModelTrack(packModel('ground', 'Block', boxes(...parts)));
  expect(start.position[1]).toBeCloseTo(10 + height, 6);
  for (let along = -3; along <= 12; along++) expect(route.at(along).gap).toBe(false);
});

test('a model that does not suit its role is refused by name', () => {
  expect(() => packModel('prop', 'a.glb', bare)).toThrow('a.glb: a prop needs a collider');
  expect(() => packModel('prop', 'a.glb', boxes([[1, 1, 250], FAR]))).toThrow('0.1 to 100 m long, but is 250 m');
});

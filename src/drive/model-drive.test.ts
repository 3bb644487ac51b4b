import { describe, expect, test } from 'vitest';
import { crater } from '../colliders/samples/crater.js';
import * as vec3 from '../core/math/vec3.js';
import { SOLVERS } from '../physics/world.js';
import { buildModelTrack } from '../track/model/model-track.js';
import { boxes } from '../track/model/test-models.js';
import { packModel } from '../track/model/track-model.js';
import { Recorder } from './recording/recorder.js';
import { DriveRun } from './run/drive-run.js';

const prop = await buildModelTrack(
  packModel(
    'prop',
    'Block',
    boxes([
      [2, 3, 1],
      [300, -40, 70],
    ]),
  ),
);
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

/** Each body is put through its poses by hand, so that no solver has a say in what passes. */
import { expect, test } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import { SceneRun } from '../scene-run.js';
import { bodyGeometry } from './body-geometry.js';
import { Obstacles } from './obstacles.js';
import { ObservedRun } from './observed-run.js';
import { TunnellingWatch } from './tunnelling.js';

const box = (...halfExtents) => ({ type: 'box', halfExtents });
const sheet = (r) => ({
  type: 'mesh',
  positions: [-r, 0, -r, r, 0, -r, r, 0, r, -r, 0, r],
  indices: [0, 2, 1, 0, 3, 2],
});
const BALL = { type: 'sphere', radius: 0.5 };
const POST = { type: 'cylinder', radius: 0.02, halfHeight: 3 };
const PLANK = box(1, 0.02, 0.1);
const DUMBBELL = {
  type: 'compound',
  children: [{ shape: BALL }, { shape: { type: 'sphere', radius: 0.1 }, position: [2, 0, 0] }],
};

/** Poses are x, y, z and a turn about Y. */
const line = (from, to, steps = 1) =>
  Array.from({ length: steps + 1 }, (_, i) => from.map((value, k) => value + ((to[k] - value) * i) / steps));

async function passes(shape, obstacle, poses) {
  const poseOf = ([x, y, z, turn = 0]) => ({ position: [x, y, z], rotation: quat.fromAxisAngle([0, 1, 0], turn) });
  const bodies = [
    { node: 0, options: { name: 'Mover', shape, mass: 1, ...poseOf(poses[0]) } },
    { node: 1, options: { name: 'Obstacle', shape: obstacle, motion: 'static' } },
  ];
  const run = await SceneRun.create({ gravity: [0, 0, 0], bodies, joints: [], warnings: [] } as any, 'custom');
  const observed = new ObservedRun(run, run.bodies.map(bodyGeometry));
  const obstacles = await Obstacles.create(observed.geometry);
  const watch = new TunnellingWatch(observed, obstacles);
  for (const { position, rotation } of poses.slice(1).map(poseOf)) {
    run.world.time += 1 / 60;
    run.bodies[0].setPose(position, rotation);
    observed.read();
    watch.observe();
  }
  run.dispose();
  obstacles.dispose();
  return watch.found.get(0)?.through.name === 'Obstacle';
}

test.each([
  ['an open mesh through a slab', sheet(0.5), box(9, 0.1, 9), line([0, 1, 0], [0, -1, 0])],
  ['an open mesh slowly through another', sheet(0.5), sheet(9), line([1, 0.5, 0], [1, -1, 0], 200)],
  ['a ball slowly through a sheet', BALL, sheet(9), line([1, 1, 0], [2, -1.5, 0], 200)],
  ['a ball that sinks on in thick ground', BALL, box(50, 20, 50), line([0, 21, 0], [0, 15, 0], 60)],
  ['the end of a plank through a post', PLANK, POST, line([0.8, 0, -1], [0.8, 0, 1])],
  ['the same slowly', PLANK, POST, line([0.8, 0, -1], [0.8, 0, 1], 100)],
  ['the end of a plank that only turns', PLANK, POST, line([0.7, 0, 0, -0.7], [0.7, 0, 0, 0.7])],
  ['the edge of a crate past the edge of a sheet', box(1, 1, 1), sheet(9), line([9.3, 2, 0], [9.3, -2, 0])],
  ['the small end of a compound', DUMBBELL, POST, line([-2, 0, -1], [-2, 0, 1])],
  ['an arrow that sticks halfway', box(0.02, 1, 0.02), sheet(9), [[1, 2, 0], ...line([1, 0.3, 0], [1, 0.3, 0], 40)]],
])('%s has passed', async (_, shape, obstacle, poses) => {
  expect(await passes(shape, obstacle, poses)).toBe(true);
});

test.each([
  ['a plank that grazes a post', PLANK, POST, line([1, 0, -1], [1, 0, 1])],
  ['a ball that sinks deep and is pushed back', BALL, sheet(9), [1, -0.1, -0.2, 0.1, 1].map((y) => [1, y, 0])],
  ['a ball that cuts a corner', BALL, box(2, 2, 2), line([0, 3.9, 0], [3.9, 0, 0])],
  [
    'a ball that is pressed round a post',
    BALL,
    POST,
    line([-1.5], [4.5], 60).map(([a]) =>
      [Math.cos(a), 0, Math.sin(a)].map((x) => x * (Math.abs(a - 1.5) > 2 ? 1 : 0.4)),
    ),
  ],
  ['a ball that starts in a sheet and leaves it', BALL, sheet(9), line([1, 0.1, 0], [1, -2, 0], 20)],
  [
    'an open mesh that lies just under a table top, and slides off',
    sheet(0.5),
    sheet(2),
    [[0, 0.1, 0], ...line([0, -0.002, 0], [2.6, -0.002, 0], 50), ...line([2.6, -0.002, 0], [3, -2, 0], 20)],
  ],
])('%s has not', async (_, shape, obstacle, poses) => {
  expect(await passes(shape, obstacle, poses)).toBe(false);
});

import { expect, onTestFinished, test } from 'vitest';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { createWorld } from '../physics/create-world.js';
import { SOLVERS } from '../physics/world.js';
import { buildTrack } from './build-track.js';
import { deleteItems } from './editing/items.js';
import { addTrack, moveProps } from './track-bodies.js';
import { checkTrackFile, readTrackFile, writeTrackFile } from './track-file.js';

/** Along a block with a flight of stairs on it, and back underneath. */
const COURSE = {
  type: 'boxes',
  boxes: [
    { center: [0, -2, 0], size: [20, 4, 60] },
    { center: [0, 1.8, 27], size: [20, 3.6, 6], steps: 20 },
  ],
  route: [
    [0, 0, 0],
    [0, 0, 23.7],
    [0, 3.6, 29.7],
    [0, 3.6, 30.3],
    [0, -4, 30],
    [0, -4, -30],
    [0, 0, -30],
  ],
};
const plank = (rest) => ({ shape: { type: 'box', halfExtents: [1, 0.1, 2] }, position: [0, 9, 0], ...rest });
const fileOf = (props = [], course = COURSE) =>
  checkTrackFile({ format: 'skyroll-track', version: 1, name: 'a', title: 'A', course, props }, 'a.json');

async function open(track, solver) {
  const world = await createWorld({ solver });
  onTestFinished(() => world.dispose());
  return { world, ...addTrack(world, track) };
}

test('a file becomes version 2 only when it needs to, and reads back', () => {
  const room = { type: 'room', center: [0, 0, 0], size: [99, 99, 99], fillet: 9, route: COURSE.route };
  expect(fileOf([plank({})], room).version).toBe(1);
  for (const file of [fileOf(), fileOf([plank({ joints: [{ type: 'ball' }] })], room)]) {
    expect(file.version).toBe(2);
    expect(readTrackFile(writeTrackFile(file), 'a.json')).toEqual(file);
  }
});

test('the route takes its up from the faces, and from the slope of stairs', () => {
  const { route, knots } = buildTrack(fileOf());
  const ups = [0, 1, 3, 4, 5].map((line) => route.at((knots[line] + knots[line + 1]) / 2).up);
  [[0, 1, 0], vec3.normalize([0, 6, -3.6]), [0, 0, 1], [0, -1, 0], [0, 0, -1]].forEach((up, i) =>
    expect(vec3.distance(ups[i], up)).toBeLessThan(0.05),
  );
});

test.each(SOLVERS)('stairs are solid steps, and props keep to their paths, on %s', async (solver) => {
  const turned = quat.fromAxisAngle(vec3.Y, Math.PI / 2);
  const track = buildTrack(
    fileOf([
      plank({ motion: 'kinematic', rotation: turned, path: { period: 2, phase: 0.25, slide: [0, 0, 3] } }),
      plank({ motion: 'kinematic', path: { period: 4, axis: [0, 0, 1], rock: 30 } }),
      plank({ motion: 'kinematic', path: { period: 4, axis: [0, 1, 0] } }),
    ]),
  );
  const { world, props } = await open(track, solver);
  expect(world.raycast([3, 8, 24 + 4.5 * 0.3], [0, -1, 0], 9).point[1]).toBeCloseTo(5 * 0.18, 3);
  expect(props[0].position[0]).toBeCloseTo(3, 5);
  for (let step = 0; step < 60; step++) {
    moveProps(track, (index) => props[index], step / 60, 1 / 60);
    world.step(1 / 60);
  }
  expect(vec3.distance(props[0].position, [-3, 9, 0])).toBeLessThan(0.02);
  expect(quat.angleBetween(props[1].rotation, quat.fromAxisAngle(vec3.Z, Math.PI / 6))).toBeLessThan(0.01);
  expect(quat.angleBetween(props[2].rotation, turned)).toBeLessThan(0.01);
});

test('a joint is placed from its prop, takes the nearest of a name, and goes when that is deleted', () => {
  const hinge = { type: 'hinge', to: 'post', anchor: [0, 0, 2], axis: [1, 0, 0], limits: [-90, 0] };
  const posts = [-3, 3].map((x) => plank({ name: 'post', position: [x, 9, 0], motion: 'static' }));
  let file = fileOf([...posts, plank({ rotation: quat.fromAxisAngle(vec3.Y, Math.PI / 2), joints: [hinge] })]);
  const near = (values) => values.map((value) => expect.closeTo(value, 9));
  expect(buildTrack(file).joints).toEqual([
    { type: 'hinge', a: 2, b: 1, anchor: near([2, 9, 0]), axis: near([0, 0, -1]), limits: near([-Math.PI / 2, 0]) },
  ]);
  for (let i = 0; i < 2; i++) file = deleteItems(buildTrack(file), { kind: 'prop', index: 0 }).file;
  expect(buildTrack(checkTrackFile(file, 'a.json')).joints).toEqual([]);
});

test.each([
  [{ path: { period: 2 } }, 'props[0].path needs "motion": "kinematic"'],
  [{ motion: 'kinematic', path: { period: 2, rock: 9 } }, 'rock needs an "axis"'],
  [{ motion: 'static', joints: [{ type: 'ball' }] }, 'joints need a dynamic prop'],
  [{ name: 'a', joints: [{ type: 'ball', to: 'a' }] }, 'props[0].joints[0].to must be the name of another prop'],
  [{ joints: [{ type: 'hinge', axis: [0, 0, 0] }] }, 'axis must not be zero'],
  [{ joints: [{ type: 'slider', axis: [0, 1, 0], limits: [2, 1] }] }, 'lower limit first'],
])('a prop with %j is refused', (rest, cause) => expect(() => fileOf([plank(rest)])).toThrow(cause));

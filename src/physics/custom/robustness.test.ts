/** Scenes at the edge of what the solver is for. Each ends finite and sensible, or is refused. */
import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import {
  addCube,
  addFloor,
  box,
  DT,
  expectNear,
  openWorld,
  run,
  SOLIDS,
  sphere,
  WEIGHTLESS,
} from '../conformance/fixtures.js';
import { InputError } from '../../core/input-error.js';
import type { Shape } from '../shape.js';
import type { World } from '../world.js';

const SEED = 11;
/** Half the width of a room, in metres. */
const ROOM = 3;

function pointBall(count: number): Shape {
  const random = new Random(SEED);
  return { type: 'hull', points: Array.from({ length: count }, () => vec3.scale(random.direction(), 0.5)).flat() };
}

const RIM = Array.from({ length: 32 }, (_, i) => [Math.cos((i * Math.PI) / 16) / 2, Math.sin((i * Math.PI) / 16) / 2]);
const CYLINDER: Shape = { type: 'hull', points: RIM.flatMap(([x, z]) => [x, -0.5, z, x, 0.5, z]) };
const SHAPES = Object.entries({ ...SOLIDS, cylinder: CYLINDER, 'ball of 500 points': pointBall(500) });

/** A closed mesh with no thickness. Each wall has a strip 0.1 µm wide across it, and triangles with no area. */
function addRoom(world: World, position: Vec3, half: number) {
  const lines = [-half, 0, 1e-7, half];
  const positions: number[] = [];
  const indices: number[] = [];
  for (let cell = 0; cell < 54; cell++) {
    const [wall, row, column] = [Math.floor(cell / 9), Math.floor(cell / 3) % 3, cell % 3];
    for (const [u, v] of [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ]) {
      const corner = [wall < 3 ? -half : half, lines[row + u], lines[column + v]];
      positions.push(...[0, 1, 2].map((axis) => corner[(axis + wall) % 3]));
    }
    indices.push(...[0, 1, 2, 0, 2, 3, 0, 0, 1].map((corner) => 4 * cell + corner));
  }
  world.addBody({ shape: { type: 'mesh', positions, indices }, motion: 'static', position });
}

describe.each(SHAPES)(`a %s, seed ${SEED}`, (name, shape) => {
  it('parts from a copy of itself in the same place, without being thrown', async () => {
    const world = await openWorld('custom', WEIGHTLESS);
    const [a, b] = [world.addBody({ shape }), world.addBody({ shape })];
    run(world, 1);
    expect(vec3.distance(a.position, b.position)).toBeGreaterThan(0.25);
    expect(vec3.length(a.velocity) + vec3.length(b.velocity)).toBeLessThan(5);
  });

  const TRIALS = [
    { title: '10 km out', speed: 20, center: [1e4, 1e4, -1e4] as Vec3 },
    { title: 'at 300 m/s', speed: 300 },
    { title: 'at 10 km/s', speed: 1e4 },
    { title: 'at 10,000 rad/s', speed: 20, spin: 1e4 },
    { title: 'in steps of 1 s', speed: 5, dt: 1 },
    { title: 'in steps of 0.1 ms', speed: 1000, dt: 1e-4 },
  ];
  it.each(TRIALS)('stays in a thin room $title', async ({ speed, center = vec3.ZERO, spin = 0, dt = DT }) => {
    const random = new Random(SEED + name.length);
    const world = await openWorld('custom');
    addRoom(world, center, ROOM);
    const [velocity, angularVelocity] = [speed, spin].map((size) => vec3.scale(random.direction(), size));
    const body = world.addBody({ shape, position: center, rotation: random.rotation(), velocity, angularVelocity });
    for (let step = 0; step < 30; step++) {
      world.step(dt);
      expectNear(body.position, center, ROOM);
      expect(vec3.length(body.velocity)).toBeLessThan(speed + spin + 20);
    }
  });
});

describe('our solver', () => {
  it.each([1e-3, 1e3])('lays a box, a ball and a capsule %f m across on a mesh', async (size) => {
    const capsule: Shape = { type: 'capsule', radius: size / 2, halfHeight: size / 4 };
    for (const shape of [box(size / 2), sphere(size / 2), capsule]) {
      const world = await openWorld('custom');
      addRoom(world, [0, 3 * size, 0], 3 * size);
      const body = world.addBody({
        shape,
        position: [0, size / 2 + 0.001, 0],
        rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
      });
      run(world, 0.5);
      expectNear(body.position, [0, size / 2, 0], Math.min(size / 4, 1e-3));
    }
  });

  it(`keeps in a thin plank that has been driven halfway through a corner of the room, seed ${SEED}`, async () => {
    const random = new Random(SEED);
    for (let trial = 0; trial < 20; trial++) {
      const world = await openWorld('custom');
      addRoom(world, vec3.ZERO, ROOM);
      const start = { position: [2.99, 2.99, 1], velocity: [100, 400, 0], rotation: random.rotation() } as const;
      const plank = world.addBody({ shape: box(0.6, 0.02, 0.1), ...start });
      run(world, 5 * DT);
      expectNear(plank.position, vec3.ZERO, ROOM);
    }
  });

  it('holds up a plank that slants through the floor, with its lower end beneath another triangle', async () => {
    const world = await openWorld('custom');
    addRoom(world, vec3.ZERO, ROOM);
    const rotation = quat.normalize([-0.19415, -0.1992, 0.67507, -0.6833]);
    const start = { position: [2.978, -2.99, 0.18], velocity: [0, -20, 0], rotation } as const;
    const plank = world.addBody({ shape: box(0.6, 0.02, 0.1), ...start });
    run(world, 5 * DT);
    expectNear(plank.position, vec3.ZERO, ROOM);
  });

  it('holds a cube on one that is a thousand times lighter', async () => {
    const world = await openWorld('custom');
    addFloor(world);
    const cubes = [addCube(world, [0, 0.5, 0]), addCube(world, [0, 1.5, 0], { mass: 1000 })];
    run(world, 3);
    cubes.forEach((cube, i) => expectNear(cube.position, [0, 0.5 + i, 0], 0.02));
  });

  it('parts two coincident hulls of 3,000 points, without a hang', async () => {
    const world = await openWorld('custom', WEIGHTLESS);
    const a = world.addBody({ shape: pointBall(3000) });
    const b = world.addBody({ shape: a.shape });
    run(world, 5 * DT);
    expect(vec3.distance(a.position, b.position)).toBeGreaterThan(0.01);
  });

  it.each<[string, Shape]>([
    ['a hull on one line', { type: 'hull', points: RIM.flatMap(([x]) => [x, 2 * x, -x]) }],
    ['a mesh with no area', { type: 'mesh', positions: [0, 0, 0, 1, 1, 1, 2, 2, 2], indices: [0, 1, 2] }],
    ['a ball of 1 nm', sphere(1e-9)],
  ])('refuses %s', async (_, shape) => {
    const world = await openWorld('custom');
    expect(() => world.addBody({ shape, motion: 'static' })).toThrow(InputError);
  });
});

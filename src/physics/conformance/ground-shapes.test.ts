import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { BOX_FACES } from '../../core/math/box.js';
import { heightFieldMesh } from '../height-field.js';
import { SOLVERS } from '../world.js';
import {
  addBall,
  addCube,
  addFloor,
  box,
  boxCorners,
  expectNear,
  G,
  openWorld,
  run,
  sheet,
  SOLIDS,
} from './fixtures.js';

const CYLINDER = { type: 'cylinder', radius: 0.7, halfHeight: 0.5 };
const CUBE_MESH = {
  type: 'mesh',
  positions: boxCorners(0.5),
  indices: BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
};
const field = (columns, rows, heightAt) => ({
  type: 'heightField',
  columns,
  rows,
  cellSize: [2, 3],
  heights: Array.from({ length: columns * rows }, (_, i) => heightAt(i % columns, Math.floor(i / columns))),
});

const GROUNDS = {
  'a box of no thickness': box(20, 0, 20),
  'a flat hull': { type: 'hull', points: boxCorners(20, 0, 20) },
  'a height field': field(21, 21, () => 0),
  'a mesh': sheet(20),
};

describe.each(SOLVERS)('cylinders, height fields, flat shapes and dynamic meshes on %s', (solver) => {
  it.each(Object.keys(GROUNDS))('every solid lands on %s, and a ray finds it', async (name) => {
    const world = await openWorld(solver);
    const ground = world.addBody({ shape: GROUNDS[name], motion: 'static' });
    const shapes = [SOLIDS.sphere, SOLIDS.box, SOLIDS.hull, SOLIDS.compound, CYLINDER, CUBE_MESH];
    const bodies = shapes.map((shape, i) => world.addBody({ shape, position: [3 * i - 8, 0.8, 0.4] }));
    run(world, 1);
    expectNear(
      bodies.map((body) => body.position[1]),
      shapes.map(() => 0.5),
      0.005,
    );
    const hit = world.raycast([0.3, 2, 9], [0, -1, 0], 5);
    expect(hit.body).toBe(ground);
    expectNear([hit.distance, ...hit.normal], [2, 0, 1, 0], 1e-3);
  });

  it.each([
    [4, 4],
    [5, 3],
    [3, 5],
  ])('a height field of %i by %i is its own triangles', async (columns, rows) => {
    const world = await openWorld(solver);
    const shape = field(columns, rows, (x, z) => ((7 * x + 3 * z * z) % 5) / 2 - 1);
    world.addBody({ shape, motion: 'static', position: [0, 1, 0] });
    const { positions, indices } = heightFieldMesh(shape);
    expectNear(
      vec3.read(positions, 3 * (columns + 2)),
      [4 - (columns - 1), shape.heights[columns + 2], 3 - 1.5 * (rows - 1)],
      0,
    );
    for (let triangle = 0; triangle < indices.length / 3; triangle++) {
      const corners = [0, 1, 2].map((i) => vec3.read(positions, 3 * indices[3 * triangle + i]));
      const [x, y, z] = vec3.scale(corners.reduce(vec3.add), 1 / 3);
      const hit = world.raycast([x, 9, z], [0, -1, 0], 20);
      expectNear([hit.point[1], hit.triangle], [y + 1, triangle], 1e-3);
    }
  });

  it('a cylinder rolls down a slope at two thirds of the pace of sliding', async () => {
    const world = await openWorld(solver, [G * Math.sin(0.3), -G * Math.cos(0.3), 0]);
    addFloor(world);
    const drum = world.addBody({ shape: CYLINDER, position: [0, 0.7, 0], rotation: quat.between(vec3.Y, vec3.Z) });
    run(world, 1.5);
    // Havok's cylinder has 16 sides, and loses speed at each.
    expectNear(drum.velocity[0] / (G * Math.sin(0.3)), 1, solver === 'havok' ? 0.5 : 0.01);
    expectNear(drum.position[2], 0, 0.05);
  });

  it('a closed mesh weighs as its solid, and a ball rides in an open one', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const solid = world.addBody({ shape: CUBE_MESH, density: 6, position: [5, 0.5, 0] });
    expectNear([solid.mass, ...solid.inertia], [6, 1, 0, 0, 0, 1, 0, 0, 0, 1], 1e-9);
    const isLid = (corners) => corners.every((corner) => CUBE_MESH.positions[3 * corner + 1] > 0);
    const indices = BOX_FACES.filter((face) => !isLid(face)).flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
    const tub = world.addBody({ shape: { ...CUBE_MESH, indices }, mass: 5, position: [0, 0.6, 0] });
    expectNear(tub.centerOfMass, [0, -0.1, 0], 1e-9);
    const ball = addBall(world, [0, 1.5, 0], { shape: { type: 'sphere', radius: 0.3 } });
    run(world, 1);
    tub.setVelocity([3, 0, 0]);
    run(world, 2);
    expect(tub.position[0]).toBeGreaterThan(0.4);
    expectNear(vec3.sub(ball.position, tub.position), [0, -0.2, 0], 0.25);
  });

  it('a body with no parts falls through everything', async () => {
    const world = await openWorld(solver);
    addFloor(world);
    const body = world.addBody({ shape: { type: 'compound', children: [] }, mass: 1, position: [0, 1, 0] });
    run(world, 1);
    expectNear(body.position[1], 1 - G / 2, 0.05);
  });

  it.each([
    [0.7, 0],
    [4, 100],
  ])('a ray down the joint of flush boxes of %d m, %d m out, hits them', async (side, out) => {
    const world = await openWorld(solver);
    addFloor(world, { position: [out, -9, out] });
    const at = (i, j, y) => [out + i * side, y, out + j * side];
    for (let i = 0; i < 4; i++)
      for (let j = 0; j < 4; j++) addCube(world, at(i, j, -side / 2), { shape: box(side / 2), motion: 'static' });
    for (let i = 0; i <= 3; i += 0.5) {
      for (let j = 0; j <= 3; j += 0.5) {
        const hit = world.raycast(at(i, j, 1), [0, -1, 0], 20);
        expectNear([hit.distance, ...hit.normal], [1, 0, 1, 0], 1e-4);
      }
    }
    expect(world.raycast(at(3.5 + 1e-4, 1, 1), [0, -1, 0], 5)).toBeNull();
  });
});

import { describe, expect, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import {
  addFloor,
  box,
  boxCorners,
  DT,
  expectNear,
  G,
  openWorld,
  run,
  SOLIDS,
  sphere,
  WEIGHTLESS,
} from '../../conformance/fixtures.js';
import type { Shape } from '../../shape.js';
import type { BodyOptions } from '../../world.js';
import { facesOf, level, meshOf, prism } from './fixtures.js';

const SEED = 3;
const BLOCK = { type: 'hull', points: boxCorners(0.8, 0.6, 0.7) } as const;

/** The velocity just after a weightless body first strikes `obstacle`. */
async function rebound(obstacle: Shape, options: BodyOptions & { velocity: Vec3 }) {
  const world = await openWorld('custom', WEIGHTLESS);
  world.addBody({ shape: obstacle, motion: 'static' });
  const body = world.addBody({ ...options, friction: 0 });
  while (world.time < 1 && vec3.distance(body.velocity, options.velocity) < 1e-6) world.step(DT);
  return body.velocity;
}

describe('a mesh', () => {
  it.each(['box', 'hull', 'capsule'] as const)(
    `of a block turns a %s back as the solid block does, and not off the inside of its faces, seed ${SEED}`,
    async (kind) => {
      const mesh = meshOf(facesOf(BLOCK.points));
      const random = new Random(SEED);
      let unlike = 0;
      for (let trial = 0; trial < 40; trial++) {
        const position = vec3.scale(random.direction(), 2.5);
        const velocity = vec3.scale(vec3.normalize(vec3.sub(random.inCube(0.8), position)), 3);
        const options = { shape: SOLIDS[kind], position, velocity, rotation: random.rotation() };
        if (vec3.distance(await rebound(mesh, options), await rebound(BLOCK, options)) > 0.15) unlike++;
      }
      // A blow within a centimetre of a corner may also meet a face that ends there.
      expect(unlike).toBeLessThanOrEqual(1);
    },
  );

  it.each([
    ['ball', sphere(0.3)],
    ['box', box(0.3)],
  ])('stops a %s at the rim of a platform that has a narrow bridge from the middle of that rim', async (_, shape) => {
    const platform = meshOf([level(-5, 0, -5, 5), level(0, 5, -0.5, 0.5)]);
    for (const z of [-3, 3]) {
      expectNear(await rebound(platform, { shape, position: [1, 0.001, z], velocity: [-3, 0, 0] }), vec3.ZERO, 0.02);
    }
  });

  it.each([
    ['ball', sphere(0.3)],
    ['box', box(0.3)],
  ])('lets a %s slide from that bridge on to the platform without a bump', async (_, shape) => {
    const world = await openWorld('custom');
    world.addBody({ shape: meshOf([level(-5, 0, -5, 5), level(0, 5, -0.5, 0.5)]), motion: 'static' });
    const body = world.addBody({ shape, position: [2, 0.3, 0], velocity: [-4, 0, 0], friction: 0 });
    run(world, 1, () => expectNear(body.velocity, [-4, 0, 0], 1e-3));
    expect(body.position[0]).toBeLessThan(-1.9);
  });
});

const TILES = Array.from({ length: 24 }, (_, i): Vec3 => [(i % 6) - 2, -0.5, Math.floor(i / 6) - 2]);
const CUBE_FACES = facesOf(boxCorners(0.5));
const SQUARE = level(-9, 9, -9, 9);
const single = (shape: Shape) => [{ shape }];
const tiled = (shape: Shape) => TILES.map((position) => ({ shape, position }));
const ring = (i: number): Vec3 => quat.rotate(quat.fromAxisAngle(vec3.Y, (i * Math.PI) / 50), [9, 0, 0]);

/** Level at y = 0, and made as badly as levels really are. */
const FLOORS: Record<string, { shape: Shape; position?: Vec3 }[]> = {
  'doubled triangles': single(meshOf([SQUARE, SQUARE.toReversed(), SQUARE])),
  'a fan of slivers': single(meshOf(Array.from({ length: 100 }, (_, i) => [vec3.ZERO, ring(i), ring(i + 1)]))),
  'T-junctions': single(meshOf([level(-9, 0, -9, 9), ...TILES.map((_, i) => level(0, 9, i / 4 - 3, i / 4 - 2.75))])),
  'closed blocks in one mesh': single(
    meshOf(TILES.flatMap((tile) => CUBE_FACES.map((face) => face.map((corner) => vec3.add(corner, tile))))),
  ),
  'a mesh for each block': tiled(meshOf(CUBE_FACES)),
  boxes: tiled(box(0.5)),
};

/** Each with the height of its origin at rest. */
const SLIDERS: [Shape, number][] = [
  [sphere(0.2), 0.2],
  [box(0.3), 0.3],
  [box(0.8, 0.02, 0.1), 0.02],
  [box(0.3, 0, 0.2), 0.0005],
  [{ type: 'cylinder', radius: 0.15, halfHeight: 0.01 }, 0.01],
  [{ type: 'hull', points: prism(20, 0.3, 0.1).flat() }, 0.1],
  [{ type: 'compound', children: [{ shape: SOLIDS.capsule, rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] }] }, 0.3],
  [meshOf(facesOf(boxCorners(0.3))), 0.3],
];

it.each(Object.keys(FLOORS))(`every shape slides over a floor of %s with no bump, seed ${SEED}`, async (name) => {
  const random = new Random(SEED);
  const world = await openWorld('custom');
  for (const piece of FLOORS[name]) world.addBody({ ...piece, motion: 'static' });
  for (const [shape, height] of SLIDERS) {
    for (const speed of [2, 20]) {
      // The slow run is square to the seams, where a buried side faces it exactly.
      const [yaw, drift] = speed === 2 ? [0, 0] : [random.range(0, 6), random.range(-0.2, 0.2)];
      const rotation = quat.fromAxisAngle(vec3.Y, yaw);
      const body = world.addBody({ shape, mass: 1, friction: 0, position: [-1, height, -0.4], rotation });
      run(world, 0.1);
      const velocity: Vec3 = [speed, 0, drift * speed];
      body.setVelocity(velocity);
      run(world, 2 / speed, () => expectNear(body.velocity, velocity, 5e-3));
      world.removeBody(body);
    }
  }
});

it.each(['hull', 'mesh'])(
  'a sliding box rides up a wedge (%s) that lies on the floor, and is not stopped by its toe',
  async (kind) => {
    const points = [-3, 3].flatMap((z) => [0, 0, z, 20, 0, z, 20, 4, z]);
    const world = await openWorld('custom');
    addFloor(world);
    world.addBody({ shape: kind === 'hull' ? { type: 'hull', points } : meshOf(facesOf(points)), motion: 'static' });
    for (const speed of [3, 10, 40]) {
      const body = world.addBody({
        shape: box(0.3, 0.2, 0.3),
        position: [-1, 0.2, 0],
        velocity: [speed, 0, 0],
        friction: 0,
      });
      run(world, 2 / speed);
      // It keeps the part of its speed that lies along the slope, and the energy of that.
      const kept = Math.sqrt(vec3.length(body.velocity) ** 2 + 2 * G * (body.position[1] - 0.2)) / speed;
      expectNear(kept, Math.cos(Math.atan(4 / 20)), 0.02);
      world.removeBody(body);
    }
  },
);

it.each([
  ['a card of no thickness', box(0.3, 0, 0.2)],
  ['a card 1 mm thick', box(0.3, 0.0005, 0.2)],
  ['a flat hexagon', { type: 'hull', points: prism(6, 0.3, 0).flat() }],
] as const)(`%s that lands on bumps does not work its way through them, seed ${SEED}`, async (_, shape) => {
  const random = new Random(SEED);
  const world = await openWorld('custom');
  const heights = Array.from({ length: 41 * 41 }, () => random.range(-0.02, 0.02));
  world.addBody({ shape: { type: 'heightField', heights, columns: 41, rows: 41, cellSize: 0.15 }, motion: 'static' });
  for (let trial = 0; trial < 6; trial++) {
    const body = world.addBody({ shape, mass: 1, position: [0, 1.5, 0], rotation: random.rotation() });
    run(world, 2);
    expect(body.position[1]).toBeGreaterThan(-0.02);
    world.removeBody(body);
  }
});

describe('a dynamic mesh', () => {
  /** About Y, with a tube of 5 cm radius. */
  function torus(): Shape {
    const at = (i: number, k: number) => {
      const spoke = quat.rotate(quat.fromAxisAngle(vec3.Z, (k * Math.PI) / 3), [0.05, 0, 0]);
      return quat.rotate(quat.fromAxisAngle(vec3.Y, (i * Math.PI) / 6), vec3.add([0.3, 0, 0], spoke));
    };
    const cells = Array.from({ length: 72 }, (_, cell) => [cell % 12, Math.floor(cell / 12)]);
    return meshOf(cells.map(([i, k]) => [at(i, k), at(i + 1, k), at(i + 1, k + 1), at(i, k + 1)]));
  }

  it('stands in a stack of others', async () => {
    const world = await openWorld('custom');
    world.addBody({ shape: meshOf([SQUARE]), motion: 'static' });
    const shape = meshOf(CUBE_FACES);
    const cubes = [0, 1, 2].map((i) =>
      world.addBody({ shape, position: [0, 0.52 + 1.02 * i, 0], rotation: quat.fromAxisAngle(vec3.Y, 0.2 * i) }),
    );
    run(world, 2);
    cubes.forEach((cube, i) => expectNear(cube.position, [0, 0.5 + i, 0], 5e-3));
    expect(cubes.every((cube) => cube.sleeping)).toBe(true);
  });

  it('hangs as a link of a chain', async () => {
    const world = await openWorld('custom');
    const shape = torus();
    const links = [0, 1, 2, 3].map((i) => {
      const rotation = quat.fromAxisAngle(i % 2 ? vec3.X : vec3.Z, Math.PI / 2);
      const motion = i ? 'dynamic' : 'static';
      return world.addBody({ shape, mass: 1, motion, position: [0, -0.44 * i, 0], rotation });
    });
    links[3].setVelocity([3, 0, 1]);
    run(world, 1.5);
    for (let i = 1; i < 4; i++) expect(vec3.distance(links[i].position, links[i - 1].position)).toBeLessThan(0.52);
  });

  it(`falls round a post and on to another ring, seed ${SEED}`, async () => {
    const random = new Random(SEED);
    const world = await openWorld('custom');
    addFloor(world);
    world.addBody({ shape: { type: 'cylinder', radius: 0.05, halfHeight: 1 }, position: [0, 1, 0], motion: 'static' });
    const shape = torus();
    const rings = [1, 1.5].map((y) =>
      world.addBody({ shape, mass: 1, position: [0, y, 0], rotation: quat.fromAxisAngle(random.direction(), 0.3) }),
    );
    run(world, 2);
    const half = 0.05 * Math.sin(Math.PI / 3);
    expectNear([rings[0].position[1], rings[1].position[1]], [half, 3 * half], 0.01);
  });
});

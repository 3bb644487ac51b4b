import { describe, expect, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { box, expectNear, openWorld } from '../../conformance/fixtures.js';
import { addGround, addTiles, GROUNDS, heading, rolling, run } from '../exactness/rig.js';
import { dot, KINDS, LAYOUTS, specimen, trueGap } from './fixtures.js';

const SEED = 13;

const cylinder = (radius: number, halfHeight: number) => ({ type: 'cylinder', radius, halfHeight }) as const;

it.each(KINDS)(`a cylinder and a %s have nearest points that a plane proves, seed ${SEED}`, async (kind) => {
  const random = new Random(SEED);
  const world = await openWorld('custom');
  for (let trial = 0; trial < 20; trial++) {
    const b = specimen(random, kind, random.pick(LAYOUTS), vec3.ZERO, 0);
    const { position, rotation } = specimen(
      random,
      'box',
      random.pick(LAYOUTS),
      vec3.scale(random.direction(), 4.5),
      0,
    );
    const shape = cylinder(random.range(0.05, 1), random.range(0.01, 1));
    const body = world.addBody({ shape: b.shape, position: b.position, rotation: b.rotation, motion: 'static' });
    const { distance, normal, point } = world.closestTo(shape, position, rotation, 10)!;
    const local = (v: Vec3) => quat.rotate(quat.inverse(rotation), v);
    const [x, y, z] = local(vec3.sub(vec3.addScaled(point, normal, distance), position));
    const [nx, ny, nz] = local(normal);
    const lowest = vec3.dot(position, normal) - shape.radius * Math.hypot(nx, nz) - shape.halfHeight * Math.abs(ny);
    const highest = Math.max(...b.corners.map((corner) => vec3.dot(corner, normal))) + b.radius;
    const outside = Math.max(Math.hypot(x, z) - shape.radius, Math.abs(y) - shape.halfHeight);
    expectNear([outside, trueGap(dot(point), b).gap, lowest - highest], [0, 0, distance], 1e-5);
    world.removeBody(body);
  }
});

describe.each(GROUNDS)(`a cylinder on %s ground, seed ${SEED}`, (ground) => {
  it('rolls level and straight over seams, and keeps its speed', async () => {
    const random = new Random(SEED);
    for (const speed of [0.5, 12]) {
      const world = await openWorld('custom');
      const path = heading(random);
      const velocity = vec3.scale(path, speed);
      addTiles(world, ground, speed / 4, path, 8);
      const rotation = quat.between(vec3.Y, vec3.cross(path, vec3.Y));
      const shape = cylinder(0.3, 0.1);
      const wheel = world.addBody({ shape, position: [0, 0.3, 0], rotation, ...rolling(0.3, velocity) });
      run(world, 1.5, () => {
        expectNear(wheel.position[1], 0.3, 1e-4);
        expectNear(vec3.reject(wheel.position, path), [0, 0.3, 0], 1e-3);
        expectNear(wheel.velocity, velocity, 2e-3);
      });
    }
  });

  it.each([
    ['drum', 0.3, 0.45],
    ['coin', 0.012, 0.001],
  ])('settles on its cap as a %s, and then does not creep', async (_, radius, half) => {
    const world = await openWorld('custom');
    addGround(world, ground);
    const rotation = quat.fromAxisAngle([0.6, 0, 0.8], 0.2);
    const body = world.addBody({
      shape: cylinder(radius, half),
      position: [0, half + radius / 2, 0],
      rotation,
      canSleep: false,
    });
    run(world, 3);
    const { position } = body;
    expectNear(position[1], half, Math.min(6e-4, half / 10));
    run(world, 1, () => expectNear(body.position, position, 1e-5));
  });
});

it('a small box stands at the very rim of a round table, all the way round', async () => {
  const world = await openWorld('custom');
  world.addBody({ shape: cylinder(5, 0.5), position: [0, -0.5, 0], motion: 'static' });
  const places = Array.from({ length: 11 }, (_, i) =>
    quat.rotate(quat.fromAxisAngle(vec3.Y, 0.57 * i), [4.98, 0.05, 0]),
  );
  const bodies = places.map((position) => world.addBody({ shape: box(0.05), position }));
  run(world, 1);
  bodies.forEach((body, i) => expectNear(body.position, places[i], 6e-4));
  expect(bodies.every((body) => body.sleeping)).toBe(true);
});

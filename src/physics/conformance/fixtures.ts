/** What the conformance tests share. They are written once against `World`, and run on each solver. */
import { expect, onTestFinished } from 'vitest';
import type { Vec3 } from '../../core/math/vec3.js';
import { createWorld } from '../create-world.js';
import type { Shape } from '../shape.js';
import type { Body, BodyOptions, ContactEvent, SolverName, World } from '../world.js';

export const DT = 1 / 120;
export const G = 9.8;
export const WEIGHTLESS: Vec3 = [0, 0, 0];

/** A world that is disposed of when the test ends. */
export async function openWorld(solver: SolverName, gravity: Vec3 = [0, -G, 0]): Promise<World> {
  const world = await createWorld({ solver, gravity });
  onTestFinished(() => world.dispose());
  return world;
}

export function run(world: World, seconds: number, beforeStep?: () => void): void {
  for (let steps = Math.round(seconds / DT); steps > 0; steps--) {
    beforeStep?.();
    world.step(DT);
  }
}

export function record(world: World): ContactEvent[] {
  const events: ContactEvent[] = [];
  world.onContact((event) => events.push(event));
  return events;
}

/** Each component lies within `tolerance` of its expected value. */
export function expectNear(actual: Numbers | undefined, expected: Numbers, tolerance: number): void {
  const [found, wanted] = [[actual ?? NaN].flat(), [expected].flat()];
  const error = Math.max(...wanted.map((value, i) => Math.abs(found[i] - value)));
  expect(error, `[${found.join(', ')}] should be near [${wanted.join(', ')}]`).toBeLessThanOrEqual(tolerance);
}
type Numbers = number | readonly number[];

export function sphere(radius: number): Shape {
  return { type: 'sphere', radius };
}

export function box(x: number, y = x, z = x): Shape {
  return { type: 'box', halfExtents: [x, y, z] };
}

export function boxCorners(x: number, y = x, z = x): number[] {
  return [-x, x].flatMap((px) => [-y, y].flatMap((py) => [-z, z].flatMap((pz) => [px, py, pz])));
}

/** A square of two triangles in the plane y = `height`. */
export function sheet(half: number, height = 0): Shape {
  const positions = [-half, height, -half, half, height, -half, half, height, half, -half, height, half];
  return { type: 'mesh', positions, indices: [0, 2, 1, 0, 3, 2] };
}

/** Each solid kind of shape, reaching 0.5 m from its origin along Y and centred on that axis. */
export const SOLIDS = {
  sphere: sphere(0.5),
  box: box(0.6, 0.5, 0.7),
  capsule: { type: 'capsule', radius: 0.3, halfHeight: 0.2 },
  hull: { type: 'hull', points: [...boxCorners(0.4, 0.5, 0.4), 0.7, 0, 0, -0.7, 0, 0] },
  compound: {
    type: 'compound',
    children: [
      { shape: box(0.5, 0.25, 0.5), position: [0, -0.25, 0] },
      { shape: sphere(0.3), position: [0, 0.2, 0] },
    ],
  },
} satisfies Record<string, Shape>;

/** The same, and a mesh whose surface is 0.5 m above its origin. */
export const SURFACES = { ...SOLIDS, mesh: sheet(3, 0.5) };

/** Its top is the plane y = 0. */
export function addFloor(world: World, options: Partial<BodyOptions> = {}): Body {
  return world.addBody({ shape: box(60, 1, 60), motion: 'static', position: [0, -1, 0], ...options });
}

/** Of 1 kg and 0.5 m radius. */
export function addBall(world: World, position: Vec3, options: Partial<BodyOptions> = {}): Body {
  return world.addBody({ shape: sphere(0.5), mass: 1, position, ...options });
}

/** Of 1 kg and 1 m a side. */
export function addCube(world: World, position: Vec3, options: Partial<BodyOptions> = {}): Body {
  return world.addBody({ shape: box(0.5), mass: 1, position, ...options });
}

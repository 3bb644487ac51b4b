/** What the exactness tests share. They run at 60 Hz, and compare with formulas over seeded ranges. */
import { expect } from 'vitest';
import * as mat3 from '../../../core/math/mat3.js';
import * as quat from '../../../core/math/quat.js';
import type { Quat } from '../../../core/math/quat.js';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { box, boxCorners, G } from '../../conformance/fixtures.js';
import { createWorld } from '../../create-world.js';
import type { Shape } from '../../shape.js';
import type { Body, BodyOptions, World } from '../../world.js';

export const DT = 1 / 60;
export const GROUNDS = ['box', 'hull', 'mesh'] as const;
export type Ground = (typeof GROUNDS)[number];
export const KINDS = ['sphere', 'box', 'capsule', 'hull', 'compound'] as const;

/** `TRIALS=20 npx vitest run exactness` tries twenty times as many seeds. */
const TRIALS = Number(process.env.TRIALS ?? 1);

/** Runs a trial in a new world for each seed, and holds the worst size of each of its errors to a limit. */
export async function expectWithin<Name extends string>(
  seeds: number,
  limits: Record<Name, number>,
  trial: (world: World, random: Random, seed: number) => Record<string, number>,
): Promise<void> {
  const worst = new Map<string, { error: number; seed: number }>();
  for (let seed = 0; seed < seeds * TRIALS; seed++) {
    const world = await createWorld();
    for (const [name, value] of Object.entries(trial(world, new Random(seed), seed))) {
      const error = Number.isNaN(value) ? Infinity : Math.abs(value);
      if (error > (worst.get(name)?.error ?? -1)) worst.set(name, { error, seed });
    }
  }
  for (const [name, limit] of Object.entries<number>(limits)) {
    const { error, seed } = worst.get(name) ?? {};
    expect.soft(error, `${name}, at its worst with seed ${seed}`).toBeLessThanOrEqual(limit);
  }
}

export function run(world: World, seconds: number, afterStep?: () => void): void {
  for (let steps = Math.round(seconds / DT); steps > 0; steps--) {
    world.step(DT);
    afterStep?.();
  }
}

export function heading(random: Random): Vec3 {
  return quat.rotate(quat.fromAxisAngle(vec3.Y, random.range(0, 2 * Math.PI)), vec3.X);
}

/** A square mesh about the origin, of `cells` by `cells` pairs of triangles. */
export function grid(cells: number, size: number, height: (x: number, z: number) => number = () => 0): Shape {
  const positions: number[] = [];
  const indices: number[] = [];
  for (let i = 0; i <= cells; i++) {
    for (let j = 0; j <= cells; j++) {
      const [x, z, at] = [(i - cells / 2) * size, (j - cells / 2) * size, i * (cells + 1) + j];
      positions.push(x, height(x, z), z);
      if (i < cells && j < cells) indices.push(at, at + 1, at + cells + 1, at + 1, at + cells + 2, at + cells + 1);
    }
  }
  return { type: 'mesh', positions, indices };
}

function slab(ground: Ground, half: number): Shape {
  return ground === 'box' ? box(half, 0.5, half) : { type: 'hull', points: boxCorners(half, 0.5, half) };
}

/** 160 m across, with the middle of its top at the origin. */
export function addGround(world: World, ground: Ground, options: Partial<BodyOptions> = {}): Body {
  const position = quat.rotate(options.rotation ?? quat.IDENTITY, [0, ground === 'mesh' ? 0 : -0.5, 0]);
  const shape = ground === 'mesh' ? grid(16, 10) : slab(ground, 80);
  return world.addBody({ shape, position, motion: 'static', friction: 2, ...options });
}

/** Flush tiles under the first `count` tile lengths of a path from the origin, where four of them meet. */
export function addTiles(world: World, ground: Ground, size: number, path: Vec3, count: number): void {
  if (ground === 'mesh') return void world.addBody({ shape: grid(2 * count + 4, size), motion: 'static' });
  const shape = slab(ground, size / 2);
  for (let i = -count - 2; i < count + 2; i++) {
    for (let j = -count - 2; j < count + 2; j++) {
      const middle: Vec3 = [i + 0.5, 0, j + 0.5];
      if (vec3.length(vec3.reject(middle, path)) > 2 || vec3.dot(middle, path) < -2) continue;
      world.addBody({ shape, motion: 'static', position: [middle[0] * size, -0.5, middle[2] * size] });
    }
  }
}

/** Of 1 kg, on the ground at the origin. */
export function addBall(world: World, radius: number, options: Partial<BodyOptions> = {}, hollow = false): Body {
  const shape: Shape = { type: 'sphere', radius, hollow };
  return world.addBody({ shape, mass: 1, friction: 2, position: [0, radius, 0], ...options });
}

/** A ball's inertia over m r². */
export function inertiaShare(hollow: boolean): number {
  return hollow ? 2 / 3 : 2 / 5;
}

export function rolling(radius: number, velocity: Vec3, normal = vec3.Y): Partial<BodyOptions> {
  return { velocity, angularVelocity: vec3.scale(vec3.cross(normal, velocity), 1 / radius) };
}

/** Tilts level ground by `angle`, toward a random heading. */
export function slope(random: Random, angle: number): Quat {
  return quat.fromAxisAngle(heading(random), angle);
}

/** Within 0.9 m of its origin. */
export function randomShape(random: Random, kind: (typeof KINDS)[number]): Shape {
  const size = (): number => random.range(0.12, 0.4);
  if (kind === 'sphere') return { type: kind, radius: size() };
  if (kind === 'box') return box(size(), size(), size());
  if (kind === 'capsule') return { type: kind, radius: size() / 1.5, halfHeight: size() };
  if (kind === 'hull') return { type: kind, points: Array.from({ length: 14 }, () => random.inCube(0.4)).flat() };
  const children = [
    { shape: box(0.4, 0.12, 0.12) },
    { shape: randomShape(random, 'sphere'), position: random.inCube(0.25) },
  ];
  return { type: kind, children };
}

/** Bodies of every kind, in layers of four, about to fall on one another. */
export function addPile(world: World, random: Random, count: number, options: Partial<BodyOptions> = {}): Body[] {
  return Array.from({ length: count }, (_, i) =>
    world.addBody({
      shape: randomShape(random, KINDS[i % KINDS.length]),
      position: [(i % 2) * 1.5 - 0.75, 1.2 + (i >> 2) * 1.5, ((i >> 1) % 2) * 1.5 - 0.75],
      rotation: random.rotation(),
      ...options,
    }),
  );
}

export function centerOf(body: Body): Vec3 {
  return vec3.add(body.position, quat.rotate(body.rotation, body.centerOfMass));
}

/** The angular momentum about its own centre of mass. */
export function spinMomentum(body: Body): Vec3 {
  return mat3.apply(mat3.rotateTensor(body.inertia, body.rotation), body.angularVelocity);
}

export function kineticEnergy(body: Body): number {
  const { mass, velocity, angularVelocity } = body;
  return (mass * vec3.dot(velocity, velocity) + vec3.dot(angularVelocity, spinMomentum(body))) / 2;
}

/** Under Earth's gravity, with heights from y = 0. */
export function energy(...bodies: Body[]): number {
  return bodies.reduce((sum, body) => sum + kineticEnergy(body) + body.mass * G * centerOf(body)[1], 0);
}

/** Runs until they all sleep, and gives the most that their energy rose from a low, as a share of what it first was. */
export function mostGained(world: World, bodies: Body[], seconds: number): number {
  const start = energy(...bodies);
  let [least, gain] = [start, 0];
  while (world.time < seconds && bodies.some((body) => !body.sleeping)) {
    world.step(DT);
    const now = energy(...bodies);
    least = Math.min(least, now);
    gain = Math.max(gain, (now - least) / start);
  }
  return gain;
}

/** Meshes whose volumes are known, for the tests and the benchmark. */
import { cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';

export interface TestMesh {
  readonly positions: number[];
  readonly indices: number[];
}

export function cloud(count: number, point: (random: Random, i: number) => Vec3, seed = 1): TestMesh {
  const random = new Random(seed);
  return { positions: Array.from({ length: count }, (_, i) => point(random, i)).flat(), indices: [] };
}

export function vertices({ positions }: TestMesh): Vec3[] {
  return Array.from({ length: positions.length / 3 }, (_, i) => vec3.read(positions, 3 * i));
}

/** Turned at random, moved, and rounded to 32 bits as in a file. */
export function turned(mesh: TestMesh, seed: number, offset: Vec3 = vec3.ZERO): TestMesh {
  const random = new Random(seed);
  const rotation = quat.fromAxisAngle(random.direction(), random.range(0, TAU));
  const positions = vertices(mesh).flatMap((point) => vec3.add(quat.rotate(rotation, point), offset).map(Math.fround));
  return { positions, indices: mesh.indices };
}

export function joined(...meshes: TestMesh[]): TestMesh {
  return meshes.reduce((a, b) => ({
    positions: [...a.positions, ...b.positions],
    indices: [...a.indices, ...b.indices.map((index) => index + a.positions.length / 3)],
  }));
}

/** An anticlockwise outline, all of which its first corner can see, raised along Z. */
export function prism(outline: readonly (readonly [number, number])[], depth: number): TestMesh {
  const n = outline.length;
  const indices: number[] = [];
  for (let i = 0; i < n; i++) {
    const next = (i + 1) % n;
    indices.push(i, next, n + next, i, n + next, n + i);
    if (i > 0 && next > 0) indices.push(0, next, i, n, n + i, n + next);
  }
  return { positions: [0, depth].flatMap((z) => outline.flatMap(([x, y]) => [x, y, z])), indices };
}

export function cuboid(x: number, y: number, z: number): TestMesh {
  // prettier-ignore
  return prism([[0, 0], [x, 0], [x, y], [0, y]], z);
}

export function letterL(arm: number, width: number, depth: number): TestMesh {
  // prettier-ignore
  return prism([[0, 0], [arm, 0], [arm, width], [width, width], [width, arm], [0, arm]], depth);
}

/** A ring of radius 1. */
export function torus(tube: number, around: number, across: number): TestMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  const at = (i: number, j: number): number => (i % around) * across + (j % across);
  for (let i = 0; i < around; i++) {
    for (let j = 0; j < across; j++) {
      const reach = 1 + tube * cos((TAU * j) / across);
      positions.push(reach * cos((TAU * i) / around), reach * sin((TAU * i) / around), tube * sin((TAU * j) / across));
      indices.push(at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j), at(i + 1, j + 1), at(i, j + 1));
    }
  }
  return { positions, indices };
}

/** 2π²Rr², with each circle replaced by its polygon. */
export function torusVolume(tube: number, around: number, across: number): number {
  return around * sin(TAU / around) * (across / 2) * sin(TAU / across) * tube * tube;
}

import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/math/random.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { Piece } from '../bodies/piece.js';
import { Frame } from './frame.js';
import { Vector } from './vector.js';

const SEED = 9;

const ring = (i: number, radius: number, y: number): Vec3 => [radius * Math.cos(i / 16), y, radius * Math.sin(i / 16)];
const POINTS: Record<string, (i: number, random: Random) => Vec3> = {
  ball: (_, random) => random.direction(),
  cylinder: (i) => ring(i >> 1, 1, i & 1),
  'cone with points all over its base': (i, random) => (i ? ring(i, random.pick([1, random.next()]), 0) : vec3.Y),
  'ball on a grid': (_, random) =>
    vec3.read(
      random.direction().map((value) => Math.round(8 * value) / 8),
      0,
    ),
};

describe.each(Object.keys(POINTS))(`the hull of a %s, seed ${SEED}`, (name) => {
  it('gives the farthest of its many corners, also square to each face', () => {
    const random = new Random(SEED);
    const points = Array.from({ length: 600 }, (_, i) => POINTS[name](i, random)).flat();
    const { convex } = new Piece(
      { shape: { type: 'hull', points } },
      Frame.at([1e4, 0, 0], random.rotation()),
      vec3.ZERO,
    );
    const { vertices, planes, faces } = convex.placed();
    const corners = Array.from({ length: vertices.length / 3 }, (_, i) => vec3.read(vertices, 3 * i));
    const directions = faces.flatMap((_, i) => [vec3.read(planes, 4 * i), vec3.negate(vec3.read(planes, 4 * i))]);
    const shortfalls = directions.map((direction) => {
      const found = vec3.read(vertices, convex.support(new Vector().from(direction)));
      return Math.max(...corners.map((corner) => vec3.dot(vec3.sub(corner, found), direction)));
    });
    expect(Math.max(...shortfalls)).toBeLessThan(1e-9);
  });
});

import { describe, expect, it } from 'vitest';
import * as quat from '../core/math/quat.js';
import { Random } from '../core/math/random.js';
import * as vec3 from '../core/math/vec3.js';
import { boxCorners } from './conformance/fixtures.js';
import { convexHull } from './convex-hull.js';

/** Every face is flat, faces outward and has all the points behind it, and together they close up (V - E + F = 2). */
function expectEncloses(points, size) {
  const { vertices, faces } = convexHull({ type: 'hull', points: points.flat() });
  for (const face of faces) {
    const corners = face.map((vertex) => vec3.sub(vertices[vertex], vertices[face[0]]));
    const area = corners.map((corner, i) => vec3.cross(corner, corners[(i + 1) % corners.length])).reduce(vec3.add);
    const height = (point) => vec3.dot(vec3.normalize(area), vec3.sub(point, vertices[face[0]])) / size;
    expect(vec3.length(area)).toBeGreaterThan(0);
    expect(Math.max(...points.map(height))).toBeLessThan(1e-9);
    expect(Math.min(...face.map((vertex) => height(vertices[vertex])))).toBeGreaterThan(-1e-9);
  }
  expect(vertices.length - faces.flat().length / 2 + faces.length).toBe(2);
}

describe('convexHull', () => {
  it.each([
    [1, 1e-5],
    [2, 1e-3],
    [3, 1],
    [4, 1e4],
  ])('encloses a cloud (seed %i) of size %f', (seed, size) => {
    const random = new Random(seed);
    const cloud = Array.from({ length: 200 }, () => [0, 1, 2].map(() => random.range(-size, size)));
    expectEncloses(cloud, size);
  });

  it.each([1, 2, 3, 4, 5])('encloses a turned lattice, whose points share planes and lines (seed %i)', (seed) => {
    const random = new Random(seed);
    const turn = quat.fromRotationVector([0, 1, 2].map(() => random.range(-2, 2)));
    const lattice = Array.from({ length: 64 }, (_, i) => quat.rotate(turn, [i & 3, (i >> 2) & 3, i >> 4]));
    expectEncloses(lattice, 1);
  });

  it('gives a box eight corners and six faces, whatever is repeated or inside', () => {
    const hull = convexHull({ type: 'hull', points: [0, 0, 0, ...boxCorners(1, 2, 3), ...boxCorners(1, 2, 3)] });
    expect([hull.vertices.length, hull.faces.map((face) => face.length)]).toEqual([8, [4, 4, 4, 4, 4, 4]]);
  });

  it.each([
    ['one point', boxCorners(0, 0, 0)],
    ['a line', boxCorners(1, 0, 0)],
    ['a slanted plane', [1, 0, 0, 0, 1, 0, 0, 0, 1, 0.5, 0.5, 0]],
  ])('refuses %s', (_, points) => {
    expect(() => convexHull({ type: 'hull', points })).toThrow('shape.points must enclose a volume');
  });
});

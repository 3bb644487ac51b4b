import { describe, expect, it } from 'vitest';
import * as quat from '../core/math/quat.js';
import { Random } from '../core/math/random.js';
import * as vec3 from '../core/math/vec3.js';
import { boxCorners } from './conformance/fixtures.js';
import { convexHull, restingHull } from './convex-hull.js';

/** Every face is flat, faces outward and has all the points behind it, and together they close up (V - E + F = 2). */
function expectEncloses(points, size, tolerance = 1e-9) {
  const { vertices, faces } = convexHull({ type: 'hull', points: points.flat() });
  for (const face of faces) {
    const corners = face.map((vertex) => vec3.sub(vertices[vertex], vertices[face[0]]));
    const area = corners.map((corner, i) => vec3.cross(corner, corners[(i + 1) % corners.length])).reduce(vec3.add);
    const height = (point) => vec3.dot(vec3.normalize(area), vec3.sub(point, vertices[face[0]])) / size;
    expect(vec3.length(area)).toBeGreaterThan(0);
    expect(Math.max(...points.map(height))).toBeLessThan(tolerance);
    expect(Math.min(...face.map((vertex) => height(vertices[vertex])))).toBeGreaterThan(-tolerance);
  }
  expect(vertices.length - faces.flat().length / 2 + faces.length).toBe(2);
  return faces.map((face) => face.length).toSorted((a, b) => b - a);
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
    expectEncloses(cloud, size, size < 1 ? 4e-3 : 1e-9);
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

  const ring = (sides, radius, y) =>
    Array.from({ length: sides }, (_, i) =>
      quat.rotate(quat.fromAxisAngle(vec3.Y, (2 * Math.PI * i) / sides), [radius, y, 0]),
    );
  /** Turns points, and spoils them as a file would. */
  function saved(points, random, noise) {
    const turn = random.rotation();
    const spoil = (value) => Number((value + random.range(-noise, noise)).toFixed(6));
    return points.map((point) => quat.rotate(turn, point).map(spoil));
  }

  it.each([
    ['drum', 16, 0.5, 0.5, 0],
    ['coin', 64, 0.012, 0.001, 1e-6],
    ['table', 100, 2, 0.02, 1e-6],
  ])('gives a slanted %s with rounded corners two caps and flat sides (seed 6)', (_, sides, radius, half, noise) => {
    const random = new Random(6);
    for (let trial = 0; trial < 3; trial++) {
      // With each corner twice, and points on the caps and along the sides.
      const rings = [half, half, -half, -half, 0].map((y) => ring(sides, radius, y));
      const points = saved([...rings, ring(5, radius / 2, half), ring(1, 0, -half)].flat(), random, noise);
      expect(expectEncloses(points, 1, 5e-5)).toEqual([sides, sides, ...Array(sides).fill(4)]);
    }
  });

  it('planes the caps of a drum that was saved with four decimals, and leaves its sides round (seed 9)', () => {
    const turn = new Random(9).rotation();
    const points = [...ring(64, 0.4, 0.5), ...ring(64, 0.4, -0.5)].map((point) =>
      quat.rotate(turn, point).map((value) => Number(value.toFixed(4))),
    );
    const { vertices, faces } = restingHull({ type: 'hull', points: points.flat() });
    expect(faces.filter((face) => face.length > 4).map((face) => face.length)).toEqual([64, 64]);
    for (const [x, y, z] of vertices.map((vertex) => quat.unrotate(turn, vertex)))
      expect(Math.hypot(Math.hypot(x, z) - 0.4, Math.abs(y) - 0.5)).toBeLessThan(1e-4);
  });

  it('keeps a finely rounded ball closed and convex (seed 7)', () => {
    const random = new Random(7);
    expectEncloses(
      Array.from({ length: 600 }, () => vec3.scale(random.direction(), 0.005)),
      1,
      3e-5,
    );
  });

  it('gives a slanted polygon two faces, back to back (seed 8)', () => {
    const edges = ring(6, 1, 0).map((corner, i, all) => vec3.scale(vec3.add(corner, all[(i + 1) % 6]), 0.5));
    const points = saved([...edges, ...ring(6, 1, 0), ...ring(6, 1, 0), ...ring(3, 0.3, 0)], new Random(8), 1e-6);
    expect(expectEncloses(points, 1, 1e-5)).toEqual([6, 6]);
  });

  it.each([
    ['one point', boxCorners(0, 0, 0)],
    ['a line', boxCorners(1, 0, 0)],
  ])('refuses %s', (_, points) => {
    expect(() => convexHull({ type: 'hull', points })).toThrow('shape.points must enclose an area');
  });
});

it('loses no face of a thin plate', () => {
  const plate = [
    [-0.14125180670864657, 0.11413980837715632, 0.009970579715679162],
    [0.15354555558655436, 0.09810577113676722, 0.011640736202664287],
    [-0.15354227809848808, -0.11411130259600522, -0.011939376001230045],
    [-0.14125514456877974, 0.11411119814744186, 0.010269228790644624],
    [-0.15354555558655436, -0.11413980837715654, -0.011640723743674447],
    [0.1535421334204572, 0.09807716549245682, 0.011939376001230045],
  ];
  expectEncloses(plate, 1, 1e-5);
});

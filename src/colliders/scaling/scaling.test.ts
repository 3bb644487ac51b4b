import { describe, expect, test } from 'vitest';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import * as vec3 from '../../core/math/vec3.js';
import { InputError } from '../../core/input-error.js';
import { buildColliders, recogniseColliders, scaleColliders } from '../colliders.js';
import { polyhedronOf } from '../recognition/polyhedron.js';
import { boxSoup, capsuleSoup, modelOf, moved, reach, shapeReach, single } from '../recognition/test-shapes.js';
import { compareWithFaulty } from './faulty-scaling.js';

const times = (a, b) => a.map((value, i) => value * b[i]);
const SIGNS = [1, -1].flatMap((x) => [1, -1].flatMap((y) => [1, -1].map((z) => [x, y, z])));
const SIDES = [vec3.X, vec3.Y, vec3.Z].flatMap((axis) => [axis, vec3.negate(axis)]);
const ORIENTATIONS = SIDES.flatMap((x) =>
  SIDES.filter((y) => vec3.dot(x, y) === 0).map((y) => quat.fromBasis(x, y, vec3.cross(x, y))),
);
const BOX = boxSoup([0.5, 1, 1.5]);

function expectMatch(soup, scale, kind, random) {
  const [collider] = buildColliders(modelOf({ UBX_A: soup }), { scale }).colliders;
  expect(collider.kind).toBe(kind);
  const scaled = soup.map((point) => times(point, scale));
  const errors = Array.from({ length: 20 }, () => random.direction()).map((d) =>
    Math.abs(shapeReach(collider, d) - reach(scaled, d)),
  );
  expect(Math.max(...errors)).toBeLessThan(1e-5);
}

test('an aligned box follows the model in all 24 orientations and under all signs', () => {
  expect(ORIENTATIONS).toHaveLength(24);
  for (const rotation of ORIENTATIONS) {
    const soup = single(moved(BOX, [1, 2, 3], rotation));
    const set = recogniseColliders(modelOf({ UBX_A: soup }));
    const half = quat.rotate(rotation, [0.5, 1, 1.5]).map((value) => Math.abs(value));
    for (const signs of SIGNS) {
      const scale = times([2, 3, 0.25], signs);
      const [box] = scaleColliders(set, scale).colliders;
      expect(box.rotation).toEqual([0, 0, 0, 1]);
      expect(vec3.distance(box.shape.halfExtents, times(half, [2, 3, 0.25]))).toBeLessThan(1e-9);
      expect(vec3.distance(box.position, times([1, 2, 3], scale))).toBeLessThan(1e-9);
    }
  }
});

test('a turned box is a box under an even scale, and a hull under an uneven one (seed 1)', () => {
  const random = new Random(1);
  for (const signs of [...SIGNS, ...SIGNS]) {
    const soup = single(moved(BOX, random.inCube(3), random.rotation()));
    expectMatch(soup, vec3.scale(signs, random.range(0.1, 5)), 'box', random);
    expectMatch(soup, times(signs, [1, 2, 3]), 'hull', random);
    expectMatch(soup, times(signs, [1, 1.0001, 1]), 'hull', random);
  }
});

test('a box turned about one axis is a box while the other two factors are equal (seed 2)', () => {
  const random = new Random(2);
  for (const [i, orientation] of ORIENTATIONS.entries()) {
    const axis = SIDES[i % 6];
    const rotation = quat.multiply(quat.fromAxisAngle(axis, random.range(0.1, 1.4)), orientation);
    const scale = times(
      axis.map((value) => (value === 0 ? 2 : 5)),
      random.pick(SIGNS),
    );
    expectMatch(single(moved(BOX, random.inCube(3), rotation)), scale, 'box', random);
  }
});

test.each([
  ['USP_A', 0, 'sphere'],
  ['UCP_A', 1.2, 'capsule'],
])('%s is true under an even scale, and within a hundredth under an uneven one (seed 3)', (name, halfHeight, kind) => {
  const random = new Random(3);
  for (const signs of SIGNS) {
    const [centre, rotation] = [random.inCube(3), random.rotation()];
    const set = recogniseColliders(modelOf({ [name]: moved(capsuleSoup(0.5, halfHeight), centre, rotation) }));
    for (const even of [true, false]) {
      const scale = times(signs, even ? [3, 3, 3] : [random.range(0.1, 1), 2, random.range(1, 20)]);
      const [collider] = scaleColliders(set, scale).colliders;
      expect(collider.kind).toBe(even ? kind : 'hull');
      // A hull is lowest at its faces.
      const { points = [] } = collider.shape;
      const faces = even
        ? []
        : polyhedronOf(Array.from({ length: points.length / 3 }, (_, i) => vec3.read(points, 3 * i))).planes;
      const directions = [
        ...faces.filter((_, i) => i % 3 === 0).map(({ normal }) => normal),
        ...Array.from({ length: 30 }, () => random.direction()),
      ];
      const errors = directions.map((direction) => {
        const pulled = times(direction, scale);
        const round = 0.5 * vec3.length(pulled);
        const truth = vec3.dot(centre, pulled) + round + halfHeight * Math.abs(quat.unrotate(rotation, pulled)[1]);
        return Math.abs(shapeReach(collider, direction) - truth) / round;
      });
      expect(Math.max(...errors)).toBeLessThan(even ? 1e-6 : 0.01);
    }
  }
});

test('a mirror leaves triangles facing outward', () => {
  const { colliders, renderMeshes } = buildColliders(modelOf({ A: BOX }), { scale: [-2, 1, 1], fit: 'triangles' });
  for (const { positions, indices } of [colliders[0].shape, renderMeshes[0]]) {
    let volume = 0;
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => vec3.read(positions, 3 * indices[i + corner]));
      volume += vec3.dot(a, vec3.cross(b, c)) / 6;
    }
    expect(volume).toBeCloseTo(12, 9);
  }
});

test.each([
  [[1, 0, 1], /Y is zero/],
  [[1, 1, NaN], /finite/],
  [[1, 1], /three/],
  [[1e-9, 1, 1], /X is 1e-9/],
])('the scale %j is refused', (scale, message) => {
  const build = () => buildColliders(modelOf({ UBX_A: BOX }), { scale });
  expect(build).toThrow(InputError);
  expect(build).toThrow(message);
});

describe('the faulty behaviour', () => {
  const compare = (soups, scale) => compareWithFaulty(recogniseColliders(modelOf(soups)), modelOf(soups), scale)[0];

  test('stretches a box along Z when its faces come in the order Z, Y, X', () => {
    const { faulty, gap } = compare({ UBX_A: BOX.toReversed() }, [3, 1, 1]);
    expect(faulty.shape.halfExtents).toEqual([0.5, 1, 4.5]);
    expect(gap).toBeCloseTo(3, 5);
  });

  test('is right for faces in order, and for any box under an even scale', () => {
    expect(compare({ UBX_A: BOX }, [3, 1, 2])).toMatchObject({ fault: null, gap: 0 });
    const turned = moved(BOX, [1, 2, 3], new Random(4).rotation());
    for (const signs of SIGNS) expect(compare({ UBX_A: turned }, vec3.scale(signs, 2)).fault).toBeNull();
    expect(compare({ UBX_A: turned }, [1, 2, 1]).fault).toMatch(/turned/);
  });

  test('keeps a sphere and a capsule round, and drops a mismatch', () => {
    expect(compare({ USP_A: capsuleSoup(1, 0) }, [4, 2, 2])).toMatchObject({ gap: expect.closeTo(2, 6) });
    const capsule = compare({ UCP_A: capsuleSoup(1, 3) }, [2, 1, 1]);
    expect(capsule.faulty.shape).toMatchObject({ radius: expect.closeTo(2, 6), halfHeight: expect.closeTo(2, 6) });
    expect(compare({ USP_A: BOX }, [1, 1, 1]).faulty).toBeNull();
  });
});

import { describe, expect, test } from 'vitest';
import * as mat3 from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import * as vec3 from '../../core/math/vec3.js';
import { checkShape } from '../../physics/shape-checks.js';
import { buildColliders } from '../colliders.js';
import { evenDirections } from '../scaling/round-hull.js';
import { polyhedronOf } from './polyhedron.js';
import { boxSoup, capsuleSoup, latheSoup, meshOf, modelOf, moved, reach, shapeReach, single } from './test-shapes.js';

const CUBE = boxSoup([1, 1, 1]);
const DIRECTIONS = Array.from({ length: 30 }, (_, seed) => new Random(seed).direction());

function read(prefix, soup, { transform, ...options } = {}) {
  const meshes = [{ ...meshOf(`${prefix}_A`, soup), transform }, meshOf('A', CUBE)];
  const { colliders, warnings } = buildColliders({ meshes, warnings: [] }, options);
  for (const { shape } of colliders) checkShape('shape', shape);
  return { colliders, warnings, kinds: colliders.map(({ kind }) => kind), codes: warnings.map(({ code }) => code) };
}
const mismatch = (collider, soup) =>
  Math.max(...DIRECTIONS.map((d) => Math.abs(shapeReach(collider, d) - reach(soup, d))));
function hullSoup(points) {
  const { vertices, faces } = polyhedronOf(points);
  return faces.flatMap((face) =>
    face.slice(2).flatMap((_, i) => [face[0], face[i + 1], face[i + 2]].map((v) => vertices[v])),
  );
}

describe('boxes', () => {
  test.each([
    [2, 1e-5],
    [2000, 5e-4],
  ])('turned, subdivided and in single precision, within %d m (seed 1)', (far, limit) => {
    const random = new Random(1);
    for (let i = 0; i < 30; i++) {
      const half = [random.range(0.02, 3), random.range(0.02, 0.2), random.range(0.02, 3)];
      const soup = single(moved(boxSoup(half, 1 + (i % 3)), random.inCube(far), random.rotation()));
      const { colliders, kinds, codes } = read('UBX', soup);
      expect([kinds, codes]).toEqual([['box'], []]);
      expect(mismatch(colliders[0], soup)).toBeLessThan(limit);
    }
  });

  test('rounded to four decimals, or with a face missing (seed 2)', () => {
    const random = new Random(2);
    for (let i = 0; i < 20; i++) {
      const soup = moved(boxSoup([0.3, 0.2, 0.1]), random.inCube(1), random.rotation());
      expect(
        read(
          'UBX',
          soup.map((point) => point.map((value) => Number(value.toFixed(4)))),
        ).kinds,
      ).toEqual(['box']);
      expect(read('UBX', soup.slice(6)).kinds).toEqual(['box']);
    }
  });

  test('a sheared box is the hull of its eight corners, even when strict', () => {
    const soup = boxSoup([1, 2, 3], 2).map(([x, y, z]) => [x + 0.4 * y, y, z - 0.2 * x]);
    const { colliders, codes } = read('UBX', soup, { strict: true });
    expect(colliders[0].shape.points).toHaveLength(24);
    expect(mismatch(colliders[0], soup)).toBeLessThan(1e-9);
    expect(codes).toEqual(['not-a-box']);
  });
});

describe('spheres and capsules', () => {
  test('a sphere has the radius of its vertices (seed 3)', () => {
    const random = new Random(3);
    const golden = (1 + Math.sqrt(5)) / 2;
    const twelve = [-1, 1].flatMap((a) =>
      [-golden, golden].flatMap((b) => [
        [0, a, b],
        [a, b, 0],
        [b, 0, a],
      ]),
    );
    const ico = [twelve.map((point) => vec3.normalize(point)), evenDirections()].map((points) => hullSoup(points));
    for (const unit of [capsuleSoup(1, 0), capsuleSoup(1, 0, 4), capsuleSoup(1, 0, 3, 7), ...ico]) {
      for (const far of [1, 500]) {
        const [radius, centre] = [random.range(0.1, 3), random.inCube(far)];
        const [sphere] = read(
          'USP',
          single(
            moved(
              unit.map((p) => vec3.scale(p, radius)),
              centre,
              random.rotation(),
            ),
          ),
        ).colliders;
        expect(sphere.shape.radius).toBeCloseTo(radius, 4);
        expect(vec3.distance(sphere.position, centre)).toBeLessThan(1e-6 * far);
      }
    }
  });

  test('a capsule of eight segments is found along any axis, long or short (seed 4)', () => {
    const random = new Random(4);
    for (let i = 0; i < 40; i++) {
      const [radius, centre, rotation] = [random.range(0.1, 1), random.inCube(20), random.rotation()];
      const halfHeight = radius * [0.02, 0.1, 0.2, 0.3, 0.5, 1, 4, 20][i % 8];
      const [capsule] = read(
        'UCP',
        single(moved(capsuleSoup(radius, halfHeight, 2 + (i % 3)), centre, rotation)),
      ).colliders;
      const truth = { shape: { type: 'capsule', radius, halfHeight }, position: centre, rotation };
      expect(capsule.kind).toBe('capsule');
      expect(Math.max(...DIRECTIONS.map((d) => Math.abs(shapeReach(capsule, d) - shapeReach(truth, d))))).toBeLessThan(
        1e-5,
      );
    }
  });

  test('a sphere with its top half pulled up is a capsule, and so is a sphere', () => {
    const pulled = capsuleSoup(1, 0, 4).map(([x, y, z]) => [x, y > 0.01 ? y + 2 : y, z]);
    expect(read('UCP', pulled).colliders[0].shape).toEqual({
      type: 'capsule',
      radius: expect.closeTo(1, 6),
      halfHeight: expect.closeTo(1, 6),
    });
    expect(read('UCP', capsuleSoup(1, 0)).colliders[0].shape).toEqual({
      type: 'capsule',
      radius: expect.closeTo(1, 6),
      halfHeight: expect.closeTo(0, 4),
    });
  });
});

test.each([
  ['UBX', 0],
  ['USP', 0],
  ['UCP', 1],
])('%s under a shearing node transform follows the true shape', (prefix, halfHeight) => {
  const linear = mat3.multiply(mat3.diagonal([3, -1, 0.5]), mat3.fromQuat(new Random(5).rotation()));
  const offset = [4, 5, 6];
  const soup = (prefix === 'UBX' ? CUBE : capsuleSoup(1, halfHeight)).map((p) =>
    vec3.add(offset, mat3.apply(linear, p)),
  );
  const { colliders, kinds, codes } = read(prefix, soup, { strict: true, transform: { linear, offset } });
  expect([kinds, codes]).toEqual([['hull'], []]);
  for (const direction of DIRECTIONS) {
    const local = mat3.apply(mat3.transpose(linear), direction);
    const truth = prefix === 'UBX' ? reach(CUBE, local) : vec3.length(local) + halfHeight * Math.abs(local[1]);
    const found = shapeReach(colliders[0], direction) - vec3.dot(offset, direction);
    expect(Math.abs(found / truth - 1)).toBeLessThan(prefix === 'UBX' ? 1e-9 : 0.01);
  }
});

const cylinder = (half) =>
  latheSoup(
    [
      [0, half],
      [1, half],
      [1, -half],
      [0, -half],
    ],
    16,
  );
test.each([
  ['a corner pushed in by 1 mm', 'UBX', CUBE.map((p) => (p[0] + p[1] + p[2] === 3 ? [1, 0.999, 1] : p))],
  [
    'a dent in a face',
    'UBX',
    boxSoup([1, 1, 1], 2).map((p) => (p[0] === 0 && p[1] === 1 && p[2] === 0 ? [0, 0.99, 0] : p)),
  ],
  ['a tapered box', 'UBX', CUBE.map(([x, y, z]) => [x * (1 + 0.02 * y), y, z])],
  ['a sphere', 'UBX', capsuleSoup(1, 0)],
  ['a cube', 'USP', CUBE],
  ['a cube', 'UCP', CUBE],
  ['a long box', 'UCP', boxSoup([0.3, 2, 0.3])],
  [
    'a cylinder without cap centres',
    'USP',
    latheSoup(
      [
        [1, 1],
        [1, -1],
      ],
      16,
    ),
  ],
  [
    'a cylinder without cap centres',
    'UCP',
    latheSoup(
      [
        [1, 3],
        [1, -3],
      ],
      16,
    ),
  ],
  ['a cylinder', 'UCP', cylinder(3)],
  ['a dome', 'USP', capsuleSoup(1, 0, 4).map(([x, y, z]) => [x, Math.abs(y), z])],
  ['a capsule', 'USP', capsuleSoup(1, 0.5)],
])('%s named %s becomes a hull, or is dropped when strict', (_, prefix, soup) => {
  const { colliders, kinds, warnings } = read(prefix, soup);
  expect(kinds).toEqual(['hull']);
  expect(mismatch(colliders[0], soup)).toBeLessThan(1e-9);
  expect(warnings).toMatchObject([
    { node: `${prefix}_A`, reason: expect.stringMatching(/not a/), cure: expect.stringMatching(/UCX/) },
  ]);
  expect(read(prefix, soup, { strict: true })).toMatchObject({ kinds: [], codes: [warnings[0].code] });
});

describe('hulls', () => {
  const GEM = capsuleSoup(1, 0);

  test.each([
    ['convex', GEM, []],
    ['convex with a fin inside', [...GEM, GEM[2], GEM[5], vec3.ZERO], ['open']],
    ['two-sided', [...GEM, ...GEM.toReversed()], []],
    ['a box', moved(CUBE, [1, 2, 3], new Random(6).rotation()), ['could-be-box']],
    ['open', GEM.filter((_, i) => i < 6 || i >= 9), ['open']],
    [
      'an hourglass',
      latheSoup([
        [0, 1],
        [1, 1],
        [0.5, 0],
        [1, -1],
        [0, -1],
      ]),
      ['concave'],
    ],
    [
      'a ring, with every vertex on its hull',
      latheSoup([
        [1, 1],
        [2, 1],
        [2, -1],
        [1, -1],
        [1, 1],
      ]),
      ['concave'],
    ],
  ])('a UCX that is %s', (_, soup, codes) => {
    expect(read('UCX', soup)).toMatchObject({ kinds: ['hull'], codes });
  });

  test.each(['UCX', 'UBX', 'USP', 'UCP'])('a flat %s is 1 cm thick, even far away in single precision', (prefix) => {
    const rotation = new Random(7).rotation();
    const normal = quat.rotate(rotation, vec3.X);
    const { colliders, codes } = read(
      prefix,
      single(moved(boxSoup([1, 1, 1], 3).slice(0, 54), [90, 80, 70], rotation)),
    );
    expect(shapeReach(colliders[0], normal) + shapeReach(colliders[0], vec3.negate(normal))).toBeCloseTo(0.01, 4);
    expect([colliders.length, codes.length]).toEqual([1, 1]);
  });

  test('a mesh that is only a line or a point still gives a hull', () => {
    for (const end of [vec3.ZERO, vec3.X])
      expect(read('UCX', [vec3.ZERO, end, vec3.scale(end, 2)])).toMatchObject({ kinds: ['hull'], codes: ['flat'] });
  });

  test.each([
    ['apart', [5, 0, 0], false],
    ['sharing a corner', [2, 2, 2], false],
    ['sharing an edge', [2, 2, 0], false],
    ['sharing a face', [2, 0, 0], false],
    ['overlapping in line', [1.9, 0, 0], true],
    ['overlapping at a corner', [1, 1, 1], true],
  ])('two pieces %s are two hulls', (_, shift, overlap) => {
    const { colliders, codes } = read('UCX', [...CUBE, ...moved(CUBE, shift)]);
    expect(colliders).toHaveLength(2);
    expect(mismatch(colliders[0], CUBE) + mismatch(colliders[1], moved(CUBE, shift))).toBe(0);
    expect(codes).toEqual(overlap ? ['could-be-box', 'overlap'] : ['could-be-box']);
  });

  test('overlap is of the hulls themselves, not of their bounding boxes', () => {
    const codes = (other) =>
      buildColliders(modelOf({ A: CUBE, UCX_A_00: GEM, UCX_A_01: other })).warnings.map(({ code }) => code);
    expect(codes(moved(GEM, [1.3, 1.3, 1.3]))).toEqual([]);
    expect(codes(GEM)).toEqual(['overlap']);
    expect(codes(capsuleSoup(0.1, 0))).toEqual(['overlap']);
    expect(codes(capsuleSoup(0.1, 5))).toEqual(['overlap']);
  });
});

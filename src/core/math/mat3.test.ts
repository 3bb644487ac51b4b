import { describe, expect, test } from 'vitest';
import * as mat3 from './mat3.js';
import * as quat from './quat.js';
import { Random } from './random.js';
import * as vec3 from './vec3.js';

const difference = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const M = [1, 2, 3, 0, 1, 4, 5, 6, 0];

describe('mat3', () => {
  test('arithmetic, row by row', () => {
    expect(mat3.apply(M, [1, 10, 100])).toEqual([321, 410, 65]);
    expect(mat3.transpose(M)).toEqual([1, 0, 5, 2, 1, 6, 3, 4, 0]);
    expect(mat3.multiply(M, mat3.diagonal([1, 10, 100]))).toEqual([1, 20, 300, 0, 10, 400, 5, 60, 0]);
    expect(mat3.outer([1, 2, 3], [1, 10, 100])).toEqual([1, 10, 100, 2, 20, 200, 3, 30, 300]);
    expect(mat3.addScaled(M, mat3.scale(M, 2), 3)).toEqual([7, 14, 21, 0, 7, 28, 35, 42, 0]);
    expect(mat3.trace(M)).toBe(2);
    expect(mat3.inverse(M)).toEqual([-24, 18, 5, 20, -15, -4, -5, 4, 1]);
  });

  test('a rotation matrix and a turned tensor agree with the quaternion (seed 4)', () => {
    const random = new Random(4);
    for (let i = 0; i < 100; i++) {
      const [q, v] = [random.rotation(), random.inCube(1)];
      expect(vec3.distance(mat3.apply(mat3.fromQuat(q), v), quat.rotate(q, v))).toBeLessThan(1e-14);
      const expected = quat.rotate(q, mat3.apply(M, quat.unrotate(q, v)));
      expect(vec3.distance(mat3.apply(mat3.rotateTensor(M, q), v), expected)).toBeLessThan(1e-13);
    }
  });

  test.each([
    [1, 2, 3],
    [2, 2, 5],
    [4, 4, 4],
    [1e-6, 1, 1e6],
    [1e-12, 2e-12, 3e-12],
    [-1, 0, 1],
    [0, 0, 0],
  ])('principalAxes recovers the values %d, %d, %d from a turned tensor (seed 5)', (a, b, c) => {
    const random = new Random(5);
    for (let i = 0; i < 50; i++) {
      const tensor = mat3.rotateTensor(mat3.diagonal([a, b, c]), random.rotation());
      const { values, rotation } = mat3.principalAxes(tensor);
      const sorted = values.toSorted((x, y) => x - y);
      expect(difference(sorted, [a, b, c])).toBeLessThanOrEqual(1e-13 * c);
      expect(difference(mat3.rotateTensor(mat3.diagonal(values), rotation), tensor)).toBeLessThanOrEqual(1e-13 * c);
    }
  });

  test('principalAxes leaves a diagonal tensor unturned', () => {
    expect(mat3.principalAxes(mat3.diagonal([3, 1, 2]))).toEqual({ values: [3, 1, 2], rotation: quat.IDENTITY });
  });
});

import { describe, expect, test } from 'vitest';
import { Random } from './random.js';
import * as vec3 from './vec3.js';

describe('vec3', () => {
  test('arithmetic', () => {
    expect(vec3.read([9, 1, 2, 3], 1)).toEqual([1, 2, 3]);
    expect(vec3.add([1, 2, 3], [10, 20, 30])).toEqual([11, 22, 33]);
    expect(vec3.addScaled([1, 2, 3], [10, 20, 30], -2)).toEqual([-19, -38, -57]);
    expect(vec3.lerp([0, 4, 8], [4, 0, 16], 0.25)).toEqual([1, 3, 10]);
    expect(vec3.negate([1, 0, -2])).toEqual([-1, 0, 2]);
    expect(vec3.dot([1, 2, 3], [4, -5, 6])).toBe(12);
    expect(vec3.distance([1, 1, 1], [3, 4, 7])).toBe(7);
    expect(vec3.reject([1, 2, 3], vec3.Y)).toEqual([1, 0, 3]);
  });

  test('the cross product is right-handed', () => {
    expect(vec3.cross(vec3.X, vec3.Y)).toEqual(vec3.Z);
    expect(vec3.cross([1, 2, 3], [4, 5, 6])).toEqual([-3, 6, -3]);
  });

  test('a vector with no direction normalises to the fallback', () => {
    expect(vec3.normalize([0, 3, 4])).toEqual([0, 0.6, 0.8]);
    expect(vec3.normalize(vec3.ZERO)).toEqual(vec3.ZERO);
    expect(vec3.normalize(vec3.ZERO, vec3.Y)).toEqual(vec3.Y);
  });

  test('perpendicular is a unit vector at right angles (seed 2)', () => {
    const random = new Random(2);
    for (const v of [vec3.X, vec3.Y, vec3.Z, vec3.ZERO, ...Array.from({ length: 100 }, () => random.inCube(5))]) {
      expect(vec3.length(vec3.perpendicular(v))).toBeCloseTo(1, 14);
      expect(vec3.dot(vec3.perpendicular(v), v)).toBeCloseTo(0, 14);
    }
  });
});

import { expect, test } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { alongAxis, overPlane, roundRing } from './drag-measures.js';

const toward = (origin: Vec3, point: Vec3) => ({ origin, direction: vec3.normalize(vec3.sub(point, origin)) });
const EYE: Vec3 = [30, 40, 50];

test('what is dragged stays under the pointer', () => {
  expect(alongAxis(toward(EYE, [1, 9, 3]), [1, 2, 3], vec3.Y)).toBeCloseTo(7);
  expect(vec3.distance(overPlane(toward(EYE, [8, 2, -5]), [1, 2, 3], vec3.Y), [8, 2, -5])).toBeCloseTo(0);
});

test('a pointer above the horizon leaves a point on its plane and within reach', () => {
  const met = overPlane(toward(EYE, [0, 60, 0]), vec3.ZERO, vec3.Y);
  expect(met[1]).toBeCloseTo(0);
  expect(vec3.length(met)).toBeLessThan(10 * vec3.length(EYE));
});

test('a ring turns the same way seen from its face and from its edge', () => {
  expect(roundRing(toward(EYE, vec3.X), vec3.ZERO, vec3.Z, 1)(toward(EYE, vec3.Y))).toBeCloseTo(Math.PI / 2);
  const side: Vec3 = [50, 0, 0];
  expect(roundRing(toward(side, vec3.X), vec3.ZERO, vec3.Z, 1)(toward(side, [1, 0.1, 0]))).toBeCloseTo(0.1);
});

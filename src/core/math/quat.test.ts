import { describe, expect, test } from 'vitest';
import * as quat from './quat.js';
import { Random } from './random.js';
import * as vec3 from './vec3.js';

const expectNear = (a, b, tolerance = 1e-13) => expect(vec3.distance(a, b)).toBeLessThan(tolerance);
const AXES = [vec3.X, vec3.Y, vec3.Z];

function forSamples(check: (random: Random) => void) {
  const random = new Random(3);
  for (let i = 0; i < 200; i++) check(random);
}

describe('quat (seed 3)', () => {
  test("rotates as Rodrigues' formula does, and back", () => {
    forSamples((random) => {
      const [axis, angle, v] = [random.direction(), random.range(-7, 7), random.inCube(2)];
      let expected = vec3.scale(v, Math.cos(angle));
      expected = vec3.addScaled(expected, vec3.cross(axis, v), Math.sin(angle));
      expected = vec3.addScaled(expected, axis, vec3.dot(axis, v) * (1 - Math.cos(angle)));
      const q = quat.fromAxisAngle(vec3.scale(axis, 3), angle);
      expectNear(quat.rotate(q, v), expected);
      expectNear(quat.unrotate(q, expected), v);
    });
  });

  test('a product applies its right factor first', () => {
    forSamples((random) => {
      const [a, b, v] = [random.rotation(), random.rotation(), random.inCube(2)];
      expectNear(quat.rotate(quat.multiply(a, b), v), quat.rotate(a, quat.rotate(b, v)));
    });
  });

  test('a rotation vector comes back the short way round', () => {
    expect(quat.fromRotationVector(vec3.ZERO)).toEqual(quat.IDENTITY);
    expect(quat.toRotationVector(quat.IDENTITY)).toEqual(vec3.ZERO);
    forSamples((random) => {
      const [axis, angle] = [random.direction(), random.range(0, 2 * Math.PI)];
      const back = quat.toRotationVector(quat.fromRotationVector(vec3.scale(axis, angle)));
      expectNear(back, vec3.scale(axis, angle > Math.PI ? angle - 2 * Math.PI : angle));
    });
  });

  test('between takes one vector to the other by the angle between them', () => {
    forSamples((random) => {
      const [from, to] = [random.direction(), random.direction()];
      const q = quat.between(from, to);
      expectNear(quat.rotate(q, from), to);
      expect(quat.angleBetween(quat.IDENTITY, q)).toBeCloseTo(Math.acos(vec3.dot(from, to)), 11);
    });
  });

  test.each([0, 1e-12, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-3])('between holds for vectors %d rad from opposite', (gap) => {
    forSamples((random) => {
      const from = random.direction();
      const to = quat.rotate(quat.fromAxisAngle(vec3.cross(from, random.direction()), Math.PI - gap), from);
      // Within sqrt(2e-12) rad the vectors count as opposite, and get a half turn.
      expectNear(quat.rotate(quat.between(from, to), from), to, gap < 1.5e-6 ? gap + 1e-13 : 1e-9);
    });
  });

  test('fromBasis recovers a rotation, half turns included', () => {
    const check = (q) => {
      const [x, y, z] = AXES.map((axis) => quat.rotate(q, axis));
      expect(quat.angleBetween(quat.fromBasis(x, y, z), q)).toBeLessThan(1e-14);
    };
    for (const axis of AXES) check([...axis, 0]);
    forSamples((random) => check(quat.fromAxisAngle(random.direction(), random.range(0, 2 * Math.PI))));
  });

  test('facing points the nose forward and the top up', () => {
    forSamples((random) => {
      const [forward, up] = [random.direction(), random.direction()];
      const q = quat.facing(forward, up);
      expectNear(quat.rotate(q, vec3.Z), forward);
      expectNear(quat.rotate(q, vec3.Y), vec3.normalize(vec3.reject(up, forward)));
    });
  });

  test('facing keeps the nose forward when up is the same line', () => {
    forSamples((random) => {
      const forward = random.inCube(3);
      expectNear(quat.rotate(quat.facing(forward, forward), vec3.Z), vec3.normalize(forward));
      expectNear(quat.rotate(quat.facing(forward, vec3.scale(forward, -7)), vec3.Z), vec3.normalize(forward));
    });
  });

  test('slerp turns at an even rate, the short way', () => {
    forSamples((random) => {
      const [a, b, t] = [random.rotation(), random.rotation(), random.next()];
      const whole = 2 * Math.acos(Math.abs(a.reduce((sum, value, i) => sum + value * b[i], 0)));
      expect(quat.angleBetween(a, quat.slerp(a, b, t))).toBeCloseTo(t * whole, 11);
      expect(quat.angleBetween(quat.slerp(a, b, t), b)).toBeCloseTo((1 - t) * whole, 11);
    });
  });
});

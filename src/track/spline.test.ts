import { expect, it } from 'vitest';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { closedProfile } from './profile.js';
import { closedSpline } from './spline.js';

const ring = (count: number, point: (angle: number) => Vec3) =>
  Array.from({ length: count }, (_, i) => point((2 * Math.PI * i) / count));
const trefoil = (count: number) =>
  ring(count, (a) => [
    40 * Math.sin(a) + 80 * Math.sin(2 * a),
    -40 * Math.sin(3 * a),
    40 * Math.cos(a) - 80 * Math.cos(2 * a),
  ]);

it('measures a circle as 2πr', () => {
  const { length } = closedSpline(ring(32, (a) => [50 * Math.cos(a), 0, 50 * Math.sin(a)]));
  expect(length).toBeCloseTo(100 * Math.PI, 2);
});

it('passes through unevenly spaced points with no step in curvature', () => {
  const points = trefoil(30).filter((_, i) => i % 5 !== 2);
  const spline = closedSpline(points);
  const bend = (distance: number) => {
    const from = (distance + spline.length) % spline.length;
    return vec3.scale(vec3.sub(spline.at(from + 0.001).forward, spline.at(from).forward), 1000);
  };
  points.forEach((point, i) => {
    expect(vec3.distance(spline.at(spline.knots[i]).position, point)).toBeLessThan(1e-9);
    const [before, after] = [bend(spline.knots[i] - 0.002), bend(spline.knots[i] + 0.001)];
    expect(vec3.distance(before, after)).toBeLessThan(0.01 * vec3.length(after));
  });
});

it('carries a frame round a knot without turning it about the curve', () => {
  const spline = closedSpline(trefoil(40));
  for (let distance = 0; distance < spline.length - 1; distance += 1.3) {
    const [a, b] = [spline.at(distance), spline.at(distance + 0.1)];
    const twist = vec3.dot(vec3.sub(b.up, a.up), vec3.cross(a.forward, a.up)) / 0.1;
    expect(Math.abs(twist)).toBeLessThan(1e-4);
  }
});

it('holds a profile level between equal values, and never overshoots', () => {
  const profile = closedProfile([0, 10, 11, 40, 50], [2, 2, 9, 10, 2]);
  expect(profile(7)).toBe(2);
  for (let x = 10; x < 39.9; x += 0.1) expect(profile(x + 0.1)).toBeGreaterThanOrEqual(profile(x));
  expect(profile(40)).toBe(10);
});

import { expect, test } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { outside } from './gap.js';
import { facesOf } from './surfaces.js';

const place = (shape, position = vec3.ZERO) => facesOf({ shape, position, rotation: quat.IDENTITY });
const box = (halfExtents) => place({ type: 'box', halfExtents });

function area(faces) {
  const fans = faces.flatMap(([first, ...rest]) =>
    rest.slice(1).map((corner, i) => vec3.length(vec3.cross(vec3.sub(rest[i], first), vec3.sub(corner, first))) / 2),
  );
  return fans.reduce((sum, part) => sum + part, 0);
}

test('a box stretched the wrong way shows the two ends that stick out, and no face that both share', () => {
  // Each end is a 2 by 2 cap and four sides of 2 by 1.
  const gap = outside(box([2, 1, 1]), box([1, 1, 2]));
  expect(area(gap) / (2 * (4 + 4 * 2))).toBeCloseTo(1, 1);
  expect(gap.flat().every(([x]) => Math.abs(x) >= 1)).toBe(true);
});

test('equal shapes have no gap, and a dropped shape is all gap', () => {
  const capsule = place({ type: 'capsule', radius: 1, halfHeight: 2 });
  expect(outside(capsule, capsule)).toEqual([]);
  expect(area(outside(box([1, 2, 3]), []))).toBeCloseTo(8 * (2 + 3 + 6));
});

test('a sphere whose centre lies on another’s surface has three quarters of its own outside', () => {
  const sphere = { type: 'sphere', radius: 1 };
  expect(area(outside(place(sphere), place(sphere, [1, 0, 0]))) / area(place(sphere))).toBeCloseTo(0.75, 1);
});

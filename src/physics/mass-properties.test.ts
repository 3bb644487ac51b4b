import { describe, it } from 'vitest';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { box, boxCorners, expectNear, sheet, sphere } from './conformance/fixtures.js';
import { massProperties } from './mass-properties.js';
import { checkShape } from './shape-checks.js';

/** Sums over the centres of a grid's cells that lie `inside`, within 2 m of the origin on each axis. */
function integrate(inside) {
  const [cells, side] = [100, 0.04];
  const along = Array.from({ length: cells }, (_, i) => (i + 0.5) * side - 2);
  // Of 1, x, y and z, times each of the same.
  const sums = new Float64Array(16);
  const add = (p) => p.forEach((a, i) => p.forEach((b, j) => (sums[4 * i + j] += a * b)));
  for (const x of along) for (const y of along) for (const z of along) if (inside([x, y, z])) add([1, x, y, z]);
  const center = [1, 2, 3].map((i) => sums[i] / sums[0]);
  const moment = (i, j) => sums[4 * i + j + 5] / sums[0] - center[i] * center[j];
  const trace = moment(0, 0) + moment(1, 1) + moment(2, 2);
  const unitInertia = [0, 1, 2].flatMap((i) => [0, 1, 2].map((j) => (i === j ? trace : 0) - moment(i, j)));
  return { volume: sums[0] * side * side * side, center, unitInertia };
}

const TURN = quat.fromRotationVector([0.4, 0.7, -0.2]);

describe('massProperties', () => {
  it.each([
    ['a sphere', sphere(1.5), (p) => vec3.length(p) < 1.5],
    ['a box', box(0.4, 1, 1.6), ([x, y, z]) => Math.abs(x) < 0.4 && Math.abs(y) < 1 && Math.abs(z) < 1.6],
    [
      'a capsule',
      { type: 'capsule', radius: 0.9, halfHeight: 1 },
      ([x, y, z]) => vec3.length([x, Math.max(0, Math.abs(y) - 1), z]) < 0.9,
    ],
    [
      'a cylinder',
      { type: 'cylinder', radius: 1.3, halfHeight: 0.6 },
      ([x, y, z]) => x * x + z * z < 1.69 && Math.abs(y) < 0.6,
    ],
    [
      'a closed mesh that faces inward',
      {
        type: 'mesh',
        positions: [0, 0, 0, 1.9, 0, 0, 0, 1.3, 0, 0, 0, 1.7],
        indices: [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2],
      },
      ([x, y, z]) => Math.min(x, y, z) > 0 && x / 1.9 + y / 1.3 + z / 1.7 < 1,
    ],
    [
      'a lopsided hull',
      { type: 'hull', points: [0, 0, 0, 1.9, 0, 0, 0, 1.3, 0, 0, 0, 1.7, 0.1, 0.1, 0.1] },
      ([x, y, z]) => Math.min(x, y, z) > 0 && x / 1.9 + y / 1.3 + z / 1.7 < 1,
    ],
    [
      'a compound with a turned part',
      {
        type: 'compound',
        children: [
          { shape: box(0.3, 0.9, 0.5), position: [0.8, 0.2, 0], rotation: TURN },
          { shape: sphere(0.7), position: [-1.2, -0.5, 0.6] },
        ],
      },
      (p) => {
        if (p[0] < -0.4) return vec3.distance(p, [-1.2, -0.5, 0.6]) < 0.7;
        const [x, y, z] = quat.unrotate(TURN, vec3.sub(p, [0.8, 0.2, 0]));
        return Math.abs(x) < 0.3 && Math.abs(y) < 0.9 && Math.abs(z) < 0.5;
      },
    ],
  ])('of %s agree with a sum over small cells', (_, shape, inside) => {
    const [found, summed] = [massProperties(checkShape('shape', shape)), integrate(inside)];
    // Cells of 4 cm miscount the cross-section of a cylinder by up to 1%.
    expectNear(found.volume / summed.volume, 1, 0.01);
    expectNear(found.center, summed.center, 0.005);
    expectNear(found.unitInertia, summed.unitInertia, 0.005);
  });

  it("of a box's corners, far from the origin, are those of the box", () => {
    const found = massProperties({ type: 'hull', points: boxCorners(1, 2, 3).map((value) => value + 1e4) });
    expectNear([found.volume, ...found.center], [48, 1e4, 1e4, 1e4], 1e-9);
    expectNear(found.unitInertia, [13 / 3, 0, 0, 0, 10 / 3, 0, 0, 0, 5 / 3], 1e-9);
  });

  it('of an open mesh are those of a thin sheet', () => {
    expectNear(massProperties(sheet(1)).unitInertia, [1 / 3, 0, 0, 0, 2 / 3, 0, 0, 0, 1 / 3], 1e-12);
  });
});

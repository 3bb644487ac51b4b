import { afterEach, expect, it } from 'vitest';
import { SOLVERS } from '../../physics/world.js';
import { gridMesh } from './test-meshes.js';
import { disposeRigs, DT, Rig } from './test-rig.js';

afterEach(disposeRigs);

/** A V along Z, whose sides rise by 1 in 20. */
const GUTTER = gridMesh(1, 2, (row, column) => [4 * (column - 1), 0.2 * Math.abs(column - 1), 200 * row - 10]);

it.each(SOLVERS)('is not kicked sideways when its front and rear rays straddle a gutter, on %s', async (solver) => {
  // Turned by a ten-thousandth of a radian, which puts the front ray on one side and the rear on the other.
  const rig = await Rig.create(solver, [{ shape: GUTTER, motion: 'static' }], {
    rotation: [0, 5e-5, 0, 1],
    velocity: [0, 0, 50],
  });
  const sideways = Array.from({ length: 60 }, () => Math.abs(rig.step({ throttle: 1 }, DT).velocity[0]));
  expect(Math.max(...sideways)).toBeLessThan(0.05);
});

/** The hardest input for a fit: 100,000 vertices that all lie on the hull. */
import { cloud, turned } from '../../src/colliders/fitting/test-meshes.js';
import type { TestMesh } from '../../src/colliders/fitting/test-meshes.js';
import { cos, sin } from '../../src/core/math/elementary.js';
import { TAU } from '../../src/core/math/scalar.js';

const VERTICES = 100_000;

export const CLOUDS: Readonly<Record<string, () => TestMesh>> = {
  sphere: () => cloud(VERTICES, (random) => random.direction()),
  disc: () => cloud(VERTICES, (_, i) => [cos((TAU * i) / VERTICES), 0, sin((TAU * i) / VERTICES)]),
  cylinder: () =>
    turned(
      cloud(VERTICES, (_, i) => [cos((TAU * i) / VERTICES), sin((TAU * i) / VERTICES), 3 * (i % 2)]),
      1,
    ),
};

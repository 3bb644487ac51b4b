import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Model } from '../../models/model.js';
import { ball, bevelledBox, box, COARSE, hull, limb, node, torus, turn } from './solids.js';

const HEAD: Vec3 = [0, 2.2, 0];
const SIDES = [-1, 1];

/** Every prefix, each used as it should be. */
export function robot(): Model {
  const arm = (side: number): [Vec3, Vec3] => [
    [0.64 * side, 1.62, 0],
    side > 0 ? [1.05, 2.2, 0.1] : [-0.8, 0.95, 0.15],
  ];
  const leg = (side: number): [Vec3, Vec3] => [
    [0.26 * side, 0.36, 0],
    [0.24 * side, 0.76, 0],
  ];
  const foot = (side: number) =>
    hull(box([0.38, 0.08, 0.8], [0.27 * side, 0.04, 0.06]), box([0.28, 0.2, 0.34], [0.27 * side, 0.1, 0]));
  const pack = hull(box([0.7, 0.7, 0.02], [0, 1.38, -0.33]), box([0.5, 0.46, 0.02], [0, 1.38, -0.58]));
  const body = node(
    'Robot',
    bevelledBox([1, 0.92, 0.62], 0.08, [0, 1.36, 0]),
    torus(0.17, 0.06, [0, 1.45, 0.29], turn(vec3.X, 90)),
    ball(0.37, HEAD),
    torus(0.2, 0.1, [0, 1.85, 0]),
    pack,
    ...SIDES.flatMap((side) => [
      torus(0.07, 0.05, [0.13 * side, 2.25, 0.32], turn(vec3.X, 90)),
      ball(0.08, [0.33 * side, 2.2, 0], 12),
      limb(0.09, ...arm(side), 12),
      ...arm(side).map((joint) => ball(0.14, joint, 16)),
      limb(0.11, ...leg(side), 12),
      ...leg(side).map((joint) => ball(0.155, joint, 16)),
      foot(side),
    ]),
  );
  const colliders = [
    node('UBX_Robot_00', box([1, 0.92, 0.62], [0, 1.36, 0])),
    node('USP_Robot_00', ball(0.39, HEAD, COARSE)),
    ...SIDES.map((side, i) => node(`UCP_Robot_0${i}`, limb(0.14, ...arm(side), COARSE))),
    ...SIDES.map((side, i) => node(`UCP_Robot_0${i + 2}`, limb(0.16, ...leg(side), COARSE))),
    ...SIDES.map((side, i) => node(`UCX_Robot_0${i}`, foot(side))),
    node('MCDCX_Robot_00', pack),
  ];
  return { meshes: [body, ...colliders], warnings: [] };
}

import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Model } from '../../models/model.js';
import { bevelledBox, box, node, turn } from './solids.js';

type Beam = [size: Vec3, position: Vec3, rotation?: Quat];

const SIDES = [-1, 1];
/** Takes X to Y, Y to Z and Z to X. */
const CYCLE: Quat = [0.5, 0.5, 0.5, 0.5];

/** Boxes that go wrong elsewhere: the top and the seats were modelled on their sides, and the legs and crate are turned. */
export function table(): Model {
  const planks = [-0.36, -0.12, 0.12, 0.36].map((z) => bevelledBox([2.4, 0.08, 0.22], 0.015, [0, 0.96, z]));
  const seats = SIDES.flatMap((side) =>
    [0.78, 0.98].map((z) => bevelledBox([2.4, 0.08, 0.18], 0.015, [0, 0.56, z * side])),
  );
  const frame = SIDES.flatMap((end): Beam[] => [
    [
      [0.08, 0.12, 2.1],
      [0.94 * end, 0.46, 0],
    ],
    ...SIDES.map((side): Beam => [[0.08, 1, 0.16], [0.85 * end, 0.475, 0.5 * side], turn(vec3.X, -30 * side)]),
  ]);
  const [at, askew]: [Vec3, Quat] = [[0.55, 1.25, 0], turn(vec3.Y, 30)];
  const slat = (size: Vec3, offset: Vec3) => bevelledBox(size, 0.008, vec3.add(at, quat.rotate(askew, offset)), askew);
  const slats = SIDES.flatMap((a) => [
    slat([0.7, 0.08, 0.5], [0, 0.21 * a, 0]),
    ...SIDES.map((b) => slat([0.08, 0.34, 0.08], [0.31 * a, 0, 0.21 * b])),
  ]);
  const boxes = [
    box([0.08, 0.94, 2.4], [0, 0.96, 0], CYCLE),
    ...SIDES.map((side) => box([0.38, 0.08, 2.4], [0, 0.56, 0.88 * side], turn(vec3.Y, 90))),
    ...frame.map((beam) => box(...beam)),
  ];
  return {
    meshes: [
      node('Table', ...planks, ...seats, ...frame.map(([size, ...pose]) => bevelledBox(size, 0.015, ...pose))),
      node('Crate', box([0.64, 0.44, 0.44], at, askew), ...slats),
      ...boxes.map((part, i) => node(`UBX_Table_0${i}`, part)),
      node('UBX_Crate', box([0.7, 0.5, 0.5], at, askew)),
    ],
    warnings: [],
  };
}

import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { mapVertices } from '../export/shape-triangles.js';
import type { Model } from '../../models/model.js';
import { ball, bevelledBox, box, COARSE, hull, node, spindle, torus, turn } from './solids.js';

const TREE: Vec3 = [-0.7, 0.2, -0.4];
const BARREL: Vec3 = [1.1, 0.2, -0.7];
const BOULDER: Vec3 = [-1.1, 0.5, 0.95];
const CHEST: Vec3 = [0.7, 0.45, 0.8];

/** Untidy names, and one of each common mistake. */
export function garden(): Model {
  const trunk = spindle([0.22, 0, 0.15, 0.7], COARSE, TREE);
  const boughs = spindle([1, 0.7, 0.4, 1.5, 0.78, 1.45, 0.26, 2.2, 0.54, 2.15, 0, 3], 10, TREE);
  const staves = [0.32, 0, 0.4, 0.25, 0.42, 0.5, 0.4, 0.75, 0.32, 1];
  const hoops = [0.25, 0.75].map((y) => torus(0.4, 0.05, vec3.addScaled(BARREL, vec3.Y, y)));
  const chest = box([0.9, 0.5, 0.56], CHEST);
  const corner = vec3.read(chest.positions, 21);
  const dented = mapVertices(chest, (at) => (vec3.distance(at, corner) === 0 ? vec3.lerp(at, CHEST, 0.3) : at));
  const straps = [-0.26, 0.26].map((x) => bevelledBox([0.08, 0.52, 0.58], 0.05, vec3.addScaled(CHEST, vec3.X, x)));
  return {
    meshes: [
      node('Lawn', bevelledBox([3.8, 0.2, 3.2], 0.05, [0, 0.1, 0])),
      node('Tree_01_LOD0', trunk, boughs),
      node('Barrel', spindle(staves, 16, BARREL), ...hoops),
      node('Boulder', ball(0.3, BOULDER, 12)),
      node('Chest', bevelledBox([0.88, 0.5, 0.54], 0.06, CHEST), ...straps),
      node('UCX_Lawn', box([3.8, 0.2, 3.2], [0, 0.1, 0])),
      node('UCX_Tree_01_00', boughs),
      node('ucx_Tree_01_01.001', spindle([0.22, 0, 0.15, 1.1], COARSE, TREE)),
      node('UBX_UCX_Barrel', hull(spindle(staves, COARSE, BARREL))),
      node('USP_Boulder', box([0.6, 0.6, 0.6], BOULDER)),
      node('UBX_Chest', dented),
      node('UBX_Gate', box([0.08, 0.9, 1], [1.7, 0.65, 0.6], turn(vec3.Y, 10))),
    ],
    warnings: [],
  };
}

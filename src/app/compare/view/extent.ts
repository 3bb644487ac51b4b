/** The part of a scene that is worth looking at, and where the board can start in it. */
import { boundsOf, cornersOf } from '../../../core/math/bounds.js';
import type { Bounds } from '../../../core/math/bounds.js';
import * as quat from '../../../core/math/quat.js';
import { clamp, TAU } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import * as affine from '../../../models/affine.js';
import type { Pose, World } from '../../../physics/world.js';
import { HULL } from '../../../vehicles/board/hull.js';
import { DEFAULT_TUNING } from '../../../vehicles/board/tuning.js';
import type { MeshData } from '../../render/geometry.js';
import type { PlacedPiece } from './placement.js';

/** Fixed things are shown whole up to these multiples of the size of all that moves: the ground, and anything else. */
const [GROUND_SHOWN, SURROUNDINGS] = [1.5, 3];
/** In metres beyond the scene's edge, where the board is tried in turn; then it is tried within the edge. */
const RUN_UPS = [8, 3, 0];
const BEARINGS = 12;
/** Along each axis, for the directions in which the outermost points are looked for. */
const STEPS = [-3, -1, 1, 3];

/** With no points, it is a point at the origin. */
function enclose(lists: readonly ArrayLike<number>[]): Bounds {
  return boundsOf(lists.some(({ length }) => length > 0) ? lists : [vec3.ZERO]);
}

const known = new WeakMap<MeshData, Bounds>();

export function meshBounds(mesh: MeshData): Bounds {
  if (!known.has(mesh)) known.set(mesh, enclose([mesh.positions]));
  return known.get(mesh)!;
}

export function sizeOf({ min, max }: Bounds): number {
  return vec3.distance(min, max);
}

/** A region to look at: its box, and its outermost points, which frame it more tightly. */
export interface Extent extends Bounds {
  readonly points: readonly Vec3[];
}

export function boxExtent(bounds: Bounds): Extent {
  return { ...bounds, points: cornersOf(bounds) };
}

/** All that moves, what stands near it, and the ground under it. */
export function extentOf(pieces: readonly PlacedPiece[]): Extent {
  const pointsOf = ({ surface, transform }: PlacedPiece): Vec3[] =>
    cornersOf(meshBounds(surface.mesh)).map((corner) => affine.apply(transform, corner));
  const fixed = pieces.filter(({ local, skin }) => !local && !skin).map(pointsOf);
  const moving = pieces.filter(({ local, skin }) => local ?? skin).flatMap(pointsOf);
  const core = enclose(moving.length > 0 ? moving : fixed.flat());
  const reach = SURROUNDINGS * sizeOf(core);
  const [x, y, z] = vec3.lerp(core.min, core.max, 0.5);
  const around = fixed.flatMap((points): Vec3[] => {
    const { min, max } = enclose(points);
    const nearest: Vec3 = [clamp(x, min[0], max[0]), clamp(y, min[1], max[1]), clamp(z, min[2], max[2])];
    if (vec3.distance(nearest, [x, y, z]) > reach) return [];
    const isGround = max[1] <= y && [0, 2].every((i) => min[i] < core.min[i] && max[i] > core.max[i]);
    if (sizeOf({ min, max }) < (isGround ? GROUND_SHOWN * sizeOf(core) : reach)) return points;
    return nearest[1] < y ? cornersOf(core).map((corner) => [corner[0], nearest[1], corner[2]]) : [];
  });
  const all = moving.concat(around);
  const bounds = enclose(all);
  if (!(sizeOf(bounds) > 0)) return boxExtent({ min: [x - 1, y - 1, z - 1], max: [x + 1, y + 1, z + 1] });
  const outermost = (way: Vec3): Vec3 => all.reduce((a, b) => (vec3.dot(b, way) > vec3.dot(a, way) ? b : a));
  const ways = STEPS.flatMap((i) => STEPS.flatMap((j) => STEPS.map((k): Vec3 => [i, j, k])));
  return { ...bounds, points: [...new Set(ways.map(outermost))] };
}

/** Clear, level ground that faces the middle, as nearly as can be from the side at `yaw`. With none, above the middle. */
export function boardStart(world: World, extent: Bounds, yaw: number): Pose {
  const { min, max } = extent;
  const middle = vec3.lerp(min, max, 0.5);
  const [radius, top] = [Math.hypot(max[0] - min[0], max[2] - min[2]) / 2, max[1] + DEFAULT_TUNING.rideHeight];
  for (const distance of [...RUN_UPS.map((runUp) => radius + runUp), radius / 1.5, radius / 2, radius / 4]) {
    for (let i = 0; i < BEARINGS; i++) {
      const rotation = quat.fromAxisAngle(vec3.Y, yaw + Math.PI + (TAU * i) / BEARINGS);
      const [x, , z] = vec3.add(middle, quat.rotate(rotation, [0, 0, -distance]));
      const ground = world.raycast([x, top, z], [0, -1, 0], 2 * (top - min[1]));
      if (ground?.body.motion !== 'static' || ground.normal[1] < 0.9) continue;
      const position = vec3.addScaled(ground.point, vec3.Y, DEFAULT_TUNING.rideHeight);
      if (world.overlap(HULL.shape, position, rotation).length === 0) return { position, rotation };
    }
  }
  return { position: [middle[0], top, middle[2]], rotation: quat.fromAxisAngle(vec3.Y, yaw + Math.PI) };
}

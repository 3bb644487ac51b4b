/** The four parallel rays that the suspension stands on, down the board's own axis. */
import { cos } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BodyState } from '../../physics/world.js';
import type { GroundHit } from './board-world.js';
import type { GroundProbe } from './ground-probe.js';
import { HULL_SIZE } from './hull.js';
import type { Hits } from './surface.js';
import type { Tuning } from './tuning.js';

export type RayName = 'front' | 'rear' | 'left' | 'right';

export interface Ray {
  readonly name: RayName;
  readonly origin: Vec3;
  readonly direction: Vec3;
  /** How far it looked. */
  readonly length: number;
  readonly hit: GroundHit | null;
}

/** One ray, as it was cast by the last update. */
export interface RayReading extends Omit<Ray, 'hit'> {
  readonly hit: Omit<GroundHit, 'body'> | null;
  /** Its share of the suspension's force on the board, in newtons. */
  readonly force: Vec3;
}

/** On the default hull, as x and z. They lie just inside it, so that no ray starts beyond a wall that it touches. */
const MOUNTS: readonly (readonly [RayName, number, number])[] = [
  ['front', 0, 1],
  ['rear', 0, -1],
  ['left', 0.55, 0],
  ['right', -0.55, 0],
];

/** In radians, 70°. A face that leans further from the board's up is a wall beside it, and no floor beneath it. */
const MAX_LEAN = 1.22;

/** Front, rear, left, right. `expected` is the distance within which a ray has surely not gone down a joint. */
export function castRays(
  probe: GroundProbe,
  { position, rotation }: Pick<BodyState, 'position' | 'rotation'>,
  hullSize: Vec3,
  length: number,
  expected: number,
): Ray[] {
  const direction = quat.rotate(rotation, [0, -1, 0]);
  return MOUNTS.map(([name, x, z]) => {
    const mount: Vec3 = [x * (hullSize[0] / HULL_SIZE[0]), 0, z * (hullSize[2] / HULL_SIZE[2])];
    const origin = vec3.add(position, quat.rotate(rotation, mount));
    return { name, origin, direction, length, hit: probe.castAcrossJoints(origin, direction, length, expected) };
  });
}

/** The hits on faces that the board can stand on. One that rides does not tilt on to a face beyond its `maxCorner`. */
export function floorHits(rays: readonly Ray[], riding?: Tuning): Hits {
  const minFacing = cos(Math.min(MAX_LEAN, riding?.maxCorner ?? MAX_LEAN));
  return rays.map(({ hit, direction }) => (hit && -vec3.dot(hit.normal, direction) >= minFacing ? hit : null));
}

export function readRay({ name, origin, direction, length, hit }: Ray, force: Vec3): RayReading {
  const seen = hit && { distance: hit.distance, point: hit.point, normal: hit.normal };
  return { name, origin, direction, length, hit: seen, force };
}

/** The board's only sense: four parallel rays, down its own axis. */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BodyState } from '../../physics/world.js';
import type { BoardBody, Ground, GroundHit, RayWorld } from './board-world.js';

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

/** In the board's frame. They lie just inside the hull, so that no ray starts beyond a wall that the hull touches. */
const MOUNTS: readonly (readonly [RayName, Vec3])[] = [
  ['front', [0, 0, 1]],
  ['rear', [0, 0, -1]],
  ['left', [0.55, 0, 0]],
  ['right', [-0.55, 0, 0]],
];

/** A dynamic body is ground only if it is more than this many times the board's mass. A lighter one is a loose prop. */
const GROUND_MASS_RATIO = 10;
/** How many loose props one ray looks through. */
const MAX_PROPS = 4;
/** In metres. A ray resumes this far inside a prop, which is more than single precision blurs its face by. */
const PROP_DEPTH = 0.005;
/** The cosine of 70°. A face that leans further from the board's up is a wall beside it, and no floor beneath it. */
const MIN_FACING = 0.34;

function findGround(
  world: RayWorld,
  board: BoardBody,
  origin: Vec3,
  direction: Vec3,
  length: number,
): GroundHit | null {
  let travelled = 0;
  let ignore: Ground = board;
  for (let props = 0; props <= MAX_PROPS && travelled < length; props++) {
    const from = vec3.addScaled(origin, direction, travelled);
    const hit = world.raycast(from, direction, length - travelled, { ignore, mask: board.mask });
    if (!hit) return null;
    if (hit.body.motion !== 'dynamic' || hit.body.mass > GROUND_MASS_RATIO * board.mass) {
      return -vec3.dot(hit.normal, direction) < MIN_FACING ? null : { ...hit, distance: travelled + hit.distance };
    }
    travelled += hit.distance + PROP_DEPTH;
    ignore = hit.body;
  }
  return null;
}

/** Front, rear, left, right. */
export function castRays(world: RayWorld, board: BoardBody, state: BodyState, length: number): Ray[] {
  const direction = quat.rotate(state.rotation, [0, -1, 0]);
  return MOUNTS.map(([name, mount]) => {
    const origin = vec3.add(state.position, quat.rotate(state.rotation, mount));
    return { name, origin, direction, length, hit: findGround(world, board, origin, direction, length) };
  });
}

export function readRay(ray: Ray, force: Vec3): RayReading {
  const { hit } = ray;
  return { ...ray, hit: hit && { distance: hit.distance, point: hit.point, normal: hit.normal }, force };
}

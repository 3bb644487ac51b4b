import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Motion } from '../physics/world.js';
import type { Obstruction } from './boom.js';

/** Metres kept between the camera and a surface. A near plane at half this distance never cuts into one. */
export const CAMERA_CLEARANCE = 0.3;
/** In metres: how far past a loose body's surface the search resumes, so that it does not meet that surface again. */
const PAST_SURFACE = 0.01;

interface Obstacle {
  readonly motion: Motion;
}

type ObstacleHit = { readonly distance: number; readonly body: Obstacle } | null;
type Filter = { readonly ignore?: Obstacle };

/** The queries of a `World` that the camera needs. */
export interface CameraWorld {
  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter?: Filter): ObstacleHit;
  sweepSphere(origin: Vec3, radius: number, direction: Vec3, maxDistance: number, filter?: Filter): ObstacleHit;
}

/** What is fixed in place blocks the camera. Loose bodies do not, or every flying crate would jerk the view. */
export function cameraObstruction(world: CameraWorld, vehicle: Obstacle): Obstruction {
  const filter = { ignore: vehicle };
  return (origin, direction, maxDistance) => {
    const swept = world.sweepSphere(origin, CAMERA_CLEARANCE, direction, maxDistance, filter);
    if (!swept) return null;
    if (swept.body.motion !== 'dynamic' && swept.distance > 0) return swept.distance;
    // A sphere cannot pass a loose body, nor leave a wall that it starts against. A ray can do both.
    for (let from = 0; from < maxDistance + CAMERA_CLEARANCE;) {
      const start = vec3.addScaled(origin, direction, from);
      const hit = world.raycast(start, direction, maxDistance + CAMERA_CLEARANCE - from, filter);
      if (!hit) break;
      if (hit.body.motion !== 'dynamic') return Math.max(0, from + hit.distance - CAMERA_CLEARANCE);
      from += hit.distance + PAST_SURFACE;
    }
    return null;
  };
}

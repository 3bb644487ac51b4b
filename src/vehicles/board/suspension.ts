/** A spring and a damper at each ray that holds the surface. They act along its normal, and pull as well as push. */
import * as vec3 from '../../core/math/vec3.js';
import type { Ray } from './rays.js';
import { springGains, springImpulse } from './spring.js';
import type { Surface } from './surface.js';
import type { Tuning } from './tuning.js';

/** In metres. A spring pulls no harder past this stretch, so a board that starts high is drawn in and not snatched. */
const MAX_STRETCH = 0.75;
/** In ride heights, and in steps: where the bump stop acts, and how soon it has the board back there. */
const [BUMP_STOP, BUMP_STEPS] = [0.6, 1.5];

/**
 * Each ray's part in the change of the board's speed along the normal. The rays that hit share the board's mass, so
 * the ride is as stiff on one ray at a road's edge as on four.
 */
export function suspend(rays: readonly Ray[], surface: Surface, climb: number, tuning: Tuning, dt: number): number[] {
  const gains = springGains(tuning.springFrequency, tuning.springDamping, dt);
  const mounts = rays.map((ray) => vec3.dot(ray.origin, surface.normal));
  const holding = mounts.filter((_, i) => surface.heights[i] !== null);
  const meanMount = holding.reduce((sum, mount) => sum + mount) / holding.length;
  const slack = Math.max(0, surface.height - tuning.rideHeight - MAX_STRETCH);
  return surface.heights.map((height, i) => {
    if (height === null) return 0;
    const stretch = height + (mounts[i] - meanMount) - tuning.rideHeight - slack;
    return springImpulse(gains, stretch, climb) / holding.length;
  });
}

/** The least speed along the normal. Among peaks, a board that is put down in a hollow cannot wait for its springs. */
export function bumpStop({ height, roughness }: Surface, tuning: Tuning, dt: number): number {
  const depth = BUMP_STOP * tuning.rideHeight - height;
  return roughness !== undefined && depth > 0 ? depth / (BUMP_STEPS * dt) : -Infinity;
}

/**
 * Games walk a body into a wall by setting its velocity in every frame. Each would be a new impact, and the body would
 * stand off by its rebound. Havok rebounds a step later, when the next frame has overwritten that, so there it mostly lies flush.
 * Here the part of such a velocity that goes into the wall is given as a force: the same momentum, with no impact.
 */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, World } from '../../physics/world.js';

/** In m/s: a smaller change of velocity makes no rebound that shows. */
export const LEAST_PUSH = 0.25;
/** In m/s. */
const LEAST_REBOUND = 0.05;
/** A contact was pressed in the last step too, if it took this share of the momentum that now comes at it. */
const REPEATED = 0.25;

/**
 * For a body whose velocity has been set since the last step. It starts where that overwrote a rebound, and goes on
 * while the body is pressed, for which `overwritten` is null. Says whether it is.
 */
export function pressOnContacts(world: World, body: Body, overwritten: Vec3 | null, dt: number): boolean {
  // This stands in for a habit of Havok's, which Havok behind this plugin has by itself.
  if (world.solver === 'havok' || body.motion !== 'dynamic' || body.mass === Infinity) return false;
  let isPressed = false;
  for (const { a, b, point, normal, impulse } of world.contacts(body)) {
    const [other, inward] = a === body ? [b, vec3.negate(normal)] : [a, normal];
    const closing = (velocity: Vec3): number => vec3.dot(vec3.sub(velocity, other.velocityAt(point)), inward);
    const speed = closing(body.velocity);
    if (overwritten && closing(overwritten) > -LEAST_REBOUND) continue;
    if (speed < LEAST_PUSH || impulse < REPEATED * body.mass * speed) continue;
    body.setVelocity(vec3.addScaled(body.velocity, inward, -speed));
    body.applyForce(vec3.scale(inward, (body.mass * speed) / dt));
    isPressed = true;
  }
  return isPressed;
}

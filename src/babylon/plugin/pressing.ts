/**
 * Games walk a body into a wall by setting its velocity in every frame. Each would be a new impact, and the body would
 * stand off by its rebound. Havok rebounds a step later, when the next frame has overwritten that, so there it lies flush.
 * Here the part of such a velocity that goes into the wall is given as a force: the same momentum, with no impact.
 */
import * as vec3 from '../../core/math/vec3.js';
import type { Body, World } from '../../physics/world.js';

/** In m/s: a smaller change of velocity makes no rebound that shows. */
export const LEAST_PUSH = 0.25;
/** A contact was pressed in the last step too, if it took this share of the momentum that now comes at it. */
const REPEATED = 0.25;

/** For a dynamic body whose velocity has been set since the last step. */
export function pressOnContacts(world: World, body: Body, dt: number): void {
  if (body.mass === Infinity) return;
  for (const { a, b, point, normal, impulse } of world.contacts(body)) {
    const [other, inward] = a === body ? [b, vec3.negate(normal)] : [a, normal];
    const speed = vec3.dot(vec3.sub(body.velocity, other.velocityAt(point)), inward);
    if (speed < LEAST_PUSH || impulse < REPEATED * body.mass * speed) continue;
    body.setVelocity(vec3.addScaled(body.velocity, inward, -speed));
    body.applyForce(vec3.scale(inward, (body.mass * speed) / dt));
  }
}

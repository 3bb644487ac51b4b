/**
 * Drags a body by one of its points. A grab only gives impulses, and only so much, so what it holds still collides.
 * An impulse P at the arm r changes that point's velocity by K P, where K P = P / m + (I⁻¹ (r × P)) × r.
 */
import * as mat3 from '../../core/math/mat3.js';
import { toWorld } from '../../core/math/pose.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, World } from '../../physics/world.js';

/** Per second: the held point's speed for each metre that it is from the target. */
const FOLLOW_RATE = 14;
/** In m/s and m/s². The second is about 20 g: enough to follow a flick, and too little to push through a floor. */
const MAX_SPEED = 60;
const MAX_ACCELERATION = 200;
/** The share of that acceleration that is counted on for stopping at the target. */
const BRAKING_SHARE = 0.5;
/** Per second. Without it, a body held by a corner would swing for ever. */
const SWING_DAMPING = 20;

export interface Grab {
  readonly id: number;
  /** The held point, in the body's own frame. */
  readonly anchor: Vec3;
  readonly target: Vec3;
}

/** Of a body and all that hangs together with it. */
export function joinedMass({ joints }: World, body: Body): number {
  const joined = new Set([body]);
  // A set's loop also visits what is added on the way.
  for (const each of joined) {
    for (const { a, b, enabled } of joints) if (enabled && b && (a === each || b === each)) joined.add(a).add(b);
  }
  return [...joined].reduce((sum, { mass }) => sum + mass, 0);
}

/** Call once before each `world.step(dt)`. `load` is the mass that has to be carried. */
export function drag(body: Body, { anchor, target }: Grab, load: number, dt: number): void {
  const inertia = mat3.rotateTensor(body.inertia, body.rotation);
  body.applyAngularImpulse(vec3.scale(mat3.apply(inertia, body.angularVelocity), -SWING_DAMPING * dt));

  const point = toWorld(body, anchor);
  const gap = vec3.distance(target, point);
  const speed = Math.min(FOLLOW_RATE * gap, MAX_SPEED, Math.sqrt(2 * BRAKING_SHARE * MAX_ACCELERATION * gap));
  const change = vec3.sub(vec3.scale(vec3.normalize(vec3.sub(target, point)), speed), body.velocityAt(point));

  const arm = vec3.sub(point, toWorld(body, body.centerOfMass));
  const inverse = mat3.inverse(inertia);
  const response = vec3.AXES.flatMap((axis) =>
    vec3.addScaled(vec3.cross(mat3.apply(inverse, vec3.cross(arm, axis)), arm), axis, 1 / body.mass),
  );
  const impulse = mat3.apply(mat3.inverse(response), change);
  const limit = load * MAX_ACCELERATION * dt;
  body.applyImpulse(vec3.scale(impulse, limit / Math.max(limit, vec3.length(impulse))), point);
}

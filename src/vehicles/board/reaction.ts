/** How the ground moves under the board, and what it feels of the board. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { StepContext } from './board-step.js';
import type { GroundHit } from './board-world.js';
import { isLoose } from './ground-probe.js';
import type { Surface } from './surface.js';

export interface GroundMotion {
  /** Of the ground's material at the board. */
  readonly velocity: Vec3;
  readonly spin: Vec3;
  /** Whether its changes of velocity carry the board along. Ground that the board can push about does not. */
  readonly carries: boolean;
}

/** In m/s: what a solver may leave in a light body that is pressed against the floor. */
const RATTLE_SPEED = 0.2;

const AT_REST: GroundMotion = { velocity: vec3.ZERO, spin: vec3.ZERO, carries: true };

/** The velocity is taken at mid-step, so that a turntable does not sling the board out. */
export function groundMotion({ ground, supports: hits }: Surface, { state, mass, dt }: StepContext): GroundMotion {
  const { position } = state;
  if (ground.motion === 'static') return AT_REST;
  if (!isLoose(ground, mass)) {
    const velocity = ground.velocityAt(vec3.addScaled(position, ground.velocityAt(position), dt / 2));
    return { velocity, spin: ground.angularVelocity, carries: true };
  }
  // A light body rattles under the board, so it is followed only as far as its mass warrants.
  const share = Math.min(1, ground.mass / mass);
  const sum = hits.reduce((total, { body, point }) => vec3.add(total, body.velocityAt(point)), vec3.ZERO);
  const speed = vec3.length(sum) / hits.length;
  return {
    velocity: vec3.scale(vec3.normalize(sum), Math.max(0, speed - (1 - share) * RATTLE_SPEED)),
    spin: vec3.scale(ground.angularVelocity, (share * share) / 2),
    carries: false,
  };
}

/**
 * Gives the dynamic bodies under the rays the board's `weight` and the opposite of its `push`, as impulses. The board
 * answers the ground's motion a step late, and would shake a body lighter than itself ever harder. So where a body's
 * effective mass is less than the board's, it gets only that share of the push.
 */
export function applyReaction(hits: readonly GroundHit[], push: Vec3, weight: Vec3, mass: number): void {
  if (hits.every(({ body }) => body.motion !== 'dynamic')) return;
  for (const body of new Set(hits.map((hit) => hit.body))) {
    if (body.motion !== 'dynamic') continue;
    const points = hits.filter((hit) => hit.body === body).map((hit) => hit.point);
    const point = vec3.scale(points.reduce(vec3.add), 1 / points.length);
    const part = points.length / hits.length;
    const tried = Math.min(1, body.mass / mass);
    const impulse = vec3.scale(push, -part * tried);
    const before = body.velocityAt(point);
    body.applyImpulse(impulse, point);
    // The effective mass at the point is J² / (J·Δv), which spares asking the engine for the body's inertia.
    const response = vec3.dot(impulse, vec3.sub(body.velocityAt(point), before));
    const allowed = response > 0 ? Math.min(tried, vec3.dot(impulse, impulse) / response / mass) : tried;
    body.applyImpulse(vec3.addScaled(vec3.scale(weight, part), impulse, allowed / tried - 1), point);
  }
}

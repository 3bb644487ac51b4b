/** When a board is lost, and where it was last safe. */
import { refuse } from '../../core/checks.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { StepContext } from './board-step.js';
import type { Surface } from './surface.js';

/** Where to put a board's centre. */
export interface Placement {
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** Chooses where a lost board goes, given the last safe place. Null leaves it to fall. */
export type RespawnRule = (lastSafe: Placement) => Placement | null;

/** A place counts as safe once the board has ridden on from it for a while, so it is never the very brink. */
export interface Trail {
  readonly safe: Placement;
  readonly candidate: Placement;
  /** Seconds of sound riding since `candidate`. */
  readonly age: number;
}

/** In seconds. */
const PROVING_TIME = 0.75;
/** In metres: how far the rays look for somewhere to land before the board is given up. */
export const LOST_SIGHT = 500;
/** A board is wedged if, after twice `lostTime` off the surface, it is slower than this in m/s. */
const WEDGED_SPEED = 0.5;

/** With no rule, a lost board goes to the last safe place. */
export function checkRespawnRule<Answer, Place extends Answer>(
  rule: (lastSafe: Place) => Answer = (lastSafe) => lastSafe,
): (lastSafe: Place) => Answer {
  return typeof rule === 'function' ? rule : refuse('findRespawn', 'a function', rule);
}

export function startTrail({ position, rotation }: Placement): Trail {
  return { safe: { position, rotation }, candidate: { position, rotation }, age: 0 };
}

export function markTrail(trail: Trail, { state, tuning, dt }: StepContext, surface: Surface): Trail {
  // Ground that moves will not be there to come back to.
  if (surface.ground.motion !== 'static' || surface.heights.includes(null)) return trail;
  if (trail.age + dt < PROVING_TIME) return { ...trail, age: trail.age + dt };
  const position = vec3.addScaled(state.position, surface.normal, tuning.rideHeight - surface.height);
  const ahead = vec3.reject(quat.rotate(state.rotation, vec3.Z), surface.normal);
  return { safe: trail.candidate, candidate: { position, rotation: quat.facing(ahead, surface.normal) }, age: 0 };
}

/**
 * Lost is long in the air with nothing below, and lower than it set off from, so that a high jump is left to finish.
 */
export function isLost(
  step: StepContext,
  below: Surface | null,
  airTime: number,
  trail: Trail,
  gravity: Vec3,
): boolean {
  const { state, tuning } = step;
  if (airTime >= 2 * tuning.lostTime && vec3.length(state.velocity) < WEDGED_SPEED) return true;
  const fallen = vec3.dot(vec3.sub(state.position, trail.candidate.position), gravity) >= 0;
  return airTime >= tuning.lostTime && !below && fallen;
}

/** Leaving the surface on purpose: by a jump, or by an impulse from outside. */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BodyState } from '../../physics/world.js';
import type { Controls } from '../board-input.js';
import type { BoardMemory } from './board-memory.js';
import type { StepContext } from './board-step.js';
import { HANDOVER_TIME } from './flight.js';
import { groundMotion } from './reaction.js';
import type { Surface } from './surface.js';

/** In m/s², about 1 g. It draws a jumping board back to the surface that it left, on a wall or a ceiling too. */
export const JUMP_PULL = 10;
/** In m/s. The suspension absorbs a smaller impulse. */
const LAUNCH_SPEED = 5;
/** The least of an impulse that is upward, over what is not. A flatter one is a collision, and the board holds on. */
const LAUNCH_SLOPE = 0.5;
/** The level of the input at which it counts as pressed. */
const PRESSED = 0.5;

/** `velocity` is over the ground, and `change` is the part of it that the controller did not bring about. */
function isLaunched(velocity: Vec3, change: Vec3, up: Vec3): boolean {
  const upward = vec3.dot(change, up);
  const across = vec3.length(vec3.reject(change, up));
  return Math.min(upward, vec3.dot(velocity, up)) > LAUNCH_SPEED && upward > LAUNCH_SLOPE * across;
}

export interface TakeOff {
  /** As it was, if the board stays on its surface. */
  readonly memory: BoardMemory;
  /** The change of velocity that a jump asks for. */
  readonly impulse: Vec3;
}

export function takeOff(last: BoardMemory, state: BodyState, controls: Controls, gravity: Vec3): TakeOff {
  const staying = { memory: last, impulse: vec3.ZERO };
  if (!last.attached) return staying;
  const { tuning, footing } = last;
  const up = quat.rotate(state.rotation, vec3.Y);
  const leave = (jumping: boolean, holdTime: number): BoardMemory => ({
    ...last,
    placed: false,
    attached: false,
    footing: null,
    rising: true,
    jumping,
    holdTime,
  });

  const velocity = vec3.sub(state.velocity, footing?.groundVelocity ?? vec3.ZERO);
  if (isLaunched(velocity, vec3.sub(state.velocity, last.expectedVelocity), up)) {
    // Thrown from a floor it is a projectile at once. From a wall or a ceiling it is first drawn back, as over a gap.
    const upright = -vec3.dot(up, gravity) > Math.SQRT1_2 * vec3.length(gravity);
    return { memory: leave(false, upright ? 0 : tuning.gapTime), impulse: vec3.ZERO };
  }
  if (controls.jump < PRESSED || last.controls.jump >= PRESSED || tuning.jumpHeight === 0) return staying;
  const speed = Math.sqrt(2 * JUMP_PULL * tuning.jumpHeight);
  const impulse = vec3.scale(footing?.normal ?? up, speed);
  return { memory: leave(true, (2 * speed) / JUMP_PULL + HANDOVER_TIME), impulse };
}

/** Whether a board that has taken off, with `impulse` still to come, is moving away from the surface. */
export function isRising(step: StepContext, surface: Surface | null, impulse: Vec3): boolean {
  if (!surface) return false;
  const velocity = vec3.sub(vec3.add(step.state.velocity, impulse), groundMotion(surface, step).velocity);
  return vec3.dot(velocity, surface.normal) > 0;
}

/** One step off the surface: across a gap, then falling and righting, then flaring to land. */
import * as quat from '../../core/math/quat.js';
import { lerp, smoothstep } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BodyState } from '../../physics/world.js';
import { align } from './attitude.js';
import type { StepContext, TargetMotion } from './board-step.js';
import { steeredYawRate } from './propulsion.js';
import { groundMotion } from './reaction.js';
import { springGains } from './spring.js';
import type { Surface } from './surface.js';
import type { Tuning } from './tuning.js';

/** In m/s², about 3 g: the steady braking that a landing aims for. */
const FLARE = 30;
/** In metres above the ride height. Here the flare has done its work, and the springs take over. */
const TOUCHDOWN = 0.1;
/** In seconds. This long before it arrives, the board starts to square up to the surface. */
const SQUARING_TIME = 0.4;
/** In seconds: how gradually the gap's pull gives way to gravity. */
export const HANDOVER_TIME = 0.2;
/** In rad/s. A half roll takes about a second. */
const RIGHTING_FREQUENCY = 6;
/** In rad/s. Quick enough to be square by touchdown, and to shed the turn of the ramp that was left. */
const SQUARING_FREQUENCY = 14;
/** The share of the steering that works in the air. */
const AIR_STEERING = 0.5;

/**
 * How much further than usual the rays must look to start a flare in time. The ground may slope, so all speed counts.
 */
export function landingSight({ velocity, rotation }: BodyState, dt: number): number {
  const speed = vec3.length(velocity);
  const sinking = Math.max(0, -vec3.dot(velocity, quat.rotate(rotation, vec3.Y)));
  return (sinking * sinking) / (2 * FLARE) + speed * (SQUARING_TIME / 2 + dt);
}

export function hasLanded(surface: Surface, tuning: Tuning): boolean {
  return surface.height < tuning.rideHeight + TOUCHDOWN;
}

/** What draws the board: its own down at first, and then gravity. A surface within reach draws it in any direction. */
export function pullOn(up: Vec3, surface: Surface | null, gravity: Vec3, holdTime: number, tuning: Tuning): Vec3 {
  const holding = smoothstep(0, HANDOVER_TIME, holdTime);
  if (!surface || surface.height >= tuning.rideHeight + tuning.reach) {
    return vec3.lerp(gravity, vec3.scale(up, -tuning.gapPull), holding);
  }
  const weight = Math.max(tuning.gapPull, -vec3.dot(gravity, surface.normal));
  return vec3.scale(surface.normal, -lerp(weight, tuning.gapPull, holding));
}

interface Approach {
  /** The surface is near enough to matter. */
  readonly imminent: boolean;
  /** The change of velocity that cushions the landing. */
  readonly flare: Vec3;
}

/** Braking at u² / 2x takes a closing speed u to zero over a distance x. It starts once that reaches `FLARE`. */
function approach(step: StepContext, surface: Surface, velocity: Vec3): Approach {
  const { tuning, dt } = step;
  const room = Math.max(TOUCHDOWN, surface.height - tuning.rideHeight);
  const groundVelocity = groundMotion(surface, step).velocity;
  const closing = Math.max(0, vec3.dot(vec3.sub(groundVelocity, velocity), surface.normal));
  // The speed u' to leave with, so that u'² = 2 a (x - u' dt) lies on the same braking curve after the step.
  const braking = Math.max(FLARE, (closing * closing) / (2 * (room + closing * dt)));
  const allowed = Math.sqrt(braking * braking * dt * dt + 2 * braking * room) - braking * dt;
  const cushion = Math.max(0, closing - allowed);
  return {
    imminent: cushion > 0 || room < Math.max(tuning.reach, closing * SQUARING_TIME),
    flare: vec3.scale(surface.normal, cushion),
  };
}

/** `holdTime` is what is left of the time for which the board is drawn along its own down. */
export function fly(step: StepContext, surface: Surface | null, gravity: Vec3, holdTime: number): TargetMotion {
  const { state, rays, controls, tuning, dt } = step;
  const up = quat.rotate(state.rotation, vec3.Y);
  const falling = vec3.addScaled(state.velocity, pullOn(up, surface, gravity, holdTime, tuning), dt);
  const landing = surface && approach(step, surface, falling);
  const flare = landing?.flare ?? vec3.ZERO;

  const squaring = surface !== null && landing?.imminent === true;
  const righting = !squaring && holdTime === 0;
  const target = squaring ? surface.normal : righting ? vec3.normalize(vec3.negate(gravity), up) : up;
  const gains = springGains(righting ? RIGHTING_FREQUENCY : SQUARING_FREQUENCY, 1, dt);
  const yawRate = AIR_STEERING * steeredYawRate(controls, tuning, vec3.length(state.velocity));

  const seeing = rays.filter((ray) => ray.hit).length;
  return {
    velocity: vec3.add(falling, flare),
    angularVelocity: align(state.rotation, state.angularVelocity, target, yawRate, gains, dt),
    rayImpulses: rays.map((ray) => (ray.hit ? vec3.scale(flare, 1 / seeing) : vec3.ZERO)),
  };
}

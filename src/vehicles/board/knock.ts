/**
 * What a collision leaves of the board's heading. A blow may swing the nose toward the way that it has sent the board,
 * which is how a board glances off a wall. Any further swing would be a spin-out, and is taken back.
 */
import { atan2 } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import { YAW_RESPONSE } from './attitude.js';
import type { BoardMemory } from './board-memory.js';
import type { StepContext } from './board-step.js';
import { steeredYawRate } from './propulsion.js';
import { lag } from './spring.js';

/** In m/s. A smaller change of velocity is no contact, so an angular impulse alone still turns the board. */
const LEAST_BLOW = 0.01;
/** The share of a swing that is taken back. It is under 1, so that a board which cannot turn back stops trying. */
const RECOVERY = 0.9;

/** The yaw rate to ask for in this one step, to undo what the last step's contacts have done. */
export function recoveryYawRate({ state, controls, tuning, dt }: StepContext, last: BoardMemory): number {
  const { footing, precession, expectedVelocity } = last;
  if (!footing || vec3.distance(state.velocity, expectedVelocity) < LEAST_BLOW) return 0;
  const asked = vec3.addScaled(precession.spin, precession.change, precession.share / 2);
  const knock = vec3.dot(vec3.sub(state.angularVelocity, asked), footing.normal);
  const travel = vec3.sub(state.velocity, footing.groundVelocity);
  const [left, , ahead] = quat.unrotate(state.rotation, travel);
  const toTravel = knock * dt + atan2(ahead < 0 ? -left : left, Math.abs(ahead));
  // A yaw rate dies away as a geometric series, whose sum is the rate times this.
  const duration = dt / lag(YAW_RESPONSE, dt);
  // A wall that only stops the steering is no blow.
  const blocked = -steeredYawRate(controls, tuning, vec3.length(travel)) * duration;
  const swing = knock * duration;
  const allowed = clamp(swing, Math.min(0, toTravel, blocked), Math.max(0, toTravel, blocked));
  return (RECOVERY * (allowed - swing)) / dt;
}

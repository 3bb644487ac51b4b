/** Throttle, brake, steering and grip: everything that acts in the plane of the surface. */
import { lerp } from '../../core/math/scalar.js';
import type { Controls } from '../board-input.js';
import { lag } from './spring.js';
import type { Tuning } from './tuning.js';

/** Velocity over the surface in m/s: along the nose, and across it. */
export interface PlanarVelocity {
  readonly forward: number;
  readonly side: number;
}

/** Per second: how quickly the last of the gap to the wanted speed closes. */
const CRUISE_RESPONSE = 4;
/** The share of the thrust that is gone at top speed, so that the board leaps away and then builds. */
const THRUST_FADE = 0.5;
/** In m/s². Drag in proportion to speed would never quite park the board. */
const PARKING_DRAG = 2;
/** In m/s. A slower creep is not braked first, or rounding that renews it each step would hold the board for good. */
const STANDSTILL = 0.01;

export function maxYawRate(tuning: Tuning, speed: number): number {
  const pace = Math.abs(speed);
  return pace * tuning.turnRate > tuning.cornering ? tuning.cornering / pace : tuning.turnRate;
}

/** About the board's up. Right is -X, so a turn to the right is negative. */
export function steeredYawRate(controls: Controls, tuning: Tuning, speed: number): number {
  return -controls.steer * maxYawRate(tuning, speed) * lerp(1, tuning.driftTurn, controls.drift);
}

function speedOf({ forward, side }: PlanarVelocity): number {
  return Math.sqrt(forward * forward + side * side);
}

function slowed(planar: PlanarVelocity, loss: number): PlanarVelocity {
  const speed = speedOf(planar);
  const kept = speed > loss ? 1 - loss / speed : 0;
  return { forward: planar.forward * kept, side: planar.side * kept };
}

/** Side slip decays. Like a keel, grip turns a shallow slip into forward speed, and only scrubs off a broadside one. */
function gripped(planar: PlanarVelocity, grip: number, dt: number): PlanarVelocity {
  const speed = speedOf(planar);
  if (speed === 0) return planar;
  const side = planar.side * (1 - lag(grip, dt));
  const freed = (planar.side * planar.side - side * side) / (speed * speed);
  return { forward: planar.forward * Math.sqrt(1 + freed), side };
}

function throttled(planar: PlanarVelocity, controls: Controls, tuning: Tuning, dt: number): PlanarVelocity {
  const boost = controls.throttle < 0 ? 0 : controls.boost;
  const throttle = lerp(controls.throttle, 1, boost);
  const direction = Math.sign(throttle);
  if (direction * planar.forward < -STANDSTILL) {
    const loss = Math.min(Math.abs(planar.forward), tuning.braking * Math.abs(throttle) * dt);
    return { forward: planar.forward + direction * loss, side: planar.side };
  }
  const power = lerp(1, tuning.boostFactor, boost);
  const limit = tuning.topSpeed * power;
  const speed = speedOf(planar);
  const gap = Math.abs(throttle) * limit * (throttle < 0 ? tuning.reverseShare : 1) - speed;
  const cruise = gap * lag(CRUISE_RESPONSE, dt);
  if (gap <= 0) {
    const drag = speed * lag(tuning.coastDrag, dt) + PARKING_DRAG * dt;
    return slowed(planar, throttle === 0 ? drag : Math.min(drag, -cruise));
  }
  const thrust = tuning.acceleration * power * (1 - (THRUST_FADE * speed) / limit) * (1 - controls.brake);
  return { forward: planar.forward + direction * Math.min(thrust * dt, cruise), side: planar.side };
}

export function propel(planar: PlanarVelocity, controls: Controls, tuning: Tuning, dt: number): PlanarVelocity {
  const held = gripped(planar, lerp(tuning.grip, tuning.driftGrip, controls.drift), dt);
  return slowed(throttled(held, controls, tuning, dt), tuning.braking * controls.brake * dt);
}

/**
 * A damped spring, x'' = -ω² x - 2 ζ ω x', for a body that is given one impulse a step and then coasts:
 *
 *   Δu = -stiffness x - damping u,   x ← x + (u + Δu) dt
 *
 * The gains put the poles of that recurrence at z = exp(s dt), where s are the poles of the spring itself. So it has
 * the spring's exact frequency and decay at any step, and no step is too long for it.
 */
import { cos, exp } from '../../core/math/elementary.js';

export interface SpringGains {
  /** (1 - z₁)(1 - z₂) / dt, which tends to ω² dt. */
  readonly stiffness: number;
  /** 1 - z₁ z₂, which tends to 2 ζ ω dt. */
  readonly damping: number;
}

/** In radians a step. A faster swing cannot be shown by the steps, and would alias to a slow one. */
const MAX_PHASE = Math.PI / 2;

export function springGains(frequency: number, dampingRatio: number, dt: number): SpringGains {
  const decay = dampingRatio * frequency * dt;
  const split = frequency * dt * Math.sqrt(Math.abs(dampingRatio * dampingRatio - 1));
  const product = exp(-2 * decay);
  const sum =
    dampingRatio < 1 ? 2 * exp(-decay) * cos(Math.min(split, MAX_PHASE)) : exp(split - decay) + exp(-split - decay);
  return { stiffness: (1 - sum + product) / dt, damping: 1 - product };
}

/** The change of velocity that the spring makes over one step. */
export function springImpulse(gains: SpringGains, stretch: number, rate: number): number {
  return -gains.stiffness * stretch - gains.damping * rate;
}

/** The share of a gap that a first-order lag of `rate` per second closes in `dt`. */
export function lag(rate: number, dt: number): number {
  return 1 - exp(-rate * dt);
}

/** Curves that start and stop without a jolt. */
import { clamp, smoothstep } from '../../core/math/scalar.js';

/**
 * From 0 to 1 as `u` does. Its rate rises smoothly over the first `ramp` of the way, holds at 1 / (1 - ramp), and falls
 * over the last `ramp`. As a heading, that is an arc between two transition curves.
 */
export function ease(u: number, ramp: number): number {
  if (u > 0.5) return 1 - ease(1 - u, ramp);
  const t = clamp(u / ramp, 0, 1);
  return (ramp * t * t * t * (1 - t / 2) + Math.max(0, u - ramp)) / (1 - ramp);
}

/** 0 at both ends and 1 in the middle, rising and falling over `ramp` of the way. */
export function plateau(u: number, ramp: number): number {
  return smoothstep(0, ramp, Math.min(u, 1 - u));
}

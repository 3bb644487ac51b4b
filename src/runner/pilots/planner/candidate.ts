/** What the planner weighed at its last decision, for the page to draw. */
import type { Vec3 } from '../../../core/math/vec3.js';

export interface Candidate {
  /** The predicted path of the ball's centre, from now until the look-ahead ends or the ball is lost. */
  readonly path: readonly Vec3[];
  /** From 0 to 1. A path that ends in a fall or a crash scores under 0.5, and any other over it. */
  readonly score: number;
  /** Whether the path opens with a jump. */
  readonly jumps: boolean;
  /** True of the one path that the planner is following. */
  readonly chosen: boolean;
}

import type { Vec3 } from '../math/vec3.js';

/** A sphere that pushes cloth aside and feels nothing in return. */
export interface Ball {
  /** At the end of the step. */
  readonly position: Vec3;
  /** In metres. */
  readonly radius: number;
}

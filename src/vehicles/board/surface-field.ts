/** A smooth surface that stands in for the real one, and the step that keeps the board's height over it. */
import * as quat from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';

export interface Elevation {
  readonly normal: Vec3;
  readonly height: number;
}

/** It holds near the board, and for as far as the board goes in one step. */
export type SurfaceField = (point: Vec3) => Elevation;

export interface Chord {
  /** What the step must be square to. */
  readonly normal: Vec3;
  /** The rotation vector by which the surface's normal turns over the step. */
  readonly turn: Vec3;
}

/** In metres. A shorter step says nothing of the slope. */
const LEAST_TRAVEL = 1e-4;
/** The most that one round tilts a chord by, as a slope. */
const MAX_CORRECTION = 0.5;
/** Two rounds find where the step ends, and two more correct its height. */
const [NORMAL_ROUNDS, ROUNDS] = [2, 4];

/**
 * The chord from `position` that ends at the height at which it starts. `travel` is the step, square to the normal
 * here. On an arc the chord is square to the mean of its ends' normals. Elsewhere Newton's method corrects that.
 */
export function chordOver(field: SurfaceField, here: Elevation, position: Vec3, travel: Vec3): Chord {
  const length = vec3.length(travel);
  if (length < LEAST_TRAVEL) return { normal: here.normal, turn: vec3.ZERO };
  let normal = here.normal;
  let end = here;
  for (let round = 0; round < ROUNDS; round++) {
    const chord = quat.rotate(quat.between(here.normal, normal), travel);
    end = field(vec3.add(position, chord));
    const slope = clamp((end.height - here.height) / length, -MAX_CORRECTION, MAX_CORRECTION);
    const next =
      round < NORMAL_ROUNDS ? vec3.add(here.normal, end.normal) : vec3.addScaled(normal, chord, slope / length);
    normal = vec3.normalize(next, normal);
  }
  return { normal, turn: quat.toRotationVector(quat.between(here.normal, end.normal)) };
}

import * as vec3 from '../../core/math/vec3.js';
import type { Model } from '../../models/model.js';
import { node, spindle, torus, turn } from './solids.js';

const FOOT = [0.55, 0, 0.55, 0.14, 0.42, 0.2, 0.16, 0.36, 0.11, 0.6, 0.2, 0.7, 0.13, 0.82];
const OUTSIDE = [0.42, 0.98, 0.66, 1.26, 0.76, 1.62, 0.78, 1.96, 0.86, 2.06];
const INSIDE = [0.7, 2.06, 0.64, 1.62, 0.54, 1.32, 0.32, 1.12, 0, 1.06];

/** Hollow, with a narrow stem and two rings, and no collision mesh: one hull fills the cup. */
export function trophy(): Model {
  const handles = [-1, 1].map((side) => torus(0.3, 0.12, [1.02 * side, 1.6, 0], turn(vec3.X, 90)));
  return { meshes: [node('Trophy', spindle([...FOOT, ...OUTSIDE, ...INSIDE], 28), ...handles)], warnings: [] };
}

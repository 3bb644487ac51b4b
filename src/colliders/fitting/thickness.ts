import * as vec3 from '../../math/vec3.js';
import { project, span, spreadAxes } from './points.js';
import type { Points } from './points.js';
import { quickhull } from './quickhull.js';
import type { Hull } from './quickhull.js';

/** The least size of any fitted shape, in metres: ten times the least that a world takes. */
export const MIN_SIZE = 1e-5;
/** Points thinner than this share of their length are flat. */
const FLATNESS = 1e-5;
/** What flat points are thickened to, in metres, unless that is over a tenth of their length. */
const THICKNESS = 1e-3;

/** The hull of the points. A plane, a line or a single point is first thickened, evenly on both sides. */
export function solidHull(points: Points): Hull {
  const axes = spreadAxes(points);
  const sizes = axes.map((axis) => span(points, axis)).map(({ low, high }) => high - low);
  const flat = Math.max(MIN_SIZE, FLATNESS * sizes[0]);
  const thickness = Math.max(2 * flat, sizes[0] < flat ? THICKNESS : Math.min(THICKNESS, sizes[0] / 10));
  let solid = points;
  axes.forEach((axis, k) => {
    if (sizes[k] >= flat) return;
    const doubled = new Float64Array(2 * solid.length);
    doubled.set(project(solid, vec3.scale(axis, thickness / 2)));
    doubled.set(project(solid, vec3.scale(axis, -thickness / 2)), solid.length);
    solid = doubled;
  });
  return quickhull(solid);
}

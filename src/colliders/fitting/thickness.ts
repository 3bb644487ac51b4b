import { boxAlong } from './boxes.js';
import type { Box } from './boxes.js';
import { outline, outlineArea } from './outline.js';
import { project, span, spreadAxes } from './points.js';
import type { Points } from './points.js';
import { boxPolytope, cornerPoints } from './polytope.js';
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
  if (sizes[2] >= flat && sizes[1] >= flat) return quickhull(points);
  const box = boxAlong(points, axes);
  if (sizes[1] >= flat) return slab(points, box, thickness);
  const [x, y, z] = sizes.map((size) => (size < flat ? thickness : size));
  return { points: cornerPoints(boxPolytope({ ...box, halfExtents: [x / 2, y / 2, z / 2] })), volume: x * y * z };
}

/** The outline of flat points, on either side of the middle of their box. */
function slab(points: Points, { centre, axes: [long, wide, thin] }: Box, thickness: number): Hull {
  const plan = project(points, centre, [thin, long, wide]);
  const ring = outline(plan);
  const corners = new Float64Array(6 * ring.length);
  ring.forEach((at, i) => {
    for (let k = 0; k < 3; k++) {
      const middle = points[at + k] - plan[at] * thin[k];
      corners[6 * i + k] = middle - (thin[k] * thickness) / 2;
      corners[6 * i + 3 + k] = middle + (thin[k] * thickness) / 2;
    }
  });
  return { points: corners, volume: outlineArea(plan, ring) * thickness };
}

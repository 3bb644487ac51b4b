/** Convex solids with few corners that enclose a hull with many. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { boxAlong, roughBox } from './boxes.js';
import { cheapest, combine, flatten, mean, project, support, unflatten } from './points.js';
import type { Points } from './points.js';
import { boxPolytope, clip, cornerPoints, heightAbove } from './polytope.js';
import type { Plane } from './polytope.js';
import { faceNormals, quickhull, sketchHull } from './quickhull.js';
import type { FacedHull, Hull } from './quickhull.js';

/** A cut shallower than this share of the size is not made: it would leave corners that all but coincide. */
const LEAST_CUT = 1e-6;
/** The faces of a sketch with this many corners are the cuts to choose from. */
const CUT_SKETCH_CORNERS = 160;
/** Once this many cuts have been over the budget, it is taken to be spent. */
const MOST_REFUSED_CUTS = 32;
/** Of two solids of equal volume, the one with fewer corners wins: each costs this share. */
const CORNER_COST = 1e-5;

/** The directions that bevel the four edges of a box that lie along axis 0, 1 or 2. Each stands for its opposite too. */
export function edgeBevels(axis: number): Vec3[] {
  return [1, -1].map((sign) => vec3.addScaled(vec3.AXES[(axis + 1) % 3], vec3.AXES[(axis + 2) % 3], sign));
}

export const EDGE_BEVELS: readonly Vec3[] = [0, 1, 2].flatMap(edgeBevels);
export const CORNER_BEVELS: readonly Vec3[] = [1, -1].flatMap((y) => [1, -1].map((z): Vec3 => [1, y, z]));

/** The bounding box, cut by the two planes across each bevel that touch the points. */
export function kDop(points: Points, bevels: readonly Vec3[]): Hull {
  const box = boxAlong(points);
  const tolerance = LEAST_CUT * Math.min(...box.halfExtents);
  const planes = bevels.flatMap((bevel) => [bevel, vec3.negate(bevel)]).map((normal) => touching(points, normal));
  const solid = planes.reduce((rest, plane) => clip(rest, plane, tolerance), boxPolytope(box));
  return quickhull(inflate(sketchHull(cornerPoints(solid), solid.length), points));
}

/** Encloses the hull with at most `budget` corners, which must be 8 or more. */
export function budgetedHull(hull: Hull, budget: number): Hull {
  // In the frame where the box is a cube, a thin model's thickness counts for as much as its length.
  const { centre, axes, halfExtents } = roughBox(hull.points);
  const [x, y, z] = axes.map((axis, k) => vec3.scale(axis, 1 / halfExtents[k]));
  const cubed = project(hull.points, centre, [x, y, z]);
  // Whittling suits flat-sided models, and the model's own most prominent corners suit round ones.
  const candidates = [whittle(cubed, budget), cubed].map((points) => {
    const corners = unflatten(inflate(sketchHull(points, budget), cubed)).map(([u, v, w]) =>
      vec3.add(centre, combine(axes, [u * halfExtents[0], v * halfExtents[1], w * halfExtents[2]])),
    );
    return quickhull(flatten(corners));
  });
  if (hull.points.length <= 3 * budget) candidates.unshift(hull);
  return cheapest(candidates, ({ points, volume }) => volume * (1 + (CORNER_COST * points.length) / 3));
}

function touching(points: Points, normal: Vec3): Plane {
  return { normal, level: support(points, normal) };
}

/** Cuts the box down by the deepest cut that the budget allows, again and again. */
function whittle(points: Points, budget: number): Points {
  const sketch = sketchHull(points, Math.max(budget, CUT_SKETCH_CORNERS));
  // A cut starts out touching only the sketch, and is moved out to the points when it comes up for use.
  const cuts = faceNormals(sketch).map((normal) => ({
    plane: touching(sketch.points, normal),
    depth: Infinity,
    touches: false,
  }));
  let solid = boxPolytope(boxAlong(points));
  for (let refused = 0; refused < MOST_REFUSED_CUTS;) {
    // Depths only fall, so a stale one is a bound and only the leader needs measuring again.
    const cut = cuts.reduce((best, other) => (other.depth > best.depth ? other : best));
    if (cut.depth <= LEAST_CUT) break;
    const depth = solid.reduce((most, { point }) => Math.max(most, heightAbove(cut.plane, point)), 0);
    if (depth < cut.depth) cut.depth = depth;
    else if (!cut.touches) {
      cut.plane = touching(points, cut.plane.normal);
      cut.touches = true;
    } else {
      const smaller = clip(solid, cut.plane, LEAST_CUT);
      if (smaller.length <= budget) solid = smaller;
      else refused++;
      cut.depth = 0;
    }
  }
  return cornerPoints(solid);
}

/** Scales a sketch up until it holds the points. This also makes good what the tolerance of a cut shaved off. */
function inflate(sketch: FacedHull, points: Points): Points {
  const centre = mean(sketch.points);
  const factor = faceNormals(sketch).reduce((most, normal, face) => {
    const corner = vec3.read(sketch.points, 3 * sketch.triangles[3 * face]);
    const needed = -heightAbove(touching(points, normal), centre);
    return Math.max(most, needed / vec3.dot(normal, vec3.sub(corner, centre)));
  }, 1);
  return flatten(unflatten(sketch.points).map((corner) => vec3.lerp(centre, corner, factor)));
}

import { cos, sin } from '../../core/math/elementary.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { outline } from './outline.js';
import { axesAbout, cheapest, combine, flatten, project, span, unflatten } from './points.js';
import type { Axes, Points } from './points.js';
import { faceNormals, sketchHull } from './quickhull.js';

export interface Box {
  readonly centre: Vec3;
  readonly axes: Axes;
  readonly halfExtents: Vec3;
  readonly volume: number;
}

/** The search runs on this many prominent corners; the box is then measured on all. */
const SKETCH_CORNERS = 96;
const ROUGH_CORNERS = 24;
const POLISHED_STARTS = 3;
/** The first and last tilt, in radians, that polishing tries. */
const FIRST_TILT = 0.4;
const LAST_TILT = 2e-4;
/** In radians. A round that saves a smaller share of the volume than its tilt over this has the tilt halved. */
const TILT_PER_GAIN = 100;
const MAX_TILTS = 40;
const TILT_DIRECTIONS = 5;
/** In radians. Successive tilts never repeat a direction. */
const GOLDEN_ANGLE = 2.399963229728653;
/** A turned box must save this share of the volume, so that rounding error turns none. */
const WORTH_TURNING = 1e-6;

export function boxAlong(points: Points, axes: Axes = vec3.AXES): Box {
  const [x, y, z] = axes.map((axis) => span(points, axis));
  const halfExtents: Vec3 = [(x.high - x.low) / 2, (y.high - y.low) / 2, (z.high - z.low) / 2];
  const centre = combine(axes, vec3.add([x.low, y.low, z.low], halfExtents));
  return { centre, axes, halfExtents, volume: 8 * halfExtents[0] * halfExtents[1] * halfExtents[2] };
}

/** The best box that lies flush with a face of the hull, then tilted for as long as that shrinks it. */
export function tightBox(points: Points): Box {
  const sketch = sketchHull(points, SKETCH_CORNERS);
  const starts = [vec3.X, ...faceNormals(sketch)]
    .map((normal) => boxAbout(sketch.points, normal))
    .sort((a, b) => a.volume - b.volume)
    .slice(0, POLISHED_STARTS);
  const candidates = starts.flatMap((start) => {
    // What the sketch left out matters only where it touches the box.
    const touching = start.axes.map((axis) => span(points, axis)).flatMap(({ lowest, highest }) => [lowest, highest]);
    return [start, polish(flatten([...unflatten(sketch.points), ...touching]), start.axes)];
  });
  const turned = cheapest(
    candidates.map(({ axes }) => boxAlong(points, nearestToModel(axes))),
    ({ volume }) => volume,
  );
  const aligned = boxAlong(points);
  return turned.volume < aligned.volume * (1 - WORTH_TURNING) ? turned : aligned;
}

/** A box that follows the main faces, at a small part of the cost of `tightBox`. */
export function roughBox(points: Points): Box {
  const sketch = sketchHull(points, ROUGH_CORNERS);
  const boxes = [vec3.X, ...faceNormals(sketch)].map((normal) => boxAbout(sketch.points, normal));
  return boxAlong(points, cheapest(boxes, ({ volume }) => volume).axes);
}

/** The smallest box need touch no face flush, as that of a tetrahedron shows. */
function polish(points: Points, axes: Axes): Box {
  let best = boxAlong(points, axes);
  let heading = 0;
  for (let tilt = FIRST_TILT, tries = 0; tilt > LAST_TILT && tries < MAX_TILTS; tries++) {
    const before = best.volume;
    for (let i = 0; i < 3 * TILT_DIRECTIONS; i++) {
      heading += GOLDEN_ANGLE;
      const tilted = combine(axesAbout(best.axes[i % 3]), [1, tilt * cos(heading), tilt * sin(heading)]);
      const box = boxAbout(points, vec3.normalize(tilted));
      if (box.volume < best.volume) best = box;
    }
    if (best.volume > before * (1 - tilt / TILT_PER_GAIN)) tilt /= 2;
  }
  return best;
}

/** The smallest box with one axis given. The smallest rectangle round an outline lies along one of its edges. */
function boxAbout(points: Points, axis: Vec3): Box {
  const basis = axesAbout(axis);
  const projected = project(points, vec3.ZERO, basis);
  const ring = outline(projected);
  let least = Infinity;
  let side = basis[1];
  ring.forEach((from, i) => {
    const to = ring[(i + 1) % ring.length];
    const u = projected[to + 1] - projected[from + 1];
    const v = projected[to + 2] - projected[from + 2];
    let low = 0;
    let high = 0;
    let depth = 0;
    for (const point of ring) {
      const du = projected[point + 1] - projected[from + 1];
      const dv = projected[point + 2] - projected[from + 2];
      low = Math.min(low, u * du + v * dv);
      high = Math.max(high, u * du + v * dv);
      depth = Math.max(depth, Math.abs(u * dv - v * du));
    }
    const area = ((high - low) * depth) / (u * u + v * v);
    if (area < least) {
      least = area;
      side = vec3.normalize(combine(basis, [0, u, v]), side);
    }
  });
  return boxAlong(points, [axis, side, vec3.cross(axis, side)]);
}

/** The same three lines, ordered and signed to be near X, Y and Z. */
function nearestToModel(axes: Axes): Axes {
  const pairs = axes.flatMap((x) => axes.filter((y) => y !== x).map((y) => [x, y]));
  const [x, y] = cheapest(pairs, ([a, b]) => -Math.abs(a[0]) - Math.abs(b[1]) - Math.abs(vec3.cross(a, b)[2])).map(
    (axis, k) => (axis[k] < 0 ? vec3.negate(axis) : axis),
  );
  return [x, y, vec3.cross(x, y)];
}

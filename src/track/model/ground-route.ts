/** Finds a line to start and respawn on, over ground of which only the triangles are known. */
import { cos, sin } from '../../core/math/elementary.js';
import { clamp, TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { World } from '../../physics/world.js';
import { MARK_SPACING, routeThrough } from '../route.js';
import type { Mark } from '../route.js';
import type { Route, Track } from '../track.js';

/** Shares of the ground's reach from its middle. Of equally good laps, the earlier wins. */
const LAP_SIZES = [0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2, 0.9, 0.1, 0.95];
/** In metres. A vehicle cannot follow a tighter lap. */
const MIN_RADIUS = 8;
/** The cosine of the steepest slope that a lap may cross: 35°. */
const MAX_SLOPE = 0.82;
/** In metres, from one mark to the next. More is a ledge or a wall. */
const MAX_STEP = 0.5;
/** In metres: ground needed to either side of the line, and the room that a lap claims. */
const [CLEARANCE, LANE_HALF_WIDTH] = [1.5, 10];
/** In marks: the shortest stretch worth starting on, and how far into it the start is. */
const [MIN_RUN, SET_IN] = [40, 8];
/** It bounds the time that the search takes. */
const MAX_MARKS = 4000;

/** An ellipse about the origin, dropped on to the ground from above. What cannot be ridden is marked as a gap. */
function drape(world: World, { min, max }: Track['bounds'], radiusX: number, radiusZ: number): Mark[] {
  const count = clamp(Math.ceil((TAU * Math.max(radiusX, radiusZ)) / MARK_SPACING), MIN_RUN, MAX_MARKS);
  const below = ([x, , z]: Vec3) => world.raycast([x, max[1] + 1, z], [0, -1, 0], max[1] - min[1] + 2);
  const plan = Array.from({ length: count }, (_, i): Vec3 => {
    return [-radiusX * cos((TAU * i) / count), min[1], radiusZ * sin((TAU * i) / count)];
  });
  const hits = plan.map(below);
  return plan.map((place, i): Mark => {
    const [hit, next] = [hits[i], hits[(i + 1) % count]];
    if (!hit) return { position: place, up: vec3.Y, halfWidth: LANE_HALF_WIDTH, gap: true };
    const joins = (other: typeof next, slack: number): boolean =>
      other !== null && Math.abs(vec3.dot(vec3.sub(other.point, hit.point), hit.normal)) < slack;
    const outward = vec3.normalize([place[0], 0, place[2]]);
    const sound =
      hit.normal[1] >= MAX_SLOPE &&
      joins(next, MAX_STEP) &&
      [-CLEARANCE, CLEARANCE].every((aside) => joins(below(vec3.addScaled(place, outward, aside)), MAX_STEP));
    return { position: hit.point, up: sound ? hit.normal : vec3.Y, halfWidth: LANE_HALF_WIDTH, gap: !sound };
  });
}

/** The longest stretch with no gap. A whole lap begins where it is most nearly level. */
function longestRun(marks: readonly Mark[]): { start: number; length: number } {
  if (!marks.some(({ gap }) => gap)) {
    const start = marks.reduce((best, { up }, i) => (up[1] > marks[best].up[1] ? i : best), 0);
    return { start, length: marks.length };
  }
  let best = { start: 0, length: 0 };
  for (let i = 0, length = 0; i < 2 * marks.length; i++) {
    length = marks[i % marks.length].gap ? 0 : length + 1;
    if (length > best.length) best = { start: (i + 1 - length + SET_IN) % marks.length, length };
  }
  return best;
}

/** `world` holds the ground alone, centred on the Y axis. Null if it has nowhere to ride. */
export function findRoute(world: World, bounds: Track['bounds']): Route | null {
  let best = { share: 0, marks: [] as Mark[] };
  for (const size of LAP_SIZES) {
    const [radiusX, , radiusZ] = vec3.scale(bounds.max, size);
    if (Math.max(radiusX, radiusZ) < MIN_RADIUS) continue;
    const marks = drape(world, bounds, radiusX, radiusZ);
    const { start, length } = longestRun(marks);
    if (length < MIN_RUN || length / marks.length <= best.share) continue;
    best = { share: length / marks.length, marks: [...marks.slice(start), ...marks.slice(0, start)] };
    if (best.share === 1) break;
  }
  return best.share > 0 ? routeThrough(best.marks) : null;
}

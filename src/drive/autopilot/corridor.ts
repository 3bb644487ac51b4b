/** The part of the road's width that a rival may use: inside the edges, and round the props. */
import { hypot } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BodyOptions } from '../../physics/world.js';
import { poseAt } from '../../track/prop-motion.js';
import type { Route, Track } from '../../track/track.js';
import { DEFAULT_TUNING } from '../../vehicles/board/tuning.js';

/** Offsets to the right of the route, in metres. */
export interface Span {
  readonly left: number;
  readonly right: number;
}

/** In metres from a board's centre: the least to the road's edge, and to the side of a prop. */
const [EDGE_MARGIN, PROP_MARGIN] = [2, 1.6];
/** In metres. Further aside, on open ground, the route no longer says much about the surface. */
const MAX_OFFSET = 6;
/** In radians: how far up the side of a pipe a rival goes. Higher up, a pipe that opens out would throw it off. */
const MAX_CLIMB = 0.5;
/** In metres. However the road curls or twists, there is this much room to each side for passing. */
export const MIN_ROOM = 1.5;
/** In metres: how finely the road is searched for props, across it and along it. */
const [LANE_WIDTH, PROBE_SPACING] = [0.5, 1];
/** In metres from the hull's centre to its underside, with a little to spare. */
const HULL_DEPTH = 0.3;

/** How many poses of a moving prop's period are looked at. */
const PATH_POSES = 16;

interface Obstacle {
  readonly position: Vec3;
  readonly radius: number;
  /** Whether a point lies within `margin` of it. */
  holds(point: Vec3, margin: number): boolean;
}

function obstacleOf({ shape, position = vec3.ZERO, rotation = quat.IDENTITY }: BodyOptions): Obstacle[] {
  const turn = quat.normalize(rotation);
  // Each is a box with rounded edges.
  const rounded = (core: Vec3, rounding: number): Obstacle => ({
    position,
    radius: vec3.length(core) + rounding,
    holds(point, margin) {
      const local = quat.unrotate(turn, vec3.sub(point, position));
      const [x, y, z] = local.map((value, axis) => Math.max(0, Math.abs(value) - core[axis]));
      return hypot(hypot(x, y), z) <= rounding + margin;
    },
  });
  if (shape.type === 'box') return [rounded(shape.halfExtents, 0)];
  if (shape.type === 'sphere') return [rounded(vec3.ZERO, shape.radius)];
  return shape.type === 'capsule' ? [rounded([0, shape.halfHeight, 0], shape.radius)] : [];
}

/** A prop on a path is an obstacle wherever it ever goes, and a loose one where it starts. */
function obstaclesOf({ props, movingProps = [] }: Pick<Track, 'props' | 'movingProps'>): Obstacle[] {
  const swept = movingProps.flatMap((prop) =>
    Array.from({ length: PATH_POSES }, (_, i) => ({
      ...props[prop.index],
      ...poseAt(prop, (i * prop.path.period) / PATH_POSES),
    })),
  );
  return [...props, ...swept].flatMap(obstacleOf);
}

/** What is left of `road` on each side of the offsets that are `blocked`, which are in order. */
function freeSpans(road: Span, blocked: readonly number[]): Span[] {
  const lefts = [road.left, ...blocked.map((offset) => Math.max(road.left, offset + PROP_MARGIN))];
  const rights = [...blocked.map((offset) => Math.min(road.right, offset - PROP_MARGIN)), road.right];
  return lefts.map((left, i) => ({ left, right: rights[i] })).filter(({ left, right }) => left <= right);
}

function blockedOffsets(route: Route, distance: number, spacing: number, near: readonly Obstacle[]): number[] {
  const probes = Array.from({ length: Math.ceil((2 * spacing) / PROBE_SPACING) + 1 }, (_, i) => {
    const { position, forward, up } = route.at(distance - spacing + i * PROBE_SPACING);
    return { hull: vec3.addScaled(position, up, DEFAULT_TUNING.rideHeight), right: vec3.cross(forward, up) };
  });
  const blocked: number[] = [];
  for (let offset = -MAX_OFFSET - PROP_MARGIN; offset <= MAX_OFFSET + PROP_MARGIN; offset += LANE_WIDTH) {
    const points = probes.map(({ hull, right }) => vec3.addScaled(hull, right, offset));
    if (near.some((obstacle) => points.some((point) => obstacle.holds(point, HULL_DEPTH)))) blocked.push(offset);
  }
  return blocked;
}

/** One span for each of `count` even steps round the route. What bars the whole road is taken to be a part of it. */
export function findCorridor(track: Pick<Track, 'route' | 'props' | 'movingProps'>, count: number): Span[] {
  const { route } = track;
  const spacing = route.length / count;
  const obstacles = obstaclesOf(track);
  let last: Span = { left: 0, right: 0 };
  return Array.from({ length: count }, (_, i) => {
    const { position, halfWidth, crossCurvature } = route.at(i * spacing);
    const upright = clamp(MAX_CLIMB / Math.abs(crossCurvature), MIN_ROOM, MAX_OFFSET);
    const reach = clamp(halfWidth - EDGE_MARGIN, 0, upright);
    const road = { left: -reach, right: reach };
    const range = spacing + MAX_OFFSET + PROP_MARGIN;
    const near = obstacles.filter((it) => vec3.distance(it.position, position) < it.radius + range);
    const spans = near.length > 0 ? freeSpans(road, blockedOffsets(route, i * spacing, spacing, near)) : [];
    // The one that has most in common with the last, so that it keeps to one side of a long prop.
    const shared = ({ left, right }: Span): number => Math.min(right, last.right) - Math.max(left, last.left);
    last = spans.toSorted((a, b) => shared(b) - shared(a)).at(0) ?? road;
    return last;
  });
}

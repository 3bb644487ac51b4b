import * as mat3 from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { PlacedShape } from '../collider.js';
import { leastSquares } from './least-squares.js';
import { polyhedronOf, type Plane } from './polyhedron.js';
import { longest, mean, span, type Surface } from './surface.js';

/** The points within `radius` of the segment from `a` to `b`: a capsule, or a sphere where the two are one. */
interface Round {
  readonly a: Vec3;
  readonly b: Vec3;
  readonly radius: number;
}

/** The shape that a surface is, or why it is not. */
export type Verdict = PlacedShape | string;

/** Every vertex must be within this share of the radius from the true surface. */
const ON_SURFACE = 0.01;
/**
 * Every face must be at least this share of the radius from the middle. Vertices alone cannot tell: those of a cube
 * (0.58) and of a cylinder (0.71 at most) lie on a sphere too. An icosahedron has 0.79, and eight segments 0.86.
 */
const FULLNESS = 0.75;
/** Gauss-Newton doubles its digits at each step, from a start that is right to one or two. */
const REFINEMENTS = 8;
/** In metres. A sphere named as a capsule gets this, since the solvers refuse a capsule with no length. */
const MIN_HALF_HEIGHT = 5e-6;
/** In radians. An axis this close to one of the model's was meant to be on it. */
const STRAIGHT = 1e-6;

/** The sphere through the vertices of a surface that is not flat: |p|² = 2 p·c + (r² − |c|²) is linear in its unknowns. */
export function recogniseSphere(surface: Surface): Verdict {
  const points = unitPoints(surface);
  const centre = vec3.read(leastSquares(points.map((p) => [...vec3.scale(p, 2), 1, vec3.dot(p, p)])), 0);
  const radius = points.reduce((sum, point) => sum + vec3.distance(point, centre), 0) / points.length;
  return (
    fault(surface, points, { a: centre, b: centre, radius }, 'sphere') ?? {
      shape: { type: 'sphere', radius: radius * surface.size },
      position: vec3.addScaled(surface.centre, centre, surface.size),
      rotation: quat.IDENTITY,
    }
  );
}

/** The capsule through the vertices of a surface that is not flat. */
export function recogniseCapsule(surface: Surface): Verdict {
  const points = unitPoints(surface);
  const fits = likelyAxes(points)
    .map((axis) => refined(points, capsuleAlong(points, axis)))
    .map((round) => ({ round, error: worstError(points, round) }));
  const { round } = fits.reduce((best, next) => (next.error < best.error ? next : best));
  const halfHeight = Math.max(MIN_HALF_HEIGHT, (vec3.distance(round.a, round.b) * surface.size) / 2);
  const axis = halfHeight > MIN_HALF_HEIGHT ? vec3.normalize(vec3.sub(round.b, round.a)) : vec3.Y;
  return (
    fault(surface, points, round, 'capsule') ?? {
      shape: { type: 'capsule', radius: round.radius * surface.size, halfHeight },
      position: vec3.addScaled(surface.centre, vec3.lerp(round.a, round.b, 0.5), surface.size),
      rotation: quat.layYAlong(vec3.AXES.find((model) => vec3.length(vec3.cross(model, axis)) < STRAIGHT) ?? axis),
    }
  );
}

/** About the origin and of size 1, so that the sums keep their digits however far away the mesh is. */
function unitPoints({ points, centre, size }: Surface): Vec3[] {
  return points.map((point) => vec3.scale(vec3.sub(point, centre), 1 / size));
}

function fault(surface: Surface, points: readonly Vec3[], round: Round, noun: string): string | null {
  const error = worstError(points, round);
  if (!(error <= ON_SURFACE * round.radius + (surface.noise + surface.quantum) / surface.size)) {
    return `its vertices are up to ${Math.ceil((100 * error) / round.radius)}% of the radius off the nearest ${noun}`;
  }
  const height = ({ normal, offset }: Plane): number =>
    offset - Math.max(vec3.dot(normal, round.a), vec3.dot(normal, round.b));
  if (polyhedronOf(points).planes.every((plane) => height(plane) >= FULLNESS * round.radius)) return null;
  return `its ${points.length} vertices lie on a ${noun}, but its faces cut deep into it, as a box's or a cylinder's do`;
}

/** The principal axes, and the line between the farthest vertices for a capsule so short that those say nothing. */
function likelyAxes(points: readonly Vec3[]): Vec3[] {
  const middle = mean(points);
  const offsets = points.map((point) => vec3.sub(point, middle));
  const spread = offsets.reduce((sum, p) => mat3.addScaled(sum, mat3.outer(p, p), 1), mat3.diagonal(vec3.ZERO));
  const { rotation } = mat3.principalAxes(spread);
  const tip = longest(offsets);
  const diameter = vec3.normalize(longest(offsets.map((offset) => vec3.sub(offset, tip))));
  return [diameter, ...vec3.AXES.map((axis) => quat.rotate(rotation, axis))];
}

function capsuleAlong(points: readonly Vec3[], axis: Vec3): Round {
  const middle = vec3.reject(mean(points), axis);
  const radius = vec3.length(longest(points.map((point) => vec3.sub(vec3.reject(point, axis), middle))));
  const [low, high] = span(points, axis);
  const inset = Math.min(radius, (high - low) / 2);
  return { a: vec3.addScaled(middle, axis, low + inset), b: vec3.addScaled(middle, axis, high - inset), radius };
}

/** Gauss-Newton on both ends and the radius. A point's height falls by (1 − t) n·da + t n·db + dr. */
function refined(points: readonly Vec3[], start: Round): Round {
  let best = start;
  for (let step = 0; step < REFINEMENTS; step++) {
    const round = best;
    const change = leastSquares(
      points.map((point) => {
        const { t, offset } = fromAxis(point, round);
        const normal = vec3.normalize(offset);
        return [...vec3.scale(normal, 1 - t), ...vec3.scale(normal, t), 1, vec3.length(offset) - round.radius];
      }),
    );
    const next = {
      a: vec3.add(round.a, vec3.read(change, 0)),
      b: vec3.add(round.b, vec3.read(change, 3)),
      radius: round.radius + change[6],
    };
    if (!(worstError(points, next) < worstError(points, round))) break;
    best = next;
  }
  return best;
}

function fromAxis(point: Vec3, { a, b }: Round): { t: number; offset: Vec3 } {
  const axis = vec3.sub(b, a);
  const squaredLength = vec3.dot(axis, axis);
  const t = squaredLength > 0 ? clamp(vec3.dot(vec3.sub(point, a), axis) / squaredLength, 0, 1) : 0;
  return { t, offset: vec3.sub(point, vec3.lerp(a, b, t)) };
}

function worstError(points: readonly Vec3[], round: Round): number {
  return points.reduce(
    (worst, p) => Math.max(worst, Math.abs(vec3.length(fromAxis(p, round).offset) - round.radius)),
    0,
  );
}

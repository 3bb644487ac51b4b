/** How deep balls, boxes and hulls lie in one another and in the ground. It owes nothing to any engine's collision code. */
import { boxCorners } from '../../core/math/box.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { convexHull } from '../../physics/convex-hull.js';
import type { Shape } from '../../physics/shape.js';
import type { Pose } from '../../physics/world.js';
import { greatest } from './measures.js';
import type { Pile } from './piles.js';
import type { Scene } from './scene.js';

/** The points within `radius` of the hull of `corners`. Of parallel normals or edges, one is kept. */
interface Convex {
  readonly corners: readonly Vec3[];
  readonly radius: number;
  readonly normals: readonly Vec3[];
  readonly edges: readonly Vec3[];
}

/** The sine of an angle under which two directions count as one. */
const PARALLEL = 1e-6;

function distinct(directions: readonly Vec3[]): Vec3[] {
  const kept: Vec3[] = [];
  for (const direction of directions.map((each) => vec3.normalize(each))) {
    if (kept.every((other) => vec3.length(vec3.cross(direction, other)) > PARALLEL)) kept.push(direction);
  }
  return kept;
}

function cornersOf(shape: Shape): readonly Vec3[] {
  if (shape.type === 'sphere') return [vec3.ZERO];
  if (shape.type === 'box') return boxCorners(shape.halfExtents);
  if (shape.type !== 'hull') throw new Error(`The overlap of a ${shape.type} is not measured`);
  return Array.from({ length: shape.points.length / 3 }, (_, i) => vec3.read(shape.points, 3 * i));
}

const radiusOf = (shape: Shape): number => (shape.type === 'sphere' ? shape.radius : 0);

function convexOf(shape: Shape): Convex {
  const solid = { corners: cornersOf(shape), radius: radiusOf(shape) };
  if (shape.type !== 'hull') return { ...solid, normals: vec3.AXES, edges: shape.type === 'box' ? vec3.AXES : [] };
  const { vertices, faces } = convexHull(shape);
  const sides = faces.map((face) => face.map((at, i) => vec3.sub(vertices[face[(i + 1) % face.length]], vertices[at])));
  return { ...solid, normals: distinct(sides.map(([u, v]) => vec3.cross(u, v))), edges: distinct(sides.flat()) };
}

function place({ corners, radius, normals, edges }: Convex, { position, rotation }: Pose): Convex {
  const turn = (v: Vec3): Vec3 => quat.rotate(rotation, v);
  const placed = corners.map((corner) => vec3.add(position, turn(corner)));
  return { corners: placed, radius, normals: normals.map(turn), edges: edges.map(turn) };
}

function reach({ corners, radius }: Convex, axis: Vec3): number {
  return corners.reduce((most, corner) => Math.max(most, vec3.dot(corner, axis)), -Infinity) + radius;
}

/** The separating axis theorem: two hulls overlap least along a face's normal or across two edges. */
function* axesOf(a: Convex, b: Convex, between: Vec3): Generator<Vec3> {
  yield between;
  yield* a.normals;
  yield* b.normals;
  for (const u of a.edges) for (const v of b.edges) yield vec3.cross(u, v);
}

/** Their overlap, or `least` if that is more. */
function overlap(a: Convex, b: Convex, between: Vec3, least: number): number {
  let depth = Infinity;
  for (const direction of axesOf(a, b, between)) {
    const axis = vec3.normalize(direction, vec3.Y);
    const back = vec3.negate(axis);
    depth = Math.min(depth, reach(a, axis) + reach(b, back), reach(a, back) + reach(b, axis));
    if (depth <= least) return least;
  }
  return depth;
}

/** In metres, between any two dynamic bodies. */
export function deepestOverlap({ dynamics }: Scene, poses: readonly Pose[]): number {
  const convexes = new Map([...new Set(dynamics.map(({ shape }) => shape))].map((shape) => [shape, convexOf(shape)]));
  const span = 2 * greatest([...convexes.values()].map((one) => greatest(one.corners.map(vec3.length)) + one.radius));
  const bodies = poses
    .map((pose, i) => ({ center: pose.position, convex: place(convexes.get(dynamics[i].shape)!, pose) }))
    .sort((a, b) => a.center[0] - b.center[0]);
  let deepest = 0;
  bodies.forEach((a, i) => {
    for (let j = i + 1; j < bodies.length && bodies[j].center[0] - a.center[0] < span; j++) {
      const between = vec3.sub(bodies[j].center, a.center);
      if (vec3.length(between) < span) deepest = overlap(a.convex, bodies[j].convex, between, deepest);
    }
  });
  return deepest;
}

/** In metres, for each body: how deep its corners lie in the ground or a wall. Negative if it is clear of them. */
export function sinkings(pile: Pile, poses: readonly Pose[]): number[] {
  return poses.map(({ position, rotation }, i) => {
    const { shape } = pile.dynamics[i];
    let deepest = -Infinity;
    for (const corner of cornersOf(shape)) {
      const [x, y, z] = vec3.add(position, quat.rotate(rotation, corner));
      const inWall = pile.walled ? Math.max(Math.abs(x), Math.abs(z)) - pile.halfWidth : -Infinity;
      deepest = Math.max(deepest, pile.groundAt(x, z) - y, inWall);
    }
    return deepest + radiusOf(shape);
  });
}

/** How many bodies have their middle under the ground or beyond its edge. */
export function escapes(pile: Pile, poses: readonly Pose[]): number {
  const inside = ([x, y, z]: Vec3): boolean =>
    Math.max(Math.abs(x), Math.abs(z)) < pile.halfWidth && y > pile.groundAt(x, z);
  return poses.filter(({ position }) => !inside(position)).length;
}

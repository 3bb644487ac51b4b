/** What the measures need to know of a body's shape. */
import { toWorld } from '../../../core/math/pose.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Body, Pose } from '../../../physics/body.js';
import { heightFieldMesh } from '../../../physics/height-field.js';
import { partFilter } from '../../../physics/part-settings.js';
import type { CollisionFilter, CompoundShape, Shape } from '../../../physics/shape.js';

export type Leaf = Exclude<Shape, CompoundShape>;
export type Solid = Pick<Body, 'shape'> & CollisionFilter;

export interface Bounds {
  readonly low: Vec3;
  readonly high: Vec3;
}

/** Its bounds are in the body's frame, and leave triggers out. */
export interface BodyGeometry extends Bounds {
  /** In metres: half the longest side of its bounds. */
  readonly radius: number;
  readonly hasTrigger: boolean;
}

/** A shape that is no compound, in the body's frame. */
export interface BodyPart extends Pose, CollisionFilter {
  readonly shape: Leaf;
}

/** In metres, for a body with no shape. */
const DEFAULT_RADIUS = 0.1;

export const ORIGIN: Pose = { position: vec3.ZERO, rotation: quat.IDENTITY };

/** Makes `of` run once for all the bodies that share a shape and a filter. */
export function onceForEachSolid<Result>(of: (solid: Solid) => Result): (solid: Solid) => Result {
  const known = new WeakMap<Shape, Map<string, Result>>();
  return (solid) => {
    const { shape, layer, mask, trigger } = solid;
    const [results, key] = [known.get(shape) ?? new Map<string, Result>(), `${layer} ${mask} ${trigger}`];
    if (!results.has(key)) known.set(shape, results.set(key, of(solid)));
    return results.get(key)!;
  };
}

export function partsOf(solid: Solid, pose = ORIGIN): BodyPart[] {
  const { shape, layer, mask, trigger } = solid;
  if (shape.type !== 'compound') return [{ shape, layer, mask, trigger, ...pose }];
  return shape.children.flatMap(({ position = vec3.ZERO, rotation = quat.IDENTITY, ...child }) =>
    partsOf(
      { shape: child.shape, ...partFilter(child, solid) },
      { position: toWorld(pose, position), rotation: quat.multiply(pose.rotation, rotation) },
    ),
  );
}

export const bodyGeometry = onceForEachSolid((solid): BodyGeometry => {
  const parts = partsOf(solid);
  const corners = parts.flatMap((part) =>
    part.trigger ? [] : cornersOf(leafBounds(part.shape)).flatMap((corner) => toWorld(part, corner)),
  );
  const { low, high } = boundsOf(corners.length > 0 ? corners : vec3.ZERO);
  const radius = Math.max(...vec3.sub(high, low)) / 2 || DEFAULT_RADIUS;
  return { low, high, radius, hasTrigger: parts.some(({ trigger }) => trigger) };
});

export function cornersOf({ low, high }: Bounds): Vec3[] {
  return [low, high].flatMap(([x]) => [low, high].flatMap(([, y]) => [low, high].map(([, , z]): Vec3 => [x, y, z])));
}

function boundsOf(points: ArrayLike<number>): Bounds {
  const [low, high] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (let i = 0; i < points.length; i++) {
    low[i % 3] = Math.min(low[i % 3], points[i]);
    high[i % 3] = Math.max(high[i % 3], points[i]);
  }
  return { low: vec3.read(low, 0), high: vec3.read(high, 0) };
}

const knownBounds = new WeakMap<Leaf, Bounds>();

export function leafBounds(shape: Leaf): Bounds {
  if (!knownBounds.has(shape)) knownBounds.set(shape, measure(shape));
  return knownBounds.get(shape)!;
}

function measure(shape: Leaf): Bounds {
  const centred = (high: Vec3): Bounds => ({ low: vec3.negate(high), high });
  switch (shape.type) {
    case 'box':
      return centred(shape.halfExtents);
    case 'sphere':
      return centred([shape.radius, shape.radius, shape.radius]);
    case 'capsule':
      return centred([shape.radius, shape.radius + shape.halfHeight, shape.radius]);
    case 'cylinder':
      return centred([shape.radius, shape.halfHeight, shape.radius]);
    case 'hull':
      return boundsOf(shape.points);
    case 'mesh':
      return boundsOf(shape.positions);
    case 'heightField':
      return boundsOf(heightFieldMesh(shape).positions);
  }
}

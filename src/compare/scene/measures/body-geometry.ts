/** What the measures need to know of a body's shape. */
import { boundsOf, cornersOf } from '../../../core/math/bounds.js';
import type { Bounds } from '../../../core/math/bounds.js';
import { poseToWorld, toWorld } from '../../../core/math/pose.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Body, Pose } from '../../../physics/body.js';
import { heightFieldMesh } from '../../../physics/height-field.js';
import { partFilter } from '../../../physics/part-settings.js';
import type { CollisionFilter, CompoundShape, Shape } from '../../../physics/shape.js';

export type Leaf = Exclude<Shape, CompoundShape>;
export type Solid = Pick<Body, 'shape'> & CollisionFilter;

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

const ORIGIN: Pose = { position: vec3.ZERO, rotation: quat.IDENTITY };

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
    partsOf({ shape: child.shape, ...partFilter(child, solid) }, poseToWorld(pose, { position, rotation })),
  );
}

export const bodyGeometry = onceForEachSolid((solid): BodyGeometry => {
  const parts = partsOf(solid);
  const corners = parts.flatMap((part) =>
    part.trigger ? [] : cornersOf(leafBounds(part.shape)).map((corner) => toWorld(part, corner)),
  );
  const { min, max } = boundsOf(corners.length > 0 ? corners : [vec3.ZERO]);
  const radius = Math.max(...vec3.sub(max, min)) / 2 || DEFAULT_RADIUS;
  return { min, max, radius, hasTrigger: parts.some(({ trigger }) => trigger) };
});

const knownBounds = new WeakMap<Leaf, Bounds>();

export function leafBounds(shape: Leaf): Bounds {
  if (!knownBounds.has(shape)) knownBounds.set(shape, measure(shape));
  return knownBounds.get(shape)!;
}

function measure(shape: Leaf): Bounds {
  const centred = (max: Vec3): Bounds => ({ min: vec3.negate(max), max });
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
      return boundsOf([shape.points]);
    case 'mesh':
      return boundsOf([shape.positions]);
    case 'heightField':
      return boundsOf([heightFieldMesh(shape).positions]);
  }
}

import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';

/** How the coefficients of a pair make one. Where the two differ, the later in this list wins. */
export const COMBINES = ['geometricMean', 'min', 'max', 'average', 'multiply'] as const;
export type Combine = (typeof COMBINES)[number];

export interface Material {
  /** Coulomb's coefficient while sliding. Default 0.5. */
  readonly friction: number;
  /** The coefficient at rest. It follows `friction` until it is given. */
  readonly staticFriction: number;
  /** From 0 to 1. Default 0. */
  readonly restitution: number;
  /** Default `min`. */
  readonly frictionCombine: Combine;
  /** Default `max`. */
  readonly restitutionCombine: Combine;
}

/** What a body or a part of it meets. */
export interface CollisionFilter {
  /** Bits for the layers that it is in. Default 1. */
  readonly layer: number;
  /** Bits for the layers that it meets. Two meet if each one's `mask` has a bit of the other's `layer`. Default all. */
  readonly mask: number;
  /** A trigger reports the dynamic bodies that touch it, and stops nothing. */
  readonly trigger: boolean;
}

export interface SphereShape {
  readonly type: 'sphere';
  readonly radius: number;
  /** A thin shell, with inertia 2/3 m r² where a solid ball has 2/5 m r². */
  readonly hollow?: boolean;
}

export interface BoxShape {
  readonly type: 'box';
  /** One of them may be 0, for flat ground. */
  readonly halfExtents: Vec3;
}

export interface CapsuleShape {
  readonly type: 'capsule';
  readonly radius: number;
  /** Half the length of the straight part, which lies along Y. */
  readonly halfHeight: number;
}

export interface CylinderShape {
  readonly type: 'cylinder';
  readonly radius: number;
  /** Half its length, which lies along Y. */
  readonly halfHeight: number;
}

export interface HullShape {
  readonly type: 'hull';
  /** Flat x, y, z. The shape is the convex hull of these points, which may lie in one plane but not on one line. */
  readonly points: ArrayLike<number>;
}

/** Triangles, solid from both sides. As a dynamic body, a closed mesh weighs as a solid and an open one as a shell. */
export interface MeshShape {
  readonly type: 'mesh';
  /** Flat x, y, z. */
  readonly positions: ArrayLike<number>;
  /** Three vertex numbers for each triangle. */
  readonly indices: ArrayLike<number>;
  /**
   * Whether the triangles stand for a smooth surface, so that on our solver a ball rolls over creases of under 20
   * degrees with no loss. Havok has no such thing. Default true.
   */
  readonly smooth?: boolean;
}

/** Ground, centred on its origin in X and Z, with two triangles to a cell. */
export interface HeightFieldShape {
  readonly type: 'heightField';
  /** `heights[row * columns + column]`. Columns run along +X, and rows along +Z. */
  readonly heights: ArrayLike<number>;
  /** These two count samples, not cells. */
  readonly columns: number;
  readonly rows: number;
  /** One size, or one for X and one for Z. */
  readonly cellSize: number | readonly [x: number, z: number];
  /** As for a mesh. */
  readonly smooth?: boolean;
}

/** A material or filter setting that is left out is the enclosing child's, and at last the body's. */
export interface CompoundChild extends Partial<Material>, Partial<CollisionFilter> {
  readonly shape: Shape;
  readonly position?: Vec3;
  readonly rotation?: Quat;
}

export interface CompoundShape {
  readonly type: 'compound';
  /** With none, the body touches nothing, as suits one that only carries joints. */
  readonly children: readonly CompoundChild[];
}

export type Shape =
  | SphereShape
  | BoxShape
  | CapsuleShape
  | CylinderShape
  | HullShape
  | MeshShape
  | HeightFieldShape
  | CompoundShape;

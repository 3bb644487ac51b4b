import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';

export interface SphereShape {
  readonly type: 'sphere';
  readonly radius: number;
  /** A thin shell, with inertia 2/3 m r² where a solid ball has 2/5 m r². */
  readonly hollow?: boolean;
}

export interface BoxShape {
  readonly type: 'box';
  readonly halfExtents: Vec3;
}

export interface CapsuleShape {
  readonly type: 'capsule';
  readonly radius: number;
  /** Half the length of the straight part, which lies along Y. */
  readonly halfHeight: number;
}

export interface HullShape {
  readonly type: 'hull';
  /** Flat x, y, z. The shape is the convex hull of these points, which must not all lie in one plane. */
  readonly points: ArrayLike<number>;
}

/** Triangles, solid from both sides. For static and kinematic bodies. */
export interface MeshShape {
  readonly type: 'mesh';
  /** Flat x, y, z. */
  readonly positions: ArrayLike<number>;
  /** Three vertex numbers for each triangle. */
  readonly indices: ArrayLike<number>;
}

export interface CompoundChild {
  readonly shape: Shape;
  readonly position?: Vec3;
  readonly rotation?: Quat;
}

export interface CompoundShape {
  readonly type: 'compound';
  readonly children: readonly CompoundChild[];
}

export type Shape = SphereShape | BoxShape | CapsuleShape | HullShape | MeshShape | CompoundShape;

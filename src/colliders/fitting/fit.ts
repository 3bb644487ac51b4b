import type { Quat } from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import type { BoxShape, CapsuleShape, HullShape, SphereShape } from '../../physics/shape.js';
import type { FitKind } from './kinds.js';

export { FIT_INFO, FIT_KINDS, isFitKind, type FitKind } from './kinds.js';

export interface FitMesh {
  /** Flat x, y, z. */
  readonly positions: ArrayLike<number>;
  /** Three vertex numbers for each triangle. Only the decomposition reads them. */
  readonly indices?: ArrayLike<number>;
}

export interface FitOptions {
  /** The most corners that `hull`, or one piece of `decomposition`, may have: 8 to 256. Default 64. */
  readonly maxVertices?: number;
  /** The most pieces that `decomposition` may give: 1 to 256. Default 32. */
  readonly maxPieces?: number;
  /** Called with the share of the work that is done, rising to 1. */
  readonly onProgress?: (share: number) => void;
}

export interface FitPiece {
  readonly shape: BoxShape | SphereShape | CapsuleShape | HullShape;
  readonly position: Vec3;
  readonly rotation: Quat;
}

export interface Fit {
  readonly kind: FitKind;
  /** One piece, or several for a decomposition, in the space of the mesh. */
  readonly pieces: readonly FitPiece[];
  /** Of all the pieces, in m³. */
  readonly volume: number;
  /** Of the convex hull of the mesh, in m³. A flat mesh is thickened first, so this is never zero. */
  readonly hullVolume: number;
}

export declare function fit(kind: FitKind, mesh: FitMesh, options?: FitOptions): Fit;

import type { Affine } from './affine.js';

export interface Geometry {
  /** Flat x, y, z. */
  readonly positions: Float64Array;
  /** Three vertex numbers for each triangle, anticlockwise seen from outside. */
  readonly indices: Uint32Array;
  /** The spacing of the grid to which an optimiser rounded the positions. */
  readonly quantum?: number;
}

export interface Part {
  readonly geometry: Geometry;
  /** From the geometry's space to the model's, unless it says otherwise. */
  readonly transform: Affine;
}

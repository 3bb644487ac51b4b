/** A model as every reader gives it: in metres, Y up and right-handed, with pivots, hierarchy and mirroring applied. */
import type { Mat3 } from '../core/math/mat3.js';
import type { Vec3 } from '../core/math/vec3.js';

export interface ModelMesh {
  /** The node's name, as the artist typed it. */
  readonly name: string;
  /** Flat x, y, z in the model's space. Corners that coincide are one vertex. */
  readonly positions: Float64Array;
  /** Three vertex numbers for each triangle, anticlockwise seen from outside. */
  readonly indices: Uint32Array;
  /** Where the node is scaled unevenly, what took its stored vertices to `positions`: p -> linear p + offset. */
  readonly transform?: { readonly linear: Mat3; readonly offset: Vec3 };
  /** A hull that our own export made, from a fit or another shape. No artist can cure its form or its overlaps. */
  readonly generated?: true;
}

export interface Model {
  /** One for each node that has triangles, whatever its materials: render and collision meshes alike. */
  readonly meshes: readonly ModelMesh[];
  /** What the reader passed over or had to guess. */
  readonly warnings: readonly string[];
  /** What our own export of a model with no collision mesh had in their place. */
  readonly fallback?: 'triangles' | 'none';
}

/** A model as every reader gives it: in metres, Y up and right-handed, with pivots, hierarchy and mirroring applied. */

export interface ModelMesh {
  /** The node's name, as the artist typed it. */
  readonly name: string;
  /** Flat x, y, z in the model's space. Corners that coincide are one vertex. */
  readonly positions: Float64Array;
  /** Three vertex numbers for each triangle, anticlockwise seen from outside. */
  readonly indices: Uint32Array;
}

export interface Model {
  /** One for each node that has triangles, whatever its materials: render and collision meshes alike. */
  readonly meshes: readonly ModelMesh[];
  /** What the reader passed over or had to guess. */
  readonly warnings: readonly string[];
}

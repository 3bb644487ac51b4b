/** A model with its hierarchy applied: a list of meshes, in metres, Y up and right-handed. */
import type { Affine } from './affine.js';
import type { NodeCollider } from './node-physics.js';
import type { NodeTree } from './node-tree.js';

export interface ModelMesh {
  /** The name that the artist gave it, on its node or on the node above. */
  readonly name: string;
  /** Other names that may mean it, likeliest first. */
  readonly aliases?: readonly string[];
  /** The index of the node that holds it, and which of that node's GPU instances it is. */
  readonly node?: number;
  readonly instance?: number;
  /** Flat x, y, z in the model's space. Corners that coincide are one vertex. */
  readonly positions: Float64Array;
  /** Three vertex numbers for each triangle, anticlockwise seen from outside. */
  readonly indices: Uint32Array;
  /** In metres: the spacing of the grid to which an optimiser rounded the positions. */
  readonly quantum?: number;
  /** Where the node is scaled unevenly, what took its stored vertices to `positions`. */
  readonly transform?: Affine;
  /** A hull that our own export made, from a fit or another shape. No artist can cure its form or its overlaps. */
  readonly generated?: true;
}

/** A collider that the file states as one, with `KHR_physics_rigid_bodies`. */
export interface DeclaredCollider extends Pick<NodeCollider, 'geometry'> {
  readonly name: string;
  /** The index of its node, and those of the nodes above, nearest first. */
  readonly nodes: readonly number[];
  /** From its node's space to the model's. */
  readonly world: Affine;
}

export interface Model extends Pick<NodeTree, 'warnings' | 'fallback'> {
  /** One for each node or GPU instance that has triangles, whatever its materials: render and collision meshes alike. */
  readonly meshes: readonly ModelMesh[];
  readonly declared?: readonly DeclaredCollider[];
}

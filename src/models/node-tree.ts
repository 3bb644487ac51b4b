/** What every reader gives: a tree of nodes, in metres, Y up and right-handed. Nodes share the geometry that they share in the file. */
import type { Affine } from './affine.js';
import type { Part } from './geometry.js';
import type { NodePhysics } from './node-physics.js';

export interface ModelNode {
  /** Its place among the file's nodes: in a glTF, its index. */
  readonly index: number;
  /** As the artist typed it. It may be empty, and other nodes may have the same. */
  readonly name: string;
  /** What else the file calls it, likeliest first: a glTF's name for its mesh, or its other groups in an OBJ. */
  readonly aliases?: readonly string[];
  readonly parent?: ModelNode;
  /** From the node's space to the model's. */
  readonly world: Affine;
  /** Its mesh, in its default pose: once, once for each GPU instance, or not at all. */
  readonly instances: readonly (readonly Part[])[];
  /** It may be no more than those faces of its parent that have one material. */
  readonly submesh?: true;
  /** A hull that our own export made, from a fit or another shape. */
  readonly generated?: true;
  readonly physics?: NodePhysics;
}

export interface NodeTree {
  /** In the file's order, so a parent may come after its child. */
  readonly nodes: readonly ModelNode[];
  /** What the reader passed over or had to guess. */
  readonly warnings: readonly string[];
  /** Those that matter only to a simulation of the physics that the file states. */
  readonly physicsWarnings?: readonly string[];
  /** What our own export of a model with no collision mesh had in their place. */
  readonly fallback?: 'triangles' | 'none';
}

/** Nearest first. */
export function ancestorsOf(node: ModelNode): ModelNode[] {
  const ancestors: ModelNode[] = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

export function labelOf({ name, aliases, index }: Pick<ModelNode, 'name' | 'aliases' | 'index'>): string {
  return name || aliases?.[0] || `Node${index}`;
}

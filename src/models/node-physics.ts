/** What `KHR_physics_rigid_bodies` says of a node, with its references followed and its defaults filled in. */
import type { ImplicitShape, JointDefinition, Motion, PhysicsFilter, PhysicsMaterial } from './gltf/physics-schema.js';
import type { Part } from './node-tree.js';

/** In the space of the node that has it. */
export type CollisionGeometry =
  | { readonly shape: ImplicitShape }
  | {
      readonly parts: readonly Part[];
      readonly convexHull: boolean;
      /** The indices of the nodes that the parts came from. */
      readonly nodes: readonly number[];
    };

export interface NodeCollider {
  readonly geometry: CollisionGeometry;
  readonly material?: PhysicsMaterial;
  readonly filter?: PhysicsFilter;
}

export interface NodeJoint extends JointDefinition {
  /** The index of the node that is the joint's second frame. */
  readonly connectedNode: number;
  readonly enableCollision: boolean;
}

export interface NodePhysics {
  readonly motion?: Motion;
  readonly collider?: NodeCollider;
  readonly trigger?: NodeCollider;
  readonly joint?: NodeJoint;
}

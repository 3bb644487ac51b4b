/** What `KHR_physics_rigid_bodies` says of a node, with its references followed and its defaults filled in. */
import type { Affine } from './affine.js';
import type { ImplicitShape, JointDefinition, Motion, PhysicsFilter, PhysicsMaterial } from './gltf/physics-schema.js';
import type { Part } from './geometry.js';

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

/** The file's animations move the node. */
export interface NodeAnimation {
  /** The index of the nearest node that is keyed: this one, or one above it. */
  readonly nearest: number;
  /** Whether a scale is keyed too. */
  readonly scales: boolean;
  /** In seconds. */
  readonly duration: number;
  worldAt(time: number): Affine;
}

export interface NodePhysics {
  readonly motion?: Motion;
  readonly collider?: NodeCollider;
  readonly trigger?: NodeCollider;
  /** The indices of the nodes whose triggers make up this node's compound one. */
  readonly triggerParts?: ReadonlySet<number>;
  readonly joint?: NodeJoint;
  readonly animation?: NodeAnimation;
}

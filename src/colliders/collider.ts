import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { BoxShape, CapsuleShape, CylinderShape, HullShape, MeshShape, SphereShape } from '../physics/shape.js';
import type { ModelMesh } from '../models/model.js';

export type ColliderShape = BoxShape | SphereShape | CapsuleShape | CylinderShape | HullShape | MeshShape;
export type ColliderKind = ColliderShape['type'];
export type Prefix = 'UCX' | 'MCDCX' | 'UBX' | 'USP' | 'UCP';

/** A shape and its place in the model's space. A hull or a mesh holds its own points: it is at the origin, unturned. */
export interface PlacedShape {
  readonly shape: ColliderShape;
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** Plain data, fit for JSON: points and indices are ordinary arrays. */
export interface Collider extends PlacedShape, Pick<ModelMesh, 'node' | 'instance'> {
  /** Its collision node, which the pieces of a split node share. A fit is named as an artist would: `UBX_Crate_00`. */
  readonly name: string;
  /** Its render mesh; of several levels of detail, the finest. */
  readonly mesh: string | null;
  /** Every level of detail of that mesh, finest first. */
  readonly meshes: readonly string[];
  /** The type of its shape. */
  readonly kind: ColliderKind;
  /** What asked for it: the node's prefix, the file's physics, a fit, or the render mesh's own triangles. */
  readonly source: Prefix | 'declared' | 'fit' | 'triangles';
  /** Its node is a hull that our own export made. */
  readonly generated?: true;
  /** Why it has this shape, in a sentence. */
  readonly explanation: string;
  /** For a fit: its kind, and its volume beside that of the mesh's convex hull, in m³. */
  readonly fit?: { readonly kind: string; readonly volume: number; readonly hullVolume: number };
}

export type WarningCode =
  | 'reader'
  | 'several-prefixes'
  | 'prefix-in-word'
  | 'no-render-mesh'
  | 'not-a-box'
  | 'not-a-sphere'
  | 'not-a-capsule'
  | 'concave'
  | 'open'
  | 'flat'
  | 'endless'
  | 'could-be-box'
  | 'overlap'
  | 'replaced';

export interface ColliderWarning {
  readonly code: WarningCode;
  /** The node at fault, or `null` for the file as a whole. */
  readonly node: string | null;
  readonly reason: string;
  /** What the artist can do about it. Empty for a reader's warning. */
  readonly cure: string;
  /** Node, reason and cure on one line. */
  readonly text: string;
}

export interface ColliderSet {
  readonly colliders: readonly Collider[];
  /** What is drawn, with the scale baked in. */
  readonly renderMeshes: readonly ModelMesh[];
  readonly warnings: readonly ColliderWarning[];
}

export function warning(code: WarningCode, node: string | null, reason: string, cure: string): ColliderWarning {
  const text = `${node === null ? '' : `${node}: `}${reason} ${cure}`;
  return { code, node, reason, cure, text: text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim() };
}

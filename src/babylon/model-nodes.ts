/** A loaded model, in the form that our file readers give. */
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import * as affine from '../models/affine.js';
import type { Affine } from '../models/affine.js';
import type { Part } from '../models/assembly.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { fromQuaternion, fromVector3 } from './vectors.js';

/** One node of the artist's file. */
export interface ModelNode {
  readonly name: string;
  readonly meshes: readonly AbstractMesh[];
}

/** Babylon's glTF loader splits a node of several materials into children that are named so. */
const PRIMITIVE = /_primitive\d+$/;

export function modelNodes(root: TransformNode): ModelNode[] {
  const meshes = [...('getTotalVertices' in root ? [root as AbstractMesh] : []), ...root.getChildMeshes()];
  const groups = new Map<Node, AbstractMesh[]>();
  for (const mesh of meshes.filter((each) => each.getTotalVertices() > 0)) {
    const node = (PRIMITIVE.test(mesh.name) && mesh.parent) || mesh;
    groups.set(node, [...(groups.get(node) ?? []), mesh]);
  }
  return Array.from(groups, ([{ name }, group]) => ({ name, meshes: group }));
}

/** From the world to the frame of a body on `root`. A body has a place and a turn, so every scale stays on the points. */
export function toBodyFrame(root: TransformNode): Affine {
  const back = quat.inverse(quat.normalize(fromQuaternion(refreshed(root).absoluteRotationQuaternion)));
  return affine.compose(quat.rotate(back, vec3.negate(fromVector3(root.absolutePosition))), back);
}

/** The mesh's triangles and their place: once, or once for each thin instance. */
export function partsOf(mesh: AbstractMesh, frame: Affine): Part[] {
  const positions = Float64Array.from(mesh.getVerticesData('position') ?? []);
  const listed = mesh.getIndices();
  const indices = listed?.length
    ? Uint32Array.from(listed)
    : Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
  const transform = affine.multiply(frame, affine.fromColumns(refreshed(mesh).getWorldMatrix().m));
  const copies =
    mesh instanceof Mesh && mesh.hasThinInstances
      ? mesh.thinInstanceGetWorldMatrices().map(({ m }) => affine.multiply(transform, affine.fromColumns(m)))
      : [transform];
  return copies.map((copy) => ({ geometry: { positions, indices }, transform: copy }));
}

/** Babylon keeps a world matrix for the whole frame, whatever has moved since. This also renews the node's parents. */
function refreshed<T extends TransformNode>(node: T): T {
  node.computeWorldMatrix(true);
  return node;
}

/** A loaded model, as the tree that our file readers give. */
import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import * as affine from '../models/affine.js';
import type { Affine } from '../models/affine.js';
import type { Geometry, Part } from '../models/geometry.js';
import type { ModelNode, NodeTree } from '../models/node-tree.js';
import { quantumOf } from '../models/quantisation.js';
import { triangleList } from '../models/triangle-lists.js';
import type { Topology } from '../models/triangle-lists.js';
import { fromQuaternion, fromVector3 } from './vectors.js';

/** Babylon's glTF loader splits a node of several materials into children that are named so. */
const PRIMITIVE = /_primitive\d+$/;
/** What that loader calls a nameless node. */
const NAMELESS = /^(node\d+|__root__)$/;

const TOPOLOGIES: Readonly<Partial<Record<number, Topology>>> = {
  [Constants.MATERIAL_TriangleStripDrawMode]: 'strip',
  [Constants.MATERIAL_TriangleFanDrawMode]: 'fan',
};
/** The greatest value of each type of whole number. */
const RANGES: Readonly<Partial<Record<number, number>>> = {
  [VertexBuffer.BYTE]: 127,
  [VertexBuffer.UNSIGNED_BYTE]: 255,
  [VertexBuffer.SHORT]: 32767,
  [VertexBuffer.UNSIGNED_SHORT]: 65535,
};

/** In the frame of a body on `root`. A node's index is its place in `sources`. */
export function modelTree(root: TransformNode): NodeTree & { readonly sources: readonly Node[] } {
  const frame = toBodyFrame(root);
  const sources = [root, ...root.getDescendants()];
  const nodes = new Map<Node | null, ModelNode>();
  sources.forEach((source, index) => {
    const parent = nodes.get(source.parent);
    const world = affine.multiply(frame, affine.fromColumns(source.computeWorldMatrix(true).m));
    const drawn = source instanceof AbstractMesh && source.getTotalVertices() > 0;
    nodes.set(source, {
      index,
      name: NAMELESS.test(source.name) ? '' : source.name,
      parent,
      world,
      instances: drawn ? instancesOf(source, world) : [],
      submesh: parent && PRIMITIVE.test(source.name) ? true : undefined,
    });
  });
  return { nodes: [...nodes.values()], warnings: [], sources };
}

/** From the world to the frame of a body on `root`. A body has a place and a turn, so every scale stays on the points. */
function toBodyFrame(root: TransformNode): Affine {
  // Babylon keeps a world matrix for the whole frame, whatever has moved since.
  root.computeWorldMatrix(true);
  const back = quat.inverse(quat.normalize(fromQuaternion(root.absoluteRotationQuaternion)));
  return affine.compose(quat.rotate(back, vec3.negate(fromVector3(root.absolutePosition))), back);
}

/** Once, or once for each thin instance. The triangles are read on demand, as a render mesh is needed only for its name. */
function instancesOf(mesh: AbstractMesh, world: Affine): Part[][] {
  const transforms =
    mesh instanceof Mesh && mesh.hasThinInstances
      ? mesh.thinInstanceGetWorldMatrices().map(({ m }) => affine.multiply(world, affine.fromColumns(m)))
      : [world];
  let geometry: Geometry | undefined;
  return transforms.map((transform) => [
    {
      transform,
      get geometry() {
        return (geometry ??= geometryOf(mesh));
      },
    },
  ]);
}

function geometryOf(mesh: AbstractMesh): Geometry {
  const stored = Float64Array.from(mesh.getVerticesData(VertexBuffer.PositionKind) ?? []);
  mesh.skeleton?.prepare(true);
  const positions = Float64Array.from(mesh.getPositionData(true, true) ?? []);
  const listed = mesh.getIndices();
  const corners = listed?.length ? listed : null;
  // The glTF loader keeps the mode on the material, and so loses it with `skipMaterials`.
  const unstated = (corners?.length ?? positions.length / 3) % 3 === 0 ? 'list' : 'strip';
  const indices = triangleList(TOPOLOGIES[mesh.material?.fillMode ?? -1] ?? unstated, corners, positions.length / 3);

  const buffer = mesh.getVertexBuffer(VertexBuffer.PositionKind);
  const range = RANGES[buffer?.type ?? VertexBuffer.FLOAT];
  const unit = range === undefined ? 0 : 1 / (buffer?.normalized ? range : 1);
  return { positions, indices, quantum: quantumOf(stored, unit) };
}

/** An FBX mesh as a viewer first shows it: with the default weights of its blend shapes, and posed by its skin. */
import { getChildren } from '@babylonjs/loaders/FBX/interpreter/connections.js';
import type { FBXObjectMap } from '@babylonjs/loaders/FBX/interpreter/connections.js';
import { resolveNumberProperty } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { findChildByName, getNodeArray, getPropertyValue } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import type { FBXNode } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import * as vec3 from '../core/math/vec3.js';
import * as affine from './affine.js';
import type { Affine } from './affine.js';
import type { Geometry } from './geometry.js';

/** As a share of a mesh's size. A pose within this of the bind pose is that pose, but for the rounding of its matrices. */
const AT_REST = 1e-4;

export function numbersOf(node: FBXNode, field: string): ArrayLike<number> {
  return getNodeArray(findChildByName(node, field)) ?? [];
}

/** The sub-deformers of a geometry's deformers of one type. */
function subDeformers(graph: FBXObjectMap, geometry: number, type: string): { id: number; node: FBXNode }[] {
  return getChildren(graph, geometry, 'Deformer')
    .filter(({ node }) => getPropertyValue<string>(node, 2) === type)
    .flatMap(({ id }) => getChildren(graph, id, 'Deformer'));
}

/** Of a channel's in-between shapes, only the last, which is at full weight, is used. */
export function blendShapes(graph: FBXObjectMap, id: number, geometry: Geometry): Geometry {
  let { positions } = geometry;
  for (const channel of subDeformers(graph, id, 'BlendShape')) {
    const stated = findChildByName(channel.node, 'DeformPercent');
    const weight =
      resolveNumberProperty(channel.node, undefined, 'DeformPercent', Number(stated?.properties[0]?.value ?? 0)) / 100;
    const shape = getChildren(graph, channel.id, 'Geometry').at(-1);
    if (!weight || !shape) continue;
    if (positions === geometry.positions) positions = positions.slice();
    const [vertices, shifts] = [numbersOf(shape.node, 'Indexes'), numbersOf(shape.node, 'Vertices')];
    for (let i = 0; i < 3 * vertices.length; i++)
      positions[3 * vertices[Math.floor(i / 3)] + (i % 3)] += weight * shifts[i];
  }
  return { ...geometry, positions };
}

/**
 * Linear blend skinning, with the result left in the geometry's own space. A cluster's `Transform` goes from the mesh's
 * node to its bone as they were bound. `node` and `placed` are the world matrices of that node and of its geometry.
 */
export function skin(
  graph: FBXObjectMap,
  id: number,
  geometry: Geometry,
  { node, placed }: Record<'node' | 'placed', Affine>,
  boneAt: (id: number) => Affine,
): Geometry {
  const clusters = subDeformers(graph, id, 'Skin');
  if (clusters.length === 0 || affine.determinant(placed) === 0) return geometry;
  const [toNode, toGeometry] = [affine.multiply(affine.inverse(node), placed), affine.inverse(placed)];
  const shifts = new Float64Array(geometry.positions.length);
  const totals = new Float64Array(shifts.length / 3);
  for (const cluster of clusters) {
    const [bone, bind] = [getChildren(graph, cluster.id, 'Model').at(0), numbersOf(cluster.node, 'Transform')];
    if (!bone || bind.length !== 16) continue;
    const pose = [toGeometry, boneAt(bone.id), affine.fromColumns(bind), toNode].reduce(affine.multiply);
    const [vertices, weights] = [numbersOf(cluster.node, 'Indexes'), numbersOf(cluster.node, 'Weights')];
    for (let i = 0; i < vertices.length; i++) {
      const [vertex, point] = [vertices[i], vec3.read(geometry.positions, 3 * vertices[i])];
      vec3
        .sub(affine.apply(pose, point), point)
        .forEach((shift, axis) => (shifts[3 * vertex + axis] += weights[i] * shift));
      totals[vertex] += weights[i];
    }
  }
  const reach = geometry.positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (shifts.every((shift) => Math.abs(shift) <= AT_REST * reach)) return geometry;
  return {
    ...geometry,
    positions: geometry.positions.map((value, i) => value + shifts[i] / (totals[Math.floor(i / 3)] || 1)),
  };
}

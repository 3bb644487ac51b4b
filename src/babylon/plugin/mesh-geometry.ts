/** Hulls, triangles and height fields from Babylon's meshes, in a body's frame: scaled, but not turned or moved. */
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { PhysicsShapeParameters } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { InputError } from '../../core/input-error.js';
import type { HeightFieldShape, MeshShape } from '../../physics/shape.js';

/** Vertices that are nearer than this share of a ground's width are on one line of its grid. */
const GRID_ROUNDING = 1e-4;

/** A child that has a body of its own is left out. */
export function meshTriangles({
  mesh: root,
  includeChildMeshes,
}: PhysicsShapeParameters & { mesh: AbstractMesh }): MeshShape {
  const toRoot = Matrix.Invert(root.computeWorldMatrix(true));
  const scaling = scalingOf(root);
  const positions: number[] = [];
  const indices: number[] = [];
  const add = (mesh: AbstractMesh, matrix: Matrix): void => {
    const first = positions.length / 3;
    for (const value of placedVertices(mesh, matrix)) positions.push(value);
    const given = mesh.getIndices?.();
    const corners = given?.length ? given : Array.from({ length: positions.length / 3 - first }, (_, i) => i);
    // Front faces wind the other way in a left-handed scene.
    const [second, third] = root.getScene().useRightHandedSystem ? [1, 2] : [2, 1];
    for (let i = 0; i + 2 < corners.length; i += 3) {
      indices.push(first + corners[i], first + corners[i + second], first + corners[i + third]);
    }
  };
  add(root, scaling);
  for (const child of includeChildMeshes ? root.getChildMeshes(false) : []) {
    if (!child.physicsBody) add(child, child.computeWorldMatrix(true).multiply(toRoot).multiply(scaling));
  }
  return { type: 'mesh', positions, indices };
}

export function heightField(options: PhysicsShapeParameters): HeightFieldShape {
  if (options.groundMesh) return groundField(options.groundMesh);
  const { numHeightFieldSamplesX: columns, numHeightFieldSamplesZ: rows, heightFieldData: data } = options;
  const { heightFieldSizeX: width, heightFieldSizeZ: depth } = options;
  if (!columns || !rows || !width || !depth || !data) {
    throw new InputError(
      'a HEIGHTFIELD shape needs a groundMesh, or its two sizes, its two numbers of samples and its data',
    );
  }
  // Babylon's rows run toward -Z.
  const heights = Array.from(
    { length: columns * rows },
    (_, i) => data[(rows - 1 - Math.floor(i / columns)) * columns + (i % columns)],
  );
  return { type: 'heightField', heights, columns, rows, cellSize: [width / (columns - 1), depth / (rows - 1)] };
}

/** As on `HavokPlugin`, the field is centred on its body, and heights count from the mesh's lowest point. */
function groundField(mesh: AbstractMesh): HeightFieldShape {
  mesh.computeWorldMatrix(true);
  const vertices = placedVertices(mesh, scalingOf(mesh));
  const [xs, ys, zs] = [0, 1, 2].map((axis) => vertices.filter((_, i) => i % 3 === axis));
  const [across, along] = [gridLines(xs), gridLines(zs)];
  const [columns, rows] = [across.count, along.count];
  if (columns < 2 || rows < 2 || columns * rows > xs.length) {
    throw new InputError(`groundMesh "${mesh.name}" is no even grid in X and Z; give it a MESH shape`);
  }
  // Babylon turns a mirrored node's body upside down.
  const lower = mesh.absoluteScaling.y < 0 ? Math.max : Math.min;
  const lowest = ys.reduce((least, y) => lower(least, y));
  const heights = new Float64Array(columns * rows);
  ys.forEach((y, i) => (heights[along.indexOf(zs[i]) * columns + across.indexOf(xs[i])] = y - lowest));
  return { type: 'heightField', heights, columns, rows, cellSize: [across.spacing, along.spacing] };
}

/** The evenly spaced lines on which these coordinates lie, but for rounding. If there are none, `count` is 0. */
function gridLines(values: Float64Array): { count: number; spacing: number; indexOf: (value: number) => number } {
  const sorted = values.toSorted();
  const [first, span] = [sorted[0], sorted[sorted.length - 1] - sorted[0]];
  const count = sorted.filter((value, i) => i === 0 || value - sorted[i - 1] > GRID_ROUNDING * span).length;
  const spacing = span / (count - 1);
  const indexOf = (value: number): number => Math.round((value - first) / spacing);
  const isEven = sorted.every((value) => Math.abs(first + indexOf(value) * spacing - value) <= GRID_ROUNDING * span);
  return { count: isEven ? count : 0, spacing, indexOf };
}

function scalingOf({ absoluteScaling: { x, y, z } }: AbstractMesh): Matrix {
  return Matrix.Scaling(x, y, z);
}

/** A `TransformNode` may stand in for a mesh, to gather its children. */
function placedVertices(mesh: AbstractMesh, matrix: Matrix): Float64Array {
  const vertices = Float64Array.from(mesh.getVerticesData?.('position') ?? []);
  const point = new Vector3();
  for (let i = 0; i < vertices.length; i += 3) {
    Vector3.TransformCoordinatesFromFloatsToRef(vertices[i], vertices[i + 1], vertices[i + 2], matrix, point);
    vertices.set(point.asArray(), i);
  }
  return vertices;
}

/** What JavaScript calls to make and free shapes. */
import { create, destroy } from '../memory/records';
import { buildBvh } from './bvh';
import { HeightField } from './height-field';
import { findWinding, Mesh } from './mesh';
import { Shape, ShapeKind } from './shape';
import { TriangleShape } from './triangle-shape';

export { createBox } from './box';
export { createCapsule } from './capsule';
export { createCylinder } from './cylinder';
export { createHull } from './hull';
export { createSphere } from './sphere';

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function free(address: usize): void {
  heap.free(address);
}

/** The mesh takes over both arrays, which came from `allocate`. */
export function createMesh(vertices: usize, indices: usize, triangleCount: i32, isSmooth: bool): Shape {
  const mesh = create<Mesh>();
  mesh.kind = ShapeKind.Mesh;
  mesh.indices = indices;
  finishTriangles(mesh, vertices, triangleCount, isSmooth);
  mesh.winding = findWinding(mesh);
  return mesh;
}

/** The height field takes over `heights`, which came from `allocate`. */
export function createHeightField(
  heights: usize,
  columns: i32,
  rows: i32,
  cellX: f64,
  cellZ: f64,
  isSmooth: bool,
): Shape {
  const field = create<HeightField>();
  field.kind = ShapeKind.HeightField;
  field.columns = columns;
  field.rows = rows;
  field.cellX = cellX;
  field.cellZ = cellZ;
  return finishTriangles(field, heights, 2 * (columns - 1) * (rows - 1), isSmooth);
}

function finishTriangles(shape: TriangleShape, vertices: usize, triangleCount: i32, isSmooth: bool): Shape {
  shape.isMesh = true;
  shape.isSmooth = isSmooth;
  shape.vertices = vertices;
  shape.triangleCount = triangleCount;
  buildBvh(shape);
  return shape;
}

export function destroyShape(shape: Shape): void {
  if (shape.isMesh) {
    const triangles = changetype<TriangleShape>(shape);
    heap.free(triangles.nodes);
    heap.free(triangles.order);
    heap.free(triangles.vertices);
  }
  if (shape.kind === ShapeKind.Mesh) heap.free(changetype<Mesh>(shape).indices);
  destroy(shape);
}

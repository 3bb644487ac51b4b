/** Hands one leaf of a shape to the kernel. */
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { restingHull } from '../../convex-hull.js';
import { cellSizes } from '../../height-field.js';
import type { CompoundShape, HeightFieldShape, HullShape, MeshShape, Shape } from '../../shape.js';

/** What kernel/shapes/exports.ts gives. Shapes and arrays are addresses in `memory`. */
export interface ShapeExports {
  readonly memory: WebAssembly.Memory;
  allocate(bytes: number): number;
  free(address: number): void;
  createSphere(radius: number): number;
  createCapsule(radius: number, halfHeight: number): number;
  createCylinder(radius: number, halfHeight: number): number;
  createBox(halfX: number, halfY: number, halfZ: number): number;
  createHull(points: number, count: number, sizes: number, faces: number, corners: number, cornerCount: number): number;
  createMesh(vertices: number, indices: number, triangleCount: number, isSmooth: boolean): number;
  createHeightField(heights: number, columns: number, rows: number, x: number, z: number, isSmooth: boolean): number;
  destroyShape(shape: number): void;
}

export interface UploadedShape {
  readonly address: number;
  /** Where the kernel's frame lies in the leaf's. */
  readonly offset: Vec3;
}

export function uploadShape(kernel: ShapeExports, leaf: Exclude<Shape, CompoundShape>): UploadedShape {
  switch (leaf.type) {
    case 'sphere':
      return { address: kernel.createSphere(leaf.radius), offset: vec3.ZERO };
    case 'capsule':
      return { address: kernel.createCapsule(leaf.radius, leaf.halfHeight), offset: vec3.ZERO };
    case 'cylinder':
      return { address: kernel.createCylinder(leaf.radius, leaf.halfHeight), offset: vec3.ZERO };
    case 'box':
      return { address: kernel.createBox(...leaf.halfExtents), offset: vec3.ZERO };
    case 'hull':
      return uploadHull(kernel, leaf);
    case 'mesh':
      return uploadMesh(kernel, leaf);
    case 'heightField':
      return uploadHeightField(kernel, leaf);
  }
}

function uploadHull(kernel: ShapeExports, shape: HullShape): UploadedShape {
  const { vertices, faces } = restingHull(shape);
  const offset = surfaceCentroid(vertices, faces);
  const corners = faces.flat();
  const points = uploadFloats(kernel, vertices.flat(), offset);
  const sizes = uploadIntegers(
    kernel,
    faces.map((face) => face.length),
  );
  const numbers = uploadIntegers(kernel, corners);
  const address = kernel.createHull(points, vertices.length, sizes, faces.length, numbers, corners.length);
  for (const array of [numbers, sizes, points]) kernel.free(array);
  return { address, offset };
}

/** It lies well inside, where the mean of a cone's vertices would lie almost in its base, and serves a flat hull too. */
function surfaceCentroid(vertices: readonly Vec3[], faces: readonly (readonly number[])[]): Vec3 {
  let moment = vec3.ZERO;
  let total = 0;
  for (const face of faces) {
    for (let i = 2; i < face.length; i++) {
      const [a, b, c] = [vertices[face[0]], vertices[face[i - 1]], vertices[face[i]]];
      const area = vec3.length(vec3.cross(vec3.sub(b, a), vec3.sub(c, a)));
      moment = vec3.addScaled(moment, vec3.add(vec3.add(a, b), c), area / 3);
      total += area;
    }
  }
  return vec3.scale(moment, 1 / total);
}

function uploadMesh(kernel: ShapeExports, { positions, indices, smooth = true }: MeshShape): UploadedShape {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < indices.length; i++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[3 * indices[i] + axis];
      if (value < low[axis]) low[axis] = value;
      if (value > high[axis]) high[axis] = value;
    }
  }
  const offset = vec3.scale(vec3.add(vec3.read(low, 0), vec3.read(high, 0)), 0.5);
  const vertices = uploadFloats(kernel, positions, offset);
  return { address: kernel.createMesh(vertices, uploadIntegers(kernel, indices), indices.length / 3, smooth), offset };
}

function uploadHeightField(kernel: ShapeExports, shape: HeightFieldShape): UploadedShape {
  const { heights, columns, rows, smooth = true } = shape;
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < heights.length; i++) {
    if (heights[i] < low) low = heights[i];
    if (heights[i] > high) high = heights[i];
  }
  const middle = (low + high) / 2;
  const samples = uploadFloats(kernel, heights, [middle, middle, middle]);
  const address = kernel.createHeightField(samples, columns, rows, ...cellSizes(shape), smooth);
  return { address, offset: [0, middle, 0] };
}

/** Takes `origin` from each three of the values. */
function uploadFloats(kernel: ShapeExports, values: ArrayLike<number>, origin: Vec3): number {
  const address = kernel.allocate(8 * values.length);
  const floats = new Float64Array(kernel.memory.buffer, address >>> 0, values.length);
  for (let i = 0; i < values.length; i++) floats[i] = values[i] - origin[i % 3];
  return address;
}

function uploadIntegers(kernel: ShapeExports, values: ArrayLike<number>): number {
  const address = kernel.allocate(4 * values.length);
  new Int32Array(kernel.memory.buffer, address >>> 0, values.length).set(values);
  return address;
}

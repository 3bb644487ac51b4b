import { clamp } from '../core/math/scalar.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { HeightFieldShape, MeshShape } from './shape.js';

const meshes = new WeakMap<HeightFieldShape, MeshShape>();

export function cellSizes({ cellSize }: HeightFieldShape): readonly [x: number, z: number] {
  return typeof cellSize === 'number' ? [cellSize, cellSize] : cellSize;
}

/**
 * The one triangulation of a height field, worked out once. Cell `row * (columns - 1) + column` holds two triangles
 * that face up, and is cut from its corner at +X -Z to the one at -X +Z, as Babylon cuts a ground.
 */
export function heightFieldMesh(shape: HeightFieldShape): MeshShape {
  const mesh = meshes.get(shape) ?? triangulate(shape);
  meshes.set(shape, mesh);
  return mesh;
}

/** The number of the triangle over or under a point in the shape's own frame. */
export function triangleAt(shape: HeightFieldShape, [x, , z]: Vec3): number {
  const { columns, rows } = shape;
  const [sizeX, sizeZ] = cellSizes(shape);
  const [u, v] = [x / sizeX + (columns - 1) / 2, z / sizeZ + (rows - 1) / 2];
  const [column, row] = [clamp(Math.floor(u), 0, columns - 2), clamp(Math.floor(v), 0, rows - 2)];
  return 2 * (row * (columns - 1) + column) + (u - column + v - row > 1 ? 1 : 0);
}

function triangulate(shape: HeightFieldShape): MeshShape {
  const { heights, columns, rows, smooth = true } = shape;
  const [sizeX, sizeZ] = cellSizes(shape);
  const positions = new Float64Array(3 * columns * rows);
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  for (let row = 0, sample = 0, corner = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, sample++) {
      positions[3 * sample] = (column - (columns - 1) / 2) * sizeX;
      positions[3 * sample + 1] = heights[sample];
      positions[3 * sample + 2] = (row - (rows - 1) / 2) * sizeZ;
      if (row === rows - 1 || column === columns - 1) continue;
      const beyond = sample + columns;
      indices.set([sample, beyond, sample + 1, sample + 1, beyond, beyond + 1], corner);
      corner += 6;
    }
  }
  return { type: 'mesh', positions, indices, smooth };
}

import type { Vec3 } from '../../core/math/vec3.js';
import type { MeshShape } from '../../physics/shape.js';

/** A sheet of `rows` by `columns` cells, each of two triangles. */
export function gridMesh(rows: number, columns: number, vertex: (row: number, column: number) => Vec3): MeshShape {
  const positions: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      positions.push(...vertex(row, column));
      const here = row * (columns + 1) + column;
      const next = here + columns + 1;
      if (row < rows && column < columns) indices.push(here, here + 1, next, here + 1, next + 1, next);
    }
  }
  return { type: 'mesh', positions, indices };
}

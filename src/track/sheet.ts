/** Triangles from a grid of vertices. */
import type { Vec3 } from '../math/vec3.js';
import type { Surface } from './track.js';

export interface Vertex {
  readonly position: Vec3;
  readonly normal: Vec3;
  readonly u: number;
  readonly v: number;
}

/** Seen from the side of its normals with its rows going away, its columns run to the right. */
export interface Grid {
  readonly rows: number;
  readonly columns: number;
  vertex(row: number, column: number): Vertex;
  /** There are no triangles between this row and the next. */
  isOpen?(row: number): boolean;
}

/** About the most cells that one track gets. A track that would need more gets larger facets. */
export const MAX_CELLS = 150_000;

export type Sheet = Pick<Surface, 'positions' | 'indices' | 'normals' | 'uvs'>;

/** Triangles wind anticlockwise about their normals. */
export function triangulate(grids: readonly Grid[]): Sheet {
  const count = grids.reduce((sum, grid) => sum + grid.rows * grid.columns, 0);
  const positions = new Float64Array(3 * count);
  const normals = new Float32Array(3 * count);
  const uvs = new Float32Array(2 * count);
  const indices = new Uint32Array(6 * count);
  let index = 0;
  let corners = 0;
  for (const grid of grids) {
    for (let row = 0; row < grid.rows; row++) {
      const joined = row + 1 < grid.rows && grid.isOpen?.(row) !== true;
      for (let column = 0; column < grid.columns; column++, index++) {
        const { position, normal, u, v } = grid.vertex(row, column);
        for (let axis = 0; axis < 3; axis++) {
          positions[3 * index + axis] = position[axis];
          normals[3 * index + axis] = normal[axis];
        }
        uvs[2 * index] = u;
        uvs[2 * index + 1] = v;
        if (!joined || column + 1 === grid.columns) continue;
        const ahead = index + grid.columns;
        for (const corner of [index, index + 1, ahead, index + 1, ahead + 1, ahead]) indices[corners++] = corner;
      }
    }
  }
  return { positions, normals, uvs, indices: indices.slice(0, corners) };
}

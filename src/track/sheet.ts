/** Triangles from a grid of vertices. */
import type { Vec3 } from '../core/math/vec3.js';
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
  let index = 0;
  for (const grid of grids) {
    for (let row = 0; row < grid.rows; row++) {
      for (let column = 0; column < grid.columns; column++, index++) {
        const { position, normal, u, v } = grid.vertex(row, column);
        for (let axis = 0; axis < 3; axis++) {
          positions[3 * index + axis] = position[axis];
          normals[3 * index + axis] = normal[axis];
        }
        uvs[2 * index] = u;
        uvs[2 * index + 1] = v;
      }
    }
  }
  return { positions, normals, uvs, indices: gridIndices(grids) };
}

/** Two triangles to a cell, for vertices that are numbered row by row and grid by grid. */
export function gridIndices(grids: readonly Omit<Grid, 'vertex'>[]): Uint32Array {
  const indices = new Uint32Array(grids.reduce((sum, { rows, columns }) => sum + 6 * (rows - 1) * (columns - 1), 0));
  let first = 0;
  let at = 0;
  for (const grid of grids) {
    const { rows, columns } = grid;
    for (let row = 0; row < rows; row++, first += columns) {
      if (row + 1 === rows || grid.isOpen?.(row) === true) continue;
      for (let corner = first; corner + 1 < first + columns; corner++, at += 6) {
        indices[at] = corner;
        indices[at + 1] = indices[at + 3] = corner + 1;
        indices[at + 2] = indices[at + 5] = corner + columns;
        indices[at + 4] = corner + columns + 1;
      }
    }
  }
  return at === indices.length ? indices : indices.slice(0, at);
}

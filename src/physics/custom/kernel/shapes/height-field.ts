import { Vec3 } from '../math/vec3';
import { Triangle } from './triangle';
import { TriangleShape } from './triangle-shape';

/** A grid of heights, whose triangles are made as they are needed, and numbered as `heightFieldMesh` numbers them. */
@unmanaged
export class HeightField extends TriangleShape {
  columns: i32;
  rows: i32;
  cellX: f64;
  cellZ: f64;
}

/** @inline */
export function loadHeightFieldTriangle(field: HeightField, index: i32, out: Triangle): void {
  const row = (index >> 1) / (field.columns - 1);
  const column = (index >> 1) - row * (field.columns - 1);
  const second = index & 1;
  loadSample(field, column + second, row, out.corner(0));
  loadSample(field, column, row + 1, out.corner(1));
  loadSample(field, column + 1, row + second, out.corner(2));
}

/** @inline */
function loadSample(field: HeightField, column: i32, row: i32, out: Vec3): void {
  out.x = (f64(column) - f64(field.columns - 1) / 2) * field.cellX;
  out.y = load<f64>(field.vertices + 8 * usize(row * field.columns + column));
  out.z = (f64(row) - f64(field.rows - 1) / 2) * field.cellZ;
}

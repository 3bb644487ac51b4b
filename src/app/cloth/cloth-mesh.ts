/** A cloth's particles as a smooth-shaded mesh. Its uv runs from 0 to 1 along a row and down a column. */
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Cloth } from '../../cloth/cloth.js';
import { rewrite } from '../render/geometry.js';

export class ClothMesh {
  readonly mesh: Mesh;
  readonly #positions: Float32Array;
  readonly #normals: Float32Array;

  constructor(
    name: string,
    readonly cloth: Cloth,
    material: Material,
  ) {
    const { columns, rows } = cloth.sheet.cut;
    const uvs: number[] = [];
    const indices: number[] = [];
    for (let row = 0, i = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, i++) {
        uvs.push(column / (columns - 1), row / (rows - 1));
        if (row > 0 && column > 0) indices.push(i, i - 1, i - columns, i - 1, i - columns - 1, i - columns);
      }
    }
    this.#positions = new Float32Array(3 * cloth.sheet.count);
    this.#normals = new Float32Array(3 * cloth.sheet.count);
    this.mesh = new Mesh(name, material.getScene());
    this.mesh.setVerticesData('position', this.#positions, true);
    this.mesh.setVerticesData('normal', this.#normals, true);
    this.mesh.setVerticesData('uv', uvs);
    this.mesh.setIndices(indices);
    this.mesh.material = material;
    this.mesh.alwaysSelectAsActiveMesh = true;
    this.mesh.isVisible = false;
  }

  /** `blend` runs from the step before last (0) to the last (1). */
  update(blend: number): void {
    const { before, sheet } = this.cloth;
    const { columns, rows } = sheet.cut;
    const [x, normals] = [this.#positions, this.#normals];
    for (let p = 0; p < x.length; p++) x[p] = before[p] + (sheet.positions[p] - before[p]) * blend;
    for (let row = 0, p = 0; row < rows; row++) {
      const above = row > 0 ? -3 * columns : 0;
      const below = row + 1 < rows ? 3 * columns : 0;
      for (let column = 0; column < columns; column++, p += 3) {
        const from = column > 0 ? p - 3 : p;
        const to = column + 1 < columns ? p + 3 : p;
        for (let k = 0; k < 3; k++) {
          const i = (k + 1) % 3;
          const j = (k + 2) % 3;
          normals[p + k] =
            (x[to + i] - x[from + i]) * (x[p + below + j] - x[p + above + j]) -
            (x[to + j] - x[from + j]) * (x[p + below + i] - x[p + above + i]);
        }
      }
    }
    rewrite(this.mesh, 'position', x);
    rewrite(this.mesh, 'normal', normals);
  }
}

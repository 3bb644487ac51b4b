/** A list of thin instances that is written afresh for each frame and drawn in one call. */
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Rgb } from './palette.js';

const FIRST_CAPACITY = 16;

/** Each instance has a matrix and a `tint` attribute. */
export class Instances {
  #matrices = new Float32Array(0);
  #tints = new Float32Array(0);
  #count = 0;
  #grown = false;

  constructor(readonly mesh: Mesh) {
    // Instances go anywhere, and keeping their bounds costs more than culling would save.
    mesh.alwaysSelectAsActiveMesh = true;
    mesh.doNotSyncBoundingInfo = true;
    mesh.isVisible = false;
  }

  add(position: Vec3, [x, y, z, w]: Quat, [sx, sy, sz]: Vec3, tint: Rgb): void {
    const at = this.#next(tint, 1);
    this.#column(at, (1 - 2 * (y * y + z * z)) * sx, 2 * (x * y + z * w) * sx, 2 * (x * z - y * w) * sx, 0);
    this.#column(at + 4, 2 * (x * y - z * w) * sy, (1 - 2 * (x * x + z * z)) * sy, 2 * (y * z + x * w) * sy, 0);
    this.#column(at + 8, 2 * (x * z + y * w) * sz, 2 * (y * z - x * w) * sz, (1 - 2 * (x * x + y * y)) * sz, 0);
    this.#column(at + 12, position[0], position[1], position[2], 1);
  }

  /** For a shader that gives the matrix's 16 numbers a meaning of its own. */
  addData(values: readonly number[], tint: Rgb, alpha: number): void {
    const at = this.#next(tint, alpha);
    this.#matrices.set(values, at);
  }

  /** Shows what was added since the last flush, and nothing else. */
  flush(): void {
    const { mesh } = this;
    if (this.#grown) {
      mesh.thinInstanceSetBuffer('matrix', this.#matrices, 16, false);
      mesh.thinInstanceSetBuffer('tint', this.#tints, 4, false);
    }
    mesh.thinInstanceCount = this.#count;
    if (this.#count > 0) {
      // Babylon keeps only an array that is written whole, and needs it again if the WebGL context is lost.
      mesh.thinInstancePartialBufferUpdate('matrix', this.#matrices, 0);
      mesh.thinInstanceBufferUpdated('tint');
    }
    mesh.isVisible = this.#count > 0;
    this.#count = 0;
    this.#grown = false;
  }

  /** Disposes of the mesh and its material. */
  dispose(): void {
    this.mesh.dispose(false, true);
  }

  #next(tint: Rgb, alpha: number): number {
    if (4 * this.#count === this.#tints.length) {
      const capacity = Math.max(FIRST_CAPACITY, 2 * this.#count);
      const [matrices, tints] = [new Float32Array(16 * capacity), new Float32Array(4 * capacity)];
      matrices.set(this.#matrices);
      tints.set(this.#tints);
      [this.#matrices, this.#tints, this.#grown] = [matrices, tints, true];
    }
    vec3.write(this.#tints, 4 * this.#count, tint);
    this.#tints[4 * this.#count + 3] = alpha;
    return 16 * this.#count++;
  }

  #column(at: number, x: number, y: number, z: number, w: number): void {
    const matrices = this.#matrices;
    matrices[at] = x;
    matrices[at + 1] = y;
    matrices[at + 2] = z;
    matrices[at + 3] = w;
  }
}

/** Flushes each batch, and frees those that nothing was added to in this frame. */
export function flushOrFree(batches: Map<string, Instances>): void {
  for (const [key, batch] of batches) {
    batch.flush();
    if (batch.mesh.isVisible) continue;
    batch.dispose();
    batches.delete(key);
  }
}

/** A list of thin instances that is written afresh for each frame and drawn in one call. */
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Rgb } from './palette.js';

const FIRST_CAPACITY = 16;

/** One attribute of every instance, which knows whether it still is as the GPU has it. */
class Attribute {
  values = new Float32Array(0);
  changed = false;

  write(at: number, x: number, y: number, z: number, w: number): void {
    const { values } = this;
    this.changed ||=
      values[at] !== Math.fround(x) ||
      values[at + 1] !== Math.fround(y) ||
      values[at + 2] !== Math.fround(z) ||
      values[at + 3] !== Math.fround(w);
    values[at] = x;
    values[at + 1] = y;
    values[at + 2] = z;
    values[at + 3] = w;
  }

  grow(length: number): void {
    const values = new Float32Array(length);
    values.set(this.values);
    this.values = values;
  }
}

/** Each instance has a matrix and a `tint` attribute. */
export class Instances {
  readonly #matrices = new Attribute();
  readonly #tints = new Attribute();
  #count = 0;
  #grown = false;

  constructor(readonly mesh: Mesh) {
    // Instances go anywhere, and keeping their bounds costs more than culling would save.
    mesh.alwaysSelectAsActiveMesh = true;
    mesh.doNotSyncBoundingInfo = true;
    mesh.isVisible = false;
  }

  add(position: Vec3, rotation: Quat, scale: Vec3, tint: Rgb): void {
    const at = this.#next(tint, 1);
    const matrices = this.#matrices;
    const { 0: x, 1: y, 2: z, 3: w } = rotation;
    const { 0: sx, 1: sy, 2: sz } = scale;
    matrices.write(at, (1 - 2 * (y * y + z * z)) * sx, 2 * (x * y + z * w) * sx, 2 * (x * z - y * w) * sx, 0);
    matrices.write(at + 4, 2 * (x * y - z * w) * sy, (1 - 2 * (x * x + z * z)) * sy, 2 * (y * z + x * w) * sy, 0);
    matrices.write(at + 8, 2 * (x * z + y * w) * sz, 2 * (y * z - x * w) * sz, (1 - 2 * (x * x + y * y)) * sz, 0);
    matrices.write(at + 12, position[0], position[1], position[2], 1);
  }

  /** For a shader that gives the matrix's 16 numbers a meaning of its own. */
  addData(values: readonly number[], tint: Rgb, alpha: number): void {
    const at = this.#next(tint, alpha);
    for (let i = 0; i < values.length; i++) this.#matrices.values[at + i] = values[i];
    this.#matrices.changed = true;
  }

  /** Shows what was added since the last flush, and nothing else. */
  flush(): void {
    const { mesh } = this;
    const matrices = this.#matrices;
    const tints = this.#tints;
    if (this.#grown) {
      mesh.thinInstanceSetBuffer('matrix', matrices.values, 16, false);
      mesh.thinInstanceSetBuffer('tint', tints.values, 4, false);
    }
    mesh.thinInstanceCount = this.#count;
    // Babylon keeps only an array that is written whole, and needs it again if the WebGL context is lost.
    if (matrices.changed) mesh.thinInstancePartialBufferUpdate('matrix', matrices.values, 0);
    if (tints.changed) mesh.thinInstanceBufferUpdated('tint');
    mesh.isVisible = this.#count > 0;
    this.#count = 0;
    this.#grown = matrices.changed = tints.changed = false;
  }

  /** Disposes of the mesh and its material. */
  dispose(): void {
    this.mesh.dispose(false, true);
  }

  #next(tint: Rgb, alpha: number): number {
    if (4 * this.#count === this.#tints.values.length) {
      const capacity = Math.max(FIRST_CAPACITY, 2 * this.#count);
      this.#matrices.grow(16 * capacity);
      this.#tints.grow(4 * capacity);
      this.#grown = true;
    }
    this.#tints.write(4 * this.#count, tint[0], tint[1], tint[2], alpha);
    return 16 * this.#count++;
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

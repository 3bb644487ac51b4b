/** Draws any number of `Shape`s, with one draw call for each kind of part. */
import type { Pose } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Shape } from '../../physics/shape.js';
import { toMesh } from './geometry.js';
import { flushOrFree, Instances } from './instances.js';
import type { Rgb } from './palette.js';
import { BLEND_ORDER } from './shading.js';
import type { Shading } from './shading.js';
import { shapeParts } from './shape-geometry.js';
import type { ShapePart } from './shape-geometry.js';
import { solidMaterial } from './solid-material.js';

/** For each frame, `add` every shape and then `flush`. */
export class ShapeMeshes {
  readonly #batches = new Map<string, Instances>();
  readonly #parts = new WeakMap<Shape, ShapePart[]>();

  constructor(
    private readonly shading: Shading,
    private readonly translucent = false,
  ) {}

  add(shape: Shape, { position, rotation }: Pose, color: Rgb): void {
    let parts = this.#parts.get(shape);
    if (!parts) this.#parts.set(shape, (parts = shapeParts(shape)));
    for (const part of parts) {
      const batch = this.#batches.get(part.key) ?? this.#createBatch(part);
      if (shape.type === 'compound') {
        const center = vec3.add(position, quat.rotate(rotation, part.position));
        batch.add(center, quat.multiply(rotation, part.rotation), part.scale, color);
      } else {
        batch.add(position, rotation, part.scale, color);
      }
    }
  }

  flush(): void {
    flushOrFree(this.#batches);
  }

  dispose(): void {
    for (const batch of this.#batches.values()) batch.dispose();
    this.#batches.clear();
  }

  #createBatch({ key, pattern, geometry }: ShapePart): Instances {
    const material = solidMaterial(this.shading, key, { pattern, translucent: this.translucent, ground: true });
    const batch = new Instances(toMesh(key, geometry(), material));
    if (this.translucent) batch.mesh.alphaIndex = BLEND_ORDER.translucent;
    else this.shading.castShadow(batch.mesh);
    this.#batches.set(key, batch);
    return batch;
  }
}

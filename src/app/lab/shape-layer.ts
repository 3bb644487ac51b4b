import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { poseToWorld } from '../../core/math/pose.js';
import type { Pose } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Shape } from '../../physics/shape.js';
import { HULL } from '../../vehicles/board/hull.js';
import { craftModel } from '../render/craft-model.js';
import { toMesh } from '../render/geometry.js';
import { flushOrFree, Instances } from '../render/instances.js';
import type { Rgb } from '../render/palette.js';
import { shapeParts } from '../render/shape-geometry.js';
import type { Pattern, ShapePart } from '../render/shape-geometry.js';

/** A hover board collides as a box, and is drawn as the craft. */
const CRAFT: readonly ShapePart[] = [
  {
    key: 'craft',
    pattern: 'plain',
    geometry: craftModel,
    scale: [1, 1, 1],
    position: vec3.ZERO,
    rotation: quat.IDENTITY,
  },
];

/** Shapes in one kind of material. For each frame, `add` every shape and then `flush`. */
export class ShapeLayer {
  readonly #batches = new Map<string, Instances>();
  readonly #parts = new WeakMap<Shape, readonly ShapePart[]>();

  constructor(private readonly material: (pattern: Pattern) => ShaderMaterial) {}

  add({ shape, name }: { shape: Shape; name?: string }, pose: Pose, color: Rgb): void {
    const parts = this.#parts.get(shape) ?? (name === HULL.name ? CRAFT : shapeParts(shape));
    this.#parts.set(shape, parts);
    for (const { key, pattern, geometry, scale, ...part } of parts) {
      const batch = this.#batches.get(key) ?? new Instances(toMesh(key, geometry(), this.material(pattern)));
      this.#batches.set(key, batch);
      const { position, rotation } = poseToWorld(pose, part);
      batch.add(position, rotation, scale, color);
    }
  }

  /** A slider can make a new mesh at every notch, so those out of use are freed. */
  flush(): void {
    flushOrFree(this.#batches);
  }
}

import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { Model, polygon, toMesh } from '../../render/geometry.js';
import { Instances } from '../../render/instances.js';
import type { Rgb } from '../../render/palette.js';
import type { Shading } from '../../render/shading.js';
import { solidMaterial } from '../../render/solid-material.js';

function cutStone(): Model {
  const model = new Model();
  const ring = (y: number, radius: number): Vec3[] => polygon([0, y, 0], [radius, 0, 0], [0, 0, radius], 6);
  model.loft([ring(-1.3, 0), ring(0.25, 1), ring(0.8, 0.55), ring(0.8, 0)], (span, side) => ({
    color: (span + side) % 2 ? [1, 1, 1] : [0.8, 0.82, 0.6],
    emission: 0.75,
    tinted: 1,
    gloss: 0.4,
  }));
  return model;
}

/** Cut stones, in one draw call. For each frame, `add` every one and then `flush`. */
export class Crystals {
  readonly #instances: Instances;

  constructor(shading: Shading) {
    this.#instances = new Instances(toMesh('crystals', cutStone(), solidMaterial(shading, 'crystals')));
  }

  /** `turn` is in radians about the vertical. */
  add(position: Vec3, radius: number, turn: number, color: Rgb): void {
    this.#instances.add(position, quat.fromAxisAngle(vec3.Y, turn), [radius, radius, radius], color);
  }

  flush(): void {
    this.#instances.flush();
  }
}

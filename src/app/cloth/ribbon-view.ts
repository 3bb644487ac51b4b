/** A ribbon of cloth towed by a ball or a board, in one draw call. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Ribbon } from '../../cloth/ribbon.js';
import type { RibbonOptions, Tow } from '../../cloth/ribbon.js';
import type { Rgb } from '../render/palette.js';
import type { Shading } from '../render/shading.js';
import { clothMaterial } from './cloth-material.js';
import { ClothMesh } from './cloth-mesh.js';

export type { RibbonOptions, Tow };

export class RibbonView {
  readonly #ribbon: Ribbon;
  readonly #material: ShaderMaterial;
  readonly #surface: ClothMesh;

  constructor(shading: Shading, options: RibbonOptions = {}) {
    this.#ribbon = new Ribbon(options);
    const { length, width } = this.#ribbon.cloth.sheet.cut;
    this.#material = clothMaterial(shading, 'ribbon', length / width);
    this.#surface = new ClothMesh('ribbon', this.#ribbon.cloth, this.#material);
  }

  /** Call after each fixed step. */
  step(dt: number, tow: Tow): void {
    this.#ribbon.step(dt, tow);
  }

  /** `blend` runs from the step before last (0) to the last (1). */
  draw(blend: number, color: Rgb): void {
    this.#surface.mesh.isVisible = this.#ribbon.placed;
    if (!this.#ribbon.placed) return;
    this.#surface.update(blend);
    this.#material.setArray4('tint', [...color, 1]);
  }

  /** Hides the ribbon until the next step, which lays it out afresh. Call at a respawn. */
  reset(): void {
    this.#ribbon.reset();
    this.#surface.mesh.isVisible = false;
  }

  dispose(): void {
    this.#surface.mesh.dispose(false, true);
  }
}

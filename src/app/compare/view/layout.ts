/** How the two sides share the picture. A side is a place in `SOLVERS`. */
import type { Scene } from '@babylonjs/core/scene.js';

export interface Layout {
  /** Side by side, or else overlaid. */
  readonly split: boolean;
  /** Of the two overlaid, the one with its own materials. The other is a hologram. */
  readonly solid: number;
}

/** Values of `layerMask`: Babylon's default, and one bit above it for each side. */
export const SHARED_LAYER = 0x0fffffff;
export const SIDE_LAYERS = [0x10000000, 0x20000000] as const;

export function isHologram({ split, solid }: Layout, side: number): boolean {
  return !split && side !== solid;
}

/** Puts the meshes that `make` makes in one side's view. */
export function onSide<Made>(scene: Scene, side: number, make: () => Made): Made {
  const before = scene.meshes.length;
  const made = make();
  for (const mesh of scene.meshes.slice(before)) mesh.layerMask = SIDE_LAYERS[side];
  return made;
}

/**
 * Where things stand in the view. The model's middle is at the origin, and it is magnified to a few metres, so that a
 * screw and a mountain get the same light, depth range and solver tolerances.
 */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { cornersOf, over, scaleExtent } from './extent.js';
import type { Extent } from './extent.js';
import type { Outcome } from './outcome.js';

/** In the view's metres: half of the model's longest side. */
export const HALF_SIZE = 2;
/** In the view's metres: the room between the model and its faulty copy. */
const AISLE = 0.3;
/** In radians about Y: the side that the camera starts on. The faulty copy stands to the right as seen from there. */
export const HOME_YAW = 0.55;
const ACROSS: Vec3 = [Math.cos(HOME_YAW), 0, -Math.sin(HOME_YAW)];
/** An axis's handle stands this many half-sides out, and no closer than `MIN_ARM` in the view's metres. */
const [ARM, MIN_ARM] = [1.2, 1];

export interface Layout {
  /** The view's metres for each of the model's. */
  readonly magnification: number;
  /** From the surfaces of the last outcome to the view. Uneven while the worker catches up with the scale. */
  readonly stretch: Vec3;
  /** Of the model with its colliders. */
  readonly extent: Extent;
  /** Of the model's middle, and then of its faulty copy's. */
  readonly places: readonly Vec3[];
  /** Where each axis's handle is. */
  readonly tips: readonly Vec3[];
}

/** `held` is the layout at the start of a drag, whose magnification is kept so that the model is seen to grow. */
export function layOut(
  { extent: built, settings, faulty }: Outcome,
  scale: Vec3,
  held: { layout: Layout; scale: Vec3 } | null,
): Layout {
  const change = over(scale, settings.scale);
  const magnification =
    held?.layout.magnification ?? HALF_SIZE / (Math.max(...scaleExtent(built, change).half) || HALF_SIZE);
  const stretch = vec3.scale(change, magnification);
  const { half } = scaleExtent(built, stretch);
  const tips = [vec3.X, vec3.Y, vec3.Z].map((axis, i) =>
    held
      ? vec3.scale(held.layout.tips[i], scale[i] / held.scale[i])
      : vec3.scale(axis, Math.sign(scale[i]) * Math.max(MIN_ARM, ARM * half[i])),
  );
  const width = 2 * (half[0] * Math.abs(ACROSS[0]) + half[2] * Math.abs(ACROSS[2]));
  const beside = faulty ? [vec3.scale(ACROSS, width + AISLE)] : [];
  return { magnification, stretch, extent: { center: vec3.ZERO, half }, places: [vec3.ZERO, ...beside], tips };
}

/** What the camera keeps in sight. */
export function subjectOf({ extent, places, tips }: Layout): Vec3[] {
  return [...places.flatMap((center) => cornersOf({ center, half: extent.half })), ...tips];
}

/** The side of a square on the floor, in the model's metres: the power of ten that puts 3 to 30 along the model. */
export function gridPitch({ magnification }: Layout): number {
  return 10 ** Math.floor(Math.log10((2 * HALF_SIZE) / magnification / 3));
}

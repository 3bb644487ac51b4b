import { InputError } from '../../../core/input-error.js';
import { toWorld } from '../../../core/math/pose.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { massProperties } from '../../../physics/mass-properties.js';
import { bodyGeometry, partsOf } from '../measures/body-geometry.js';
import { checkedShape, naming } from '../physics-scene.js';
import type { SceneBody } from '../physics-scene.js';

/** Of dynamic bodies whose middles lie in one cell that is about as wide as each is thick. Every two make a contact. */
const MAX_HEAP = 200;

/** Refuses copies that were never moved apart, since a step on them would take time that grows with their square. */
export function checkHeaps(bodies: readonly SceneBody[]): void {
  const counts = new Map<string, number>();
  for (const body of bodies.length > MAX_HEAP ? bodies : []) {
    const {
      shape,
      motion = 'dynamic',
      position = vec3.ZERO,
      rotation = quat.IDENTITY,
      layer = 1,
      mask = ~0,
    } = body.options;
    if (motion !== 'dynamic') continue;
    naming(body, () => {
      const solid = { shape: checkedShape(shape), layer, mask, trigger: false };
      if (!partsOf(solid).some((part) => !part.trigger && (part.layer & part.mask) !== 0)) return;
      const [{ volume, center }, { min, max }] = [massProperties(solid.shape), bodyGeometry(solid)];
      const thickness = volume / vec3.distance(min, max) / vec3.distance(min, max);
      if (!(thickness > 0)) return;
      let cell = 1;
      while (cell > 2 * thickness) cell /= 2;
      while (cell <= thickness) cell *= 2;
      const key = [cell, ...toWorld({ position, rotation }, center).map((value) => Math.round(value / cell))].join();
      counts.set(key, (counts.get(key) ?? 0) + 1);
      if (counts.get(key)! > MAX_HEAP)
        throw new InputError(`more than ${MAX_HEAP} bodies start inside one another here. Move them apart`);
    });
  }
}

import { InputError } from '../../../core/input-error.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { bodyGeometry } from '../measures/body-geometry.js';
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
      const { core } = bodyGeometry({ shape: checkedShape(shape), motion, layer, mask, trigger: false });
      if (!core || core.depth === 0 || (core.layer & core.mask) === 0) return;
      let cell = 1;
      while (cell > 4 * core.depth) cell /= 2;
      while (cell <= 2 * core.depth) cell *= 2;
      const key = [
        cell,
        ...vec3.add(position, quat.rotate(rotation, core.point)).map((value) => Math.round(value / cell)),
      ].join();
      counts.set(key, (counts.get(key) ?? 0) + 1);
      if (counts.get(key)! > MAX_HEAP)
        throw new InputError(`more than ${MAX_HEAP} bodies start inside one another here. Move them apart`);
    });
  }
}

import * as vec3 from '../core/math/vec3.js';
import type { Surface, Track } from './track.js';

export function boundsOf(surfaces: readonly Pick<Surface, 'positions'>[]): Track['bounds'] {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of surfaces) {
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [min[axis], max[axis]];
      for (let i = axis; i < positions.length; i += 3) {
        if (positions[i] < low) low = positions[i];
        if (positions[i] > high) high = positions[i];
      }
      [min[axis], max[axis]] = [low, high];
    }
  }
  return { min: vec3.read(min, 0), max: vec3.read(max, 0) };
}

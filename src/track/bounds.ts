import * as vec3 from '../math/vec3.js';
import type { Surface, Track } from './track.js';

export function boundsOf(surfaces: readonly Pick<Surface, 'positions'>[]): Track['bounds'] {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of surfaces) {
    for (let i = 0; i < positions.length; i++) {
      min[i % 3] = Math.min(min[i % 3], positions[i]);
      max[i % 3] = Math.max(max[i % 3], positions[i]);
    }
  }
  return { min: vec3.read(min, 0), max: vec3.read(max, 0) };
}

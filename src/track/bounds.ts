import { boundsOf } from '../core/math/bounds.js';
import type { Bounds } from '../core/math/bounds.js';
import type { Surface } from './track.js';

export function surfaceBounds(surfaces: readonly Pick<Surface, 'positions'>[]): Bounds {
  return boundsOf(surfaces.map(({ positions }) => positions));
}

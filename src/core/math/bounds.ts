/** Axis-aligned bounding boxes. */
import * as vec3 from './vec3.js';
import type { Vec3 } from './vec3.js';

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** Each list is flat x, y, z, so a list of points will do. With no points, `min` is Infinity and `max` is -Infinity. */
export function boundsOf(lists: Iterable<ArrayLike<number>>): Bounds {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (const list of lists) {
    for (let axis = 0; axis < 3; axis++) {
      let low = min[axis];
      let high = max[axis];
      for (let i = axis; i < list.length; i += 3) {
        if (list[i] < low) low = list[i];
        if (list[i] > high) high = list[i];
      }
      min[axis] = low;
      max[axis] = high;
    }
  }
  return { min: vec3.read(min, 0), max: vec3.read(max, 0) };
}

export function centerOf({ min, max }: Bounds): Vec3 {
  return vec3.lerp(min, max, 0.5);
}

/** Bits 0, 1 and 2 of a corner's number say whether it has the greater X, Y and Z. */
export function cornersOf({ min, max }: Bounds): Vec3[] {
  return Array.from({ length: 8 }, (_, i) => [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]]);
}

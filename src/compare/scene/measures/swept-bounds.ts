/** The broad phase of the search for tunnelling: sweep and prune, on the AABBs of what each body swept in a step. */
import * as mat3 from '../../../core/math/mat3.js';
import { toWorld } from '../../../core/math/pose.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Pose } from '../../../physics/body.js';
import type { Bounds } from './body-geometry.js';

export class SweptBounds {
  /** Six numbers for each body: the low corner, and then the high one. */
  private readonly boxes: Float64Array;
  private readonly sorted: Float64Array;
  private readonly order: number[];

  constructor(count: number) {
    [this.boxes, this.sorted] = [new Float64Array(6 * count), new Float64Array(6 * count)];
    this.order = Array.from({ length: count }, (_, i) => i);
  }

  /** `bulge` is how far a turn may have carried the body outside its boxes at these poses. */
  set(index: number, { low, high }: Bounds, poses: readonly Pose[], bulge: number): void {
    const { boxes } = this;
    const [middle, half] = [vec3.lerp(low, high, 0.5), vec3.scale(vec3.sub(high, low), 0.5)];
    const at = 6 * index;
    boxes.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + 6);
    for (const pose of poses) {
      const [center, m] = [toWorld(pose, middle), mat3.fromQuat(pose.rotation)];
      for (let i = 0; i < 3; i++) {
        const reach =
          bulge + Math.abs(m[3 * i]) * half[0] + Math.abs(m[3 * i + 1]) * half[1] + Math.abs(m[3 * i + 2]) * half[2];
        // A body that has exploded to no number keeps an empty box.
        if (center[i] - reach < boxes[at + i]) boxes[at + i] = center[i] - reach;
        if (center[i] + reach > boxes[at + 3 + i]) boxes[at + 3 + i] = center[i] + reach;
      }
    }
  }

  forEachPair(visit: (a: number, b: number) => void): void {
    const { boxes, sorted, order } = this;
    const axis = this.widestAxis();
    order.sort((a, b) => boxes[6 * a + axis] - boxes[6 * b + axis] || 0);
    order.forEach((index, place) => {
      for (let i = 0; i < 6; i++) sorted[6 * place + i] = boxes[6 * index + (i < 3 ? 0 : 3) + ((i + axis) % 3)];
    });
    for (let p = 0; p < sorted.length; p += 6) {
      const [lowV, lowW, highU, highV, highW] = sorted.subarray(p + 1, p + 6);
      for (let q = p + 6; q < sorted.length && sorted[q] <= highU; q += 6) {
        if (sorted[q + 1] <= highV && sorted[q + 4] >= lowV && sorted[q + 2] <= highW && sorted[q + 5] >= lowW)
          visit(order[p / 6], order[q / 6]);
      }
    }
  }

  /** By the range of the middle half, which a few bodies that fall out of the world do not change. */
  private widestAxis(): number {
    const { length } = this.order;
    const ranges = [0, 1, 2].map((axis) => {
      const lows = new Float64Array(length).map((_, i) => this.boxes[6 * i + axis]).sort();
      return lows[(3 * length) >> 2] - lows[length >> 2] || 0;
    });
    return ranges.indexOf(Math.max(...ranges));
  }
}

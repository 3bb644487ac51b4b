/** The broad phase of the search for tunnelling: sweep and prune, on the AABBs of what each body swept in a step. */
import type { Bounds } from '../../../core/math/bounds.js';
import * as mat3 from '../../../core/math/mat3.js';
import { toWorld } from '../../../core/math/pose.js';
import { clamp } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Pose } from '../../../physics/body.js';

/** Bodies are first sorted into strips across the sweep, so that there are about this many across each. */
const STRIP_WIDTH = 3;
/** In steps: how often the axes and the strips are laid out again. */
const LAYOUT_INTERVAL = 16;

export class SweptBounds {
  /** Six numbers for each body: the low corner, and then the high one. */
  private readonly boxes: Float64Array;
  /** By the low side along the sweep. It changes little in a step, so it is quick to sort. */
  private readonly order: number[];
  private layout = { axes: [0, 1, 2], start: 0, width: 1, count: 1 };
  private sweeps = 0;

  constructor(count: number) {
    this.boxes = new Float64Array(6 * count);
    this.order = Array.from({ length: count }, (_, i) => i);
  }

  /** `bulge` is how far a turn may have carried the body outside its boxes at these poses. */
  set(index: number, { min, max }: Bounds, poses: readonly Pose[], bulge: number): void {
    const { boxes } = this;
    const [middle, half] = [vec3.lerp(min, max, 0.5), vec3.scale(vec3.sub(max, min), 0.5)];
    const at = 6 * index;
    boxes.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + 6);
    for (const pose of poses) {
      const [center, m] = [toWorld(pose, middle), mat3.fromQuat(pose.rotation)];
      for (let i = 0; i < 3; i++) {
        const reach =
          bulge + Math.abs(m[3 * i]) * half[0] + Math.abs(m[3 * i + 1]) * half[1] + Math.abs(m[3 * i + 2]) * half[2];
        if (center[i] - reach < boxes[at + i]) boxes[at + i] = center[i] - reach;
        if (center[i] + reach > boxes[at + 3 + i]) boxes[at + 3 + i] = center[i] + reach;
      }
    }
  }

  forEachPair(visit: (a: number, b: number) => void): void {
    if (this.sweeps++ % LAYOUT_INTERVAL === 0) this.layOut();
    const { boxes, order } = this;
    const { axes, start, width, count } = this.layout;
    const [u, v, w] = axes;
    const stripOf = (at: number): number => clamp(Math.floor((boxes[at] - start) / width), 0, count - 1);
    order.sort((a, b) => boxes[6 * a + u] - boxes[6 * b + u] || 0);
    const strips = Array.from({ length: count }, (): number[] => []);
    for (const index of order)
      for (let i = stripOf(6 * index + v); i <= stripOf(6 * index + v + 3); i++) strips[i].push(6 * index);

    strips.forEach((strip, place) => {
      for (let i = 0; i < strip.length; i++) {
        const p = strip[i];
        for (let j = i + 1; j < strip.length && boxes[strip[j] + u] <= boxes[p + u + 3]; j++) {
          const q = strip[j];
          if (boxes[q + w] > boxes[p + w + 3] || boxes[p + w] > boxes[q + w + 3]) continue;
          if (boxes[q + v] > boxes[p + v + 3] || boxes[p + v] > boxes[q + v + 3]) continue;
          // Two may share several strips, of which only the first counts.
          if (Math.max(stripOf(p + v), stripOf(q + v)) === place) visit(p / 6, q / 6);
        }
      }
    });
  }

  /** By the middle of the crowd, which a few bodies that fall out of the world do not change. */
  private layOut(): void {
    const { boxes, order } = this;
    const quantiles = (of: (at: number) => number): number[] => {
      const values = Float64Array.from(order, (index) => of(6 * index)).sort();
      return [0.1, 0.5, 0.9].map((share) => values[Math.floor(share * values.length)]);
    };
    const ranges = [0, 1, 2].map((axis) => quantiles((at) => boxes[at + axis]));
    const spans = ranges.map(([low, , high]) => high - low || 0);
    const axes = [0, 1, 2].sort((a, b) => spans[b] - spans[a]);
    const [, across] = axes;
    const [, size] = quantiles((at) => boxes[at + across + 3] - boxes[at + across]);
    const count = Math.ceil(Math.min(spans[across] / (STRIP_WIDTH * size), Math.sqrt(order.length))) || 1;
    this.layout = { axes, start: ranges[across][0], width: spans[across] / count || 1, count };
  }
}

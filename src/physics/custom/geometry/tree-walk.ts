import type { BoxTree } from './box-tree.js';
import type { Ray } from './ray.js';
import { MAX_DEPTH, Node } from './tree-build.js';

/** Stands for 1/0, whose product with 0 would be no number. */
const HUGE = 1e100;

/** Hands out the items whose boxes a ray passes through, near ones first, heeding its reach as hits shorten it. */
export class TreeWalk {
  private readonly stack = new Int32Array(MAX_DEPTH + 1);
  private depth = 0;
  private nextRoot = 0;

  start(tree: BoxTree): void {
    tree.tidy();
    this.depth = 0;
    this.nextRoot = 0;
  }

  /** The next item, or -1 when there are no more. */
  next(tree: BoxTree, ray: Ray): number {
    const { bounds, links, end } = tree;
    const { stack } = this;
    const { origin, direction, radius, reach } = ray;
    const perX = direction.x === 0 ? HUGE : 1 / direction.x;
    const perY = direction.y === 0 ? HUGE : 1 / direction.y;
    const perZ = direction.z === 0 ? HUGE : 1 / direction.z;
    // Which side of a box the ray enters by, on each axis; it leaves by the other.
    const sideX = perX < 0 ? Node.Max : 0;
    const sideY = perY < 0 ? Node.Max : 0;
    const sideZ = perZ < 0 ? Node.Max : 0;
    // A sphere meets a box a radius early, and leaves it a radius late.
    const nearX = origin.x + (perX < 0 ? -radius : radius);
    const nearY = origin.y + (perY < 0 ? -radius : radius);
    const nearZ = origin.z + (perZ < 0 ? -radius : radius);
    const farX = origin.x - (perX < 0 ? -radius : radius);
    const farY = origin.y - (perY < 0 ? -radius : radius);
    const farZ = origin.z - (perZ < 0 ? -radius : radius);
    const backward = (sideX & 1) | (sideY & 2) | ((sideZ & 1) << 2);

    let { depth } = this;
    for (;;) {
      if (depth === 0) {
        if (this.nextRoot >= end) return -1;
        stack[depth++] = this.nextRoot;
        this.nextRoot = links[this.nextRoot + Node.Next];
      }
      for (let node = stack[--depth]; ;) {
        const enterX = (bounds[node + sideX] - nearX) * perX;
        const leaveX = (bounds[node + 3 - sideX] - farX) * perX;
        const enterY = (bounds[node + 1 + sideY] - nearY) * perY;
        const leaveY = (bounds[node + 4 - sideY] - farY) * perY;
        const enterZ = (bounds[node + 2 + sideZ] - nearZ) * perZ;
        const leaveZ = (bounds[node + 5 - sideZ] - farZ) * perZ;
        // One branch for all twelve comparisons, since the processor cannot guess any of them.
        const missesX = +(enterX > leaveY) | +(enterX > leaveZ) | +(enterX > reach) | +(leaveX < 0);
        const missesY = +(enterY > leaveZ) | +(enterY > leaveX) | +(enterY > reach) | +(leaveY < 0);
        const missesZ = +(enterZ > leaveX) | +(enterZ > leaveY) | +(enterZ > reach) | +(leaveZ < 0);
        if ((missesX | missesY | missesZ) !== 0) break;

        const item = links[node + Node.Item];
        if (item >= 0) {
          this.depth = depth;
          return item;
        }
        const first = node + Node.Size;
        const second = links[first + Node.Next];
        const swap = ((backward >> ~item) & 1) * (second - first);
        stack[depth++] = second - swap;
        node = first + swap;
      }
    }
  }
}

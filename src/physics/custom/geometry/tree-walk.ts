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
    const padX = radius * Math.abs(perX);
    const padY = radius * Math.abs(perY);
    const padZ = radius * Math.abs(perZ);
    const backward = (sideX & 1) | (sideY & 2) | ((sideZ & 1) << 2);
    const { x, y, z } = origin;

    let { depth } = this;
    for (;;) {
      if (depth === 0) {
        if (this.nextRoot >= end) return -1;
        stack[depth++] = this.nextRoot;
        this.nextRoot = links[this.nextRoot + Node.Next];
      }
      for (let node = stack[--depth]; ;) {
        const enterX = (bounds[node + sideX] - x) * perX - padX;
        const leaveX = (bounds[node + 3 - sideX] - x) * perX + padX;
        const enterZ = (bounds[node + 2 + sideZ] - z) * perZ - padZ;
        const leaveZ = (bounds[node + 5 - sideZ] - z) * perZ + padZ;
        if (enterX > leaveZ || enterZ > leaveX || enterX > reach || enterZ > reach || leaveX < 0 || leaveZ < 0) break;
        const enterY = (bounds[node + 1 + sideY] - y) * perY - padY;
        const leaveY = (bounds[node + 4 - sideY] - y) * perY + padY;
        if (enterY > leaveX || enterY > leaveZ || enterX > leaveY || enterZ > leaveY) break;
        if (enterY > reach || leaveY < 0) break;

        const item = links[node + Node.Item];
        if (item >= 0) {
          this.depth = depth;
          return item;
        }
        const first = node + Node.Size;
        const second = links[first + Node.Next];
        const secondIsNearer = ((backward >> (-1 - item)) & 1) === 1;
        stack[depth++] = secondIsNearer ? first : second;
        node = secondIsNearer ? second : first;
      }
    }
  }
}

import type { BoxTree } from './box-tree.js';
import type { Ray } from './ray.js';
import { MAX_DEPTH, Node } from './tree-build.js';

/** Stands for 1/0, whose product with 0 would be no number. */
const HUGE = 1e100;

/** Along each axis, the ray crosses the plane at p after (p - origin) × `Per`. A sphere enters early and leaves late. */
const enum Axis {
  EnterOrigin = 0,
  LeaveOrigin = 3,
  Per = 6,
  Size = 9,
}

/**
 * Hands out the items whose boxes a ray passes through, near ones first, heeding its reach as hits shorten it.
 * Most branches send a ray one way only, and their own axis tells which. All three axes are tested only at a fork.
 */
export class TreeWalk {
  private readonly stack = new Int32Array(MAX_DEPTH + 2);
  private readonly axes = new Float64Array(Axis.Size);
  /** For each axis, the side of a box by which the ray enters: `Node.Min` or `Node.Max`. */
  private readonly sides = new Int32Array(3);
  private depth = 0;
  private nextRoot = 0;

  start(tree: BoxTree, { origin, direction, radius }: Ray): void {
    const { axes, sides } = this;
    tree.tidy();
    this.depth = this.nextRoot = 0;
    origin.write(axes, Axis.EnterOrigin);
    direction.write(axes, Axis.Per);
    for (let axis = 0; axis < 3; axis++) {
      const along = axes[Axis.Per + axis];
      const lead = along < 0 ? -radius : radius;
      axes[Axis.LeaveOrigin + axis] = axes[Axis.EnterOrigin + axis] - lead;
      axes[Axis.EnterOrigin + axis] += lead;
      axes[Axis.Per + axis] = along === 0 ? HUGE : 1 / along;
      sides[axis] = along < 0 ? Node.Max : Node.Min;
    }
  }

  /** The next item, or -1 when there are no more. */
  next({ bounds, links, end }: BoxTree, { reach }: Ray): number {
    const { stack, axes, sides } = this;
    let { depth } = this;
    for (;;) {
      if (depth === 0) {
        if (this.nextRoot >= end) return -1;
        stack[depth++] = this.nextRoot;
        this.nextRoot = links[this.nextRoot + Node.Next];
      }
      let node = stack[--depth];
      let enter = 0;
      let leave = reach;
      for (let axis = 0; axis < 3 && enter <= leave; axis++) {
        const side = sides[axis];
        const per = axes[Axis.Per + axis];
        const near = (bounds[node + axis + side] - axes[Axis.EnterOrigin + axis]) * per;
        const far = (bounds[node + axis + Node.Max - side] - axes[Axis.LeaveOrigin + axis]) * per;
        if (near > enter) enter = near;
        if (far < leave) leave = far;
      }
      if (enter > leave) continue;
      let item = links[node + Node.Item];
      if (item >= 0) {
        this.depth = depth;
        return item;
      }

      while (item < 0) {
        // Those parted by place have the lower child first, and the ray meets it first unless it runs backward.
        const axis = ~item;
        const side = sides[axis];
        const per = axes[Axis.Per + axis];
        const enterOrigin = axes[Axis.EnterOrigin + axis];
        const leaveOrigin = axes[Axis.LeaveOrigin + axis];
        const lower = node + Node.Size;
        const upper = links[lower + Node.Next];
        const swap = (side & 1) * (upper - lower);
        const first = lower + swap;
        const second = upper - swap;
        const near = axis + side;
        const far = axis + Node.Max - side;
        const meetsFirst =
          +((bounds[first + far] - leaveOrigin) * per >= enter) &
          +((bounds[first + near] - enterOrigin) * per <= leave);
        const meetsSecond =
          +((bounds[second + near] - enterOrigin) * per <= leave) &
          +((bounds[second + far] - leaveOrigin) * per >= enter);
        if (meetsFirst === meetsSecond) {
          stack[depth] = second;
          stack[depth + 1] = first;
          depth += 2 * meetsFirst;
          break;
        }
        node = first + meetsSecond * (second - first);
        item = links[node + Node.Item];
        if (item >= 0) stack[depth++] = node;
      }
    }
  }
}

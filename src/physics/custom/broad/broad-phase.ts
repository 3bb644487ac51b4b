/**
 * Finds the parts that could touch. Each has a tight box around its path through the step, and a loose box that it
 * keeps until the tight one leaves it; only then is a tree searched for its neighbours. Every pair is checked again by
 * its tight boxes, so no result depends on the loose ones or on the shape of a tree.
 */
import { enlarged } from '../storage.js';
import type { Part } from '../bodies/part.js';
import { Core } from '../geometry/convex.js';
import { writeBox } from '../geometry/box-record.js';
import { BoxTree } from '../geometry/box-tree.js';
import { IntList } from '../geometry/int-list.js';
import { Vector } from '../geometry/vector.js';
import { proxyOf } from './neighbours.js';

/** Each box is min x, y, z and max x, y, z. */
export const enum Bounds {
  Tight = 0,
  Loose = 6,
  /** The centre and radius of a sphere around the part's path, which is the closer fit for most that tumble. */
  Sphere = 12,
  /** For a ball that does not resist rolling, where its row starts; or else 0. */
  BallRow = 16,
  Size = 17,
}

/** What a query needs of a part, so that it need not fetch the part itself. */
export const enum Outline {
  /** The layers in which queries see it. */
  Layer = 0,
  /** 1 for a static box, whose numbers follow. */
  IsBox = 1,
  Box = 2,
  Size = 17,
}

/** A loose box is wider on each side by this share of the body's radius, up to this many metres. */
const LOOSENESS = 0.25;
const MAX_LOOSENESS = 0.25;
/** It also reaches this many steps ahead. */
const STEPS_AHEAD = 3;
/** One that has this many times the room it would be given now is made anew. */
const TOO_LOOSE = 4;
/** The numbers of removed parts are cleared out and used again once they are this share of all. */
const STALE_SHARE = 0.25;

const half = new Vector();

export class BroadPhase {
  /** Static parts, which cost a step nothing. */
  readonly fixedTree = new BoxTree();
  readonly movingTree = new BoxTree();
  boxes = new Float64Array(16 * Bounds.Size);
  /** By proxy number. */
  private readonly parts: (Part | null)[] = [];
  outlines = new Float64Array(16 * Outline.Size);
  /** The body's id, and the child number as a fraction. */
  ranks = new Float64Array(16);
  private readonly freeProxies: number[] = [];
  /** Those of removed parts, which may still stand in lists of neighbours. */
  private readonly staleProxies: number[] = [];
  private readonly unlinked = new IntList();
  private readonly found = new IntList();

  /** For a number from a tree, or one whose boxes met something. That of a removed part is neither. */
  part(proxy: number): Part {
    return this.parts[proxy] as Part;
  }

  add(part: Part): void {
    if (this.staleProxies.length > STALE_SHARE * this.parts.length) this.freeStaleProxies();
    part.proxy = this.freeProxies.pop() ?? this.parts.length;
    this.parts[part.proxy] = part;
    if (this.parts.length > this.ranks.length) {
      this.boxes = enlarged(this.boxes, 2 * this.boxes.length);
      this.outlines = enlarged(this.outlines, 2 * this.outlines.length);
      this.ranks = enlarged(this.ranks, 2 * this.ranks.length);
    }
    this.ranks[part.proxy] = part.body.id + part.child / part.body.parts.length;
    this.fitTight(part);
    this.fitLoose(part);
    this.describe(part);
  }

  /** Comes after a part has been put somewhere by hand, or its material changed. */
  describe({ proxy, convex, mesh, body }: Part): void {
    const { definition, properties } = body;
    const rollsFreely = body.isBall && properties.rollingResistance + properties.spinFriction === 0;
    this.boxes[proxy * Bounds.Size + Bounds.BallRow] = rollsFreely ? body.at : 0;
    const at = proxy * Outline.Size;
    const isBox = definition.motion === 'static' && convex.core === Core.Box && !mesh;
    this.outlines[at + Outline.Layer] = definition.trigger ? 0 : definition.layer | 0;
    this.outlines[at + Outline.IsBox] = isBox ? 1 : 0;
    if (isBox) writeBox(convex, this.outlines, at + Outline.Box);
  }

  remove(part: Part): void {
    this.treeOf(part).remove(part.proxy);
    this.staleProxies.push(part.proxy);
    this.parts[part.proxy] = null;
    // Such boxes meet nothing.
    this.boxes.fill(NaN, part.proxy * Bounds.Size, (part.proxy + 1) * Bounds.Size);
    part.proxy = -1;
  }

  /** Comes after a part's pose, motion or slack has changed. */
  refit(part: Part): void {
    this.fitTight(part);
    const { boxes } = this;
    const { motion, outerRadius } = part.body;
    const at = part.proxy * Bounds.Size;
    let spare = 0;
    let fits = true;
    for (let axis = 0; axis < 3; axis++) {
      const below = boxes[at + axis] - boxes[at + Bounds.Loose + axis];
      const above = boxes[at + Bounds.Loose + 3 + axis] - boxes[at + 3 + axis];
      if (below < 0 || above < 0) fits = false;
      spare += below + above;
    }
    const ahead = STEPS_AHEAD * (Math.abs(motion.x) + Math.abs(motion.y) + Math.abs(motion.z));
    if (!fits || spare > TOO_LOOSE * (6 * LOOSENESS * outerRadius + ahead)) this.fitLoose(part);
  }

  /** Finds the neighbours of each part that has a new loose box, and makes it theirs. */
  link(): void {
    const { unlinked, parts, found } = this;
    for (let i = 0; i < unlinked.count; i++) {
      const part = parts[unlinked.items[i]];
      if (!part?.isUnlinked) continue;
      part.isUnlinked = false;
      const { body } = part;
      const at = part.proxy * Bounds.Size + Bounds.Loose;
      found.count = part.neighbours.count = 0;
      this.movingTree.collect(this.boxes, at, found);
      if (body.isDynamic) this.fixedTree.collect(this.boxes, at, found);
      for (let k = 0; k < found.count; k++) this.introduce(part, found.items[k]);
    }
    // A level that has just been loaded is sorted now, and not by the first ray that is cast at it.
    if (unlinked.count > 0) this.fixedTree.tidy();
    unlinked.count = 0;
  }

  /** Lists the moving parts that may meet a part's tight box. The list is good until the next search. */
  movingNear(part: Part): IntList {
    this.found.count = 0;
    this.movingTree.collect(this.boxes, part.proxy * Bounds.Size, this.found);
    return this.found;
  }

  overlap(a: number, b: number, which: Bounds): boolean {
    const { boxes } = this;
    const p = a * Bounds.Size + which;
    const q = b * Bounds.Size + which;
    return (
      boxes[p] <= boxes[q + 3] &&
      boxes[q] <= boxes[p + 3] &&
      boxes[p + 1] <= boxes[q + 4] &&
      boxes[q + 1] <= boxes[p + 4] &&
      boxes[p + 2] <= boxes[q + 5] &&
      boxes[q + 2] <= boxes[p + 5]
    );
  }

  spheresOverlap(a: number, b: number): boolean {
    const { boxes } = this;
    const p = a * Bounds.Size + Bounds.Sphere;
    const q = b * Bounds.Size + Bounds.Sphere;
    const x = boxes[p] - boxes[q];
    const y = boxes[p + 1] - boxes[q + 1];
    const z = boxes[p + 2] - boxes[q + 2];
    const reach = boxes[p + 3] + boxes[q + 3];
    return x * x + y * y + z * z <= reach * reach;
  }

  private introduce(part: Part, proxy: number): void {
    const { body, neighbours } = part;
    const other = this.part(proxy);
    if (other.body === body || !body.meets(other.body)) return;
    const entry = owns(part, other) ? proxy : ~proxy;
    if (body.isDynamic) neighbours.add(entry, this.ranks);
    const mirrored = owns(other, part) ? part.proxy : ~part.proxy;
    if (other.body.isDynamic && !other.neighbours.has(mirrored)) other.neighbours.add(mirrored, this.ranks);
  }

  private freeStaleProxies(): void {
    for (const part of this.parts) {
      if (!part) continue;
      const { neighbours } = part;
      for (let i = neighbours.count - 1; i >= 0; i--) {
        if (!this.parts[proxyOf(neighbours.entries[i])]) neighbours.drop(i);
      }
    }
    for (const proxy of this.staleProxies.splice(0)) this.freeProxies.push(proxy);
  }

  private treeOf(part: Part): BoxTree {
    return part.body.definition.motion === 'static' ? this.fixedTree : this.movingTree;
  }

  private fitTight({ convex, body: { motion }, slack, proxy }: Part): void {
    const { boxes } = this;
    const { origin } = convex.frame;
    const at = proxy * Bounds.Size;
    const pad = convex.radius + slack;
    let radius = pad + Math.sqrt(motion.x * motion.x + motion.y * motion.y + motion.z * motion.z) / 2;
    if (convex.core === Core.Point) {
      half.x = half.y = half.z = 0;
    } else {
      const { x, y, z } = half.copy(convex.half);
      radius += Math.sqrt(x * x + y * y + z * z);
      convex.frame.extentsToWorld(half);
    }
    boxes[at + Bounds.Sphere] = origin.x + motion.x / 2;
    boxes[at + Bounds.Sphere + 1] = origin.y + motion.y / 2;
    boxes[at + Bounds.Sphere + 2] = origin.z + motion.z / 2;
    boxes[at + Bounds.Sphere + 3] = radius;
    boxes[at] = origin.x - half.x - pad + (motion.x < 0 ? motion.x : 0);
    boxes[at + 1] = origin.y - half.y - pad + (motion.y < 0 ? motion.y : 0);
    boxes[at + 2] = origin.z - half.z - pad + (motion.z < 0 ? motion.z : 0);
    boxes[at + 3] = origin.x + half.x + pad + (motion.x > 0 ? motion.x : 0);
    boxes[at + 4] = origin.y + half.y + pad + (motion.y > 0 ? motion.y : 0);
    boxes[at + 5] = origin.z + half.z + pad + (motion.z > 0 ? motion.z : 0);
  }

  private fitLoose(part: Part): void {
    const { boxes } = this;
    const { motion, outerRadius } = part.body;
    const at = part.proxy * Bounds.Size;
    const tree = this.treeOf(part);
    const room = tree === this.fixedTree ? 0 : Math.min(LOOSENESS * outerRadius, MAX_LOOSENESS);
    for (let axis = 0; axis < 3; axis++) {
      const ahead = STEPS_AHEAD * (axis === 0 ? motion.x : axis === 1 ? motion.y : motion.z);
      boxes[at + Bounds.Loose + axis] = boxes[at + axis] - room + Math.min(ahead, 0);
      boxes[at + Bounds.Loose + 3 + axis] = boxes[at + 3 + axis] + room + Math.max(ahead, 0);
    }
    tree.set(part.proxy, boxes, at + Bounds.Loose);
    if (!part.isUnlinked) this.unlinked.push(part.proxy);
    part.isUnlinked = true;
  }
}

/** Of two dynamic bodies, the one with the lower id owns their contacts. */
function owns(part: Part, other: Part): boolean {
  return !other.body.isDynamic || part.body.id < other.body.id;
}

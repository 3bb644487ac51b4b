/** Keeps a link for each two colliders that may meet and whose fat boxes overlap. Only one that leaves its box costs anything. */
import { areJoinedApart } from '../constraints/joints/joint';
import { Motion } from '../dynamics/body';
import { Aabb } from '../math/aabb';
import { lesser } from '../math/scalar';
import { List } from '../memory/list';
import { create } from '../memory/records';
import { Bounds, bounds, greatestLane, lanesOf } from './bounds';
import { Collider } from './collider';
import { DynamicTree } from './dynamic-tree';
import { linkUp, unlinkAll } from './link';

/** A fat box has this share of its collider's size to spare on each side, and this many steps of its path ahead. */
const FAT_SHARE: f64 = 0.1;
const FAT_STEPS: f64 = 6;
/** It looks no further ahead than this many times the collider's size, or a bullet would be paired with a whole level. */
const FAT_REACH: f64 = 1;
/** It is made anew once it has this many times the collider's size to spare, beyond those steps. */
const SLACK_SHARE: f64 = 0.6;

@unmanaged
export class BroadPhase {
  staticTree: DynamicTree;
  movingTree: DynamicTree;
  moved: List<Collider>;
  found: List<Collider>;

  static create(): BroadPhase {
    const broadPhase = create<BroadPhase>();
    broadPhase.staticTree = DynamicTree.create();
    broadPhase.movingTree = DynamicTree.create();
    broadPhase.moved = create<List<Collider>>();
    broadPhase.found = create<List<Collider>>();
    return broadPhase;
  }

  @inline treeOf(collider: Collider): DynamicTree {
    return collider.body.motion === Motion.Static ? this.staticTree : this.movingTree;
  }

  /** `fit` must follow. */
  add(collider: Collider): void {
    collider.fatBounds.empty();
    this.treeOf(collider).add(collider);
    this.linkAfresh(collider);
  }

  /** Comes when a collider may meet others that it could not. */
  linkAfresh(collider: Collider): void {
    collider.linkedBounds.empty();
    this.markMoved(collider);
  }

  remove(collider: Collider): void {
    unlinkAll(collider);
    this.treeOf(collider).remove(collider);
    if (collider.hasMoved) this.moved.remove(collider);
  }

  /** Comes after a collider's bounds have changed. */
  @inline fit(collider: Collider): void {
    if (!collider.fatBounds.contains(collider.bounds)) this.move(collider);
  }

  /** Likewise at the start of a step. One that has slowed down sheds the links that its speed had made. */
  @inline shrink(collider: Collider): void {
    const ahead = f32x4.mul(f32x4.abs(lanesOf(collider.placed.motion)), f32x4.splat(f32(FAT_STEPS)));
    const spare = f32x4.sub(collider.fatBounds.sides, f32x4.add(collider.bounds.sides, ahead));
    if (greatestLane(spare) > SLACK_SHARE * collider.size) this.move(collider);
  }

  move(collider: Collider): void {
    fatten(collider);
    this.treeOf(collider).move(collider);
    this.markMoved(collider);
  }

  markMoved(collider: Collider): void {
    if (!collider.hasMoved) this.moved.push(collider);
    collider.hasMoved = true;
  }

  /** The colliders whose fat boxes overlap a box. The list is good until the next call. */
  near(box: Bounds, includeStatic: bool, includeMoving: bool): List<Collider> {
    this.found.clear();
    if (includeStatic) {
      this.staticTree.refresh();
      this.staticTree.query(box, this.found);
    }
    if (includeMoving) {
      this.movingTree.refresh();
      this.movingTree.query(box, this.found);
    }
    return this.found;
  }

  within(box: Aabb): List<Collider> {
    return this.near(bounds().around(box), true, true);
  }

  findNewPairs(): void {
    const moved = this.moved;
    for (let i = 0; i < moved.length; i++) {
      const collider = moved.at(i);
      const found = this.near(collider.fatBounds, collider.body.isDynamic, true);
      for (let k = 0; k < found.length; k++) {
        const other = found.at(k);
        // One that has moved too will find this one in its own turn.
        if (other.hasMoved || other.linkedBounds.overlaps(collider.linkedBounds)) continue;
        if (mayMeet(collider, other)) pairUp(collider, other);
      }
      collider.hasMoved = false;
    }
    while (moved.length > 0) {
      const collider = moved.pop();
      collider.linkedBounds.copy(collider.fatBounds);
    }
  }
}

function fatten(collider: Collider): void {
  const motion = collider.placed.motion;
  const fat = collider.fatBounds.copy(collider.bounds);
  if (collider.body.motion === Motion.Static) return;
  const steps = lesser(FAT_STEPS, floor((FAT_REACH * collider.size) / motion.length()));
  fat.expand(FAT_SHARE * collider.size).sweep(f32x4.mul(lanesOf(motion), f32x4.splat(f32(steps))));
}

function mayMeet(p: Collider, q: Collider): bool {
  if (p.body === q.body || !(p.layer & q.mask) || !(q.layer & p.mask)) return false;
  return (p.body.isDynamic || q.body.isDynamic) && !areJoinedApart(p.body, q.body);
}

function pairUp(p: Collider, q: Collider): void {
  if (p.body.isDynamic && (!q.body.isDynamic || p.body.id > q.body.id)) linkUp(p, q);
  else linkUp(q, p);
}

/** Keeps a link for each two colliders that may meet and whose fat boxes overlap. Only one that leaves its box costs anything. */
import { areJoinedApart } from '../constraints/joints/joint';
import { Motion } from '../dynamics/body';
import { Aabb } from '../math/aabb';
import { vec3 } from '../math/vec3';
import { List } from '../memory/list';
import { create } from '../memory/records';
import { Collider } from './collider';
import { DynamicTree } from './dynamic-tree';
import { linkUp, unlinkAll } from './link';

/** A fat box has this share of its collider's size to spare on each side, and this many steps of its path ahead. */
const FAT_SHARE: f64 = 0.1;
const FAT_STEPS: f64 = 3;
/** It looks no further ahead than this many times the collider's size, or a bullet would be paired with a whole level. */
const FAT_REACH: f64 = 1;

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

  add(collider: Collider): void {
    fatten(collider);
    this.treeOf(collider).add(collider);
    this.markMoved(collider);
  }

  remove(collider: Collider): void {
    unlinkAll(collider);
    this.treeOf(collider).remove(collider);
    if (collider.hasMoved) this.moved.remove(collider);
  }

  /** Comes after a collider's bounds have changed. */
  @inline fit(collider: Collider): void {
    if (!collider.fatBounds.contains(collider.placed.bounds)) this.move(collider);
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
  near(box: Aabb, includeStatic: bool, includeMoving: bool): List<Collider> {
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

  findNewPairs(): void {
    const moved = this.moved;
    for (let i = 0; i < moved.length; i++) {
      const collider = moved.at(i);
      const found = this.near(collider.fatBounds, collider.body.isDynamic, true);
      for (let k = 0; k < found.length; k++) {
        const other = found.at(k);
        // One that has moved too will find this one in its own turn.
        if (!other.hasMoved && mayMeet(collider, other)) pairUp(collider, other);
      }
      collider.hasMoved = false;
    }
    moved.clear();
  }
}

function fatten(collider: Collider): void {
  const placed = collider.placed;
  const fat = collider.fatBounds.copy(placed.bounds);
  if (collider.body.motion === Motion.Static) return;
  const reach = min(FAT_STEPS, (FAT_REACH * collider.size) / placed.motion.length());
  fat.expand(FAT_SHARE * collider.size).sweep(vec3().copy(placed.motion).scale(reach));
}

function mayMeet(p: Collider, q: Collider): bool {
  if (p.body === q.body || !(p.layer & q.mask) || !(q.layer & p.mask)) return false;
  return (p.body.isDynamic || q.body.isDynamic) && !areJoinedApart(p.body, q.body);
}

function pairUp(p: Collider, q: Collider): void {
  if (p.body.isDynamic && (!q.body.isDynamic || p.body.id > q.body.id)) linkUp(p, q);
  else linkUp(q, p);
}

import type { World } from '../../physics/world.js';
import { PoseTable } from './pose-table.js';

export interface Pending {
  apply(): void;
}

/** Babylon sets a body up by many calls. What they change waits here, and reaches the world at one stroke. */
export class PendingChanges {
  private readonly waiting = new Set<Pending>();

  add(item: Pending): void {
    this.waiting.add(item);
  }

  delete(item: Pending): void {
    this.waiting.delete(item);
  }

  clear(): void {
    this.waiting.clear();
  }

  flush(): void {
    if (this.waiting.size === 0) return;
    for (const item of this.waiting) {
      this.waiting.delete(item);
      item.apply();
    }
  }
}

/** What the records of one plugin's bodies, shapes and constraints share. */
export class WorldLink {
  readonly pendingBodies = new PendingChanges();
  readonly pendingConstraints = new PendingChanges();
  readonly poses = new PoseTable();
  /** The keys of the bodies that are triggers, wholly or in part. */
  readonly triggers = new Set<number>();
  /** In m/s and rad/s: Havok's defaults. */
  maxSpeed = 200;
  maxSpin = 100;
  private lastKey = 0;

  constructor(public world: World) {}

  /** A number by which a snapshot names a record. None is used twice. */
  nextKey(): number {
    return ++this.lastKey;
  }

  /** The world, with all changes made. */
  flush(): World {
    this.pendingBodies.flush();
    this.pendingConstraints.flush();
    return this.world;
  }
}

import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { HP_BodyId } from '@babylonjs/havok';
import type { HavokBody } from './havok-body.js';

function lowWord(handle: HP_BodyId): number {
  return Number(BigInt.asIntN(32, handle[0]));
}

/** A world's bodies under each of their three names: ours, Babylon's and Havok's. */
export class BodyRegistry {
  private readonly ids = new Map<number, HavokBody>();
  private readonly physicsBodies = new Map<PhysicsBody, HavokBody>();
  private readonly handles = new Map<number, HavokBody>();
  private ghosts = 0;

  get hasGhosts(): boolean {
    return this.ghosts > 0;
  }

  all(): HavokBody[] {
    return [...this.ids.values()];
  }

  byId(id: number): HavokBody | undefined {
    return this.ids.get(id);
  }

  byPhysicsBody(physics: PhysicsBody): HavokBody | undefined {
    return this.physicsBodies.get(physics);
  }

  byHandle(handle: HP_BodyId): HavokBody | undefined {
    return this.handles.get(lowWord(handle));
  }

  /** By the part of a handle that an event holds. */
  byHandleWord(word: number): HavokBody | undefined {
    return this.handles.get(word);
  }

  add(body: HavokBody): void {
    this.ids.set(body.definition.id, body);
    this.physicsBodies.set(body.physics, body);
    this.handles.set(lowWord(body.handle), body);
    if (body.ghost) this.ghosts++;
  }

  delete(body: HavokBody): void {
    this.ids.delete(body.definition.id);
    this.physicsBodies.delete(body.physics);
    this.handles.delete(lowWord(body.handle));
    if (body.ghost) this.ghosts--;
  }
}

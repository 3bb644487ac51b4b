import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { HP_BodyId } from '@babylonjs/havok';
import type { HavokBody } from './havok-body.js';

/** A world's bodies under each of their three names: ours, Babylon's and Havok's. */
export class BodyRegistry {
  private readonly ids = new Map<number, HavokBody>();
  private readonly physicsBodies = new Map<PhysicsBody, HavokBody>();
  private readonly handles = new Map<bigint, HavokBody>();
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
    return this.handles.get(handle[0]);
  }

  add(body: HavokBody): void {
    this.ids.set(body.definition.id, body);
    this.physicsBodies.set(body.physics, body);
    this.handles.set(body.handle[0], body);
    if (body.ghost) this.ghosts++;
  }

  delete(body: HavokBody): void {
    this.ids.delete(body.definition.id);
    this.physicsBodies.delete(body.physics);
    this.handles.delete(body.handle[0]);
    if (body.ghost) this.ghosts--;
  }
}

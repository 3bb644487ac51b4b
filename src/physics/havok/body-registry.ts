import type { HP_BodyId } from '@babylonjs/havok';
import type { HavokBody } from './havok-body.js';

export function lowWord(handle: HP_BodyId): number {
  return Number(BigInt.asIntN(32, handle[0]));
}

/** A world's bodies under our ids and Havok's. */
export class BodyRegistry {
  private readonly ids = new Map<number, HavokBody>();
  private readonly handles = new Map<number, HavokBody>();
  private readonly queryOnly = new Set<HavokBody>();

  /** Whether some part is a trigger to Havok only so that queries can find it. */
  get hasQueryOnlyParts(): boolean {
    return this.queryOnly.size > 0;
  }

  all(): HavokBody[] {
    return [...this.ids.values()];
  }

  byId(id: number): HavokBody | undefined {
    return this.ids.get(id);
  }

  /** By the part of a handle that `lowWord` gives, and that an event holds. */
  byHandleWord(word: number): HavokBody | undefined {
    return this.handles.get(word);
  }

  /** Also after its definition has changed. */
  add(body: HavokBody): void {
    this.ids.set(body.definition.id, body);
    this.handles.set(lowWord(body.handle), body);
    if (body.shape.hasQueryOnlyParts) this.queryOnly.add(body);
    else this.queryOnly.delete(body);
  }

  delete(body: HavokBody): void {
    this.ids.delete(body.definition.id);
    this.handles.delete(lowWord(body.handle));
    this.queryOnly.delete(body);
  }
}

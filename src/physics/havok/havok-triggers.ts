import * as vec3 from '../../core/math/vec3.js';
import type { SolverContact } from '../solver.js';
import type { BodyRegistry } from './body-registry.js';
import type { HavokBody } from './havok-body.js';
import type { HavokStage } from './havok-stage.js';

/** In 4-byte words from the start of an event. */
const EVENT = { type: 0, bodyA: 2, shapeA: 4, bodyB: 6, shapeB: 8 } as const;
/** The type of the event that begins an overlap. The binding's `EventType` lacks it. */
const ENTERED = 8;

/** A body in a trigger. Havok reports each pair of parts by itself, so they are counted. */
interface Overlap {
  readonly other: HavokBody;
  readonly trigger: HavokBody;
  parts: number;
}

/** Turns Havok's trigger events, which tell of change among bodies that are awake, into the list of all overlaps. */
export class HavokTriggers {
  private readonly overlaps = new Map<string, Overlap>();
  /** Those that began in this step. They count even if the body is out again by its end. */
  private readonly begun = new Set<Overlap>();
  private contacts: SolverContact[] = [];
  /** From a snapshot. Havok reports one anew only when either body wakes. */
  private restored: SolverContact[] = [];

  constructor(
    private readonly stage: HavokStage,
    private readonly bodies: BodyRegistry,
  ) {
    stage.events.onTrigger = (address) => this.readEvent(address >>> 2);
  }

  list(): SolverContact[] {
    return this.contacts.map((contact) => ({ ...contact, point: [...contact.point], normal: [...contact.normal] }));
  }

  /** Takes a saved list as that of the last step. */
  assume(saved: readonly SolverContact[]): void {
    this.contacts = this.restored = saved.map((contact) => ({ ...contact, gap: 0, trigger: true }));
  }

  forget(body: HavokBody): void {
    const { id } = body.definition;
    this.restored = this.restored.filter(({ a, b }) => a !== id && b !== id);
    for (const [key, { other, trigger }] of this.overlaps)
      if (other === body || trigger === body) this.overlaps.delete(key);
  }

  endStep(): void {
    this.restored = this.restored.filter(
      ({ a, b }) => !this.overlaps.has(pairKey(a, b)) && this.bodies.byId(a)?.idle && this.bodies.byId(b)?.idle,
    );
    this.contacts = [...this.restored];
    for (const [key, overlap] of this.overlaps) {
      if (overlap.parts > 0 || this.begun.has(overlap)) this.contacts.push(describeOverlap(overlap));
      if (overlap.parts <= 0) this.overlaps.delete(key);
    }
    this.begun.clear();
  }

  private readEvent(at: number): void {
    const words = this.stage.havok.HEAP32;
    const a = this.bodies.byHandleWord(words[at + EVENT.bodyA]);
    const b = this.bodies.byHandleWord(words[at + EVENT.bodyB]);
    if (!a || !b || !(a.dynamic || b.dynamic)) return;
    const inA = a.shape.partOf(BigInt(words[at + EVENT.shapeA] >>> 0))?.filter;
    const inB = b.shape.partOf(BigInt(words[at + EVENT.shapeB] >>> 0))?.filter;
    if (!inA?.mask || !inB?.mask) return;
    const key = pairKey(a.definition.id, b.definition.id);
    const [trigger, other] = inA.trigger ? [a, b] : [b, a];
    const overlap = this.overlaps.get(key) ?? { other, trigger, parts: 0 };
    this.overlaps.set(key, overlap);
    const hasEntered = words[at + EVENT.type] === ENTERED;
    if (hasEntered) this.begun.add(overlap);
    overlap.parts += hasEntered ? 1 : -1;
  }
}

/** A trigger event has no place, so the other body's own stands in. */
function describeOverlap({ other, trigger }: Overlap): SolverContact {
  const point = other.position;
  const normal = vec3.normalize(vec3.sub(point, trigger.position), vec3.Y);
  return { a: other.definition.id, b: trigger.definition.id, point, normal, impulse: 0, gap: 0, trigger: true };
}

function pairKey(a: number, b: number): string {
  return a < b ? `${a}:${b}` : `${b}:${a}`;
}

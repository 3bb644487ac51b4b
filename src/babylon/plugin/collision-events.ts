/** Turns the world's contacts into Babylon's collision and trigger events. It costs nothing while nobody asks. */
import { Observable } from '@babylonjs/core/Misc/observable.js';
import { PhysicsEventType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type {
  IBasePhysicsCollisionEvent,
  IPhysicsCollisionEvent,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Contact, World } from '../../physics/world.js';
import { toVector3 } from '../vectors.js';
import { animatedOverlaps } from './animated-overlaps.js';
import { BodyRecord } from './body-record.js';
import type { BodySet } from './body-set.js';

/** The bits of an event mask, as Havok has them. */
export const EVENT_BITS = { started: 1, continued: 2, finished: 4 } as const;
/** With no more bodies than this that listen, asking for each one's contacts is cheaper than asking for all. */
const FEW_LISTENERS = 4;

/** Two bodies that touch, by their keys. Of a trigger pair, the second is the trigger. */
export type TouchingPair = readonly [collider: number, against: number, trigger: boolean];

interface Touch {
  readonly collider: BodyRecord;
  readonly against: BodyRecord;
  /** Null for a trigger. The collider is its `b`. */
  readonly contact: Contact | null;
}

export class CollisionEvents {
  readonly onCollision = new Observable<IPhysicsCollisionEvent>();
  readonly onCollisionEnded = new Observable<IBasePhysicsCollisionEvent>();
  readonly onTrigger = new Observable<IBasePhysicsCollisionEvent>();
  private readonly ofBodies = new WeakMap<BodyRecord, Observable<IPhysicsCollisionEvent>>();
  private readonly endedOfBodies = new WeakMap<BodyRecord, Observable<IBasePhysicsCollisionEvent>>();
  private touching = new Map<string, TouchingPair>();

  constructor(private readonly bodies: BodySet) {}

  get wanted(): boolean {
    return this.bodies.listening.size > 0 || this.onTrigger.hasObservers() || this.touching.size > 0;
  }

  get pairs(): readonly TouchingPair[] {
    return [...this.touching.values()];
  }

  set pairs(pairs: readonly TouchingPair[]) {
    this.touching = new Map(pairs.map((pair) => [nameOf(pair), pair]));
  }

  observableOf(record: BodyRecord): Observable<IPhysicsCollisionEvent> {
    return observableIn(this.ofBodies, record);
  }

  endedObservableOf(record: BodyRecord): Observable<IBasePhysicsCollisionEvent> {
    return observableIn(this.endedOfBodies, record);
  }

  /** Comes after a step. Listeners may change the world and dispose of bodies, which then have no more events. */
  announce(world: World): void {
    const before = this.touching;
    const now = new Map<string, TouchingPair>();
    const due: (() => void)[] = [];
    for (const touch of this.touches(world)) {
      const pair = [touch.collider.key, touch.against.key, !touch.contact] as const;
      const name = nameOf(pair);
      if (now.has(name)) continue;
      now.set(name, pair);
      const { contact } = touch;
      if (!before.has(name)) due.push(() => this.begin(touch));
      else if (contact && [contact.a, contact.b].some((body) => body.motion === 'dynamic' && !body.sleeping)) {
        due.push(() => this.collide(touch, contact, PhysicsEventType.COLLISION_CONTINUED, EVENT_BITS.continued));
      }
    }
    this.touching = now;
    for (const [name, pair] of before) if (!now.has(name)) this.end(pair);
    for (const notify of due) notify();
  }

  dispose(): void {
    for (const observable of [this.onCollision, this.onCollisionEnded, this.onTrigger]) observable.clear();
    this.touching.clear();
  }

  private touches(world: World): Touch[] {
    const { listening } = this.bodies;
    const seesTriggers = this.onTrigger.hasObservers();
    const asksForAll = seesTriggers || listening.size > FEW_LISTENERS;
    const touches: Touch[] = [];
    for (const contact of asksForAll ? world.contacts() : [...listening].flatMap(({ body }) => world.contacts(body))) {
      const [a, b] = [BodyRecord.of(contact.a), BodyRecord.of(contact.b)];
      if (!a || !b) continue;
      if (contact.trigger && seesTriggers) touches.push(overlapOf(a, b));
      if (!contact.trigger && (listening.has(a) || listening.has(b)))
        touches.push({ collider: b, against: a, contact });
    }
    if (seesTriggers) for (const [a, b] of animatedOverlaps(world, this.bodies)) touches.push(overlapOf(a, b));
    return touches;
  }

  private begin(touch: Touch): void {
    const { collider, against, contact } = touch;
    if (contact) this.collide(touch, contact, PhysicsEventType.COLLISION_STARTED, EVENT_BITS.started);
    else notifyIfLive(this.onTrigger, collider, against, { type: PhysicsEventType.TRIGGER_ENTERED });
  }

  /** The normal points out of the collider, and each body's own observable has that body as the collider. */
  private collide({ collider, against }: Touch, contact: Contact, type: PhysicsEventType, bit: number): void {
    if (((collider.settings.eventMask | against.settings.eventMask) & bit) === 0) return;
    const { point, normal, impulse, gap: distance } = contact;
    const details = { type, point: toVector3(point), normal: toVector3(normal), impulse, distance };
    notifyIfLive(this.onCollision, collider, against, details);
    notifyIfLive(this.ofBodies.get(collider), collider, against, details);
    notifyIfLive(this.ofBodies.get(against), against, collider, { ...details, normal: toVector3(vec3.negate(normal)) });
  }

  private end([first, second, trigger]: TouchingPair): void {
    const [collider, against] = [this.bodies.byKey.get(first), this.bodies.byKey.get(second)];
    if (!collider || !against) return;
    if (trigger) return notifyIfLive(this.onTrigger, collider, against, { type: PhysicsEventType.TRIGGER_EXITED });
    if (((collider.settings.eventMask | against.settings.eventMask) & EVENT_BITS.finished) === 0) return;
    const details = { type: PhysicsEventType.COLLISION_FINISHED };
    notifyIfLive(this.onCollisionEnded, collider, against, details);
    notifyIfLive(this.endedOfBodies.get(collider), collider, against, details);
    notifyIfLive(this.endedOfBodies.get(against), against, collider, details);
  }
}

function nameOf([first, second, trigger]: TouchingPair): string {
  return `${Math.min(first, second)} ${Math.max(first, second)} ${trigger}`;
}

function overlapOf(a: BodyRecord, b: BodyRecord): Touch {
  const isTrigger = b.shape?.leaves.some(({ record }) => record.settings.part.trigger);
  return isTrigger ? { collider: a, against: b, contact: null } : { collider: b, against: a, contact: null };
}

function observableIn<Event>(
  observables: WeakMap<BodyRecord, Observable<Event>>,
  record: BodyRecord,
): Observable<Event> {
  const observable = observables.get(record) ?? new Observable<Event>();
  observables.set(record, observable);
  return observable;
}

function notifyIfLive<Details extends { readonly type: PhysicsEventType }>(
  observable: { notifyObservers(event: IBasePhysicsCollisionEvent & Details): unknown } | undefined,
  collider: BodyRecord,
  against: BodyRecord,
  details: Details,
): void {
  if (collider.isDisposed || against.isDisposed) return;
  observable?.notifyObservers({
    collider: collider.physics,
    colliderIndex: collider.index,
    collidedAgainst: against.physics,
    collidedAgainstIndex: against.index,
    ...details,
  });
}

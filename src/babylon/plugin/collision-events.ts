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
/** With no more listeners and triggers than this, asking for each one's contacts is cheaper than asking for all. */
const FEW_ASKERS = 4;

/** Two bodies that touch, by their keys. */
export type TouchingPair = readonly [collider: number, against: number, trigger: boolean];

interface Touch {
  readonly collider: BodyRecord;
  readonly against: BodyRecord;
  /** Null for a trigger. */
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
    const { listening, animated } = this.bodies;
    const seesTriggers = this.onTrigger.hasObservers();
    const triggers = seesTriggers ? this.bodies.triggers : [];
    const asksForAll = listening.size + triggers.length > FEW_ASKERS;
    const contacts = asksForAll
      ? world.contacts()
      : [...listening, ...triggers].flatMap(({ body }) => world.contacts(body));
    const touches: Touch[] = [];
    for (const contact of contacts) {
      const [a, b] = [BodyRecord.of(contact.a), BodyRecord.of(contact.b)];
      if (!a || !b) continue;
      if (contact.trigger ? seesTriggers : listening.has(a) || listening.has(b))
        touches.push(touchOf(a, b, contact.trigger ? null : contact));
    }
    for (const [a, b] of animatedOverlaps(world, animated, triggers)) touches.push(touchOf(a, b, null));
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
    const { point, impulse, gap: distance } = contact;
    const normal = BodyRecord.of(contact.b) === collider ? contact.normal : vec3.negate(contact.normal);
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

/** As on Havok, the collider is the one that is not static, or else the older. */
function touchOf(a: BodyRecord, b: BodyRecord, contact: Contact | null): Touch {
  const isFirst = a.motion !== 'static' && (b.motion === 'static' || a.key < b.key);
  return isFirst ? { collider: a, against: b, contact } : { collider: b, against: a, contact };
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

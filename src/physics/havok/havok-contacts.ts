/**
 * The contacts between solid bodies, read straight from Havok's collision events. In a pile that takes a third as long as
 * the step, so it is put off until somebody asks, and `world.step` stays a fair measure of Havok.
 */
import type { SolverContact } from '../solver.js';
import type { BodyRegistry } from './body-registry.js';
import type { HavokBody } from './havok-body.js';
import type { HavokStage } from './havok-stage.js';

/** In metres. Havok also reports points that are merely near; with no impulse, one further off than this is no contact. */
const TOUCHING_GAP = 1e-3;

/**
 * Events are read at least once in this many steps. Havok reports nothing of a sleeping body, so its contacts must be
 * caught beforehand, and it lies still for longer than this before it falls asleep.
 */
const READ_INTERVAL = 8;

/** In 4-byte words from the start of an event. Havok's first body is our `b`, as its normal points out of that one. */
const EVENT = { type: 0, bodyB: 2, pointOnB: 10, normal: 13, bodyA: 18, pointOnA: 26, impulse: 34 } as const;

/** A record that later steps write over. */
interface ContactPoint {
  a: HavokBody;
  b: HavokBody;
  readonly point: [number, number, number];
  readonly normal: [number, number, number];
  impulse: number;
  gap: number;
}

/** The contact points of one step. */
class PointList {
  private readonly records: ContactPoint[] = [];
  private count = 0;
  /** A record may hold a removed body, and with it a large mesh. */
  isOutdated = false;

  clear(): void {
    if (this.isOutdated) this.records.length = 0;
    this.isOutdated = false;
    this.count = 0;
  }

  add(a: HavokBody, b: HavokBody): ContactPoint {
    const record = (this.records[this.count++] ??= { a, b, point: [0, 0, 0], normal: [0, 0, 0], impulse: 0, gap: 0 });
    record.a = a;
    record.b = b;
    return record;
  }

  forEach(visit: (record: ContactPoint) => void): void {
    for (let i = 0; i < this.count; i++) visit(this.records[i]);
  }
}

export class HavokContacts {
  private latest = new PointList();
  private previous = new PointList();
  /** Between bodies that Havok has stopped stepping, and so no longer reports. */
  private asleep: ContactPoint[] = [];
  /** How many steps Havok had taken at the last reading. */
  private readAt = 0;
  /** Whether the events of Havok's last step are still there to be read. */
  private unread = false;
  /** Whether any events were let go since the last reading, so that a body may have been woken unseen. */
  private missedEvents = false;
  /** The type of the event that ends a collision. Declared as a number, but the binding wraps it. */
  private readonly finished: unknown;

  constructor(
    private readonly stage: HavokStage,
    private readonly bodies: BodyRegistry,
  ) {
    this.finished = Reflect.get(Object(stage.havok.EventType.COLLISION_FINISHED), 'value');
  }

  /** Those of the body with the id `only`, or with 0 all. */
  list(only: number): SolverContact[] {
    this.catchUp();
    const contacts: SolverContact[] = [];
    const add = ({ a, b, point, normal, impulse, gap }: ContactPoint): void => {
      if (only !== 0 && a.definition.id !== only && b.definition.id !== only) return;
      contacts.push({
        a: a.definition.id,
        b: b.definition.id,
        point: [...point],
        normal: [...normal],
        impulse,
        gap,
        trigger: false,
      });
    };
    this.latest.forEach(add);
    this.asleep.forEach(add);
    return contacts;
  }

  /** Takes a saved list as that of the last step. */
  assume(saved: readonly SolverContact[]): void {
    this.unread = false;
    this.readAt = this.stage.steps;
    this.asleep = [];
    this.latest.clear();
    this.previous.clear();
    for (const { point, normal, impulse, gap = 0, ...ids } of saved) {
      const [a, b] = [this.bodies.byId(ids.a), this.bodies.byId(ids.b)];
      if (a && b) Object.assign(this.latest.add(a, b), { point: [...point], normal: [...normal], impulse, gap });
    }
  }

  /** Runs `advance`, which takes one of Havok's steps, `parts` times. The contacts of all the parts count. */
  step(parts: number, advance: () => void): void {
    const { stage } = this;
    this.missedEvents ||= this.unread && stage.events.waiting;
    this.unread = false;
    if (parts > 1 || stage.events.observed || stage.steps + 1 - this.readAt >= READ_INTERVAL) {
      return this.read(parts, advance);
    }
    advance();
    this.unread = true;
  }

  noteRemoval(): void {
    this.latest.isOutdated = this.previous.isOutdated = true;
  }

  /** Call before anything that wakes or takes out a body, as that hides how the last step ended. */
  catchUp(): void {
    if (!this.unread) return;
    this.unread = false;
    this.read(1, () => {});
  }

  private read(parts: number, advance: () => void): void {
    const { stage } = this;
    [this.latest, this.previous] = [this.previous, this.latest];
    this.latest.clear();
    for (let part = 0; part < parts; part++) {
      advance();
      stage.events.readCollisions(this.readEvent);
    }
    this.sortOutSleepers(this.readAt, stage.steps - parts);
    this.readAt = stage.steps;
  }

  private readonly readEvent = (address: number): void => {
    const { havok, steps } = this.stage;
    const ints = havok.HEAP32;
    const at = address >>> 2;
    const a = this.bodies.byHandleWord(ints[at + EVENT.bodyA]);
    const b = this.bodies.byHandleWord(ints[at + EVENT.bodyB]);
    if (!a || !b) return;
    const ended = ints[at + EVENT.type] === this.finished;
    // Falling asleep may end a collision too.
    if (a.dynamic && !(ended && a.inactive)) a.awakeIn = steps;
    if (b.dynamic && !(ended && b.inactive)) b.awakeIn = steps;
    if (!ended) this.readPoint(a, b, havok.HEAPF32, at);
  };

  /** The reading before ended with step `lastRead`, and this one began after step `start`. Those between went unread. */
  private sortOutSleepers(lastRead: number, start: number): void {
    const unseen = this.missedEvents;
    this.missedEvents = false;
    const undisturbed = ({ a, b }: ContactPoint): boolean =>
      a.awakeIn <= lastRead && b.awakeIn <= lastRead && (!unseen || (a.inactive && b.inactive));
    this.asleep = this.asleep.filter(undisturbed);
    // A contact that went unreported has either ended or fallen asleep, and only Havok can say which.
    this.previous.forEach((record) => {
      const { a, b } = record;
      const stepped = (a.dynamic && a.awakeIn > start) || (b.dynamic && b.awakeIn > start);
      if (stepped || a.gone || b.gone || !a.inactive || !b.inactive) return;
      this.asleep.push({ ...record, point: [...record.point], normal: [...record.normal] });
    });
  }

  private readPoint(a: HavokBody, b: HavokBody, floats: Float32Array, at: number): void {
    const impulse = floats[at + EVENT.impulse];
    let gap = 0;
    for (let i = at; i < at + 3; i++) {
      gap += (floats[i + EVENT.pointOnA] - floats[i + EVENT.pointOnB]) * floats[i + EVENT.normal];
    }
    if (impulse <= 0 && gap > TOUCHING_GAP) return;
    const record = this.latest.add(a, b);
    record.impulse = impulse;
    record.gap = gap;
    for (let axis = 0; axis < 3; axis++) {
      record.point[axis] = floats[at + EVENT.pointOnB + axis];
      record.normal[axis] = floats[at + EVENT.normal + axis];
    }
  }
}

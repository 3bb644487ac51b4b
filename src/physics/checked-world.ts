import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { ALL_LAYERS, describeBody } from './body-options.js';
import { CheckedBody } from './checked-body.js';
import * as checks from '../core/checks.js';
import { MAX_STEP } from './clock.js';
import { ContactEvents, pairKey } from './contact-events.js';
import type { ContactListener } from './contact-events.js';
import { InputError } from '../core/input-error.js';
import { checkShape, checkSize, holdsMesh } from './shape-checks.js';
import type { Shape } from './shape.js';
import { checkSnapshot, sameDefinition } from './snapshots.js';
import type { Solver, SolverFilter, SolverHit } from './solver.js';
import { hashStates } from './state-hash.js';
import type { Body, BodyDefinition, BodyOptions, Contact, Hit, QueryFilter } from './world.js';
import type { SavedBody, Snapshot, SolverName, World } from './world.js';

/** In metres. A query with a longer reach, `Infinity` included, looks this far. */
const MAX_REACH = 1e6;
const NO_FILTER: SolverFilter = { ignore: 0, mask: ALL_LAYERS };

/** The public contract on top of either solver. */
export class CheckedWorld implements World {
  readonly solver: SolverName;
  time = 0;

  /** Hidden, or printing or comparing a world would walk the whole solver. */
  #engine: Solver | null;
  private currentGravity: Vec3;
  private nextId = 1;
  private byId = new Map<number, CheckedBody>();
  private list: readonly Body[] | null = null;
  /** Finds a removed body again for as long as some snapshot holds its definition. */
  private readonly byDefinition = new WeakMap<BodyDefinition, CheckedBody>();
  private readonly events = new ContactEvents();

  constructor(engine: Solver, gravity: Vec3) {
    this.solver = engine.name;
    this.#engine = engine;
    this.currentGravity = gravity;
    engine.setGravity(gravity);
  }

  get gravity(): Vec3 {
    return [...this.currentGravity];
  }

  get bodies(): readonly Body[] {
    return (this.list ??= Object.freeze([...this.byId.values()]));
  }

  setGravity(gravity: Vec3): void {
    const engine = this.open();
    this.currentGravity = checks.checkVector('gravity', gravity);
    engine.setGravity(this.currentGravity);
  }

  addBody(options: BodyOptions): Body {
    const body = this.attach(describeBody(this.nextId, options));
    this.nextId++;
    return body;
  }

  /** Removing a body twice is harmless, as two contact events of one step may both ask for it. */
  removeBody(body: Body): void {
    const own = this.own('body', body);
    if (own.removed) return;
    own.detach().remove();
    this.byId.delete(own.id);
    this.list = null;
  }

  getBody(id: number): Body | undefined {
    return this.byId.get(id);
  }

  step(dt: number): void {
    if (!(typeof dt === 'number' && dt > 0 && dt <= MAX_STEP)) {
      checks.refuse('dt', `a time in seconds, greater than 0 and at most ${MAX_STEP}`, dt);
    }
    this.open().step(dt);
    this.time += dt;
    if (this.events.wanted) this.events.announce(this.contacts());
  }

  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null {
    const from = checks.borrowVector('origin', origin);
    const along = checks.checkDirection('direction', direction);
    return this.toHit(this.open().raycast(from, along, checkReach(maxDistance), this.checkFilter(filter)));
  }

  sweepSphere(origin: Vec3, radius: number, direction: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null {
    const from = checks.borrowVector('origin', origin);
    const along = checks.checkDirection('direction', direction);
    const size = checkSize('radius', radius);
    return this.toHit(this.open().sweepSphere(from, size, along, checkReach(maxDistance), this.checkFilter(filter)));
  }

  overlap(shape: Shape, position: Vec3, rotation: Quat = quat.IDENTITY, filter?: QueryFilter): Body[] {
    const probe = checkShape('shape', shape);
    if (holdsMesh(probe)) throw new InputError('shape must have an inside for an overlap, and a mesh has none');
    const at = checks.checkVector('position', position);
    const ids = this.open().overlap(probe, at, checks.checkRotation('rotation', rotation), this.checkFilter(filter));
    return [...new Set(ids)].toSorted((a, b) => a - b).flatMap((id) => this.byId.get(id) ?? []);
  }

  closestPoint(point: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null {
    const from = checks.checkVector('point', point);
    return this.toHit(this.open().closestPoint(from, checkReach(maxDistance), this.checkFilter(filter)));
  }

  /** A pair's touches become one contact, with the place of the strongest and the impulse of all. */
  contacts(body?: Body): Contact[] {
    const only = body === undefined ? 0 : this.own('body', body).id;
    const touches = this.open()
      .contacts(only)
      .filter((touch) => only === 0 || touch.a === only || touch.b === only)
      .toSorted((p, q) => q.impulse - p.impulse);
    const pairs = new Map<string, Contact>();
    for (const touch of touches) {
      const a = this.byId.get(Math.min(touch.a, touch.b));
      const b = this.byId.get(Math.max(touch.a, touch.b));
      if (!a || !b) continue;
      const key = pairKey(a.id, b.id);
      const normal = a.id === touch.a ? touch.normal : vec3.negate(touch.normal);
      const known = pairs.get(key) ?? { a, b, point: touch.point, normal, impulse: 0, trigger: a.trigger || b.trigger };
      pairs.set(key, { ...known, impulse: known.impulse + touch.impulse });
    }
    return [...pairs.values()].toSorted((p, q) => p.a.id - q.a.id || p.b.id - q.b.id);
  }

  onContact(listener: ContactListener): () => void {
    if (typeof listener !== 'function') checks.refuse('listener', 'a function', listener);
    if (!this.events.wanted) this.events.assume(this.contacts());
    return this.events.subscribe(listener);
  }

  snapshot(): Snapshot {
    const { solver, time, gravity, nextId } = this;
    const memory = this.open().remember();
    return { solver, time, gravity, nextId, bodies: Array.from(this.byId.values(), (body) => body.save()), memory };
  }

  restore(snapshot: Snapshot): void {
    const engine = this.open();
    checkSnapshot(snapshot, (definition) => this.byDefinition.get(definition)?.removed === false);
    const staying = snapshot.bodies.map(({ definition }) => {
      const body = this.byId.get(definition.id);
      return body && sameDefinition(body.definition, definition) ? body : null;
    });
    const kept = new Set(staying);
    for (const body of this.byId.values()) if (!kept.has(body)) this.removeBody(body);

    this.byId = new Map();
    this.list = null;
    snapshot.bodies.forEach((saved, i) => {
      const body = staying[i];
      if (!body) return void this.attach(saved);
      body.load(saved);
      this.byId.set(body.id, body);
    });
    this.time = snapshot.time;
    this.nextId = snapshot.nextId;
    this.setGravity(snapshot.gravity);
    engine.recall(snapshot.solver === this.solver ? snapshot.memory : null);
    if (this.events.wanted) this.events.assume(this.contacts());
  }

  stateHash(): string {
    return hashStates(this.byId.values());
  }

  dispose(): void {
    for (const body of this.byId.values()) body.detach();
    this.byId.clear();
    this.list = null;
    this.#engine?.dispose();
    this.#engine = null;
  }

  private open(): Solver {
    if (!this.#engine) throw new InputError('this world has been disposed');
    return this.#engine;
  }

  private attach(saved: SavedBody): CheckedBody {
    const inner = this.open().addBody(saved);
    const body = this.byDefinition.get(saved.definition) ?? new CheckedBody(saved.definition, saved.properties, inner);
    body.reattach(inner, saved.properties);
    this.byDefinition.set(saved.definition, body);
    this.byId.set(body.id, body);
    this.list = null;
    return body;
  }

  private own(field: string, body: Body): CheckedBody {
    const isOwn = body instanceof CheckedBody && this.byDefinition.get(body.definition) === body;
    return isOwn ? body : checks.refuse(field, 'a body of this world', body);
  }

  private checkFilter(filter: QueryFilter | undefined): SolverFilter {
    if (filter === undefined) return NO_FILTER;
    checks.checkObject('filter', filter);
    const ignored = filter.ignore === undefined ? null : this.own('filter.ignore', filter.ignore);
    return {
      ignore: ignored && !ignored.removed ? ignored.id : 0,
      mask: checks.checkBits('filter.mask', filter.mask ?? ALL_LAYERS),
    };
  }

  private toHit(hit: SolverHit | null): Hit | null {
    const body = hit && this.byId.get(hit.id);
    return hit && body ? { distance: hit.distance, point: hit.point, normal: hit.normal, body } : null;
  }
}

function checkReach(maxDistance: number): number {
  if (!(typeof maxDistance === 'number' && maxDistance >= 0)) checks.refuse('maxDistance', '0 or more', maxDistance);
  return Math.min(maxDistance, MAX_REACH);
}

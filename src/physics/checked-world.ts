import * as checks from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import type { Vec3 } from '../core/math/vec3.js';
import { describeBody } from './body-options.js';
import { CheckedBody } from './checked-body.js';
import type { BodyHome } from './checked-body.js';
import { CheckedQueries } from './checked-queries.js';
import { MAX_STEP } from './clock.js';
import { contactEvents, mergeContacts } from './contact-events.js';
import { JointSet } from './joint-set.js';
import type { Joint, JointBreak, JointOptions } from './joint.js';
import { KinematicMoves } from './kinematic-moves.js';
import { sameData, sameDefinition } from './same-data.js';
import { checkSnapshot } from './snapshots.js';
import type { Solver } from './solver.js';
import { hashStates } from './state-hash.js';
import type { Body, BodyDefinition, BodyOptions, Contact, ContactEvent } from './world.js';
import type { SavedBody, Snapshot, SolverName, World } from './world.js';

/** The snapshots that worlds have made, as they made them. One that comes back so needs no checking. */
const made = new WeakMap<Snapshot, Required<Snapshot>>();

/** The public contract on top of either solver. */
export class CheckedWorld extends CheckedQueries implements World {
  readonly solver: SolverName;
  time = 0;

  /** Hidden, or printing or comparing a world would walk the whole solver. */
  #engine: Solver | null;
  private currentGravity: Vec3;
  private nextId = 1;
  private byId = new Map<number, CheckedBody>();
  private list: readonly CheckedBody[] | null = null;
  private readonly home: BodyHome = { byDefinition: new WeakMap(), moves: new KinematicMoves() };
  private readonly jointSet = new JointSet();
  private readonly contactListeners = new Set<(event: ContactEvent) => void>();
  private readonly breakListeners = new Set<(event: JointBreak) => void>();
  /** The contacts that listeners know of. Kept only while there are any. */
  private touching: readonly Contact[] = [];

  constructor(engine: Solver, gravity: Vec3) {
    super();
    this.solver = engine.name;
    this.#engine = engine;
    this.currentGravity = gravity;
    engine.setGravity(gravity);
  }

  get gravity(): Vec3 {
    return [...this.currentGravity];
  }

  get bodies(): readonly CheckedBody[] {
    return (this.list ??= Object.freeze([...this.byId.values()]));
  }

  get joints(): readonly Joint[] {
    return this.jointSet.all;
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
    this.jointSet.removeAllOf(own);
    own.detach().remove();
    this.byId.delete(own.id);
    this.list = null;
  }

  getBody(id: number): Body | undefined {
    return this.byId.get(id);
  }

  addJoint(options: JointOptions): Joint {
    const engine = this.open();
    checks.checkObject('a joint', options);
    const a = this.own('a', options.a);
    const b = options.b === undefined || options.b === null ? null : this.own('b', options.b);
    a.live();
    b?.live();
    return this.jointSet.add(engine, options, a, b);
  }

  removeJoint(joint: Joint): void {
    this.jointSet.remove(joint);
  }

  getJoint(id: number): Joint | undefined {
    return this.jointSet.get(id);
  }

  step(dt: number): void {
    if (!(typeof dt === 'number' && dt > 0 && dt <= MAX_STEP)) {
      checks.refuse('dt', `a time in seconds, greater than 0 and at most ${MAX_STEP}`, dt);
    }
    const engine = this.open();
    this.home.moves.beforeStep(dt);
    engine.step(dt);
    this.time += dt;
    const breaks = this.jointSet.breakOverloaded();
    if (this.contactListeners.size > 0) {
      const before = this.touching;
      this.touching = this.contacts();
      announce(contactEvents(before, this.touching), this.contactListeners);
    }
    if (breaks.length > 0) announce(breaks, this.breakListeners);
  }

  contacts(body?: Body): Contact[] {
    const only = body === undefined ? 0 : this.own('body', body).id;
    return mergeContacts(this.open().contacts(only), this.byId, only);
  }

  onContact(listener: (event: ContactEvent) => void): () => void {
    if (this.contactListeners.size === 0) this.touching = this.contacts();
    return subscribe(listener, this.contactListeners);
  }

  onJointBreak(listener: (event: JointBreak) => void): () => void {
    return subscribe(listener, this.breakListeners);
  }

  snapshot(): Snapshot {
    const { solver, time, gravity, nextId, jointSet } = this;
    const memory = this.open().remember();
    const bodies = this.bodies.map((body) => body.save());
    const whole = {
      solver,
      time,
      gravity,
      nextId,
      bodies,
      nextJointId: jointSet.nextId,
      joints: jointSet.save(),
      memory,
    };
    const snapshot = { ...whole, bodies: [...bodies], joints: [...whole.joints] };
    made.set(snapshot, whole);
    return snapshot;
  }

  restore(given: Snapshot): void {
    const engine = this.open();
    const original = made.get(given);
    const isIntact = original !== undefined && sameData(given, original);
    const snapshot = isIntact ? original : checkSnapshot(given);
    const memory = snapshot.solver === this.solver ? snapshot.memory : null;
    const holdsStates = memory !== null && engine.holdsStates(memory);

    const bodies = this.restoreBodies(snapshot.bodies);
    if (!holdsStates) bodies.forEach((body, i) => body.loadState(snapshot.bodies[i], true));
    this.jointSet.restore(engine, snapshot.joints, this.byId, holdsStates);
    this.jointSet.nextId = snapshot.nextJointId;
    this.time = snapshot.time;
    this.nextId = snapshot.nextId;
    if (!holdsStates || !sameData(snapshot.gravity, this.currentGravity)) this.setGravity(snapshot.gravity);
    engine.recall(memory);
    // A pose or a velocity that the caller changed counts for more than the solver's memory of it.
    if (holdsStates && !isIntact) bodies.forEach((body, i) => body.loadState(snapshot.bodies[i], false));
    if (this.contactListeners.size > 0) this.touching = this.contacts();
  }

  stateHash(): string {
    return hashStates(this.byId.values());
  }

  dispose(): void {
    this.jointSet.detachAll();
    for (const body of this.byId.values()) body.detach();
    this.byId.clear();
    this.list = null;
    this.#engine?.dispose();
    this.#engine = null;
  }

  protected open(): Solver {
    if (!this.#engine) throw new InputError('this world has been disposed');
    return this.#engine;
  }

  protected own(field: string, body: Body): CheckedBody {
    const isOwn = body instanceof CheckedBody && this.home.byDefinition.get(body.definition) === body;
    return isOwn ? body : checks.refuse(field, 'a body of this world', body);
  }

  /** Leaves the world with just these bodies, and each with its saved settings. */
  private restoreBodies(saved: readonly SavedBody[]): readonly CheckedBody[] {
    const present = this.bodies;
    if (present.length === saved.length && saved.every(({ definition }, i) => definition === present[i].definition)) {
      saved.forEach((body, i) => present[i].loadSettings(body));
      return present;
    }
    const staying = saved.map(({ definition }) => this.findPresent(definition));
    const kept = new Set(staying);
    for (const body of present) if (!kept.has(body)) this.removeBody(body);
    this.byId = new Map();
    this.list = null;
    return staying.map((body, i) => {
      if (!body) return this.attach(saved[i]);
      body.loadSettings(saved[i]);
      this.byId.set(body.id, body);
      return body;
    });
  }

  /** The body in the world that had this definition, or of which it is a copy. */
  private findPresent(definition: BodyDefinition): CheckedBody | undefined {
    const body = this.byId.get(definition.id);
    if (!body) return undefined;
    const known = this.home.byDefinition.get(definition);
    if (known) return known === body ? body : undefined;
    const isCopy = body.redefined ? body.name === definition.name : sameDefinition(body.definition, definition);
    return isCopy ? body : undefined;
  }

  private attach(saved: SavedBody): CheckedBody {
    const inner = this.open().addBody(saved);
    const body = this.home.byDefinition.get(saved.definition) ?? new CheckedBody(saved, this.home);
    body.attach(inner, saved);
    this.byId.set(body.id, body);
    this.list = null;
    return body;
  }
}

function subscribe<Listener>(listener: Listener, listeners: Set<Listener>): () => void {
  if (typeof listener !== 'function') checks.refuse('listener', 'a function', listener);
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function announce<Event>(events: readonly Event[], listeners: ReadonlySet<(event: Event) => void>): void {
  for (const event of events) for (const listener of listeners) listener(event);
}

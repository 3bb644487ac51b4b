/** The solver contract on Babylon's `HavokPlugin`. What this file exports names no Babylon or Havok type. */
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import type { JointDefinition } from '../joint-definition.js';
import { checkScene } from './shown-world.js';
import type { Solver, SolverBody, SolverContact, SolverJoint, SolverQueries } from '../solver.js';
import type { SavedBody } from '../world.js';
import type { BodyOwner, Load } from './body-owner.js';
import { BodyRegistry } from './body-registry.js';
import { HavokBody } from './havok-body.js';
import { HavokJoints } from './havok-joints.js';
import { loadHavok } from './havok-module.js';
import type { Havok } from './havok-module.js';
import { HavokQueries } from './havok-queries.js';
import { HavokStage } from './havok-stage.js';
import { HavokContacts } from './havok-contacts.js';
import { HavokTriggers } from './havok-triggers.js';

/** In seconds, as in Babylon's own loop. In a much longer step gravity pulls a body through the floor. */
const LONGEST_STEP = 0.1;
/** Fewer steps than Havok takes to put a body to sleep, which is 17 at the least. */
const SLEEP_WATCH_INTERVAL = 16;

/** Both are typed by their outline, so that a program without Babylon's or the DOM's types still compiles. */
export interface HavokOptions {
  /** A Babylon `Scene` to hold a named node for each body. For Havok it must have no physics engine yet. */
  readonly scene?: { getEngine(): unknown };
  /** What `await HavokPhysics()` returned. Default: a module that is loaded once and shared. */
  readonly havok?: { HP_World_Create(): unknown };
}

export async function createHavokSolver(options: HavokOptions = {}): Promise<Solver> {
  const havok = options.havok ?? (await loadHavok());
  if (!isHavok(havok)) refuse('havok', 'the module that `await HavokPhysics()` returns', havok);
  if (options.scene !== undefined) return new HavokSolver(new HavokStage(havok, checkScene(options.scene), false));
  const { createHeadlessScene } = await import('./headless-scene.js');
  return new HavokSolver(new HavokStage(havok, createHeadlessScene(), true));
}

function isHavok(module: unknown): module is Havok {
  return typeof module === 'object' && module !== null && 'HP_World_Create' in module;
}

/** What can be saved beyond poses and velocities. Havok gives no access to its contact cache or its sleep timers. */
interface Memory {
  readonly asleep: readonly number[];
  readonly loads: readonly (readonly [id: number, load: Load])[];
  readonly contacts: readonly SolverContact[];
}

function isMemory(memory: unknown): memory is Memory {
  if (typeof memory !== 'object' || memory === null) return false;
  return ['asleep', 'loads', 'contacts'].every((key) => Array.isArray(Reflect.get(memory, key)));
}

class HavokSolver implements Solver, BodyOwner<HavokBody> {
  readonly name = 'havok';
  private readonly bodies = new BodyRegistry();
  private readonly pending = new Set<HavokBody>();
  /** Since the last step. */
  private readonly teleported = new Set<HavokBody>();
  private readonly solid: HavokContacts;
  private readonly triggers: HavokTriggers;
  private readonly joints: HavokJoints;
  /** Bodies that a restore or a caller put to sleep, and that may be asleep still. */
  private readonly forcedSleepers = new Set<HavokBody>();
  private readonly finder: HavokQueries;
  private readonly stopWatchingScene: () => void;
  private disposed = false;

  constructor(private readonly stage: HavokStage) {
    this.solid = new HavokContacts(stage, this.bodies);
    this.triggers = new HavokTriggers(stage, this.bodies);
    this.joints = new HavokJoints(stage, this.bodies);
    this.finder = new HavokQueries(stage, this.bodies);
    const watcher = stage.scene.onDisposeObservable.add(() => this.dispose());
    this.stopWatchingScene = () => watcher.remove();
  }

  setGravity(gravity: Vec3): void {
    this.checkOpen();
    this.stage.scene.getPhysicsEngine()?.setGravity(new Vector3(...gravity));
    for (const body of this.bodies.all()) body.wake();
  }

  addBody(saved: SavedBody): SolverBody {
    this.checkOpen();
    this.solid.catchUp();
    const body = new HavokBody(this.stage, this, saved);
    this.bodies.add(body);
    this.entered(body);
    return body;
  }

  addJoint(definition: JointDefinition, twist: number): SolverJoint {
    this.checkOpen();
    return this.joints.add(definition, twist);
  }

  step(dt: number): void {
    this.checkOpen();
    this.teleported.clear();
    const changed = [...this.pending];
    const parts = Math.ceil(dt / LONGEST_STEP);
    this.solid.step(parts, () => this.advance(dt / parts, changed));
    for (const body of changed) body.load = null;
    this.triggers.endStep();
    if (!this.stage.headless) for (const body of this.bodies.all()) body.syncNode();
  }

  queries(): SolverQueries {
    this.checkOpen();
    this.catchUpWithPoses();
    return this.finder;
  }

  contacts(only = 0): SolverContact[] {
    return [...this.solid.list(only), ...this.triggers.list()];
  }

  remember(): Memory {
    const bodies = this.bodies.all();
    return {
      asleep: bodies.filter((body) => body.sleeping).map((body) => body.definition.id),
      loads: bodies.flatMap(({ definition, load }) => (load ? [[definition.id, load] as const] : [])),
      contacts: this.contacts(),
    };
  }

  holdsStates(): boolean {
    return false;
  }

  recall(memory: unknown): void {
    const { asleep, loads, contacts } = isMemory(memory) ? memory : { asleep: [], loads: [], contacts: [] };
    // The contacts that Havok holds are of another time.
    this.catchUpWithPoses();
    for (const body of this.pending) body.load = null;
    for (const id of asleep) this.bodies.byId(id)?.putToSleep();
    for (const [id, { force, torque }] of loads) this.bodies.byId(id)?.addForce(force, torque);
    // A snapshot of the first release does not mark these, but names the trigger second.
    const isTrigger = ({ b, trigger }: SolverContact): boolean => trigger ?? this.bodies.byId(b)?.definition.trigger;
    this.solid.assume(contacts.filter((contact) => !isTrigger(contact)));
    this.triggers.assume(contacts.filter(isTrigger));
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.stopWatchingScene();
    this.forcedSleepers.clear();
    this.joints.dispose();
    for (const body of this.bodies.all()) body.remove();
    this.finder.dispose();
    this.stage.dispose();
  }

  changed(body: HavokBody): void {
    this.pending.add(body);
  }

  disturbing(): void {
    if (!this.disposed) this.solid.catchUp();
  }

  forcedAsleep(body: HavokBody): void {
    this.forcedSleepers.add(body);
  }

  leaving(body: HavokBody): void {
    if (this.forcedSleepers.size === 0 || body.gone) return;
    this.wakeForcedSleepers(this.finder.near(body));
  }

  moved(body: HavokBody): void {
    this.teleported.add(body);
    this.entered(body);
  }

  changing(body: HavokBody): void {
    const sleepers = this.finder.near(body).filter(({ sleeping }) => sleeping);
    for (const near of sleepers) near.wake();
    this.wakeForcedSleepers(sleepers);
  }

  reentered(body: HavokBody): void {
    this.bodies.add(body);
    this.triggers.forget(body);
    this.entered(body);
  }

  removed(body: HavokBody): void {
    this.triggers.forget(body);
    this.joints.forget(body);
    this.forcedSleepers.delete(body);
    this.solid.noteRemoval();
    this.pending.delete(body);
    this.teleported.delete(body);
    this.bodies.delete(body);
    body.releaseShape();
  }

  /**
   * Havok has impulses but no forces. Half of a force's impulse before the step and half after it give the velocity
   * and the distance, a dt²/2, of a force that acts throughout.
   */
  private advance(dt: number, changed: readonly HavokBody[]): void {
    for (const body of changed) {
      body.applyLoad(dt / 2);
      body.sendVelocities();
    }
    this.pending.clear();
    this.joints.beforeStep(dt);
    this.stage.step(dt);
    this.joints.afterStep();
    if (this.stage.steps % SLEEP_WATCH_INTERVAL === 0) for (const body of this.bodies.all()) body.keepMoving();
    for (const body of changed) body.applyLoad(dt / 2);
  }

  /** Havok tests nothing against a sleeping body but what is itself awake, and a static body never is. */
  private entered(body: HavokBody): void {
    const { motion } = body.definition;
    if (motion === 'static' && body.shape.parts.some(({ filter }) => filter.trigger)) this.changing(body);
  }

  /** Havok knows no contacts among these, so it would wake the foot of a stack and leave the rest in the air. */
  private wakeForcedSleepers(first: readonly HavokBody[]): void {
    const reached = new Set(first);
    // A set's loop also visits what is added on the way.
    for (const body of reached) {
      if (!this.forcedSleepers.delete(body)) continue;
      body.wake();
      for (const near of this.finder.near(body)) reached.add(near);
    }
  }

  private catchUpWithPoses(): void {
    if (this.teleported.size === 0) return;
    for (const body of this.teleported) body.catchUpWithPose();
    this.teleported.clear();
  }

  private checkOpen(): void {
    if (this.disposed) throw new InputError('the scene of this world has been disposed');
  }
}

import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Observable } from '@babylonjs/core/Misc/observable.js';
import { PhysicsMotionType, PhysicsPrestepType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { checkChoice, checkNonNegative, checkObject } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { FixedClock } from '../../physics/clock.js';
import { SOLVERS } from '../../physics/world.js';
import type { World } from '../../physics/world.js';
import { checkVector3, toVector3 } from '../vectors.js';
import type { PhysicsPlugin, PluginSnapshot, PluginSolver } from './plugin-contract.js';
import { QueryMethods } from './query-methods.js';
import { restoreCharacters } from './saved-characters.js';
import { restoreNodes } from './saved-nodes.js';
import { checkSavedScene, restoreScene, saveScene } from './saved-scene.js';
import type { SceneParts } from './saved-scene.js';
import type { Twin } from './twin.js';
import { WorldLink } from './world-link.js';

export const PLUGIN_SOLVERS = [...SOLVERS, 'both'] as const;

export interface LoadedSolver {
  readonly world: World;
  readonly twin: Twin | null;
}

export interface PluginSettings {
  readonly fixedStep: number | null;
  readonly useDeltaForWorldStep: boolean;
  readonly load: (solver: PluginSolver) => Promise<LoadedSolver>;
}

/** Babylon's Physics V2 interface on a `World`. This part steps it, saves it and switches its solver. */
export class SkyrollPlugin extends QueryMethods implements PhysicsPlugin {
  name = 'SkyrollPlugin';
  readonly fixedStep: number | null;
  /** Under the name that `HavokPlugin` gives it. */
  readonly _useDeltaForWorldStep: boolean;
  readonly onBeforeStepObservable = new Observable<number>();
  readonly onAfterStepObservable = new Observable<number>();
  twin: Twin | null;
  private readonly clock: FixedClock | null;
  private timeStep = 1 / 60;
  private isStepping = false;
  /** Counts the calls of `switchSolver`, of which the last one wins. */
  private switches = 0;

  constructor(
    { world, twin }: LoadedSolver,
    private readonly settings: PluginSettings,
  ) {
    super(new WorldLink(world));
    this.twin = twin;
    this.fixedStep = settings.fixedStep;
    this._useDeltaForWorldStep = settings.useDeltaForWorldStep;
    this.clock = settings.fixedStep === null ? null : new FixedClock(1 / settings.fixedStep);
  }

  get world(): World {
    return this.link.flush();
  }

  get solver(): PluginSolver {
    return this.twin ? 'both' : this.link.world.solver;
  }

  protected get holdsForces(): boolean {
    return this.clock !== null && !this.isStepping;
  }

  private get parts(): SceneParts {
    const { link, bodies, shapes, constraints, events } = this;
    return { link, bodies, shapes, constraints, events };
  }

  getPluginVersion(): number {
    return 2;
  }

  isSupported(): boolean {
    return true;
  }

  setGravity(gravity: Vector3, worldPosition?: Vector3): void {
    if (worldPosition)
      throw new InputError("worldPosition must be left out: this plugin has none of Havok's world regions");
    const [wanted, { gravity: present }] = [checkVector3('gravity', gravity), this.link.world];
    if (wanted.some((value, i) => value !== present[i])) this.link.world.setGravity(wanted);
  }

  getGravity(): Vector3 {
    return toVector3(this.link.world.gravity);
  }

  setTimeStep(timeStep: number): void {
    this.timeStep = checkNonNegative('timeStep', timeStep);
  }

  getTimeStep(): number {
    return this.fixedStep ?? this.timeStep;
  }

  /** One frame. Babylon gives its time in seconds, and all the bodies of the scene. */
  executeStep(delta: number, bodies: readonly PhysicsBody[]): void {
    const { clock, link } = this;
    // A time step of 0 is how people pause Havok.
    const seconds = this._useDeltaForWorldStep ? delta : this.timeStep;
    const dt = this.fixedStep ?? seconds;
    const steps = clock ? clock.tick(seconds) : Number(dt !== 0);
    this.readNodes(bodies);
    this.isStepping = true;
    try {
      for (let left = steps; left > 0 && !this.isDisposed; left--) this.step(dt, left, bodies);
    } finally {
      this.isStepping = false;
    }
    this.bodies.drives.endFrame(steps);
    this.twin?.draw();
    if (!clock || this.isDisposed) return;
    link.poses.blend = clock.blend;
    this.writeNodes(bodies);
  }

  snapshot(): PluginSnapshot {
    return { world: this.world.snapshot(), scene: saveScene(this.parts) };
  }

  restore(snapshot: PluginSnapshot): void {
    checkObject('snapshot', snapshot);
    const { link, clock } = this;
    const saved = checkSavedScene(snapshot.scene);
    link.flush();
    restoreScene(this.parts, snapshot.world, saved);
    if (clock && !this.isStepping) {
      link.poses.blend = saved.blend;
      clock.blend = saved.blend % 1;
    }
    restoreNodes(this.bodies, saved.nodes);
    restoreCharacters(this.bodies, saved.characters);
    const [first] = this.bodies.byKey.values();
    const engine = first?.physics.transformNode.getScene().getPhysicsEngine();
    if (engine && !engine.gravity.equals(this.getGravity())) engine.setGravity(this.getGravity());
  }

  async switchSolver(solver: PluginSolver): Promise<void> {
    checkChoice('solver', solver, PLUGIN_SOLVERS);
    const turn = ++this.switches;
    if (solver === this.solver) return;
    const { world: next, twin } = await this.settings.load(solver);
    if (turn !== this.switches || this.isDisposed) return next.dispose();
    const old = this.world;
    const { world, scene } = this.snapshot();
    const sleepers = old.bodies.filter((body) => body.sleeping);
    this.link.world = next;
    restoreScene(this.parts, world, checkSavedScene(scene));
    for (const { id } of sleepers) next.getBody(id)?.setSleeping(true);
    old.dispose();
    this.twin?.dispose();
    this.twin = twin;
  }

  /** Babylon calls this when the scene is disposed of, or its physics is disabled. */
  dispose(): void {
    this.isDisposed = true;
    this.link.world.dispose();
    this.twin?.dispose();
    for (const record of this.bodies.byKey.values()) this.bodies.remove(record);
    for (const record of this.constraints.values()) record.dispose();
    this.constraints.clear();
    this.shapes.clear();
    this.events.dispose();
    this.onBeforeStepObservable.clear();
    this.onAfterStepObservable.clear();
  }

  private step(dt: number, stepsLeft: number, bodies: readonly PhysicsBody[]): void {
    const { drives } = this.bodies;
    const { clock, link, events, onBeforeStepObservable: before, onAfterStepObservable: after } = this;
    if (before.hasObservers()) {
      if (link.poses.blend < 1) this.showLastStep(bodies);
      before.notifyObservers(dt);
      if (this.isDisposed) return;
      this.readNodes(bodies);
    }
    const world = link.flush();
    drives.beforeStep(dt, before.hasObservers() ? 1 : stepsLeft);
    world.step(dt);
    drives.afterStep(dt);
    const isWatched = events.wanted || after.hasObservers();
    if (!clock || isWatched || before.hasObservers()) this.showLastStep(bodies);
    if (events.wanted) events.announce(world);
    after.notifyObservers(dt);
    // A listener may have moved a node, which drawing between steps would undo.
    if (clock && isWatched && !this.isDisposed) this.readNodes(bodies);
  }

  private showLastStep(bodies: readonly PhysicsBody[]): void {
    this.link.poses.blend = 1;
    this.writeNodes(bodies);
  }

  private readNodes(bodies: readonly PhysicsBody[]): void {
    for (const body of bodies) if (!body.disablePreStep) this.bodies.readNode(body, body.transformNode);
  }

  private writeNodes(bodies: readonly PhysicsBody[]): void {
    for (const body of bodies) {
      // Between fixed steps an animated body trails the node that leads it, and must not drag that back.
      const leads =
        this.clock &&
        body.getPrestepType() === PhysicsPrestepType.ACTION &&
        body.getMotionType() === PhysicsMotionType.ANIMATED;
      if (!body.disableSync && !leads) this.bodies.writeNode(body, body.transformNode);
    }
  }
}

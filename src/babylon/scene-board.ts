/**
 * The board of `src/vehicles/board` and the camera of `src/camera`, run by the steps and frames of the host's scene.
 */
import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Observable } from '@babylonjs/core/Misc/observable.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { CameraRig } from '../camera/camera-rig.js';
import { cameraObstruction } from '../camera/world-obstruction.js';
import { refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { interpolatePose } from '../core/math/pose.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { BoardController } from '../vehicles/board/board-contract.js';
import { checkStep, Controller } from '../vehicles/board/controller.js';
import { checkRespawnRule } from '../vehicles/board/respawn.js';
import type { Placement } from '../vehicles/board/respawn.js';
import type { Tuning } from '../vehicles/board/tuning.js';
import { releaseCamera, showView, takeCamera } from './board-camera.js';
import type { BoardControls, SceneBoard, SceneBoardOptions, SceneRespawnRule } from './board-contract.js';
import { sumControls } from './board-controls.js';
import { BoardGamepad } from './board-gamepad.js';
import { BoardKeys, checkBindings } from './board-keys.js';
import type { BoardAction, KeyBindings } from './board-keys.js';
import { checkOptions } from './board-options.js';
import type { BoardSetup } from './board-options.js';
import { attachMesh } from './deck.js';
import { hostPhysics } from './host-physics.js';
import type { HostPhysics } from './host-physics.js';
import { HullBody } from './hull-body.js';
import { SceneWorld } from './scene-world.js';
import { frameTime, onEachStep, selfStepping, StepPhase } from './step-timing.js';
import { checkQuaternion, checkVector3, toVector3 } from './vectors.js';

/**
 * In metres. A board that is this much further on than its speed explains has been moved, and is not drawn on the way.
 */
const JUMP_CUT = 2;

class HostedBoard implements SceneBoard {
  readonly node: TransformNode;
  readonly body: PhysicsBody;
  readonly camera: TargetCamera | null;
  readonly rig: CameraRig;
  readonly controller: BoardController<HullBody>;
  input: BoardControls = {};
  keyboard: boolean;
  gamepad: boolean | number;
  isDisposed = false;

  private respawnRule: SceneRespawnRule;
  private readonly hull: HullBody;
  private readonly world: SceneWorld;
  private readonly heldKeys: BoardKeys;
  private readonly pad = new BoardGamepad((action) => this.onPress(action));
  private readonly phase: StepPhase | null;
  /** What `dispose` runs. */
  private readonly undo: (() => void)[] = [];
  /** The last step's length, and the pose that it started from. */
  private lastStep: (Placement & { readonly dt: number }) | null = null;
  /**
   * Simulated seconds since the instant that was last drawn. On that time the camera keeps pace through uneven steps.
   */
  private undrawnTime = 0;
  private drawnRespawns = 0;
  private drawnFov: number | null = null;

  constructor(
    private readonly physics: HostPhysics,
    setup: BoardSetup,
  ) {
    const { scene } = physics;
    const hull = new HullBody(physics, setup.hull);
    this.hull = hull;
    this.node = hull.node;
    this.body = hull.body;
    this.keyboard = setup.keyboard;
    this.gamepad = setup.gamepad;
    this.respawnRule = setup.findRespawn;
    this.heldKeys = new BoardKeys(setup.keys, (action) => this.onPress(action));
    this.world = new SceneWorld(physics, hull);
    this.controller = new Controller(this.world, hull, setup.hull.size, setup.tuning, (safe) => this.askRespawn(safe));
    this.phase = setup.interpolate && !selfStepping(physics) ? new StepPhase(physics) : null;
    if (setup.mesh !== null) this.undo.push(attachMesh(this.node, setup.mesh, setup.hull.size));
    this.rig = new CameraRig(setup.camera);
    this.camera = setup.hasCamera ? takeCamera(scene) : null;
    this.follow(hull, 0);

    this.undo.push(onEachStep(physics, 'before', (dt) => this.beforeStep(dt)));
    this.observe(scene.onBeforeRenderObservable, () => this.draw());
    this.observe(scene.onKeyboardObservable, (info) => this.heldKeys.onKey(info, this.keyboard));
    this.observe(scene.getEngine().onCanvasBlurObservable, () => this.heldKeys.release());
    this.observe(scene.onDisposeObservable, () => this.dispose());
    this.observe(this.node.onDisposeObservable, () => this.dispose());
  }

  get findRespawn(): SceneRespawnRule {
    return this.respawnRule;
  }
  /** A track gives the controller a rule of its own, which this replaces. */
  set findRespawn(rule: SceneRespawnRule) {
    this.respawnRule = checkRespawnRule(rule);
    this.controller.findRespawn = (safe) => this.askRespawn(safe);
  }
  get hullSize(): Vector3 {
    return toVector3(this.controller.hullSize);
  }
  get keys(): KeyBindings {
    return this.heldKeys.bindings;
  }
  get attached(): boolean {
    return this.controller.attached;
  }
  get rideHeight(): number {
    return this.controller.rideHeight;
  }
  get speed(): number {
    return this.body.isDisposed ? 0 : this.controller.speed;
  }
  get forwardSpeed(): number {
    return this.body.isDisposed ? 0 : this.controller.forwardSpeed;
  }
  get airTime(): number {
    return this.controller.airTime;
  }
  get respawns(): number {
    return this.controller.respawns;
  }
  get tuning(): Tuning {
    return this.controller.tuning;
  }

  setTuning(changes: Partial<Tuning>): void {
    this.controller.setTuning(changes);
  }

  maxYawRate(speed: number): number {
    return this.controller.maxYawRate(speed);
  }

  setKeys(keys: SceneBoardOptions['keys']): void {
    this.heldKeys.bindings = checkBindings(keys);
  }

  respawn(position?: Vector3, rotation?: Quaternion): void {
    this.checkAlive();
    this.controller.respawn(
      position && checkVector3('position', position),
      rotation && checkQuaternion('rotation', rotation),
    );
  }

  update(dt: number): void {
    this.checkAlive();
    checkStep(dt);
    // The plugin is about to read the node, which may show a pose between two steps.
    this.hull.showActual();
    this.world.beforeStep(dt);
    this.pad.poll(this.gamepad);
    const devices = this.keyboard ? [this.heldKeys, this.pad] : [this.pad];
    this.controller.control(sumControls(this.input, devices, this.physics.scene.useRightHandedSystem), dt);
    this.heldKeys.endStep();
    this.lastStep = { position: this.hull.position, rotation: this.hull.rotation, dt };
    this.undrawnTime += dt;
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    for (const step of this.undo.splice(0)) step();
    if (this.camera) releaseCamera(this.camera);
    this.hull.dispose();
  }

  /** The host may dispose of the body, or of the whole physics engine, and leave the board. */
  private get orphaned(): boolean {
    return this.body.isDisposed || this.physics.scene.getPhysicsEngine() !== this.physics.engine;
  }

  private checkAlive(): void {
    if (this.orphaned) throw new InputError('the board or its physics engine has been disposed of');
  }

  private onPress(action: BoardAction): void {
    if (action === 'respawn') this.respawn();
    if (action === 'camera') this.rig.nextMode();
  }

  private askRespawn({ position, rotation }: Placement): Placement | null {
    const place = this.respawnRule({ position: toVector3(position), rotation: new Quaternion(...rotation) });
    if (!place) return null;
    return {
      position: checkVector3("findRespawn's position", place.position),
      rotation: place.rotation ? checkQuaternion("findRespawn's rotation", place.rotation) : quat.IDENTITY,
    };
  }

  private beforeStep(dt: number): void {
    if (this.orphaned) return;
    this.phase?.onStep();
    // A fixed step of zero is one way to pause.
    if (dt > 0) return this.update(dt);
    this.hull.showActual();
    this.lastStep = null;
  }

  private draw(): void {
    if (this.orphaned) return this.dispose();
    const { hull, lastStep: from } = this;
    // Such a plugin has drawn the node between steps, so it keeps to the frame's time.
    if (selfStepping(this.physics)) this.undrawnTime = frameTime(this.physics.scene) / 1000;
    const share = this.phase?.onFrame() ?? 1;
    const moved = from && vec3.distance(from.position, hull.position) > JUMP_CUT + this.speed * from.dt;
    if (!from || moved || !this.phase) return this.follow(hull, 0);
    const shown = interpolatePose(from, hull, share);
    if (share < 1) hull.show(shown);
    else hull.showActual();
    this.follow(shown, (1 - share) * from.dt);
  }

  /** `behind` is the seconds by which the pose trails the simulation. */
  private follow({ position, rotation }: Placement, behind: number): void {
    const { camera, rig, hull } = this;
    if (!camera) return;
    if (this.drawnRespawns !== this.respawns) rig.snap();
    if (this.drawnFov !== null && camera.fov !== this.drawnFov) rig.configure({ fov: camera.fov });
    const frame = {
      position,
      velocity: hull.velocity,
      forward: quat.rotate(rotation, vec3.Z),
      up: quat.rotate(rotation, vec3.Y),
    };
    showView(camera, rig.update(frame, Math.max(0, this.undrawnTime - behind), cameraObstruction(this.world, hull)));
    this.undrawnTime = behind;
    this.drawnRespawns = this.respawns;
    this.drawnFov = camera.fov;
  }

  private observe<T>(observable: Observable<T>, callback: (event: T) => void): void {
    const observer = observable.add(callback);
    this.undo.push(() => observable.remove(observer));
  }
}

/** The controller behind a board that `createHoverBoard` made. */
export function controllerOf(board: SceneBoard): BoardController<HullBody> {
  return board instanceof HostedBoard
    ? board.controller
    : refuse('board', 'what `createHoverBoard(scene)` returns', board);
}

/** A hover board that rides the scene's `PhysicsBody`s, with a chase camera and keys. It runs as the scene renders. */
export function createHoverBoard(scene: Scene, options: SceneBoardOptions = {}): SceneBoard {
  const physics = hostPhysics(scene);
  return new HostedBoard(physics, checkOptions(scene, options));
}

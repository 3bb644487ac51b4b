/** The board of `src/vehicles/board` and the camera of `src/camera`, run by the steps and frames of the host's scene. */
import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Observable } from '@babylonjs/core/Misc/observable.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { CameraRig } from '../camera/camera-rig.js';
import { cameraObstruction } from '../camera/world-obstruction.js';
import { checkInput } from '../vehicles/board-input.js';
import { controlBoard, tuningOf } from '../vehicles/board/hover-board.js';
import type { BoardController } from '../vehicles/board/hover-board.js';
import { HULL } from '../vehicles/board/hull.js';
import type { Tuning } from '../vehicles/board/tuning.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { checkBits, checkBoolean, checkKeys, checkPositive, refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { releaseCamera, showView, takeCamera } from './board-camera.js';
import type { BoardControls, SceneBoard, SceneBoardOptions } from './board-contract.js';
import { BoardKeys } from './board-keys.js';
import { attachMesh } from './deck.js';
import { comingStep, hostPhysics } from './host-physics.js';
import type { HostPhysics } from './host-physics.js';
import { HullBody } from './hull-body.js';
import type { HullOptions } from './hull-body.js';
import { SceneWorld } from './scene-world.js';
import { checkQuaternion, checkVector3 } from './vectors.js';

// prettier-ignore
const OPTION_KEYS = [
  'position', 'rotation', 'velocity', 'rideHeight', 'topSpeed', 'tuning', 'mass',
  'mesh', 'camera', 'keyboard', 'filterMembershipMask', 'filterCollideMask',
];
const EVERY_LAYER = ~0;

class HostedBoard implements SceneBoard {
  readonly node: TransformNode;
  readonly body: PhysicsBody;
  readonly camera: TargetCamera | null;
  readonly rig = new CameraRig();
  input: BoardControls = {};
  keyboard: boolean;
  isDisposed = false;

  private readonly world: SceneWorld;
  readonly controller: BoardController<HullBody>;
  private readonly keys = new BoardKeys({ respawn: () => this.respawn(), camera: () => this.rig.nextMode() });
  /** What `dispose` runs. */
  private readonly undo: (() => void)[] = [];
  /** Simulated seconds since the camera moved. On that time it keeps pace with the board through uneven steps. */
  private unseenTime = 0;
  private seenRespawns = 0;

  constructor(
    private readonly physics: HostPhysics,
    private readonly hull: HullBody,
    tuning: Tuning,
    { mesh, camera = true, keyboard = true }: SceneBoardOptions,
  ) {
    const { scene } = physics;
    this.node = hull.node;
    this.body = hull.body;
    this.keyboard = keyboard;
    this.world = new SceneWorld(physics, hull);
    this.controller = controlBoard(this.world, hull, tuning);
    if (mesh !== null) this.undo.push(attachMesh(this.node, mesh));
    this.camera = camera ? takeCamera(scene) : null;
    this.follow();

    this.observe(scene.onBeforePhysicsObservable, () => this.beforeStep());
    this.observe(scene.onBeforeRenderObservable, () => this.follow());
    this.observe(scene.onKeyboardObservable, (info) => (this.keyboard ? this.keys.onKey(info) : this.keys.release()));
    this.observe(scene.getEngine().onCanvasBlurObservable, () => this.keys.release());
    this.observe(scene.onDisposeObservable, () => this.dispose());
    this.observe(this.node.onDisposeObservable, () => this.dispose());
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

  respawn(position?: Vector3, rotation?: Quaternion): void {
    this.checkAlive();
    this.controller.respawn(
      position && checkVector3('position', position),
      rotation && checkQuaternion('rotation', rotation),
    );
  }

  update(dt: number): void {
    this.checkAlive();
    if (!this.keyboard) this.keys.release();
    const controls = this.keys.addTo(checkInput(this.input));
    // The controller's right is -X, which a left-handed scene draws on the left.
    const steer = this.physics.scene.useRightHandedSystem ? controls.steer : -controls.steer;
    this.controller.update({ ...controls, steer }, dt);
    this.unseenTime += dt;
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    for (const step of this.undo.splice(0)) step();
    if (this.camera) releaseCamera(this.camera);
    this.world.dispose();
    this.hull.dispose();
  }

  /** The host may dispose of the body, or of the whole physics engine, and leave the board. */
  private get orphaned(): boolean {
    return this.body.isDisposed || this.physics.scene.getPhysicsEngine() !== this.physics.engine;
  }

  private checkAlive(): void {
    if (this.orphaned) throw new InputError('the board or its physics engine has been disposed of');
  }

  private beforeStep(): void {
    const dt = comingStep(this.physics);
    // A fixed step of zero is one way to pause.
    if (dt > 0 && !this.orphaned) this.update(dt);
  }

  private follow(): void {
    if (this.orphaned) return this.dispose();
    if (!this.camera) return;
    if (this.seenRespawns !== this.respawns) this.rig.snap();
    const { position, rotation, velocity } = this.hull;
    const frame = { position, velocity, forward: quat.rotate(rotation, vec3.Z), up: quat.rotate(rotation, vec3.Y) };
    showView(this.camera, this.rig.update(frame, this.unseenTime, cameraObstruction(this.world, this.hull)));
    this.unseenTime = 0;
    this.seenRespawns = this.respawns;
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

function checkHull(options: SceneBoardOptions, { rideHeight }: Tuning): HullOptions {
  const { position, rotation, velocity } = options;
  return {
    position: position === undefined ? [0, rideHeight, 0] : checkVector3('position', position),
    rotation: rotation === undefined ? quat.IDENTITY : checkQuaternion('rotation', rotation),
    velocity: velocity === undefined ? vec3.ZERO : checkVector3('velocity', velocity),
    mass: checkPositive('mass', options.mass ?? HULL.mass),
    layer: checkBits('filterMembershipMask', options.filterMembershipMask ?? EVERY_LAYER),
    mask: checkBits('filterCollideMask', options.filterCollideMask ?? EVERY_LAYER),
  };
}

function checkMesh(mesh: TransformNode, scene: Scene): void {
  if (!(mesh instanceof TransformNode) || mesh.getScene() !== scene || mesh.isDisposed()) {
    refuse('mesh', 'a mesh or a TransformNode of this scene, or null', mesh);
  }
  const solid = [mesh, ...mesh.getChildTransformNodes()].find((node) => node.physicsBody);
  if (solid) throw new InputError(`mesh must have no physics body, as the board has its own; "${solid.name}" has one`);
}

/** A hover board that rides the scene's `PhysicsBody`s, with a chase camera and keys. It runs as the scene renders. */
export function createHoverBoard(scene: Scene, options: SceneBoardOptions = {}): SceneBoard {
  const physics = hostPhysics(scene);
  // Everything is checked before anything is made, so that a refusal leaves the scene as it was.
  checkKeys('a hover board', options, OPTION_KEYS);
  const tuning = tuningOf(options);
  const hull = checkHull(options, tuning);
  for (const key of ['camera', 'keyboard'] as const) if (options[key] !== undefined) checkBoolean(key, options[key]);
  if (options.mesh !== undefined && options.mesh !== null) checkMesh(options.mesh, scene);
  return new HostedBoard(physics, new HullBody(physics, hull), tuning, options);
}

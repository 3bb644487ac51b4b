/** What `createPhysicsPlugin` promises. It names no type of Havok's, which need not be installed. */
import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Observable } from '@babylonjs/core/Misc/observable.js';
import type { IPhysicsPointProximityQuery } from '@babylonjs/core/Physics/physicsPointProximityQuery.js';
import type { IPhysicsShapeCastQuery } from '@babylonjs/core/Physics/physicsShapeCastQuery.js';
import type { IPhysicsShapeProximityCastQuery } from '@babylonjs/core/Physics/physicsShapeProximityCastQuery.js';
import type { ProximityCastResult } from '@babylonjs/core/Physics/proximityCastResult.js';
import type { ShapeCastResult } from '@babylonjs/core/Physics/shapeCastResult.js';
import type {
  IPhysicsEnginePluginV2,
  PhysicsActivationControl,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Snapshot, SolverName, World } from '../../physics/world.js';

/** With `both`, our solver runs the scene and Havok runs beside it, as its twin. */
export type PluginSolver = SolverName | 'both';

export interface PhysicsPluginOptions {
  /** Default `custom`, which loads nothing of Havok. */
  readonly solver?: PluginSolver;
  /** Whether the twin's bodies are drawn, as outlines. Default false. */
  readonly outlines?: boolean;
  /**
   * In seconds; `true` is 1/60. The world advances only by steps of this length and nodes are drawn between the last
   * two, so the frame rate never changes a result. Default: one step for each frame.
   */
  readonly fixedStep?: number | boolean;
  /** `HavokPlugin`'s first argument. If false, each frame lasts what `setTimeStep` was given. Default true. */
  readonly useDeltaForWorldStep?: boolean;
  /** As on `HavokPlugin`: the most hits that `raycastMulti` gives. Default 1. */
  readonly maxQueryCollectorHits?: number;
  /** What `await HavokPhysics()` returned, if you load it yourself. Default: loaded when it is first needed. */
  readonly havok?: { HP_World_Create(): unknown };
}

/** Plain data: it survives `structuredClone` and JSON. */
export interface PluginSnapshot {
  readonly world: Snapshot;
  /** The settings of the scene's bodies, shapes and constraints, and who touches whom. */
  readonly scene: unknown;
}

/** Havok, given all that our solver is given. The scene reads nothing from it. */
export interface PluginTwin {
  /** Whether its dynamic bodies are drawn, as amber outlines. */
  outlines: boolean;
  /** The dynamic body whose twin is furthest from it, in metres. */
  readonly furthest: { readonly body: PhysicsBody; readonly index: number; readonly distance: number } | null;
  poseOf(body: PhysicsBody, index?: number): { position: Vector3; rotation: Quaternion };
  /** Puts each twin back on its body, with its velocities. */
  align(): void;
}

/** Babylon's Physics V2 interface, what `HavokPlugin` adds to it, and what only this plugin has. */
export interface PhysicsPlugin extends IPhysicsEnginePluginV2 {
  /** The world that runs the scene, for reading. A switch of solver brings a new one. */
  world: World;
  readonly solver: PluginSolver;
  /** Null unless the solver is `both`. */
  readonly twin: PluginTwin | null;
  readonly fixedStep: number | null;
  /** Round each step, with its length. Under `fixedStep` a frame has any number, so logic that must repeat goes here. */
  readonly onBeforeStepObservable: Observable<number>;
  readonly onAfterStepObservable: Observable<number>;

  snapshot(): PluginSnapshot;
  /**
   * Makes the bodies, their nodes and all their settings as they were. What has been disposed of since stays gone, and
   * what has been made since stays as it is.
   */
  restore(snapshot: PluginSnapshot): void;
  /** The scene runs on the old solver until the new one has loaded. */
  switchSolver(solver: PluginSolver): Promise<void>;

  readonly numBodies: number;
  isSupported(): boolean;
  getGravity(): Vector3;
  setActivationControl(body: PhysicsBody, control: PhysicsActivationControl): void;
  setPhysicsBodyTransformation(body: PhysicsBody, node: TransformNode): void;
  setMaxQueryCollectorHits(hits: number): void;
  getMaxQueryCollectorHits(): number;
  shapeCast(query: IPhysicsShapeCastQuery, onShape: ShapeCastResult, onBody: ShapeCastResult): void;
  shapeProximity(
    query: IPhysicsShapeProximityCastQuery,
    onShape: ProximityCastResult,
    onBody: ProximityCastResult,
  ): void;
  pointProximity(query: IPhysicsPointProximityQuery, result: ProximityCastResult): void;
}

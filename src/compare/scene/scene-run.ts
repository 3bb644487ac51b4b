import { interpolatePose } from '../../core/math/pose.js';
import type { Body, Pose } from '../../physics/body.js';
import { createWorld } from '../../physics/create-world.js';
import type { WorldOptions } from '../../physics/create-world.js';
import type { Joint } from '../../physics/joint.js';
import type { SolverName, World } from '../../physics/world.js';
import { openPlanes } from './one-sided-planes.js';
import type { OneSidedPlane } from './one-sided-planes.js';
import { buildScene, checkedShape, keyAt, naming } from './physics-scene.js';
import type { BodyPath, BuiltScene, PhysicsScene } from './physics-scene.js';

/** A scene in a world of its own. All of its state is the world's, so a snapshot of that rewinds it. */
export class SceneRun implements BuiltScene {
  readonly bodies: readonly Body[];
  readonly joints: readonly Joint[];
  private readonly animated: readonly (readonly [Body, BodyPath])[];
  private readonly reshaped: readonly number[];
  private readonly planes: readonly OneSidedPlane[];
  /** In seconds. */
  private readonly animationEnd: number;

  private constructor(
    readonly scene: PhysicsScene,
    readonly world: World,
  ) {
    ({ bodies: this.bodies, joints: this.joints } = buildScene(world, scene));
    this.animated = scene.bodies.flatMap(({ path }, index) => (path ? [[this.bodies[index], path] as const] : []));
    this.reshaped = scene.bodies.flatMap(({ keys }, index) => (keys ? [index] : []));
    this.planes = scene.bodies.flatMap(({ openSide }, i) => (openSide ? [{ body: this.bodies[i], openSide }] : []));
    this.animationEnd = scene.bodies.reduce(
      (end, { path, keys }) =>
        Math.max(end, path ? path.interval * path.poses.length : 0, keys ? keys.interval * keys.shapes.length : 0),
      0,
    );
    this.reshape(0);
  }

  static async create(
    scene: PhysicsScene,
    solver: SolverName,
    { havok }: Pick<WorldOptions, 'havok'> = {},
  ): Promise<SceneRun> {
    const world = await createWorld({ solver, gravity: scene.gravity, havok });
    try {
      return new SceneRun(scene, world);
    } catch (error) {
      world.dispose();
      throw error;
    }
  }

  /** Whether some body has yet to reach the end of its animation. */
  get isAnimating(): boolean {
    return this.world.time < this.animationEnd;
  }

  /** A body's place in the scene's list, or -1 for one that was added later. */
  indexOf(body: Body): number {
    // Ids count up from 1 in a new world.
    return this.bodies[body.id - 1] === body ? body.id - 1 : -1;
  }

  step(dt: number): void {
    this.prepare(dt);
    this.world.step(dt);
  }

  /** What comes before the world's own step, and is no part of its cost. */
  prepare(dt: number): void {
    this.reshape(this.world.time + dt);
    for (const [body, path] of this.animated) {
      const { position, rotation } = poseAt(path, this.world.time + dt);
      body.moveTo(position, rotation);
    }
    if (this.planes.length > 0) openPlanes(this.world, this.planes, dt);
  }

  dispose(): void {
    this.world.dispose();
  }

  private reshape(time: number): void {
    for (const index of this.reshaped) {
      const [body, stated] = [this.bodies[index], this.scene.bodies[index]];
      const shape = naming(stated, () => checkedShape(keyAt(stated.keys!.shapes, stated.keys!.interval, time)));
      if (body.shape !== shape) body.setShape(shape);
    }
  }
}

function poseAt({ interval, poses }: BodyPath, time: number): Pose {
  const place = Math.min(time / interval, poses.length - 1);
  const [from, to] = [poses[Math.floor(place)], poses[Math.ceil(place)]];
  return interpolatePose(from, to, place % 1);
}

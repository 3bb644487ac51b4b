import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Body, Pose } from '../../physics/body.js';
import { createWorld } from '../../physics/create-world.js';
import type { WorldOptions } from '../../physics/create-world.js';
import type { Joint } from '../../physics/joint.js';
import type { SolverName, World } from '../../physics/world.js';
import { buildScene } from './physics-scene.js';
import type { BodyPath, BuiltScene, PhysicsScene } from './physics-scene.js';

/** A scene in a world of its own. All of its state is the world's, so a snapshot of that rewinds it. */
export class SceneRun implements BuiltScene {
  readonly bodies: readonly Body[];
  readonly joints: readonly Joint[];
  private readonly indices: ReadonlyMap<Body, number>;
  private readonly animated: readonly (readonly [Body, BodyPath])[];

  private constructor(
    readonly scene: PhysicsScene,
    readonly world: World,
  ) {
    ({ bodies: this.bodies, joints: this.joints } = buildScene(world, scene));
    this.indices = new Map(this.bodies.map((body, index) => [body, index]));
    this.animated = scene.bodies.flatMap(({ path }, index) => (path ? [[this.bodies[index], path] as const] : []));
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

  /** Whether some body has yet to reach the end of its path. */
  get isAnimating(): boolean {
    return this.animated.some(([, { interval, poses }]) => this.world.time < interval * poses.length);
  }

  /** A body's place in the scene's list, or -1 for one that was added later. */
  indexOf(body: Body): number {
    return this.indices.get(body) ?? -1;
  }

  step(dt: number): void {
    for (const [body, path] of this.animated) {
      const { position, rotation } = poseAt(path, this.world.time + dt);
      body.moveTo(position, rotation);
    }
    this.world.step(dt);
  }

  dispose(): void {
    this.world.dispose();
  }
}

function poseAt({ interval, poses }: BodyPath, time: number): Pose {
  const place = Math.min(time / interval, poses.length - 1);
  const [from, to] = [poses[Math.floor(place)], poses[Math.ceil(place)]];
  return {
    position: vec3.lerp(from.position, to.position, place % 1),
    rotation: quat.slerp(from.rotation, to.rotation, place % 1),
  };
}

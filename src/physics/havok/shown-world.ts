import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { CheckedWorld } from '../checked-world.js';
import type { Solver } from '../solver.js';
import type { Body, BodyOptions, Snapshot } from '../world.js';

export function checkScene(scene: unknown): Scene {
  if (!(scene instanceof Scene)) return refuse('scene', 'a Babylon Scene', scene);
  if (scene.isDisposed) throw new InputError('scene has been disposed');
  return scene;
}

/** A world with a named node in a Babylon scene for each body, as one on Havok has by its nature. It ends with the scene. */
export class ShownWorld extends CheckedWorld {
  private readonly nodes = new Map<Body, TransformNode>();
  private readonly pose = new Float64Array(7);
  private readonly stopWatchingScene: () => void;

  constructor(
    solver: Solver,
    gravity: Vec3,
    private readonly scene: Scene,
  ) {
    super(solver, gravity);
    const watcher = scene.onDisposeObservable.add(() => this.dispose());
    this.stopWatchingScene = () => watcher.remove();
  }

  override addBody(options: BodyOptions): Body {
    const body = super.addBody(options);
    this.show(body);
    return body;
  }

  override removeBody(body: Body): void {
    super.removeBody(body);
    this.nodes.get(body)?.dispose();
    this.nodes.delete(body);
  }

  override step(dt: number): void {
    super.step(dt);
    for (const body of this.bodies) this.show(body);
  }

  override restore(snapshot: Snapshot): void {
    super.restore(snapshot);
    for (const body of this.bodies) this.show(body);
  }

  override dispose(): void {
    super.dispose();
    this.stopWatchingScene();
    for (const node of this.nodes.values()) node.dispose();
    this.nodes.clear();
  }

  private show(body: Body): void {
    const { pose } = this;
    const node = this.nodes.get(body) ?? new TransformNode(body.name, this.scene);
    this.nodes.set(body, node);
    body.readPose(pose);
    node.position.set(pose[0], pose[1], pose[2]);
    (node.rotationQuaternion ??= new Quaternion()).set(pose[3], pose[4], pose[5], pose[6]);
  }
}

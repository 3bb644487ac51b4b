import { checkVector } from '../../../core/checks.js';
import { inFile } from '../../../core/input-error.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { checkCount } from '../../../models/limits.js';
import type { NodeTree } from '../../../models/node-tree.js';
import { readModel } from '../../../models/read-model.js';
import type { ReadModelOptions } from '../../../models/read-model.js';
import { EARTH_GRAVITY } from '../../../physics/create-world.js';
import type { PhysicsScene } from '../physics-scene.js';
import { declaredScene } from './declared-scene.js';
import { droppedScene } from './dropped-scene.js';
import { checkHeaps } from './heaps.js';

/** Static ones too. A comparison holds four worlds of them. */
const MAX_SCENE_BODIES = 50_000;
const MAX_SCENE_JOINTS = 100_000;

export interface SceneOptions {
  /** Default [0, -9.8, 0]. A glTF cannot state it. */
  readonly gravity?: Vec3;
}

/** The physics that a model states, or if it states none, its colliders dropped on a floor. */
export function sceneOf(tree: NodeTree, options: SceneOptions = {}): PhysicsScene {
  const gravity = checkVector('gravity', options.gravity ?? EARTH_GRAVITY);
  const stated = tree.nodes.flatMap(({ physics }) => physics ?? []);
  const bodies = stated.filter(({ motion }) => motion).length;
  checkCount(bodies, MAX_SCENE_BODIES, 'bodies');
  const hasPhysics = stated.some(({ motion, collider, trigger }) => motion ?? collider ?? trigger);
  const scene = { gravity, ...(hasPhysics ? declaredScene(tree) : droppedScene(tree)) };
  checkCount(scene.bodies.length, MAX_SCENE_BODIES, 'bodies');
  checkCount(scene.joints.length, MAX_SCENE_JOINTS, 'joints');
  checkHeaps(scene.bodies);
  return scene;
}

/** From a glTF, GLB, FBX or OBJ file. A bad one gets an InputError that opens with `fileName`. */
export async function readScene(
  bytes: Uint8Array | ArrayBuffer,
  fileName: string,
  options: SceneOptions & ReadModelOptions = {},
): Promise<PhysicsScene> {
  const tree = await readModel(bytes, fileName, options);
  try {
    return sceneOf(tree, options);
  } catch (error) {
    throw inFile(fileName, error);
  }
}

/** A loaded model's named collision meshes, as `PhysicsShape`s. The names and shapes are those of docs/colliders.md. */
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { PhysicsShape, PhysicsShapeContainer } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { Collider } from '../colliders/collider.js';
import { buildColliders } from '../colliders/colliders.js';
import { meshesOf, nameNodes } from '../colliders/naming/flatten.js';
import type { NamedNode } from '../colliders/naming/flatten.js';
import { readPrefix } from '../colliders/naming/prefixes.js';
import { checkBoolean, checkKeys, checkPositive, refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { createContainers } from '../physics/havok/containers.js';
import { createPart } from '../physics/havok/havok-shape.js';
import { hostPhysics } from './host-physics.js';
import { addModelBody, isSheared } from './model-body.js';
import { modelTree } from './model-nodes.js';

export interface ModelColliderOptions {
  /** Also gives the model a `PhysicsBody` of this type. */
  readonly motion?: PhysicsMotionType;
  /** Of that body, in kilograms. Default: Havok's, from the shapes' volume. */
  readonly mass?: number;
  /** Drops a mesh that is not what its prefix says, where it would otherwise become a hull. */
  readonly strict?: boolean;
}

export interface ColliderPart extends Pick<Collider, 'name' | 'mesh' | 'kind'> {
  readonly shape: PhysicsShape;
}

export interface ModelColliders {
  /** Holds every part, for a body on the model's root. */
  readonly shape: PhysicsShapeContainer;
  readonly parts: readonly ColliderPart[];
  /** There is one if `motion` was given. */
  readonly body: PhysicsBody | null;
  /** What the artist should know: node, reason and cure. */
  readonly warnings: readonly string[];
  /** Frees the shapes and `body`, and shows the collision meshes again. Disposing of the root or the scene does too. */
  dispose(): void;
}

const MOTION_TYPES = [PhysicsMotionType.STATIC, PhysicsMotionType.ANIMATED, PhysicsMotionType.DYNAMIC];
const NO_GEOMETRY = { positions: new Float64Array(), indices: new Uint32Array() };

function checkOptions(root: TransformNode, options: ModelColliderOptions): void {
  checkKeys('options', options, ['motion', 'mass', 'strict']);
  const { motion, mass, strict = false } = options;
  checkBoolean('strict', strict);
  if (mass !== undefined) checkPositive('mass', mass);
  if (motion !== PhysicsMotionType.STATIC && isSheared(root)) {
    throw new InputError(
      `"${root.name}" is turned under a parent that is scaled unevenly, and no body can follow that. Pass the parent, or give motion: PhysicsMotionType.STATIC`,
    );
  }
  if (motion === undefined && mass === undefined) return;
  if (motion === undefined || !MOTION_TYPES.includes(motion)) refuse('motion', 'a PhysicsMotionType', motion);
  if (root.physicsBody)
    throw new InputError(`"${root.name}" has a physics body already: give no motion, and use shape`);
}

/** The command's own colliders. Render meshes are passed by name alone, since none is fitted. */
function recognise(root: TransformNode, nodes: readonly NamedNode[], strict: boolean): [readonly Collider[], string[]] {
  const named = nodes.filter(({ name }) => readPrefix(name));
  if (named.length === 0) {
    throw new InputError(`"${root.name}" has no collision mesh: name one UCX_, UBX_, USP_ or UCP_ and its render mesh`);
  }
  const warnings: string[] = [];
  const drawn = nodes
    .filter(({ name }) => !readPrefix(name))
    .map(({ name, aliases }) => ({ name, aliases, ...NO_GEOMETRY }));
  const set = buildColliders({ meshes: [...drawn, ...meshesOf(named, warnings)], warnings }, { strict, fit: 'none' });
  const texts = set.warnings.map(({ text }) => text);
  if (set.colliders.length === 0) throw new InputError(`"${root.name}" has no usable collision mesh. ${texts[0]}`);
  return [set.colliders, texts];
}

/** Returns what shows them again. They stay enabled, since a render mesh may be a child of one. */
function hide(meshes: readonly AbstractMesh[]): () => void {
  const before = meshes.map(({ isVisible, isPickable }) => ({ isVisible, isPickable }));
  for (const mesh of meshes) mesh.isVisible = mesh.isPickable = false;
  return () => meshes.forEach((mesh, i) => Object.assign(mesh, before[i]));
}

/** The collision meshes at and under `root`, at the scale that they have in the scene. They are hidden. */
export function createColliders(root: TransformNode, options: ModelColliderOptions = {}): ModelColliders {
  if (!(root instanceof TransformNode) || root.isDisposed()) {
    refuse('root', "a model's root node, such as meshes[0] of what was loaded", root);
  }
  const physics = hostPhysics(root.getScene());
  const { scene } = physics;
  checkOptions(root, options);
  const tree = modelTree(root);
  const nodes = nameNodes(tree);
  const [colliders, warnings] = recognise(root, nodes, options.strict ?? false);

  const parts = colliders.map(({ name, mesh, kind, shape: form }) => ({
    name,
    mesh,
    kind,
    shape: createPart(form, scene),
  }));
  const members = colliders.map(({ position, rotation }, i) => ({ physics: parts[i].shape, position, rotation }));
  const containers = createContainers(members, scene);
  const [shape] = containers;
  const body = options.motion === undefined ? null : addModelBody(physics, root, options.motion);
  if (body) body.shape = shape;
  if (options.mass !== undefined) body?.setMassProperties({ mass: options.mass });
  const hidden = nodes.filter(({ name }) => readPrefix(name)).flatMap(({ members }) => members);
  const show = hide(hidden.map(({ index }) => tree.sources[index] as AbstractMesh));

  const onRoot = root.onDisposeObservable.add(dispose);
  const onScene = scene.onDisposeObservable.add(dispose);
  let disposed = false;
  function dispose(): void {
    if (disposed) return;
    disposed = true;
    root.onDisposeObservable.remove(onRoot);
    scene.onDisposeObservable.remove(onScene);
    body?.dispose();
    for (const each of [...containers, ...parts.map((part) => part.shape)]) each.dispose();
    show();
  }
  return { shape, parts, body, warnings, dispose };
}

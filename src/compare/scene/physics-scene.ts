/** A scene that either solver can run. It is plain data, which survives `structuredClone`, and bodies may share a shape. */
import { inFile } from '../../core/input-error.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Affine } from '../../models/affine.js';
import type { Body, BodyOptions, Pose } from '../../physics/body.js';
import type { Joint, JointOptions } from '../../physics/joint.js';
import { checkShape } from '../../physics/shape-checks.js';
import type { Shape } from '../../physics/shape.js';
import type { World } from '../../physics/world.js';

/** Where an animation puts a kinematic body. It stays at the last pose. */
export interface BodyPath {
  /** In seconds, from one pose to the next. The first is at time 0. */
  readonly interval: number;
  readonly poses: readonly Pose[];
}

/** The shapes that an animation gives a body. It keeps the last. */
export interface ShapeKeys {
  /** In seconds, from one shape to the next. The first is at time 0. */
  readonly interval: number;
  readonly shapes: readonly Shape[];
  /** For drawing: what takes each node that changes from its place at rest to that at each key, in the body's frame. */
  readonly moves: readonly { readonly node: number; readonly transforms: readonly Affine[] }[];
  /** The node of each part of the shape at rest. */
  readonly partNodes: readonly number[];
}

export interface SceneBody {
  /** Its pose is that of its node, less any scale. */
  readonly options: BodyOptions & { readonly name: string };
  /** The index of its node in the file, which for a glTF is the glTF's own. */
  readonly node: number | null;
  /** The meshes that move with it, each by its node's index and, of GPU instances, its number. */
  readonly meshes?: readonly { readonly node: number; readonly instance: number }[];
  /** It stays where it is until something wakes it. */
  readonly asleep?: boolean;
  readonly path?: BodyPath;
  readonly keys?: ShapeKeys;
  /** Its one part is a plane, which lets through what comes from this side along the part's Y axis. */
  readonly openSide?: 1 | -1;
}

export interface SceneJoint {
  readonly options: Omit<JointOptions, 'a' | 'b'> & { readonly name: string };
  /** Places in the scene's `bodies`. A `b` of null is the world. */
  readonly a: number;
  readonly b: number | null;
  readonly node: number | null;
}

export interface PhysicsScene {
  readonly gravity: Vec3;
  readonly bodies: readonly SceneBody[];
  readonly joints: readonly SceneJoint[];
  /** What could not be simulated as it was stated, and what was done in its place. */
  readonly warnings: readonly string[];
  /** How far a model with no physics was moved from its place in the file, to be dropped. */
  readonly offset?: Vec3;
}

/** In the order of the scene's own lists. */
export interface BuiltScene {
  readonly bodies: readonly Body[];
  readonly joints: readonly Joint[];
}

/** Adds the scene to a world, and leaves the world's gravity alone. A refusal names the node. */
export function buildScene(world: World, scene: PhysicsScene): BuiltScene {
  const bodies = scene.bodies.map((body) =>
    naming(body, () => world.addBody({ ...body.options, shape: checkedShape(body.options.shape) })),
  );
  const joints = scene.joints.map((joint) => {
    const { options, a, b } = joint;
    return naming(joint, () => world.addJoint({ ...options, a: bodies[a], b: b === null ? null : bodies[b] }));
  });
  scene.bodies.forEach(({ asleep }, index) => asleep && bodies[index].setSleeping(true));
  return { bodies, joints };
}

/** The key that is nearest to a time. */
export function keyAt<Key>(keys: readonly Key[], interval: number, time: number): Key {
  return keys[Math.min(Math.round(time / interval), keys.length - 1)];
}

const checked = new WeakMap<Shape, Shape>();

/** A world copies each shape that it is given, and finds its hull, unless the shape is checked already. */
export function checkedShape(shape: Shape): Shape {
  let copy = checked.get(shape);
  copy ??= checkShape(
    'shape',
    shape.type === 'compound'
      ? { ...shape, children: shape.children.map((child) => ({ ...child, shape: checkedShape(child.shape) })) }
      : shape,
  );
  checked.set(shape, copy);
  return copy;
}

/** Puts the node first in a refusal. */
export function naming<Made>(
  { node, options }: { readonly node: number | null; readonly options: { readonly name: string } },
  make: () => Made,
): Made {
  try {
    return make();
  } catch (error) {
    throw inFile(`${node === null ? '' : `node ${node}, `}"${options.name}"`, error);
  }
}

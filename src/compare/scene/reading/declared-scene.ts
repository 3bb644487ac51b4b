/** The bodies and joints of a glTF with `KHR_physics_rigid_bodies`. */
import { GeometryPlacer } from '../../../colliders/declared/placed-geometry.js';
import * as vec3 from '../../../core/math/vec3.js';
import { mirrors } from '../../../models/affine.js';
import type { NodeCollider } from '../../../models/node-physics.js';
import { ancestorsOf, labelOf } from '../../../models/node-tree.js';
import type { ModelNode, NodeTree } from '../../../models/node-tree.js';
import type { BodyOptions } from '../../../physics/body.js';
import type { CompoundChild } from '../../../physics/shape.js';
import { naming } from '../physics-scene.js';
import type { PhysicsScene, SceneBody, SceneJoint } from '../physics-scene.js';
import { filterReader } from './filters.js';
import { frameOf, reflected } from './joint-frames.js';
import { jointOf } from './joints.js';
import type { JointEnd } from './joints.js';
import { materialReader } from './materials.js';
import { inFrameOf, motionOf, pathOf, poseOf } from './motions.js';

/** In metres: the least width of the slab that stands for an endless plane. Havok's floats hold a tenth of a millimetre at its edge. */
const MIN_PLANE_SIZE = 2000;

/** In metres and radians: what doubles leave of a part's offset from its own node. */
const ROUNDING = 1e-9;

export function declaredScene({ nodes, warnings: fromReader }: NodeTree): Omit<PhysicsScene, 'gravity'> {
  const warnings = [...fromReader];
  const byIndex = new Map(nodes.map((node) => [node.index, node]));
  const members = sortIntoBodies(nodes);
  const reach = nodes.reduce((most, { world }) => Math.max(most, vec3.length(world.offset)), 0);
  const placer = new GeometryPlacer(Math.max(MIN_PLANE_SIZE, 10 * reach));
  const filterOf = filterReader(nodes);
  const materialOf = materialReader(members, warnings);

  const partsOf = (node: ModelNode, holder: ModelNode): CompoundChild[] => {
    const { collider, trigger, animation } = node.physics ?? {};
    const place = ({ geometry, filter }: NodeCollider, more: Partial<CompoundChild>): CompoundChild[] => {
      const placed = placer.place(labelOf(node), geometry, inFrameOf(holder, node.world));
      return placed ? [{ ...placed, ...filterOf(filter), ...more }] : [];
    };
    if (
      (collider ?? trigger) &&
      node !== holder &&
      animation &&
      animation.nearest !== holder.physics?.animation?.nearest
    ) {
      warnings.push(
        `"${labelOf(node)}" is animated within the body "${labelOf(holder)}", which cannot change its shape. It keeps its place.`,
      );
    }
    return [
      ...(collider ? place(collider, materialOf(collider.material)) : []),
      ...(trigger ? place(trigger, { trigger: true }) : []),
    ];
  };

  const bodies = Array.from(members, ([holder, own]): SceneBody => {
    const solid = shapeOf(own.flatMap((node) => partsOf(node, holder)));
    const label = { node: holder.index, options: { name: labelOf(holder) } };
    if (holder.instances.length > 1) warnings.push(`"${labelOf(holder)}" has GPU instances, which share its one body.`);
    const path = pathOf(holder, warnings);
    const motion = path
      ? { motion: 'kinematic' as const, ...path.poses[0] }
      : naming(label, () => motionOf(holder, solid, warnings));
    const meshes = own.flatMap(({ index, instances }) => instances.map((_, instance) => ({ node: index, instance })));
    return {
      options: { name: labelOf(holder), ...poseOf(holder.world), ...solid, ...motion },
      node: holder.index,
      meshes,
      ...(path && { path }),
    };
  });
  if (bodies.every(({ options }) => options.motion === 'static'))
    warnings.push('Nothing in the scene can move: no node has a motion.');

  const holders = [...members.keys()];
  const places = new Map(
    holders.flatMap((holder, place) => members.get(holder)!.map((node) => [node, place] as const)),
  );
  const endAt = (node: ModelNode, reflect: boolean): JointEnd => {
    const body = places.get(node) ?? null;
    const frame = frameOf(node, reflect);
    if (body === null) return { body, options: null, frame: poseOf(frame) };
    return { body, options: bodies[body].options, frame: poseOf(inFrameOf(holders[body], frame)) };
  };
  const joints = nodes.flatMap((node) => {
    const joint = node.physics?.joint;
    if (!joint) return [];
    const [name, connected] = [labelOf(node), byIndex.get(joint.connectedNode)];
    const mirrored = [node, connected].every((each) => each && mirrors(each.world));
    const ends = connected && ([endAt(node, mirrored), endAt(connected, mirrored)] as const);
    if (!ends || ends[0].body === ends[1].body || ends.every(({ options }) => options?.motion !== 'dynamic')) {
      const cause = !ends ? 'its other node is not in the scene' : 'it does not join a dynamic body to anything else';
      warnings.push(`The joint "${name}" (node ${node.index}) was left out: ${cause}.`);
      return [];
    }
    // Blender's exporter gives every joint's node the same name.
    const label = ends.map(({ options }) => options?.name ?? 'the world').join(' to ');
    const named = node.name === '' || node.name.startsWith('jointSpace') ? label : name;
    return [
      {
        ...jointOf(named, mirrored ? reflected(joint) : joint, ends, (text) =>
          warnings.push(`The joint "${named}" (node ${node.index}) ${text}`),
        ),
        node: node.index,
      },
    ];
  });
  return { bodies, joints: anchored(joints, bodies), warnings };
}

/**
 * The node that heads each body, with all its nodes. Under a motion every node is part of that body. Elsewhere each
 * collider or trigger is a body, as is an animated node that holds one end of a joint.
 */
function sortIntoBodies(nodes: readonly ModelNode[]): Map<ModelNode, ModelNode[]> {
  const heads = ({ physics }: ModelNode): boolean => Boolean(physics?.collider ?? physics?.trigger);
  const members = new Map<ModelNode, ModelNode[]>();
  const holders = nodes.map((node) => {
    const chain = [node, ...ancestorsOf(node)];
    const moving = chain.find(({ physics }) => physics?.motion);
    const fixed = chain.find(heads);
    const animation = node.physics?.animation;
    const holder = moving ?? (animation && animation.nearest !== fixed?.physics?.animation?.nearest ? node : fixed);
    if (holder === node) members.set(node, []);
    return holder;
  });
  holders.forEach((holder, i) => holder && members.get(holder)!.push(nodes[i]));
  return members;
}

/** One part at the body's origin needs no compound. */
function shapeOf(parts: readonly CompoundChild[]): BodyOptions {
  if (parts.length === 1) {
    const { position = vec3.ZERO, rotation, ...part } = parts[0];
    const turn = rotation ? vec3.length(vec3.read(rotation, 0)) : 0;
    if (vec3.length(position) + turn < ROUNDING && !part.trigger) return part;
  }
  return { shape: { type: 'compound', children: parts } };
}

/** A joint's `a` cannot be the world, so a static body with no shape is added to stand for it. */
function anchored(
  joints: readonly (Omit<SceneJoint, 'a'> & { readonly a: number | null })[],
  bodies: SceneBody[],
): SceneJoint[] {
  const anchor: SceneBody = {
    options: { name: 'World', motion: 'static', shape: { type: 'compound', children: [] } },
    node: null,
  };
  if (joints.some(({ a }) => a === null)) bodies.push(anchor);
  return joints.map((joint) => ({ ...joint, a: joint.a ?? bodies.length - 1 }));
}

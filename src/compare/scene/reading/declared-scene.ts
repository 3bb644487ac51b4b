/** The bodies and joints of a glTF with `KHR_physics_rigid_bodies`. */
import { mirrors } from '../../../models/affine.js';
import { labelOf } from '../../../models/node-tree.js';
import type { ModelNode, NodeTree } from '../../../models/node-tree.js';
import type { PhysicsScene, SceneBody, SceneJoint } from '../physics-scene.js';
import { sortIntoBodies } from './body-nodes.js';
import { DeclaredBodies } from './declared-bodies.js';
import { frameOf, reflected } from './joint-frames.js';
import { jointsOf } from './joints.js';
import type { JointEnd } from './joints.js';
import { inFrameOf, poseOf } from './motions.js';

export function declaredScene(tree: NodeTree): Omit<PhysicsScene, 'gravity'> {
  const { nodes, physicsWarnings = [] } = tree;
  const warnings = [...tree.warnings, ...physicsWarnings, ...bumperWarnings(nodes)];
  const byIndex = new Map(nodes.map((node) => [node.index, node]));
  const members = sortIntoBodies(nodes);
  const holders = [...members.keys()];
  const declared = new DeclaredBodies(nodes, members, warnings);
  const made = holders.map((holder) => declared.of(holder));
  const bodies = [...made.map(([own]) => own), ...made.flatMap(([, ...planes]) => planes)];
  if (bodies.every(({ options }) => options.motion === 'static'))
    warnings.push('Nothing in the scene can move: no node has a motion.');

  const places = new Map(
    holders.flatMap((holder, place) => members.get(holder)!.map((node) => [node, place] as const)),
  );
  const endAt = (node: ModelNode, reflect: boolean): JointEnd => {
    const body = places.get(node) ?? null;
    const frame = frameOf(node, reflect);
    if (body === null) return { body, options: null, frame: poseOf(frame) };
    return { body, options: bodies[body].options, frame: poseOf(inFrameOf(holders[body].world, frame)) };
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
    return jointsOf(named, mirrored ? reflected(joint) : joint, ends).map((each) => ({ ...each, node: node.index }));
  });
  return { bodies, joints: anchored(joints, bodies), warnings };
}

function bumperWarnings(nodes: readonly ModelNode[]): string[] {
  const [first, ...others] = nodes.filter(({ physics }) => (physics?.collider?.material?.restitution ?? 0) > 1);
  if (!first) return [];
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  return [
    `"${labelOf(first)}" (node ${first.index})${more}: a restitution above 1 adds energy at each bounce, which the report takes as meant.`,
  ];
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

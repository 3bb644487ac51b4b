/** What a glTF does to its physics as it plays, and a simulation of its rigid bodies does not. */
import type { GltfHierarchy } from './hierarchy.js';
import type { StatedPhysics } from './physics-schema.js';
import { IMPLICIT_SHAPES, RIGID_BODIES } from './schema.js';
import type { Gltf } from './schema.js';

const INTERACTIVITY = 'KHR_interactivity';
/** The start of a pointer into a node's physics, or into an entry of one of the lists that nodes share. */
const OWNER = new RegExp(`^/nodes/\\d+/extensions/${RIGID_BODIES}|^/extensions/\\w+/\\w+/\\d+`);

/** One warning for each cause, which names the first node that it bears on. */
export function unsimulated(
  gltf: Gltf,
  hierarchy: GltfHierarchy,
  stated: ReadonlyMap<number, StatedPhysics>,
): string[] {
  const targets = gltf.animations.flatMap(({ channels }) => channels.map(({ target }) => target));
  const pointers = new Map(targets.map(({ pointer = '' }) => [OWNER.exec(pointer)?.[0], pointer]));
  const morphed = new Set(targets.flatMap(({ node, path }) => (path === 'weights' ? [node] : [])));
  const moved = new Set(targets.flatMap(({ node, path }) => (path === 'weights' ? [] : [node])));
  const deforms = (source: number): boolean =>
    hierarchy.subtree(source).some((node) => {
      const { mesh, skin = -1 } = gltf.nodes[node];
      if (mesh === undefined) return false;
      return (
        morphed.has(node) ||
        (node !== source && moved.has(node)) ||
        gltf.skins[skin]?.joints.some((each) => moved.has(each))
      );
    });

  const causes = new Map<string, number[]>();
  const note = (cause: string, node: number): unknown => causes.get(cause)?.push(node) ?? causes.set(cause, [node]);
  for (const [node, physics] of targets.length > 0 ? stated : []) {
    for (const pointer of ownersOf(node, physics).flatMap((owner) => pointers.get(owner) ?? []))
      note(`${pointer} is animated, and keeps the value that it starts with`, node);
    const source = (physics.collider ?? physics.trigger)?.geometry?.node;
    if (source !== undefined && deforms(source))
      note('the mesh of its collider is animated, and keeps the form that it starts with', node);
  }
  return [
    ...Array.from(causes, ([cause, [first, ...others]]) => {
      const more = others.length > 0 ? ` and ${others.length} more` : '';
      return `"${hierarchy.labelOf(first)}" (node ${first})${more}: ${cause}.`;
    }),
    ...(gltf.extensionsUsed.includes(INTERACTIVITY) ? [`The behaviour graph of its ${INTERACTIVITY} is not run.`] : []),
  ];
}

function ownersOf(node: number, { collider, trigger, joint }: StatedPhysics): string[] {
  return [
    `/nodes/${node}/extensions/${RIGID_BODIES}`,
    `/extensions/${IMPLICIT_SHAPES}/shapes/${(collider ?? trigger)?.geometry?.shape}`,
    `/extensions/${RIGID_BODIES}/physicsMaterials/${collider?.physicsMaterial}`,
    `/extensions/${RIGID_BODIES}/physicsJoints/${joint?.joint}`,
  ];
}

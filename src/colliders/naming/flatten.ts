/** Applies a tree's transforms, and decides what each mesh is called. Exporters and optimisers leave a name on another node than the mesh's. */
import { InputError } from '../../core/input-error.js';
import * as affine from '../../models/affine.js';
import { assemble, checkSize } from '../../models/assembly.js';
import type { DeclaredCollider, Model, ModelMesh } from '../../models/model.js';
import { ancestorsOf, labelOf } from '../../models/node-tree.js';
import type { Part } from '../../models/geometry.js';
import type { ModelNode, NodeTree } from '../../models/node-tree.js';
import { readPrefix } from './prefixes.js';

/** One node of the artist's, with the submeshes that make it up. */
export interface NamedNode extends Pick<ModelMesh, 'name' | 'aliases'> {
  readonly node: ModelNode;
  readonly members: readonly ModelNode[];
}

/** Asset sites put a model under a node that is named for its file, as in `Crate_UCX.fbx`. */
const FILE_NAME = /\.(fbx|obj|gl[bt]f?|dae|blend|usd[acz]?)\b/i;

/** Every node that has a mesh. */
export function nameNodes({ nodes }: NodeTree): NamedNode[] {
  const drawn = nodes.filter(({ instances }) => instances.length > 0);
  // Groups that the artist named as collision meshes are no mere materials, and nor are those beside them.
  const divided = new Set(
    drawn
      .filter(({ submesh, name, parent }) => submesh && readPrefix(name) && !readPrefix(parent!.name))
      .map(({ parent }) => parent),
  );
  const parts = materialParts(drawn);
  const holders = new Map<ModelNode, ModelNode[]>();
  for (const node of drawn) {
    const holder = parts.has(node) || (node.submesh && !divided.has(node.parent)) ? node.parent! : node;
    if (!holders.get(holder)?.push(node)) holders.set(holder, [node]);
  }
  const namelessChildren = new Map<ModelNode | undefined, number>();
  for (const { name, parent } of holders.keys()) {
    if (name === '') namelessChildren.set(parent, (namelessChildren.get(parent) ?? 0) + 1);
  }

  return Array.from(holders, ([node, members]) => {
    const { parent, aliases = [] } = node;
    const above = ancestorsOf(node).filter(({ name }) => name !== '' && !FILE_NAME.test(name));
    const bare = parent !== undefined && parent === above[0] && !holders.has(parent);
    // An optimiser moves a node's mesh to a nameless child, and an asset site to a child named for the material.
    const moved =
      bare && (node.name === '' ? namelessChildren.get(parent) === 1 : isMaterialOf(node.name, parent.name));
    const own = moved ? parent.name : node.name || aliases.at(0) || above.at(0)?.name || labelOf(node);
    // A render mesh may be the child of its own collision mesh.
    const enclosing = above.filter((each) => !(holders.has(each) && isColliderOf(each.name, node.name)));
    const name = [node.name && own, ...aliases, own, ...enclosing.map((each) => each.name)].find(readPrefix) ?? own;
    const others = new Set([...aliases, ...[...members, ...above].map((each) => each.name)]);
    others.delete(name);
    others.delete('');
    return { node, members, name, ...(others.size > 0 && { aliases: [...others] }) };
  });
}

/** Asset sites and converters give a collision mesh a child for each material, all in one place. Apart, they are open. */
function materialParts(drawn: readonly ModelNode[]): Set<ModelNode> {
  const families = new Map<ModelNode, ModelNode[]>();
  for (const node of drawn) {
    const { parent, name, aliases = [], physics } = node;
    if (!parent || parent.instances.length > 0 || !readPrefix(parent.name) || FILE_NAME.test(parent.name)) continue;
    const isOwn = [name, ...aliases].some((each) => readPrefix(each) && !isMaterialOf(each, parent.name));
    if (!isOwn && !physics && !families.get(parent)?.push(node)) families.set(parent, [node]);
  }
  const isInOnePlace = (family: readonly ModelNode[]): boolean =>
    family.length > 1 && new Set(family.map(({ world }) => [world.linear, world.offset].join())).size === 1;
  return new Set([...families.values()].filter(isInOnePlace).flat());
}

function isMaterialOf(name: string, parent: string): boolean {
  return readPrefix(parent) !== null && name.startsWith(`${parent}_`) && /^_.+_\d+$/.test(name.slice(parent.length));
}

function isColliderOf(collider: string, mesh: string): boolean {
  const names = readPrefix(collider)?.remainders ?? [];
  return names.some((name) => name === mesh || name.replace(/[-_ .]\d+$/, '') === mesh);
}

function instancesOf({ members }: NamedNode): Part[][] {
  const count = Math.max(...members.map(({ instances }) => instances.length));
  return Array.from({ length: count }, (_, i) => members.flatMap(({ instances }) => instances[i] ?? []));
}

/** A mesh for each instance of each node. `warnings` gains a line for a node that has no size. */
export function meshesOf(named: readonly NamedNode[], warnings: string[]): ModelMesh[] {
  checkSize(named.flatMap(({ members }) => members.flatMap(({ instances }) => instances.flat())));
  return named.flatMap((each) => {
    const { name, aliases, node } = each;
    const meshes = instancesOf(each).map((parts, instance): ModelMesh => {
      const [{ transform }] = parts;
      return {
        name,
        node: node.index,
        instance,
        ...assemble(name, parts),
        ...(aliases && { aliases }),
        ...(node.generated && { generated: true }),
        // A stretched sphere can only be told from an egg in the space where it was made.
        ...(affine.distorts(transform) && { transform }),
      };
    });
    const kept = meshes.filter(({ indices }) => indices.length > 0);
    if (kept.length === 0)
      warnings.push(`"${name}" was left out: its triangles have no size. Check it for a scale of zero.`);
    return kept;
  });
}

function declaredBy(node: ModelNode): DeclaredCollider[] {
  const collider = node.physics?.collider;
  if (!collider) return [];
  const nodes = [node, ...ancestorsOf(node)].map(({ index }) => index);
  return [{ name: labelOf(node), nodes, world: node.world, geometry: collider.geometry }];
}

export function flattenModel(tree: NodeTree): Model {
  const warnings = [...tree.warnings];
  const meshes = meshesOf(nameNodes(tree), warnings);
  const declared = tree.nodes.flatMap(declaredBy);
  if (meshes.length + declared.length === 0) {
    throw new InputError(['the model has no triangles', ...warnings.slice(0, 1)].join('. '));
  }
  return {
    meshes,
    warnings,
    ...(declared.length > 0 && { declared }),
    ...(tree.fallback && { fallback: tree.fallback }),
  };
}

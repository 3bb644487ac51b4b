import { warning, type Collider, type ColliderWarning } from '../collider.js';
import type { ModelMesh } from '../../models/model.js';
import type { CollisionName } from '../naming/prefixes.js';
import { ownerFinder, withoutLevel, type RenderGroup } from '../naming/render-groups.js';
import { recogniseMesh } from './collision-mesh.js';
import { overlappingPairs } from './hull-checks.js';
import type { Polyhedron } from './polyhedron.js';

export interface CollisionNode extends CollisionName {
  readonly mesh: ModelMesh;
}

interface NamedHull {
  readonly name: string;
  readonly polyhedron: Polyhedron;
}

/** The colliders that the artist made, in the order of their nodes. */
export function authoredColliders(
  nodes: readonly CollisionNode[],
  groups: readonly RenderGroup[],
  strict: boolean,
): { colliders: Collider[]; warnings: ColliderWarning[] } {
  const findOwner = ownerFinder(groups);
  const colliders: Collider[] = [];
  const warnings: ColliderWarning[] = [];
  const hullsByOwner = new Map<RenderGroup | undefined, NamedHull[]>();
  for (const node of nodes) {
    const { name, generated } = node.mesh;
    const named = findOwner(node.mesh);
    const owner = named ?? (groups.length === 1 ? groups[0] : undefined);
    const meshes = owner?.map((mesh) => mesh.name) ?? [];
    const recognised = recogniseMesh(node.mesh, node.prefix, strict);
    if (node.overruled.length > 0) warnings.push(severalPrefixes(node));
    if (!named && recognised.pieces.length > 0) warnings.push(noRenderMesh(node, groups));
    warnings.push(...recognised.warnings);

    const hulls = hullsByOwner.get(owner) ?? [];
    hullsByOwner.set(owner, hulls);
    for (const { placed, explanation, polyhedron } of recognised.pieces) {
      const kind = placed.shape.type;
      colliders.push({
        name,
        mesh: meshes.at(0) ?? null,
        meshes,
        node: node.mesh.node,
        instance: node.mesh.instance,
        kind,
        ...placed,
        source: node.prefix,
        explanation,
        ...(generated && { generated }),
      });
      if (polyhedron && !generated) hulls.push({ name, polyhedron });
    }
  }
  return { colliders, warnings: [...warnings, ...[...hullsByOwner.values()].flatMap((hulls) => overlaps(hulls))] };
}

function severalPrefixes({ mesh, prefix, overruled }: CollisionNode): ColliderWarning {
  const reason = `Its name holds several prefixes, and ${prefix} wins over ${overruled.join(' and ')}.`;
  return warning('several-prefixes', mesh.name, reason, 'Leave one prefix in the name.');
}

function noRenderMesh({ mesh, prefix }: CollisionNode, groups: readonly RenderGroup[]): ColliderWarning {
  const only = groups.length === 1 ? groups[0][0].name : null;
  const outcome = only === null ? 'it was kept on its own' : `it was given to the only one, ${only}`;
  const cure =
    groups.length === 0
      ? 'Export the render mesh in the same file.'
      : `Name it ${prefix}_${only === null ? 'RenderMeshName' : withoutLevel(only)}, with _00, _01 for several.`;
  return warning('no-render-mesh', mesh.name, `Its name matches no render mesh, so ${outcome}.`, cure);
}

function overlaps(hulls: readonly NamedHull[]): ColliderWarning[] {
  // Each hull is reported once, with the first that it overlaps.
  const firsts = new Map(overlappingPairs(hulls.map(({ polyhedron }) => polyhedron)).toReversed());
  const found = [...firsts].toReversed().flatMap(([i, other]) => {
    const { name } = hulls[i];
    const reason =
      hulls[other].name === name ? 'Two of its hulls overlap.' : `Its hull overlaps that of ${hulls[other].name}.`;
    return [warning('overlap', name, reason, 'Move them apart until they only touch, or leave a small gap.')];
  });
  return [...new Map(found.map((each) => [each.text, each])).values()];
}

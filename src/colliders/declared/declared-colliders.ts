import * as vec3 from '../../core/math/vec3.js';
import type { DeclaredCollider, Model } from '../../models/model.js';
import { warning } from '../collider.js';
import type { Collider, ColliderWarning, PlacedShape } from '../collider.js';
import { readPrefix } from '../naming/prefixes.js';
import { ownerFinder } from '../naming/render-groups.js';
import type { RenderGroup } from '../naming/render-groups.js';
import { placeHull, solidHull } from '../recognition/polyhedron.js';
import { measured } from '../recognition/surface.js';
import { scaleShape } from '../scaling/scaled-shape.js';
import { GeometryPlacer } from './placed-geometry.js';

/** In metres: the least width that an endless plane is cut to. */
const MIN_PLANE_SIZE = 20;

/** The nodes whose meshes are spoken for: those that have a collider, and those that give one its triangles. */
export function declaringNodes(declared: readonly DeclaredCollider[]): Set<number | undefined> {
  return new Set(declared.flatMap(({ nodes, geometry }) => [nodes[0], ...('nodes' in geometry ? geometry.nodes : [])]));
}

/** The colliders that a glTF states with `KHR_physics_rigid_bodies`, in the order of their nodes. */
export function declaredColliders(
  { declared = [], meshes }: Model,
  groups: readonly RenderGroup[],
): { colliders: Collider[]; warnings: ColliderWarning[] } {
  if (declared.length === 0) return { colliders: [], warnings: [] };
  const reach = meshes.reduce(
    (most, { positions }) => positions.reduce((far, value) => Math.max(far, Math.abs(value)), most),
    0,
  );
  const planeSize = Math.max(MIN_PLANE_SIZE, Math.ceil(2 * reach));
  const placer = new GeometryPlacer(planeSize);
  const findOwner = ownerFinder(groups);
  const drawnAt = new Map(groups.flatMap((group) => group.map(({ node }) => [node, group] as const)));
  const generated = new Set(meshes.filter((mesh) => mesh.generated).map(({ node }) => node));
  const warnings: ColliderWarning[] = [];

  const colliders = declared.flatMap(({ name, nodes, world, geometry }): Collider[] => {
    const placed = placer.place(name, geometry, world);
    if (!placed) return [];
    const stated = 'shape' in geometry ? geometry.shape : null;
    if (stated?.type === 'plane' && (stated.plane.sizeX === undefined || stated.plane.sizeZ === undefined)) {
      warnings.push(
        warning('endless', name, `It is an endless plane, so it was cut to ${planeSize} m.`, 'Give it a size.'),
      );
    }
    const near = [...nodes, ...('nodes' in geometry ? geometry.nodes : [])]
      .map((node) => drawnAt.get(node))
      .find(Boolean);
    const owner = (readPrefix(name) && findOwner({ name })) ?? near ?? (groups.length === 1 ? groups[0] : []);
    const kind = placed.shape.type;
    const what = stated?.type ?? (kind === 'hull' ? 'convex hull' : 'triangle mesh');
    const held = kind === 'hull' && stated ? ' A hull stands for it, as no shape of ours has its form.' : '';
    return [
      {
        name,
        mesh: owner.at(0)?.name ?? null,
        meshes: owner.map((mesh) => mesh.name),
        node: nodes[0],
        kind,
        ...inModelSpace(placed),
        source: 'declared',
        explanation: `The file declares it as a ${what}.${held}`,
        ...(generated.has(nodes[0]) && { generated: true }),
      },
    ];
  });
  return { colliders, warnings };
}

/** The form that every collider has: a hull of its corners alone, and a hull or a mesh at the origin. */
function inModelSpace(placed: PlacedShape): PlacedShape {
  const moved = scaleShape(placed, [1, 1, 1]);
  if (moved.shape.type !== 'hull') return moved;
  const flat = moved.shape.points;
  const points = Array.from({ length: flat.length / 3 }, (_, i) => vec3.read(flat, 3 * i));
  return placeHull(solidHull(measured(points, [], 0)).vertices);
}

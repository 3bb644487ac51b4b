/** A model with no physics: its collision meshes, or hulls fitted to it, fall on a floor whose top is at y = 0. */
import type { Collider } from '../../../colliders/collider.js';
import { buildColliders } from '../../../colliders/colliders.js';
import { shapeTriangles } from '../../../colliders/export/shape-triangles.js';
import { flattenModel } from '../../../colliders/naming/flatten.js';
import { overlappingPairs } from '../../../colliders/recognition/hull-checks.js';
import { polyhedronOf } from '../../../colliders/recognition/polyhedron.js';
import { boundsOf, centerOf } from '../../../core/math/bounds.js';
import { poseToLocal } from '../../../core/math/pose.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { connectedGroups } from '../../../models/connected-groups.js';
import type { ModelMesh } from '../../../models/model.js';
import type { NodeTree } from '../../../models/node-tree.js';
import type { PhysicsScene, SceneBody } from '../physics-scene.js';
import { poseOf } from './motions.js';

/** In metres, unless the model is smaller than that. */
const DROP_HEIGHT = 1;
/** In metres. The floor reaches this far past the model, and ten times the model's size if that is more. */
const [FLOOR_MARGIN, FLOOR_DEPTH] = [50, 2];
/** Facets round a sphere or a capsule, in the search for parts that overlap. */
const SEGMENTS = 12;

export function droppedScene(tree: NodeTree): Omit<PhysicsScene, 'gravity'> {
  const { colliders, renderMeshes, warnings } = buildColliders(flattenModel(tree), { fallback: 'hull' });
  const corners = colliders.map((collider) => pointsOf(shapeTriangles(collider, SEGMENTS)));
  const { min: low, max: high } = boundsOf(corners.flat());
  const size = Math.max(...vec3.sub(high, low));
  const offset: Vec3 = [0, Math.min(DROP_HEIGHT, size) - low[1], 0];

  // Parts that overlap would blow apart as separate bodies, so they fall as one. So do those of one render mesh.
  const middles = corners.map(middleOf);
  const owners = ownersOf(colliders, renderMeshes, middles);
  const groups = connectedGroups([...colliders.keys()], (link) => {
    const firsts = new Map<ModelMesh, number>();
    owners.forEach((owner, i) => {
      if (owner && !firsts.has(owner)) firsts.set(owner, i);
      link(i, (owner && firsts.get(owner)) ?? i);
    });
    for (const [a, b] of overlappingPairs(corners.map(polyhedronOf))) link(a, b);
  });

  // A mesh that has no collider, such as a coarser level of detail, goes with the nearest that there is.
  const owned = new Set(owners);
  const riders = colliders.map((): ModelMesh[] => []);
  for (const mesh of renderMeshes.filter((each) => !owned.has(each))) {
    riders[nearest([...middles.keys()], middleOf(pointsOf(mesh)), (i) => middles[i])].push(mesh);
  }

  const nodes = new Map(tree.nodes.map((node) => [node.index, node]));
  const bodies = groups.map((group): SceneBody => {
    const drawn = [...new Set(group.flatMap((i) => owners[i] ?? []))];
    const { name, node, instance = 0 } = drawn.at(0) ?? colliders[group[0]];
    const holder = nodes.get(node!)!;
    const { position, rotation } = poseOf(
      holder.instances.length > 1 ? holder.instances[instance][0].transform : holder.world,
    );
    const children = group.map((i) => ({
      shape: colliders[i].shape,
      ...poseToLocal({ position, rotation }, colliders[i]),
    }));
    return {
      options: { name, shape: { type: 'compound', children }, position: vec3.add(position, offset), rotation },
      node: holder.index,
      meshes: [...drawn, ...group.flatMap((i) => riders[i])].map((mesh) => ({
        node: mesh.node!,
        instance: mesh.instance ?? 0,
      })),
    };
  });

  const reach = size / 2 + Math.max(FLOOR_MARGIN, 10 * size);
  const [x, , z] = vec3.lerp(low, high, 0.5);
  const shape = { type: 'box', halfExtents: [reach, FLOOR_DEPTH / 2, reach] } as const;
  const floor: SceneBody = {
    options: { name: 'Floor', motion: 'static', shape, position: [x, -FLOOR_DEPTH / 2, z] },
    node: null,
  };
  return { bodies: [...bodies, floor], joints: [], offset, warnings: warnings.map(({ text }) => text) };
}

function middleOf(points: readonly Vec3[]): Vec3 {
  return centerOf(boundsOf(points));
}

function pointsOf({ positions }: Pick<ModelMesh, 'positions'>): Vec3[] {
  return Array.from({ length: positions.length / 3 }, (_, i) => vec3.read(positions, 3 * i));
}

function nearest<Item>(items: readonly Item[], to: Vec3, placeOf: (item: Item) => Vec3): Item {
  return items.reduce((best, each) =>
    vec3.distance(placeOf(each), to) < vec3.distance(placeOf(best), to) ? each : best,
  );
}

/** Each collider's render mesh. Of several that have its name, as copies and instances do, it is the nearest. */
function ownersOf(
  colliders: readonly Collider[],
  meshes: readonly ModelMesh[],
  middles: readonly Vec3[],
): (ModelMesh | undefined)[] {
  const named = new Map<string | null, { mesh: ModelMesh; middle: Vec3 }[]>();
  const byPlace = new Map<string, ModelMesh>();
  for (const mesh of meshes) {
    const placed = { mesh, middle: middleOf(pointsOf(mesh)) };
    if (!named.get(mesh.name)?.push(placed)) named.set(mesh.name, [placed]);
    byPlace.set(`${mesh.node} ${mesh.instance}`, mesh);
  }
  return colliders.map(({ mesh, node, instance, source }, i) => {
    if (source === 'fit') return byPlace.get(`${node} ${instance}`);
    const namesakes = named.get(mesh);
    return namesakes && nearest(namesakes, middles[i], ({ middle }) => middle).mesh;
  });
}

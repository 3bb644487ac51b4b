/** Follows the references of `KHR_physics_rigid_bodies`, for which glTF-Transform has no extension. */
import type * as v from 'valibot';
import { inFile, InputError } from '../../core/input-error.js';
import * as affine from '../affine.js';
import { checkCount, MAX_PRIMITIVES } from '../limits.js';
import type { CollisionGeometry, NodeCollider, NodePhysics } from '../node-physics.js';
import type { Part } from '../geometry.js';
import type { GltfHierarchy } from './hierarchy.js';
import type { GltfMeshes } from './meshes.js';
import { implicitShape, jointDefinition, nodePhysics, physicsFilter, physicsMaterial } from './physics-schema.js';
import type { GltfGeometry, StatedPhysics } from './physics-schema.js';
import { entry, parse } from './schema-parts.js';
import { DRAFT_SHAPES, IMPLICIT_SHAPES, RIGID_BODIES } from './schema.js';
import type { Gltf } from './schema.js';

/** Checks each entry of one of the file's lists when it is first used. */
function lookup<Schema extends v.GenericSchema>(
  schema: Schema,
  items: readonly unknown[],
  list: string,
): (index: number) => v.InferOutput<Schema> {
  const known: v.InferOutput<Schema>[] = [];
  return (index) => (known[index] ??= parse(schema, entry(items, index, `${list} entry`), `${list}[${index}]`));
}

export class GltfPhysics {
  /** By the index of each node of the scene that has any. */
  readonly stated = new Map<number, StatedPhysics>();
  private readonly shape;
  private readonly material;
  private readonly filter;
  private readonly joint;
  private partsUsed = 0;

  constructor(
    private readonly gltf: Gltf,
    private readonly hierarchy: GltfHierarchy,
  ) {
    const { physicsMaterials, collisionFilters, physicsJoints } = gltf.extensions[RIGID_BODIES];
    this.shape = lookup(implicitShape, gltf.extensions[IMPLICIT_SHAPES].shapes, 'shapes');
    this.material = lookup(physicsMaterial, physicsMaterials, 'physicsMaterials');
    this.filter = lookup(physicsFilter, collisionFilters, 'collisionFilters');
    this.joint = lookup(jointDefinition, physicsJoints, 'physicsJoints');
    gltf.nodes.forEach(({ extensions }, index) => {
      const physics = extensions[RIGID_BODIES];
      if (physics === undefined || !hierarchy.isShown(index)) return;
      this.atNode(index, () => {
        if (gltf.extensions[DRAFT_SHAPES] !== undefined)
          throw new InputError(
            `its physics is of a draft with ${DRAFT_SHAPES}. Export it again with ${IMPLICIT_SHAPES}`,
          );
        this.stated.set(index, parse(nodePhysics, physics, RIGID_BODIES));
      });
    });
  }

  /** The nodes that have physics, or hold the other end of a joint. */
  nodes(): number[] {
    return [...this.stated].flatMap(([index, { joint }]) =>
      joint && joint.connectedNode < this.gltf.nodes.length ? [index, joint.connectedNode] : [index],
    );
  }

  /** The nodes and meshes that colliders and triggers take their triangles from, in the scene or not. */
  sources(): { nodes: number[]; meshes: number[] } {
    const [nodes, meshes] = [new Set<number>(), new Set<number>()];
    for (const [index, { collider, trigger }] of this.stated) {
      for (const { node, mesh } of [collider?.geometry, trigger?.geometry].filter((each) => each !== undefined)) {
        this.atNode(index, () => {
          if (mesh !== undefined) entry(this.gltf.meshes, mesh, 'mesh');
          if (node !== undefined) entry(this.gltf.nodes, node, 'node');
        });
        if (mesh !== undefined) meshes.add(mesh);
        if (node !== undefined && !nodes.has(node)) for (const each of this.hierarchy.subtree(node)) nodes.add(each);
      }
    }
    return { nodes: [...nodes], meshes: [...meshes] };
  }

  /** `instancesOf` gives a node's parts in the model's space. */
  of(
    index: number,
    meshes: GltfMeshes,
    instancesOf: (node: number) => readonly (readonly Part[])[],
  ): NodePhysics | undefined {
    const stated = this.stated.get(index);
    if (!stated) return undefined;
    const geometryOf = ({ shape, node, mesh, convexHull }: GltfGeometry): CollisionGeometry => {
      if (shape !== undefined) return { shape: this.shape(shape) };
      const nodes = node === undefined ? [] : this.hierarchy.subtree(node);
      const parts =
        node === undefined
          ? meshes.partsOf(mesh!).map(({ geometry }) => ({ geometry, transform: affine.IDENTITY }))
          : this.inSpaceOf(
              index,
              node,
              nodes.flatMap((each) => instancesOf(each).flat()),
            );
      checkCount((this.partsUsed += Math.max(parts.length, nodes.length)), MAX_PRIMITIVES, 'primitives in colliders');
      if (parts.length === 0)
        throw new InputError(`its geometry, ${node === undefined ? `mesh ${mesh}` : `node ${node}`}, has no triangles`);
      return { parts, convexHull, nodes };
    };
    const colliderOf = (geometry: GltfGeometry, filter?: number, material?: number): NodeCollider => ({
      geometry: geometryOf(geometry),
      filter: filter === undefined ? undefined : this.filter(filter),
      material: material === undefined ? undefined : this.material(material),
    });

    const { motion, collider, trigger, joint } = stated;
    return this.atNode(index, () => {
      if (joint) entry(this.gltf.nodes, joint.connectedNode, 'node');
      for (const part of trigger?.nodes ?? []) entry(this.gltf.nodes, part, 'node');
      return {
        motion,
        triggerParts: trigger?.nodes && new Set(trigger.nodes),
        collider: collider && colliderOf(collider.geometry, collider.collisionFilter, collider.physicsMaterial),
        trigger: trigger?.geometry && colliderOf(trigger.geometry, trigger.collisionFilter),
        joint: joint && { ...joint, ...this.joint(joint.joint) },
      };
    });
  }

  /**
   * A source at or below the collider's node stays where it is drawn. One elsewhere in the scene lends its form and not
   * its place. One outside the scene has no place, so its transform can only be meant for the collider.
   */
  private inSpaceOf(collider: number, source: number, parts: readonly Part[]): Part[] {
    const { hierarchy } = this;
    if (!hierarchy.isShown(source)) return [...parts];
    let above: number | undefined = source;
    while (above !== undefined && above !== collider) above = hierarchy.parentOf(above);
    const world = hierarchy.worldOf(above ?? source);
    const back = affine.determinant(world) === 0 ? null : affine.inverse(world);
    return parts.map(({ geometry, transform }) => ({
      geometry,
      transform: back ? affine.multiply(back, transform) : affine.IDENTITY,
    }));
  }

  private atNode<Result>(index: number, read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      const { name } = this.gltf.nodes[index];
      throw inFile(name === '' ? `node ${index}` : `node ${index}, "${name}"`, error);
    }
  }
}

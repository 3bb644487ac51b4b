/** The bodies of a glTF with `KHR_physics_rigid_bodies`. */
import { GeometryPlacer } from '../../../colliders/declared/placed-geometry.js';
import * as vec3 from '../../../core/math/vec3.js';
import * as affine from '../../../models/affine.js';
import type { Affine } from '../../../models/affine.js';
import type { CollisionGeometry } from '../../../models/node-physics.js';
import { labelOf } from '../../../models/node-tree.js';
import type { ModelNode } from '../../../models/node-tree.js';
import { checkMassOptions, resolveMass } from '../../../physics/body-mass.js';
import type { BodyOptions } from '../../../physics/body.js';
import { sameData } from '../../../physics/same-data.js';
import type { CompoundChild, CompoundShape } from '../../../physics/shape.js';
import { checkedShape, naming } from '../physics-scene.js';
import type { SceneBody, ShapeKeys } from '../physics-scene.js';
import { followsAnimation, movesWithin } from './body-nodes.js';
import { filterReader } from './filters.js';
import { materialReader } from './materials.js';
import type { Surface, SurfaceSettings } from './materials.js';
import { inFrameOf, keyTimes, motionOf, pathOf, poseOf } from './motions.js';

/** In metres: the least width of the slab that stands for an endless plane. Havok's floats hold a tenth of a millimetre at its edge. */
const MIN_PLANE_SIZE = 2000;
/** In seconds. The slab is ten times as wide as any node is far after this long at the speed that it starts with. */
const COASTING = 4;
/** In metres and radians: what doubles leave of a part's offset from its own node. */
const ROUNDING = 1e-9;
/** A body whose shape is animated takes at most this many. */
const MAX_SHAPES = 600;
/** As a share of its size at rest: a collider that an animation shrinks further is switched off. */
const VANISHED = 1e-3;

interface Collider extends Surface {
  readonly geometry: CollisionGeometry;
}

export class DeclaredBodies {
  private readonly placer: GeometryPlacer;
  private readonly colliders: ReadonlyMap<ModelNode, readonly Collider[]>;
  private readonly copiesOf: (surface: Surface) => SurfaceSettings[];

  /** `members` holds each body's nodes, under the one that heads it. */
  constructor(
    nodes: readonly ModelNode[],
    private readonly members: ReadonlyMap<ModelNode, readonly ModelNode[]>,
    private readonly warnings: string[],
  ) {
    const reachOf = ({ world, physics }: ModelNode): number =>
      vec3.length(world.offset) + COASTING * vec3.length(physics?.motion?.linearVelocity ?? vec3.ZERO);
    const reach = nodes.reduce((most, node) => Math.max(most, reachOf(node)), 0);
    this.placer = new GeometryPlacer(Math.max(MIN_PLANE_SIZE, 10 * reach));
    const filterOf = filterReader(nodes);
    const collidersOf = (node: ModelNode, holder: ModelNode): Collider[] => {
      const { collider, trigger } = node.physics ?? {};
      const dynamic = holder.physics?.motion?.isKinematic === false && !followsAnimation(holder);
      return [
        ...(collider ? [{ ...collider, node, dynamic, filter: filterOf(collider.filter) }] : []),
        ...(trigger ? [{ ...trigger, node, dynamic, filter: { ...filterOf(trigger.filter), trigger: true } }] : []),
      ];
    };
    this.colliders = new Map(
      Array.from(members, ([holder, own]) => [holder, own.flatMap((node) => collidersOf(node, holder))]),
    );
    this.copiesOf = materialReader([...this.colliders.values()].flat());
  }

  /** The holder's own comes first. Each plane with one side is a body apart that moves with it, so that it alone can be passed. */
  of(holder: ModelNode): SceneBody[] {
    const colliders = this.colliders.get(holder)!;
    const planes = colliders.length > 1 ? colliders.filter(isOneSided) : [];
    if (holder.instances.length > 1)
      this.warnings.push(`"${labelOf(holder)}" has GPU instances, which share its one body.`);
    const meshes = this.members
      .get(holder)!
      .flatMap(({ index, instances }) => instances.map((_, instance) => ({ node: index, instance })));
    const rest = colliders.filter((collider) => !planes.includes(collider));
    return [
      { ...this.bodyOf(holder, rest, labelOf(holder), this.warnings), meshes },
      ...planes.map((plane) => ({ ...this.bodyOf(holder, [plane], labelOf(plane.node), []), node: null })),
    ];
  }

  private bodyOf(holder: ModelNode, colliders: readonly Collider[], name: string, warnings: string[]): SceneBody {
    const atRest = (node: ModelNode): Affine => inFrameOf(holder.world, node.world);
    const copies = colliders.map((collider) => this.partsOf(collider, atRest(collider.node)));
    const [solid, single] = [copies.flat(), copies.flatMap((parts) => parts.slice(0, 1))].map(shapeOf);
    const path = pathOf(holder, warnings);
    const keys = this.keysOf(holder, colliders);
    const motion = naming({ node: holder.index, options: { name } }, (): Partial<BodyOptions> => {
      if (path) return { motion: 'kinematic', ...path.poses[0] };
      const stated = motionOf(holder, single, warnings);
      if (stated.motion !== 'dynamic' || (!keys && copies.every(({ length }) => length <= 1))) return stated;
      // Neither a second copy of a collider nor its animation changes what the body weighs.
      return { ...stated, ...resolveMass(checkedShape(single.shape), 'dynamic', checkMassOptions(stated, 'dynamic')) };
    });
    const plane = colliders.length === 1 && isOneSided(colliders[0]) ? copies[0].at(0) : undefined;
    return {
      options: { name, ...poseOf(holder.world), ...solid, ...motion },
      node: holder.index,
      ...(path && { path }),
      ...(keys && {
        keys: { ...keys, partNodes: copies.flatMap((parts, i) => parts.map(() => colliders[i].node.index)) },
      }),
      ...(plane && { openSide: sideBehind(atRest(colliders[0].node)) }),
    };
  }

  private partsOf(collider: Collider, transform: Affine): CompoundChild[] {
    const placed = this.placer.place(labelOf(collider.node), collider.geometry, transform);
    return placed ? this.copiesOf(collider).map((settings) => ({ ...placed, ...settings })) : [];
  }

  /** For a body in which an animation moves or scales a collider. */
  private keysOf(holder: ModelNode, colliders: readonly Collider[]): Omit<ShapeKeys, 'partNodes'> | undefined {
    const changes = (node: ModelNode): boolean => node.physics?.animation?.scales || movesWithin(node, holder);
    if (!colliders.some(({ node }) => changes(node))) return undefined;
    const changing = [...new Set([holder, ...colliders.map(({ node }) => node)])].filter(changes);
    const duration = changing.reduce((most, { physics }) => Math.max(most, physics!.animation!.duration), 0);
    const { interval, times } = keyTimes(duration, MAX_SHAPES);
    const placeAt = (node: ModelNode, time: number): Affine => {
      const [frame, own] = [holder, node].map(({ physics, world }) => physics?.animation?.worldAt(time) ?? world);
      const vanished = affine.greatestFactor(own) < VANISHED * affine.greatestFactor(node.world);
      return vanished ? { linear: own.linear.map(() => 0), offset: vec3.ZERO } : inFrameOf(frame, own);
    };
    let last: CompoundShape | undefined;
    const shapes = times.map((time) => {
      const children = colliders.flatMap((collider) => this.partsOf(collider, placeAt(collider.node, time)));
      return (last = last && sameData(children, last.children) ? last : { type: 'compound' as const, children });
    });
    const moves = changing
      .filter(({ world }) => affine.determinant(world) !== 0)
      .map((node) => {
        const back = affine.inverse(inFrameOf(holder.world, node.world));
        return { node: node.index, transforms: times.map((time) => affine.multiply(placeAt(node, time), back)) };
      });
    return { interval, shapes, moves };
  }
}

/** An endless plane is the top of a half-space, and one that falls freely would fall through any floor. */
function isOneSided({ geometry, filter, dynamic }: Collider): boolean {
  if (dynamic || filter.trigger || !('shape' in geometry) || geometry.shape.type !== 'plane') return false;
  const { doubleSided, sizeX, sizeZ } = geometry.shape.plane;
  return !doubleSided && (sizeX ?? sizeZ) !== undefined;
}

/** Along the Y axis of a part that was placed by this transform, which may mirror it. */
function sideBehind(transform: Affine): 1 | -1 {
  const [, up] = affine.axesOf(inFrameOf(transform, transform));
  return up[1] < 0 ? 1 : -1;
}

/** One part at the body's origin needs no compound, unless it has what only a part can. */
function shapeOf(parts: readonly CompoundChild[]): BodyOptions {
  if (parts.length === 1) {
    const { position = vec3.ZERO, rotation, ...part } = parts[0];
    const turn = rotation ? vec3.length(vec3.read(rotation, 0)) : 0;
    if (vec3.length(position) + turn < ROUNDING && !part.trigger && part.restitution! <= 1) return part;
  }
  return { shape: { type: 'compound', children: parts } };
}

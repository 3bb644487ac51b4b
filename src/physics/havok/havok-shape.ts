import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { PhysicsMaterialCombineMode } from '@babylonjs/core/Physics/v2/physicsMaterial.js';
import {
  PhysicsShapeBox,
  PhysicsShapeCapsule,
  PhysicsShapeConvexHull,
  PhysicsShapeCylinder,
  PhysicsShapeHeightField,
  PhysicsShapeMesh,
  PhysicsShapeSphere,
} from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { HP_ShapeId } from '@babylonjs/havok';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { ALL_LAYERS } from '../body-options.js';
import { convexHull } from '../convex-hull.js';
import type { ConvexHull } from '../convex-hull.js';
import { areaOf } from '../face-merging.js';
import { cellSizes, heightFieldMesh } from '../height-field.js';
import { partFilter, partMaterial } from '../part-settings.js';
import type { CollisionFilter, Combine, CompoundChild, HeightFieldShape, Material, Shape } from '../shape.js';
import { createContainers } from './containers.js';

const COMBINE_MODES: Record<Combine, PhysicsMaterialCombineMode> = {
  geometricMean: PhysicsMaterialCombineMode.GEOMETRIC_MEAN,
  min: PhysicsMaterialCombineMode.MINIMUM,
  max: PhysicsMaterialCombineMode.MAXIMUM,
  average: PhysicsMaterialCombineMode.ARITHMETIC_MEAN,
  multiply: PhysicsMaterialCombineMode.MULTIPLY,
};

/** In metres, and as a share of its size: what each side of a flat hull is given. Havok takes less for none. */
const [LEAST_SKIN, SKIN_SHARE] = [5e-5, 2e-6];

export interface HavokPart {
  readonly index: number;
  readonly child: CompoundChild;
  readonly physics: PhysicsShape;
  filter: CollisionFilter;
}

/** A shape as Babylon's `PhysicsShape`s. Havok keeps material and layers on the shape, so bodies never share one. */
export class HavokShape {
  readonly root: PhysicsShape;
  /** The children of a compound, or else the root. */
  readonly parts: readonly HavokPart[];
  private readonly containers: readonly PhysicsShape[];
  private byHandle: Map<bigint, HavokPart> | null = null;

  /** `shape` is checked, so a compound holds no other. */
  constructor(shape: Shape, scene: Scene) {
    const isCompound = shape.type === 'compound';
    this.parts = (isCompound ? shape.children : [{ shape }]).map((child, index) => ({
      index,
      child,
      physics: createPart(child.shape, scene),
      filter: { layer: ALL_LAYERS, mask: ALL_LAYERS, trigger: false },
    }));
    const members = this.parts.map(({ child: { position, rotation }, physics }) => ({ physics, position, rotation }));
    this.containers = isCompound ? createContainers(members, scene) : [];
    this.root = this.containers[0] ?? this.parts[0].physics;
  }

  get handle(): HP_ShapeId {
    return this.root._pluginData;
  }

  get hasQueryOnlyParts(): boolean {
    return this.parts.some(({ filter }) => filter.mask === 0 && !filter.trigger);
  }

  /** The part that a hit or an event names. Havok names none where there is only one. */
  partOf(handle: bigint): HavokPart {
    if (this.parts.length === 1) return this.parts[0];
    this.byHandle ??= new Map(this.parts.map((part) => [part.physics._pluginData[0], part]));
    return this.byHandle.get(handle) ?? this.parts[0];
  }

  setMaterial(body: Material): void {
    for (const { child, physics } of this.parts) {
      const { frictionCombine, restitutionCombine, ...coefficients } = partMaterial(child, body);
      physics.material = {
        ...coefficients,
        frictionCombine: COMBINE_MODES[frictionCombine],
        restitutionCombine: COMBINE_MODES[restitutionCombine],
      };
    }
  }

  setLayers(layer: number, mask: number): void {
    for (const { physics } of this.parts) {
      physics.filterMembershipMask = layer;
      physics.filterCollideMask = mask;
    }
  }

  /**
   * Havok hides a shape that meets no layer from queries too. Such a part is given to it as a trigger on all layers,
   * which also stops nothing and which a query can ask for.
   */
  setFilter(body: CollisionFilter): void {
    for (const part of this.parts) {
      const { layer, mask, trigger } = (part.filter = partFilter(part.child, body));
      part.physics.filterMembershipMask = layer;
      part.physics.filterCollideMask = mask || ALL_LAYERS;
      part.physics.isTrigger = trigger || mask === 0;
    }
  }

  dispose(): void {
    for (const container of this.containers) container.dispose();
    for (const { physics } of this.parts.toReversed()) physics.dispose();
  }
}

/** For a shape that is not a compound. */
export function createPart(shape: Shape, scene: Scene): PhysicsShape {
  switch (shape.type) {
    case 'sphere':
      return new PhysicsShapeSphere(Vector3.Zero(), shape.radius, scene);
    case 'box': {
      const extents = new Vector3(...shape.halfExtents).scaleInPlace(2);
      return new PhysicsShapeBox(Vector3.Zero(), Quaternion.Identity(), extents, scene);
    }
    case 'capsule':
    case 'cylinder': {
      const top = new Vector3(0, shape.halfHeight, 0);
      const Part = shape.type === 'capsule' ? PhysicsShapeCapsule : PhysicsShapeCylinder;
      return new Part(top.negate(), top, shape.radius, scene);
    }
    case 'hull':
      return fromGeometry(PhysicsShapeConvexHull, solidCorners(convexHull(shape)).flat(), [], scene);
    case 'mesh':
      return fromGeometry(PhysicsShapeMesh, shape.positions, shape.indices, scene);
    case 'heightField':
      return createHeightField(shape, scene);
    case 'compound':
      throw new Error('a compound is not one part');
  }
}

/** Havok holds things 11 mm off a flat hull, which is what Blender makes of a floor. One with a trace of thickness is exact. */
function solidCorners({ vertices, faces }: ConvexHull): readonly Vec3[] {
  if (faces.length > 2) return vertices;
  const reach = vertices.reduce((most, vertex) => Math.max(most, vec3.length(vertex)), 0);
  const out = vec3.scale(vec3.normalize(areaOf(vertices, faces[0])), Math.max(LEAST_SKIN, SKIN_SHARE * reach));
  return vertices.flatMap((vertex) => [vec3.add(vertex, out), vec3.sub(vertex, out)]);
}

/** Havok misreads a height field that is not square, so such a one goes in as its triangles. */
function createHeightField(shape: HeightFieldShape, scene: Scene): PhysicsShape {
  const { heights, columns: side, rows } = shape;
  if (rows !== side) return createPart(heightFieldMesh(shape), scene);
  const [sizeX, sizeZ] = cellSizes(shape).map((size) => size * (side - 1));
  // Babylon's rows run toward -Z.
  const data = new Float32Array(side * side).map(
    (_, i) => heights[(side - 1 - Math.floor(i / side)) * side + (i % side)],
  );
  return new PhysicsShapeHeightField(sizeX, sizeZ, side, side, data, scene);
}

/** Babylon takes vertices only from a `Mesh`, so one is made for the moment. */
function fromGeometry(
  Part: new (mesh: Mesh, scene: Scene) => PhysicsShape,
  positions: ArrayLike<number>,
  indices: ArrayLike<number>,
  scene: Scene,
): PhysicsShape {
  const mesh = new Mesh('collider geometry', scene);
  try {
    mesh.setVerticesData('position', Float32Array.from(positions));
    if (indices.length > 0) mesh.setIndices(Uint32Array.from(indices));
    return new Part(mesh, scene);
  } finally {
    mesh.dispose();
  }
}

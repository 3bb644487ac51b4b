import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { PhysicsMaterialCombineMode } from '@babylonjs/core/Physics/v2/physicsMaterial.js';
import {
  PhysicsShapeBox,
  PhysicsShapeCapsule,
  PhysicsShapeContainer,
  PhysicsShapeConvexHull,
  PhysicsShapeMesh,
  PhysicsShapeSphere,
} from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { HP_ShapeId } from '@babylonjs/havok';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { convexHull } from '../convex-hull.js';
import type { Shape } from '../shape.js';
import type { BodyProperties } from '../world.js';

/** A shape as Babylon's `PhysicsShape`s. Havok keeps material and layers on the shape, so bodies never share one. */
export class HavokShape {
  readonly root: PhysicsShape;
  /** The root, and the children of a compound. */
  private readonly parts: PhysicsShape[] = [];

  constructor(shape: Shape, scene: Scene) {
    this.root = this.build(shape, scene);
  }

  get handle(): HP_ShapeId {
    return this.root._pluginData;
  }

  setMaterial({ friction, restitution }: BodyProperties): void {
    for (const part of this.parts) {
      part.material = {
        friction,
        staticFriction: friction,
        restitution,
        frictionCombine: PhysicsMaterialCombineMode.MINIMUM,
        restitutionCombine: PhysicsMaterialCombineMode.MAXIMUM,
      };
    }
  }

  setLayers(layer: number, mask: number): void {
    for (const part of this.parts) {
      part.filterMembershipMask = layer;
      part.filterCollideMask = mask;
    }
  }

  makeTrigger(): void {
    for (const part of this.parts) part.isTrigger = true;
  }

  dispose(): void {
    for (const part of this.parts.toReversed()) part.dispose();
  }

  private build(shape: Shape, scene: Scene): PhysicsShape {
    const part = createPart(shape, scene);
    if (shape.type === 'compound') {
      for (const { shape: child, position = vec3.ZERO, rotation = quat.IDENTITY } of shape.children) {
        part.addChild(this.build(child, scene), new Vector3(...position), new Quaternion(...rotation));
      }
    }
    this.parts.push(part);
    return part;
  }
}

function createPart(shape: Shape, scene: Scene): PhysicsShape {
  switch (shape.type) {
    case 'sphere':
      return new PhysicsShapeSphere(Vector3.Zero(), shape.radius, scene);
    case 'box': {
      const extents = new Vector3(...shape.halfExtents).scaleInPlace(2);
      return new PhysicsShapeBox(Vector3.Zero(), Quaternion.Identity(), extents, scene);
    }
    case 'capsule': {
      const top = new Vector3(0, shape.halfHeight, 0);
      return new PhysicsShapeCapsule(top.negate(), top, shape.radius, scene);
    }
    case 'hull':
      return fromGeometry(PhysicsShapeConvexHull, convexHull(shape).vertices.flat(), [], scene);
    case 'mesh':
      return fromGeometry(PhysicsShapeMesh, shape.positions, shape.indices, scene);
    case 'cylinder':
    case 'heightField':
      throw new Error(`Havok has no ${shape.type} yet`);
    case 'compound':
      return new PhysicsShapeContainer(scene);
  }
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

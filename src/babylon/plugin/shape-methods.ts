import { BoundingBox } from '@babylonjs/core/Culling/boundingBox.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsShapeParameters } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsMaterialCombineMode } from '@babylonjs/core/Physics/v2/physicsMaterial.js';
import type { PhysicsMaterial } from '@babylonjs/core/Physics/v2/physicsMaterial.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { shapeTriangles } from '../../colliders/export/shape-triangles.js';
import * as checks from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { boundsOf } from '../../core/math/bounds.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { COMBINES } from '../../physics/shape.js';
import type { Combine, Material } from '../../physics/shape.js';
import { checkVector3, toVector3 } from '../vectors.js';
import { checkAmount, checkTurn } from './havok-arguments.js';
import { shapeGeometry } from './shape-geometry.js';
import { ShapeRecord } from './shape-record.js';
import type { WorldLink } from './world-link.js';

/** The plugin's methods for shapes. Those for bodies, constraints and queries each build on the one before. */
export class ShapeMethods {
  protected readonly shapes = new Map<number, ShapeRecord>();

  constructor(protected readonly link: WorldLink) {}

  initShape(shape: PhysicsShape, type: PhysicsShapeType, options: PhysicsShapeParameters): void {
    const record = new ShapeRecord(this.link.nextKey(), shape, type, shapeGeometry(type, options));
    shape._pluginData = record;
    this.shapes.set(record.key, record);
  }

  /** Bodies and containers that use it keep it. */
  disposeShape(shape: PhysicsShape): void {
    const record = ShapeRecord.of(shape);
    this.shapes.delete(record.key);
    record.dispose();
    shape._pluginData = undefined;
  }

  getShapeType(shape: PhysicsShape): PhysicsShapeType {
    return ShapeRecord.of(shape).type;
  }

  setShapeFilterMembershipMask(shape: PhysicsShape, mask: number): void {
    ShapeRecord.of(shape).changePart({ layer: checks.checkBits('filterMembershipMask', mask) });
  }

  /** Signed, as Havok gives it. */
  getShapeFilterMembershipMask(shape: PhysicsShape): number {
    return ShapeRecord.of(shape).settings.part.layer | 0;
  }

  setShapeFilterCollideMask(shape: PhysicsShape, mask: number): void {
    ShapeRecord.of(shape).changePart({ mask: checks.checkBits('filterCollideMask', mask) });
  }

  getShapeFilterCollideMask(shape: PhysicsShape): number {
    return ShapeRecord.of(shape).settings.part.mask | 0;
  }

  setTrigger(shape: PhysicsShape, isTrigger: unknown): void {
    ShapeRecord.of(shape).changePart({ trigger: Boolean(isTrigger) });
  }

  setMaterial(shape: PhysicsShape, material: PhysicsMaterial): void {
    const friction = checkAmount('friction', material.friction ?? 0.5);
    ShapeRecord.of(shape).changePart({
      friction,
      staticFriction: checkAmount('staticFriction', material.staticFriction ?? friction),
      restitution: checkAmount('restitution', material.restitution ?? 0),
      frictionCombine: combineOf('frictionCombine', material.frictionCombine ?? PhysicsMaterialCombineMode.MINIMUM),
      restitutionCombine: combineOf(
        'restitutionCombine',
        material.restitutionCombine ?? PhysicsMaterialCombineMode.MAXIMUM,
      ),
    });
  }

  getMaterial(shape: PhysicsShape): PhysicsMaterial {
    return materialOf(ShapeRecord.of(shape).settings.part);
  }

  setDensity(shape: PhysicsShape, density: number): void {
    const record = ShapeRecord.of(shape);
    record.change({ ...record.settings, density: checkAmount('density', density) });
  }

  getDensity(shape: PhysicsShape): number {
    return ShapeRecord.of(shape).settings.density;
  }

  addChild(
    shape: PhysicsShape,
    newChild: PhysicsShape,
    translation?: Vector3,
    rotation?: Quaternion,
    scale?: Vector3,
  ): void {
    const [container, child] = [ShapeRecord.of(shape), ShapeRecord.of(newChild)];
    if (container.type !== PhysicsShapeType.CONTAINER)
      throw new InputError('only a CONTAINER shape can be given a child');
    if (child.holds(container)) throw new InputError('a container cannot hold itself');
    const placed = {
      key: child.key,
      position: translation ? checkVector3('translation', translation) : vec3.ZERO,
      rotation: rotation ? checkTurn('rotation', rotation) : quat.IDENTITY,
      scale: checkVector3('scale', scale ?? Vector3.One()),
    };
    container.addChild(child, placed);
  }

  removeChild(shape: PhysicsShape, childIndex: number): void {
    const container = ShapeRecord.of(shape);
    const { settings, children } = container;
    const index = checks.checkWholeNumber('childIndex', childIndex, 0, children.length - 1);
    container.change({ ...settings, children: settings.children.toSpliced(index, 1) }, children.toSpliced(index, 1));
  }

  getNumChildren(shape: PhysicsShape): number {
    return ShapeRecord.of(shape).children.length;
  }

  getBoundingBox(shape: PhysicsShape): BoundingBox {
    return boundingBoxOf(ShapeRecord.of(shape));
  }
}

/** Babylon numbers the modes in the order of `COMBINES`. */
function combineOf(field: string, mode: PhysicsMaterialCombineMode): Combine {
  return COMBINES[mode] ?? checks.refuse(field, 'a PhysicsMaterialCombineMode', mode);
}

export function materialOf({
  friction,
  staticFriction,
  restitution,
  frictionCombine,
  restitutionCombine,
}: Material): PhysicsMaterial {
  return {
    friction,
    staticFriction,
    restitution,
    frictionCombine: COMBINES.indexOf(frictionCombine),
    restitutionCombine: COMBINES.indexOf(restitutionCombine),
  };
}

export function boundingBoxOf(record: ShapeRecord | null): BoundingBox {
  const positions = record ? shapeTriangles({ shape: record.shape }).positions : [];
  const { min, max } = boundsOf([positions.length > 0 ? positions : vec3.ZERO]);
  return new BoundingBox(toVector3(min), toVector3(max));
}

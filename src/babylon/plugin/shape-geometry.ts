/** The geometry of a Babylon shape, as one of our shapes and its place. Defaults are those of `HavokPlugin`. */
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsShapeParameters } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { checkFinite, refuse } from '../../core/checks.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { checkShape, MIN_SIZE } from '../../physics/shape-checks.js';
import type { Shape } from '../../physics/shape.js';
import type { Pose } from '../../physics/world.js';
import { checkQuaternion, checkVector3 } from '../vectors.js';
import { heightField, meshTriangles } from './mesh-geometry.js';

export interface PlacedShape extends Pose {
  /** Checked, and no compound. */
  readonly shape: Shape;
}

/** Null for a container, which has none of its own. */
export function shapeGeometry(type: PhysicsShapeType, options: PhysicsShapeParameters): PlacedShape | null {
  const vector = (field: 'center' | 'extents' | 'pointA' | 'pointB', fallback: Vec3): Vec3 =>
    options[field] ? checkVector3(field, options[field]) : fallback;
  const field = options.mesh ? `the shape of "${options.mesh.name}"` : 'shape';
  const placed = (shape: Shape, position = vec3.ZERO, rotation = quat.IDENTITY): PlacedShape => ({
    shape: checkShape(field, shape),
    position,
    rotation,
  });
  switch (type) {
    case PhysicsShapeType.SPHERE:
      return placed({ type: 'sphere', radius: size('radius', options.radius || 1) }, vector('center', vec3.ZERO));
    case PhysicsShapeType.BOX: {
      const rotation = options.rotation ? checkQuaternion('rotation', options.rotation) : quat.IDENTITY;
      return placed(box(vec3.scale(vector('extents', [1, 1, 1]), 1 / 2)), vector('center', vec3.ZERO), rotation);
    }
    case PhysicsShapeType.CAPSULE:
    case PhysicsShapeType.CYLINDER: {
      const [from, to] = [vector('pointA', vec3.ZERO), vector('pointB', vec3.Y)];
      const [radius, half] = [size('radius', options.radius ?? 0), vec3.distance(from, to) / 2];
      const center = vec3.lerp(from, to, 1 / 2);
      const isCapsule = type === PhysicsShapeType.CAPSULE;
      if (isCapsule && half < MIN_SIZE) return placed({ type: 'sphere', radius }, center);
      const shape = { type: isCapsule ? 'capsule' : 'cylinder', radius, halfHeight: size('pointB', half) } as const;
      return placed(shape, center, quat.layYAlong(vec3.normalize(vec3.sub(to, from), vec3.Y)));
    }
    case PhysicsShapeType.CONVEX_HULL:
      return placed({ type: 'hull', points: meshTriangles(options).positions });
    case PhysicsShapeType.MESH:
      return placed(meshTriangles(options));
    case PhysicsShapeType.HEIGHTFIELD:
      return placed(heightField(options));
    case PhysicsShapeType.CONTAINER:
      return null;
    default:
      return refuse('type', 'a PhysicsShapeType', type);
  }
}

/** One side may have no thickness, as a ground has none. */
export function box(halfExtents: Vec3): Shape {
  const flat = halfExtents.findIndex((half) => Math.abs(half) < MIN_SIZE);
  const [x, y, z] = halfExtents.map((half, axis) => (axis === flat ? 0 : size('extents', half)));
  return { type: 'box', halfExtents: [x, y, z] };
}

/** Havok takes a size of 0, and one that a mirror made negative. */
export function size(field: string, value: number): number {
  return Math.max(MIN_SIZE, Math.abs(checkFinite(field, value)));
}

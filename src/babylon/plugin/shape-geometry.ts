/** The geometry of a Babylon shape, as one of our shapes and its place. Defaults are those of `HavokPlugin`. */
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsShapeParameters } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { checkFinite, refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { checkShape, hasArea, MIN_SIZE } from '../../physics/shape-checks.js';
import type { Shape } from '../../physics/shape.js';
import type { Pose } from '../../physics/world.js';
import { checkVector3 } from '../vectors.js';
import { checkTurn } from './havok-arguments.js';
import { heightField, meshTriangles } from './mesh-geometry.js';
import { checkSharedShape } from './recent-shapes.js';

export interface PlacedShape extends Pose {
  /** Checked, and no compound. */
  readonly shape: Shape;
}

/** Null for a container, which has none of its own, and for a mesh with nothing to touch, such as a glTF's root. */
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
      const rotation = options.rotation ? checkTurn('rotation', options.rotation) : quat.IDENTITY;
      return placed(box(vec3.scale(vector('extents', [1, 1, 1]), 1 / 2)), vector('center', vec3.ZERO), rotation);
    }
    case PhysicsShapeType.CAPSULE:
    case PhysicsShapeType.CYLINDER: {
      const [from, to] = [vector('pointA', vec3.ZERO), vector('pointB', vec3.Y)];
      const radius = size('radius', options.radius ?? 0);
      const [shape, ...pose] = capsule(from, to, radius);
      const halfHeight = size('pointB', vec3.distance(from, to) / 2);
      return placed(type === PhysicsShapeType.CAPSULE ? shape : { type: 'cylinder', radius, halfHeight }, ...pose);
    }
    case PhysicsShapeType.CONVEX_HULL:
    case PhysicsShapeType.MESH: {
      if (!options.mesh) throw new InputError('mesh must be given for a CONVEX_HULL or a MESH shape');
      const mesh = meshTriangles({ ...options, mesh: options.mesh });
      if (mesh.positions.length === 0) return null;
      const line = asLine(mesh.positions);
      if (line) return line;
      if (type === PhysicsShapeType.MESH && !hasArea(mesh)) return null;
      const shape = type === PhysicsShapeType.MESH ? mesh : ({ type: 'hull', points: mesh.positions } as const);
      return placed(checkSharedShape(field, shape, options.mesh.getScene()));
    }
    case PhysicsShapeType.HEIGHTFIELD:
      return placed(heightField(options));
    case PhysicsShapeType.CONTAINER:
      return null;
    default:
      return refuse('type', 'a PhysicsShapeType', type);
  }
}

function capsule(from: Vec3, to: Vec3, radius: number): [Shape, position: Vec3, rotation: Quat] {
  const halfHeight = vec3.distance(from, to) / 2;
  return [
    halfHeight < MIN_SIZE ? { type: 'sphere', radius } : { type: 'capsule', radius, halfHeight },
    vec3.lerp(from, to, 1 / 2),
    quat.layYAlong(vec3.normalize(vec3.sub(to, from), vec3.Y)),
  ];
}

/**
 * The thinnest capsule, if all the points lie on one line. Havok takes lines and meshes at a scale of 0, which a loop over
 * all of a level's meshes will give it.
 */
export function asLine(points: ArrayLike<number>): PlacedShape | null {
  const furthest = (distance: (point: Vec3) => number): Vec3 => {
    let [best, most] = [0, 0];
    for (let at = 0; at < points.length; at += 3) {
      const own = distance(vec3.read(points, at));
      if (own > most) [best, most] = [at, own];
    }
    return vec3.read(points, best);
  };
  const first = vec3.read(points, 0);
  const from = furthest((point) => vec3.distance(point, first));
  const to = furthest((point) => vec3.distance(point, from));
  const along = vec3.normalize(vec3.sub(to, from), vec3.Y);
  const aside = (point: Vec3): number => vec3.length(vec3.reject(vec3.sub(point, from), along));
  if (!(aside(furthest(aside)) <= MIN_SIZE * (1 + vec3.distance(from, to)))) return null;
  const [shape, position, rotation] = capsule(from, to, MIN_SIZE);
  return { shape: checkShape('shape', shape), position, rotation };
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

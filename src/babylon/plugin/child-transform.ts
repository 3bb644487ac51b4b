/** Carries a shape into its container, whose children may be scaled, mirrored and, through nesting, sheared. */
import { shapeTriangles } from '../../colliders/export/shape-triangles.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { checkShape } from '../../physics/shape-checks.js';
import type { Shape } from '../../physics/shape.js';
import type { Pose } from '../../physics/world.js';
import { box, size } from './shape-geometry.js';
import type { PlacedShape } from './shape-geometry.js';

export interface ChildTransform extends Pose {
  readonly scale: Vec3;
}

/** Scales that differ by less than this share are equal. Babylon's come out of matrices of single precision. */
const ROUNDING = 1e-5;
/** Of the hull that stands for a cylinder whose section is no longer round. */
const OVAL_SIDES = 32;

export function transformShape(placed: PlacedShape, { position, rotation, scale }: ChildTransform): PlacedShape {
  const stretch = ([x, y, z]: Vec3): Vec3 => [x * scale[0], y * scale[1], z * scale[2]];
  const carry = (shape: Shape, turn = placed.rotation): PlacedShape => ({
    shape: checkShape('a scaled child', shape),
    position: vec3.add(position, quat.rotate(rotation, stretch(placed.position))),
    rotation: quat.multiply(rotation, turn),
  });
  const { shape } = placed;
  if (scale.every((factor) => isSame(factor, 1))) return carry(shape);

  const axes = vec3.AXES.map((axis) => stretch(quat.rotate(placed.rotation, axis)));
  const [sx, sy, sz] = axes.map(vec3.length);
  const [x, y, z] = axes.map((axis) => vec3.normalize(axis));
  const isSquare = Math.max(...[vec3.dot(x, y), vec3.dot(y, z), vec3.dot(z, x)].map(Math.abs)) < ROUNDING;
  const alongY = quat.layYAlong(vec3.normalize(y, vec3.Y));
  // As on Havok, a sphere or a capsule takes the scale along X for all three.
  const radius = 'radius' in shape ? size('radius', shape.radius * scale[0]) : 0;
  if (shape.type === 'sphere') return carry({ ...shape, radius });
  if (shape.type === 'capsule')
    return carry({ ...shape, radius, halfHeight: size('scale', shape.halfHeight * scale[0]) }, alongY);
  if (shape.type === 'cylinder' && isSquare && isSame(sx, sz)) {
    const halfHeight = size('scale', shape.halfHeight * sy);
    return carry({ ...shape, radius: size('scale', shape.radius * sx), halfHeight }, alongY);
  }
  if (shape.type === 'box' && isSquare && sx * sy * sz > 0) {
    const [hx, hy, hz] = shape.halfExtents;
    return carry(box([hx * sx, hy * sy, hz * sz]), quat.fromBasis(x, y, vec3.cross(x, y)));
  }
  const { positions, indices } = shapeTriangles({ shape, rotation: placed.rotation }, OVAL_SIDES);
  const points = Float64Array.from(positions, (value, i) => value * scale[i % 3]);
  const isMesh = shape.type === 'mesh' || shape.type === 'heightField';
  return carry(isMesh ? { type: 'mesh', positions: points, indices } : { type: 'hull', points }, quat.IDENTITY);
}

function isSame(a: number, b: number): boolean {
  return Math.abs(a - b) <= ROUNDING * Math.abs(b);
}

/** The geometry of `KHR_physics_rigid_bodies` as our shapes. A shape keeps its type where its transform allows, and is otherwise a hull. */
import { InputError } from '../../core/input-error.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import * as affine from '../../models/affine.js';
import type { Affine } from '../../models/affine.js';
import { assemble } from '../../models/assembly.js';
import type { Geometry, Part } from '../../models/geometry.js';
import type { ImplicitShape } from '../../models/gltf/physics-schema.js';
import { checkCount, MAX_COORDINATE, MAX_TRIANGLES } from '../../models/limits.js';
import type { CollisionGeometry } from '../../models/node-physics.js';
import type { ColliderShape, PlacedShape } from '../collider.js';
import { corners } from '../recognition/box.js';
import { cylinderCorners, evenDirections, roundCorners } from '../scaling/round-hull.js';

/** Factors that differ by less than this share are equal: exporters leave that much in a scale of 1. */
const EVEN = 1e-4;
/** Transforms that agree to one part in this many give one shape. */
const SAME = 1e7;

/** Makes shapes, and shares one among the colliders that differ only in their place. */
export class GeometryPlacer {
  private readonly shapes = new Map<string, { readonly shape: ColliderShape; readonly center: Vec3 }>();
  private readonly ids = new Map<Geometry | ImplicitShape, number>();
  private triangles = 0;

  /** `planeSize` is the width in metres of the slab that stands for an endless plane. */
  constructor(private readonly planeSize: number) {}

  /** Null where a scale of zero has switched the collider off. */
  place(name: string, geometry: CollisionGeometry, transform: Affine): PlacedShape | null {
    const factor = affine.greatestFactor(transform);
    if (factor === 0) return null;
    if (!(factor + vec3.length(transform.offset) <= MAX_COORDINATE)) {
      throw new InputError(
        `"${name}" is over the limit of ${MAX_COORDINATE.toLocaleString('en')} m in its place or its scale`,
      );
    }
    const rotation = affine.rotationOf(transform);
    const stretch = affine.multiply(affine.compose(vec3.ZERO, quat.inverse(rotation)), {
      ...transform,
      offset: vec3.ZERO,
    });
    const key =
      'shape' in geometry
        ? this.keyOf(geometry.shape, stretch)
        : `${geometry.convexHull} ${geometry.parts.map((part) => this.keyOf(part.geometry, affine.multiply(stretch, part.transform))).join()}`;
    let made = this.shapes.get(key);
    made ??=
      'shape' in geometry
        ? this.implicit(geometry.shape, stretch)
        : { shape: this.meshed(name, geometry, stretch), center: vec3.ZERO };
    this.shapes.set(key, made);
    return { shape: made.shape, position: vec3.add(transform.offset, quat.rotate(rotation, made.center)), rotation };
  }

  private keyOf(source: Geometry | ImplicitShape, transform: Affine): string {
    if (!this.ids.has(source)) this.ids.set(source, this.ids.size);
    const factor = affine.greatestFactor(transform);
    const shares = [...transform.linear, ...transform.offset].map((value) => Math.round((SAME * value) / factor));
    return `${this.ids.get(source)} ${Math.fround(factor)} ${shares.join(' ')}`;
  }

  private meshed(
    name: string,
    { parts, convexHull }: { parts: readonly Part[]; convexHull: boolean },
    stretch: Affine,
  ): ColliderShape {
    for (const { geometry } of parts) this.triangles += geometry.indices.length / 3;
    checkCount(this.triangles, MAX_TRIANGLES, 'triangles in colliders');
    const { positions, indices } = assemble(
      name,
      parts.map(({ geometry, transform }) => ({ geometry, transform: affine.multiply(stretch, transform) })),
    );
    if (indices.length === 0) throw new InputError(`the triangles of "${name}" have no size`);
    return convexHull ? { type: 'hull', points: positions } : { type: 'mesh', positions, indices };
  }

  private implicit(stated: ImplicitShape, stretch: Affine): { shape: ColliderShape; center: Vec3 } {
    if (stated.type !== 'plane') return { shape: solid(stated, stretch), center: vec3.ZERO };
    const [x, y, z] = affine.axesOf(stretch).map((axis) => vec3.length(axis));
    const { sizeX, sizeZ, doubleSided } = stated.plane;
    // An endless plane with one side is the top of a half-space.
    const depth = doubleSided || sizeX !== undefined || sizeZ !== undefined || y === 0 ? 0 : this.planeSize / 100 / y;
    const size: Vec3 = [sizeX ?? this.planeSize / x, depth, sizeZ ?? this.planeSize / z];
    return {
      shape: solid({ type: 'box', box: { size: [...size] } }, stretch),
      center: affine.apply(stretch, [0, -depth / 2, 0]),
    };
  }
}

function solid(stated: Exclude<ImplicitShape, { type: 'plane' }>, stretch: Affine): ColliderShape {
  const axes = affine.axesOf(stretch);
  const [x, y, z] = axes.map((axis) => vec3.length(axis));
  const square = axes.every(
    (axis, i) => Math.abs(vec3.dot(vec3.normalize(axis), vec3.normalize(axes[(i + 1) % 3]))) < EVEN,
  );
  const even = (...factors: number[]): boolean => square && Math.min(...factors) > (1 - EVEN) * Math.max(...factors);
  const hull = (points: readonly Vec3[]): ColliderShape => ({
    type: 'hull',
    points: points.flatMap((point) => affine.apply(stretch, point)),
  });

  if (stated.type === 'box') {
    const [a, b, c] = stated.box.size.map((side) => side / 2);
    if (square) return { type: 'box', halfExtents: [a * x, b * y, c * z] };
    return hull(
      corners({
        centre: vec3.ZERO,
        edges: [
          [a, 0, 0],
          [0, b, 0],
          [0, 0, c],
        ],
      }),
    );
  }
  if (stated.type === 'sphere') {
    const { radius } = stated.sphere;
    return even(x, y, z) ? { type: 'sphere', radius: radius * x } : hull(roundCorners(radius, 0));
  }
  const { height, radiusBottom, radiusTop } = stated.type === 'capsule' ? stated.capsule : stated.cylinder;
  const [halfHeight, straight] = [height / 2, Math.abs(radiusTop - radiusBottom) <= EVEN * radiusTop];
  if (stated.type === 'cylinder') {
    if (straight && even(x, z) && height * y > 0)
      return { type: 'cylinder', radius: radiusTop * x, halfHeight: halfHeight * y };
    return hull(cylinderCorners(radiusBottom, radiusTop, halfHeight));
  }
  if (!straight) {
    const ball = (radius: number, at: number): Vec3[] =>
      evenDirections().map((out) => vec3.addScaled([0, at, 0], out, radius));
    return hull([...ball(radiusBottom, -halfHeight), ...ball(radiusTop, halfHeight)]);
  }
  if (!even(x, y, z)) return hull(roundCorners(radiusTop, halfHeight));
  return height > 0
    ? { type: 'capsule', radius: radiusTop * x, halfHeight: halfHeight * x }
    : { type: 'sphere', radius: radiusTop * x };
}

/** Triangles for every kind of `Shape`, split into parts so that like parts can share one mesh. */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { convexHull } from '../../physics/convex-hull.js';
import { heightFieldMesh } from '../../physics/height-field.js';
import type { CompoundShape, HullShape, MeshShape, Shape } from '../../physics/shape.js';
import { Model } from './geometry.js';
import type { Geometry, Paint } from './geometry.js';

export type Pattern = 'box' | 'ball' | 'plain';

export interface ShapePart {
  /** Parts with the same key have the same geometry. */
  readonly key: string;
  readonly pattern: Pattern;
  readonly geometry: () => Geometry;
  readonly scale: Vec3;
  /** In the whole shape's frame. */
  readonly position: Vec3;
  readonly rotation: Quat;
}

const TINTED: Paint = { color: [1, 1, 1], tinted: 1, gloss: 0.25 };
const [MERIDIANS, PARALLELS] = [28, 8];
/** The thickness at which a flat box is drawn, as a share of its size. */
const FLAT = 1e-5;

export function shapeParts(shape: Shape, position: Vec3 = vec3.ZERO, rotation: Quat = quat.IDENTITY): ShapePart[] {
  if (shape.type !== 'compound') return [{ ...unplacedPart(shape), position, rotation }];
  return shape.children.flatMap((child) =>
    shapeParts(
      child.shape,
      vec3.add(position, quat.rotate(rotation, child.position ?? vec3.ZERO)),
      quat.multiply(rotation, child.rotation ?? quat.IDENTITY),
    ),
  );
}

function unplacedPart(shape: Exclude<Shape, CompoundShape>): Omit<ShapePart, 'position' | 'rotation'> {
  if (shape.type === 'box') {
    // A scale of 0 would leave a flat box with no normals.
    const [x, y, z] = shape.halfExtents.map((half) => half || FLAT * vec3.length(shape.halfExtents));
    return { key: 'box', pattern: 'box', geometry: unitBox, scale: [x, y, z] };
  }
  if (shape.type === 'cylinder') {
    const scale: Vec3 = [shape.radius, shape.halfHeight, shape.radius];
    return { key: 'cylinder', pattern: 'ball', geometry: unitCylinder, scale };
  }
  if (shape.type === 'heightField') return unplacedPart(heightFieldMesh(shape));
  if (shape.type === 'hull' || shape.type === 'mesh') {
    return { key: contentKey(shape), pattern: 'plain', geometry: () => facets(shape), scale: [1, 1, 1] };
  }
  // Rounded to 1% of the radius, which cannot be seen, so that capsules of many sizes share few meshes.
  const stretch = shape.type === 'capsule' ? Math.round((100 * shape.halfHeight) / shape.radius) / 100 : 0;
  const scale: Vec3 = [shape.radius, shape.radius, shape.radius];
  return { key: `round ${stretch}`, pattern: 'ball', geometry: () => unitCapsule(stretch), scale };
}

const contentKeys = new WeakMap<Shape, string>();

/** Equal for equal numbers, as each body holds its own copy of a shape. */
function contentKey(shape: HullShape | MeshShape): string {
  let key = contentKeys.get(shape);
  if (key === undefined) {
    const lists = shape.type === 'hull' ? [shape.points] : [shape.positions, shape.indices];
    key = `${shape.type} ${lists.map(digest).join(' ')}`;
    contentKeys.set(shape, key);
  }
  return key;
}

/** Two multiplicative hashes of the values at single precision. */
export function digest(values: ArrayLike<number>): string {
  let [a, b] = [values.length, 0];
  for (const word of new Uint32Array(Float32Array.from(values).buffer)) {
    a = Math.imul(a ^ word ^ (a >>> 15), 0x01000193);
    b = Math.imul(b ^ word ^ (b >>> 13), 0x5bd1e995) + 1;
  }
  return (a >>> 0).toString(36) + (b >>> 0).toString(36);
}

function facets(shape: HullShape | MeshShape): Geometry {
  const model = new Model();
  if (shape.type === 'hull') {
    const { vertices, faces } = convexHull(shape);
    for (const face of faces)
      model.face(
        face.map((vertex) => vertices[vertex]),
        TINTED,
      );
  } else {
    for (let i = 0; i < shape.indices.length; i += 3) {
      model.face(
        [0, 1, 2].map((corner) => vec3.read(shape.positions, 3 * shape.indices[i + corner])),
        TINTED,
      );
    }
  }
  return model;
}

/** From -1 to 1 on each axis. */
function unitBox(): Geometry {
  const model = new Model();
  const square = (z: number): Vec3[] => [
    [-1, -1, z],
    [1, -1, z],
    [1, 1, z],
    [-1, 1, z],
  ];
  model.loft([square(-1), square(1)], () => TINTED);
  model.face(square(-1).toReversed(), TINTED);
  model.face(square(1), TINTED);
  return model;
}

/** From -1 to 1 on each axis, along Y. */
function unitCylinder(): Geometry {
  const geometry: Required<Geometry> = { positions: [], normals: [], indices: [], colors: [], uvs: [] };
  // Each rim comes twice, with the normal of its cap and that of the side.
  const rings = [
    [0, -1, -1],
    [1, -1, -1],
    [1, -1, 0],
    [1, 1, 0],
    [1, 1, 1],
    [0, 1, 1],
  ];
  rings.forEach(([radius, y, normalY], ring) => {
    for (let side = 0; side < MERIDIANS; side++) {
      const [x, z] = [Math.sin((TAU * side) / MERIDIANS), Math.cos((TAU * side) / MERIDIANS)];
      const outward = 1 - Math.abs(normalY);
      addRingVertex(geometry, ring, side, [radius * x, y, radius * z], [outward * x, normalY, outward * z]);
    }
  });
  return geometry;
}

/** Joins it to the ring below. */
function addRingVertex(geometry: Required<Geometry>, ring: number, side: number, position: Vec3, normal: Vec3): void {
  geometry.positions.push(...position);
  geometry.normals.push(...normal);
  geometry.colors.push(1, 1, 1, 0);
  geometry.uvs.push(1, 0.6);
  const [a, b] = [ring * MERIDIANS + side, ring * MERIDIANS + ((side + 1) % MERIDIANS)];
  if (ring > 0) geometry.indices.push(a - MERIDIANS, b - MERIDIANS, b, a - MERIDIANS, b, a);
}

/** Of radius 1, along Y. With a `halfHeight` of 0 it is a sphere. */
export function unitCapsule(halfHeight: number): Geometry {
  const geometry: Required<Geometry> = { positions: [], normals: [], indices: [], colors: [], uvs: [] };
  for (let ring = 0; ring < 2 * (PARALLELS + 1); ring++) {
    const upper = ring > PARALLELS;
    const latitude = (((upper ? ring - 1 : ring) / PARALLELS - 1) * Math.PI) / 2;
    for (let side = 0; side < MERIDIANS; side++) {
      const longitude = (TAU * side) / MERIDIANS;
      const [x, y, z] = [
        Math.cos(latitude) * Math.sin(longitude),
        Math.sin(latitude),
        Math.cos(latitude) * Math.cos(longitude),
      ];
      addRingVertex(geometry, ring, side, [x, y + (upper ? halfHeight : -halfHeight), z], [x, y, z]);
    }
  }
  return geometry;
}

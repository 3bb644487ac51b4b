import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import * as checks from '../core/checks.js';
import { convexHull } from './convex-hull.js';
import { InputError } from '../core/input-error.js';
import { checkPartSettings } from './part-settings.js';
import type { BoxShape, CompoundShape, HeightFieldShape, HullShape, MeshShape, Shape } from './shape.js';

const SHAPE_TYPES = ['sphere', 'box', 'capsule', 'cylinder', 'hull', 'mesh', 'heightField', 'compound'] as const;
/** In metres. Below this a size is lost in the solvers' tolerances. */
export const MIN_SIZE = 1e-6;
const MAX_HULL_POINTS = 200_000;
const MAX_TRIANGLES = 2_000_000;
/** Enough for a terrain of 2,049 samples a side. */
const MAX_HEIGHTS = 4_200_000;
const MAX_COMPOUND_DEPTH = 16;
const MAX_COMPOUND_PARTS = 100_000;

/** Shapes that `checkShape` made. They are ours and never change, so bodies can share them and what is built on them. */
const checked = new WeakSet<Shape>();
/** For a mesh that lost triangles with no area, the number that each of the rest was given under. */
const givenNumbers = new WeakMap<Shape, Uint32Array>();

/** A private copy of a valid shape. A compound comes back flat: no child of it is a compound. */
export function checkShape(field: string, shape: Shape, depth = 0): Shape {
  if (checked.has(shape)) return shape;
  const copy = Object.freeze(copyShape(field, shape, depth));
  checked.add(copy);
  return copy;
}

/** A height field counts as a mesh. */
export function holdsMesh(shape: Shape): boolean {
  if (shape.type === 'compound') return shape.children.some((child) => holdsMesh(child.shape));
  return shape.type === 'mesh' || shape.type === 'heightField';
}

/** The caller's own number for a triangle of one part of a checked shape. */
export function givenTriangle(shape: Shape, part: number, triangle: number): number {
  return givenNumbers.get(shape.type === 'compound' ? shape.children[part].shape : shape)?.[triangle] ?? triangle;
}

export function checkSize(field: string, value: unknown): number {
  const size = checks.checkPositive(field, value);
  return size >= MIN_SIZE ? size : checks.refuse(field, `at least ${MIN_SIZE} m`, value);
}

function copyShape(field: string, shape: Shape, depth: number): Shape {
  checks.checkObject(field, shape);
  checks.checkChoice(`${field}.type`, shape.type, SHAPE_TYPES);
  switch (shape.type) {
    case 'sphere': {
      const radius = checkSize(`${field}.radius`, shape.radius);
      const hollow = checks.checkBoolean(`${field}.hollow`, shape.hollow ?? false);
      return hollow ? { type: 'sphere', radius, hollow } : { type: 'sphere', radius };
    }
    case 'box':
      return copyBox(field, shape);
    case 'capsule':
    case 'cylinder':
      return {
        type: shape.type,
        radius: checkSize(`${field}.radius`, shape.radius),
        halfHeight: checkSize(`${field}.halfHeight`, shape.halfHeight),
      };
    case 'hull':
      return copyHull(field, shape);
    case 'mesh':
      return copyMesh(field, shape);
    case 'heightField':
      return copyHeightField(field, shape);
    case 'compound':
      return copyCompound(field, shape, depth);
  }
}

function copyBox(field: string, shape: BoxShape): BoxShape {
  const halfExtents = checks.checkVector(`${field}.halfExtents`, shape.halfExtents);
  const flat = halfExtents.indexOf(0);
  halfExtents.forEach((half, axis) => axis === flat || checkSize(`${field}.halfExtents[${axis}]`, half));
  return { type: 'box', halfExtents };
}

function checkSmooth(field: string, shape: MeshShape | HeightFieldShape): { smooth?: false } {
  return checks.checkBoolean(`${field}.smooth`, shape.smooth ?? true) ? {} : { smooth: false };
}

function copyHeightField(field: string, shape: HeightFieldShape): HeightFieldShape {
  const columns = checks.checkWholeNumber(`${field}.columns`, shape.columns, 2, MAX_HEIGHTS / 2);
  const rows = checks.checkWholeNumber(`${field}.rows`, shape.rows, 2, Math.floor(MAX_HEIGHTS / columns));
  if (checks.isList(shape.heights) && shape.heights.length !== columns * rows) {
    checks.refuse(`${field}.heights`, `${columns} columns times ${rows} rows of numbers`, shape.heights);
  }
  const heights = checks.checkNumbers(`${field}.heights`, shape.heights);
  const size: unknown = shape.cellSize;
  const cellSize =
    checks.isList(size) && size.length === 2
      ? ([checkSize(`${field}.cellSize[0]`, size[0]), checkSize(`${field}.cellSize[1]`, size[1])] as const)
      : checkSize(`${field}.cellSize`, size);
  return { type: 'heightField', heights, columns, rows, cellSize, ...checkSmooth(field, shape) };
}

function checkTriples(field: string, list: unknown, least: number, most: number, noun: string): Float64Array {
  if (checks.isList(list) && (list.length % 3 !== 0 || list.length < 3 * least || list.length > 3 * most)) {
    checks.refuse(field, `three numbers each for ${least} to ${most} ${noun}`, list);
  }
  return checks.checkNumbers(field, list);
}

function copyHull(field: string, shape: HullShape): HullShape {
  const points = checkTriples(`${field}.points`, shape.points, 3, MAX_HULL_POINTS, 'points');
  const hull: HullShape = { type: 'hull', points };
  convexHull(hull, `${field}.points`);
  return hull;
}

/** Triangles with no area are left out: they have no normal, and their neighbours cover their edges. */
function copyMesh(field: string, shape: MeshShape): MeshShape {
  const positions = checkTriples(`${field}.positions`, shape.positions, 3, 3 * MAX_TRIANGLES, 'vertices');
  const indices = checkTriples(`${field}.indices`, shape.indices, 1, MAX_TRIANGLES, 'triangles');
  const vertexCount = positions.length / 3;
  const stray = indices.findIndex((index) => !Number.isInteger(index) || index < 0 || index >= vertexCount);
  if (stray >= 0) checks.refuse(`${field}.indices[${stray}]`, `a vertex from 0 to ${vertexCount - 1}`, indices[stray]);

  const kept: number[] = [];
  for (let i = 0; i < indices.length; i += 3) if (!isDegenerate(positions, indices, i)) kept.push(i / 3);
  if (kept.length === 0)
    throw new InputError(`${field}.indices must make a triangle with some area, but all have none`);
  const corners = new Uint32Array(3 * kept.length).map((_, i) => indices[3 * kept[Math.floor(i / 3)] + (i % 3)]);
  const mesh: MeshShape = { type: 'mesh', positions, indices: corners, ...checkSmooth(field, shape) };
  if (corners.length < indices.length) givenNumbers.set(mesh, Uint32Array.from(kept));
  return mesh;
}

export function hasArea({ positions, indices }: MeshShape): boolean {
  for (let i = 0; i < indices.length; i += 3) if (!isDegenerate(positions, indices, i)) return true;
  return false;
}

function isDegenerate(positions: ArrayLike<number>, indices: ArrayLike<number>, first: number): boolean {
  const corner = vec3.read(positions, 3 * indices[first]);
  const side1 = vec3.sub(vec3.read(positions, 3 * indices[first + 1]), corner);
  const side2 = vec3.sub(vec3.read(positions, 3 * indices[first + 2]), corner);
  return vec3.length(vec3.cross(side1, side2)) <= MIN_SIZE * MIN_SIZE;
}

function copyCompound(field: string, shape: CompoundShape, depth: number): CompoundShape {
  if (depth >= MAX_COMPOUND_DEPTH) throw new InputError(`${field} nests compounds over ${MAX_COMPOUND_DEPTH} deep`);
  const list: unknown = shape.children;
  if (!Array.isArray(list)) {
    checks.refuse(`${field}.children`, 'a list of { shape, position, rotation }', shape.children);
  }
  let parts = 0;
  const children = shape.children.flatMap((child, i) => {
    const place = `${field}.children[${i}]`;
    checks.checkObject(place, child);
    const position = checks.checkVector(`${place}.position`, child.position ?? vec3.ZERO);
    const rotation = checks.checkRotation(`${place}.rotation`, child.rotation ?? quat.IDENTITY);
    const settings = checkPartSettings(`${place}.`, child);
    const inner = checkShape(`${place}.shape`, child.shape, depth + 1);
    parts += inner.type === 'compound' ? inner.children.length : 1;
    if (parts > MAX_COMPOUND_PARTS) throw new InputError(`${field} has over ${MAX_COMPOUND_PARTS} parts`);
    if (inner.type !== 'compound') return [{ ...settings, shape: inner, position, rotation }];
    return inner.children.map((part) => ({
      ...settings,
      ...part,
      position: vec3.add(position, quat.rotate(rotation, part.position ?? vec3.ZERO)),
      rotation: quat.multiply(rotation, part.rotation ?? quat.IDENTITY),
    }));
  });
  return { type: 'compound', children };
}
